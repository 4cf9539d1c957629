import type { Command, Vec3 } from "./command.js";
import type { Definition } from "./definition.js";
import { Sockets } from "./sockets.js";
import { Speech } from "./speech.js";
/** Where a character stands: world = root × model. */
export interface Root {
    position: Vec3;
    /** Degrees about Y, from -180 to 180; 0 faces +Z. */
    yaw: number;
    scale: number;
    /** All three as a column-major matrix, from model space to the world. */
    matrix: Float32Array<ArrayBuffer>;
}
/** What a tick did to the root, or under a host, wanted done to it. */
export interface Motion {
    displacement: Vec3;
    /** Degrees. */
    yaw: number;
    /** Whether a host should apply this motion in place of its own. */
    locked: boolean;
}
/** The state of a marker that has a duration, such as the time in which a blow can land. */
export interface MarkerWindow {
    open: boolean;
    /** Its clip's share of the joint: less than 1 in a fade, and 0 if it is covered. */
    weight: number;
    /** From 0 as it opens to 1 as it closes. */
    progress: number;
}
/**
 * Something that happened in a tick, or in a command before it, as a trace gives
 * it. What is zero or empty is left out.
 */
export interface Event {
    /** 16 hexadecimal digits, which are the same if the event happens again after a rollback. */
    id: string;
    time: number;
    type: string;
    port?: string;
    name?: string;
    detail?: string;
    number?: number;
    position?: Vec3;
    duration?: number;
    /** Of a machine. */
    state?: string;
    /** What was dispatched or posted with it. */
    args?: readonly [number, number, number, number];
    payload?: unknown;
}
/** One animated character. */
export declare class Character {
    #private;
    readonly definition: Definition;
    readonly speech: Speech;
    readonly sockets: Sockets;
    /**
     * Gives the commands of a script item, or of a list of them. Nothing applies unless
     * all can be read, but one that is refused does not undo those before it.
     */
    command(command: Command | readonly Command[]): void;
    /** Advances by dt seconds, rounded to the nanosecond. */
    tick(dt: number): void;
    /** Returns the sum of the ticks, in seconds. */
    now(): number;
    /** Writes the last tick's pose: a column-major matrix in model space for each joint, and the morph weights. */
    poseInto(matrices: Float32Array, morphs?: Float32Array): void;
    root(): Root;
    motion(): Motion;
    /** Is false from take-off to landing. */
    grounded(): boolean;
    /** Returns the stance that it is in, or is changing to. */
    stance(): string;
    /** Returns where each of the definition's legs needs to know the ground, for the command setLegGround. */
    probes(): Vec3[];
    /**
     * Returns the window of a marker with this name or id, in the running action or a state. Its
     * weight is for the joint of a socket, joint or role, or without one, the greatest of any.
     */
    window(marker: string, joint?: string): MarkerWindow;
    /** Returns a curve's value as of the last tick, or 0 if no clip that is playing has it. */
    curve(name: string): number;
    /** Returns what one of the definition's ports asked for, and its greatest share of any joint. */
    weight(port: string): {
        desired: number;
        weight: number;
    };
    /**
     * Returns the weight of each of a VRM avatar's expressions, for its material and texture
     * binds. Their morph targets are in the pose already. All are 0 without presence.
     */
    expressions(): Record<string, number>;
    /** Returns the events of the last tick, and of the commands before it. */
    events(): Event[];
    /** Returns the hash of the root and the pose that `poise run` gives: FNV-1a of their bits. */
    hash(): string;
    /** Returns the whole state, in the bytes of a Go snapshot. */
    save(): Uint8Array<ArrayBuffer>;
    /** Takes on a state that a character of the same definition saved, on any platform. */
    restore(snapshot: Uint8Array | ArrayBuffer): void;
    /** Returns 16 hexadecimal digits that are equal for equal states. */
    checksum(): string;
    /** Starts a recording, and stops any other. */
    record(): Recording;
    /** Releases it without waiting for the garbage collector. */
    dispose(): void;
}
/** A character's commands and ticks, from some moment on. */
export declare class Recording {
    #private;
    /**
     * Returns the recording so far as a scenario file. character is the path of the
     * character's file from where that will be stored; leave it out for the mannequin.
     */
    scenario(character?: string): string;
    /** Ends the recording. What it holds can still be read. */
    stop(): void;
    /** Stops it, and releases it without waiting for the garbage collector. */
    dispose(): void;
}
/** Draws a character between its last two ticks, for frames that come at another rate. */
export declare class Interpolator {
    #private;
    constructor(character: Character);
    /** Keeps the character's pose as the later of the two. Call it after each tick. */
    capture(): void;
    /** Is capture with nothing before it, for after a warp or a restore. */
    cut(): void;
    /** Writes the pose at a time on the character's clock, as poseInto does, and returns the root. */
    at(time: number, matrices: Float32Array, morphs?: Float32Array): Root;
    /** Releases it without waiting for the garbage collector. */
    dispose(): void;
}
