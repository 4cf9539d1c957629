import { Character } from "./character.js";
/** A node of the model's file. */
export interface Joint {
    readonly name: string;
    /** Its parent's index, which may be greater than its own, or -1. */
    readonly parent: number;
    /** The names of its morph targets. */
    readonly morphs: readonly string[];
}
export interface Feature {
    readonly name: string;
    readonly status: "working" | "off" | "lacking";
    /** What it uses, or what would make it work. */
    readonly detail: string;
}
/** Everything that characters of one kind have in common. */
export declare class Definition {
    #private;
    /** By the index of the glTF node, which is also the order of a pose. */
    readonly joints: readonly Joint[];
    /** How many morph weights a pose has: those of each joint in turn. */
    readonly morphCount: number;
    readonly ports: readonly string[];
    readonly actions: readonly string[];
    /** The events that the controller, if there is one, can handle. */
    readonly controllerEvents: readonly string[];
    /** The names of a VRM avatar's expressions. */
    readonly expressions: readonly string[];
    /** The first is "stand". */
    readonly stances: readonly string[];
    /** As footsteps name them. */
    readonly legs: readonly string[];
    readonly features: readonly Feature[];
    /** What was wrong with the model, but did not stop it from loading. */
    readonly warnings: readonly string[];
    /** Returns a character at the origin, idle. The seed decides every random choice. */
    new(seed: number | bigint): Character;
    /** Releases it without waiting for the garbage collector. Its characters carry on. */
    dispose(): void;
}
