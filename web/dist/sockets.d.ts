import type { Vec3 } from "./command.js";
/** A socket in the world, as a physics engine wants it. */
export interface Body {
    position: Vec3;
    /** A quaternion: x, y, z and w. */
    rotation: readonly [number, number, number, number];
    velocity: Vec3;
    /** Its axis, times degrees a second. */
    spin: Vec3;
}
/** Reads where a character's sockets are and were. A joint or a role serves as a socket too. */
export declare class Sockets {
    #private;
    /**
     * Keeps the last tick's frame, and the newest of those before it, up to this many in all.
     * Call it after each tick, with 1 after a warp or a shift of the origin.
     */
    keep(frames?: number): void;
    /**
     * Returns a column-major world matrix for each socket. The time is the present by default,
     * and may be any from the first kept frame to the last: between two, the clips give the arc.
     */
    world(names: readonly string[], time?: number): Float32Array<ArrayBuffer>[];
    /** Returns a body for each socket, from the last two kept frames. */
    bodies(names: readonly string[]): Body[];
}
