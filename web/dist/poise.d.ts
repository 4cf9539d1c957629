import { Definition } from "./definition.js";
export { Interpolator } from "./character.js";
export type { Character, Event, MarkerWindow, Motion, Recording, Root } from "./character.js";
export type { Command, Dialogue, Vec3 } from "./command.js";
export type { Body, Sockets } from "./sockets.js";
export type { Definition, Feature, Joint } from "./definition.js";
export { PoiseError, type ErrorCode } from "./error.js";
export type { Line, Speech, SpeechState, Viseme } from "./speech.js";
export { Stepper } from "./stepper.js";
/** Files by path. The paths are relative, take either slash, and lie below one top folder. */
export type Files = Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;
/** What a character file gives as its model to use the mannequin's. */
export declare const mannequinModel = "builtin:mannequin";
/** What a character file gives as its model to use the guide's. */
export declare const guideModel = "builtin:guide";
/**
 * Starts the runtime, from poise.wasm beside this file unless it is given. Once a
 * call has succeeded, later ones do nothing.
 */
export declare function init(wasm?: string | URL | BufferSource | WebAssembly.Module): Promise<void>;
/** Names the inner loops in use: "simd128", or "portable" where the engine cannot run those. Both give the same bits. */
export declare function kernel(): string;
/** Returns the built-in character. */
export declare function mannequin(): Definition;
/** Returns the mannequin's skeleton and meshes as a GLB file, for drawing it. */
export declare function mannequinGLB(): Uint8Array<ArrayBuffer>;
/** Returns the built-in character that has a face, with presence on. */
export declare function guide(): Definition;
/** Returns the guide's skeleton, meshes and morph targets as a GLB file, for drawing it. */
export declare function guideGLB(): Uint8Array<ArrayBuffer>;
/** Reads the character file at path. It and all that it refers to must be among the files. */
export declare function load(path: string, files: Files): Definition;
/**
 * Returns the character file that `poise init` would write, to be put at the top
 * of the files. The paths are a model's and those of any more files of clips.
 */
export declare function propose(paths: readonly string[], files: Files): string;
