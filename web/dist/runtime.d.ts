import "./wasm_exec.js";
/** Exports that begin with an object's number, and give a result or an error. */
type Call = "kernel" | "mannequin" | "mannequinGLB" | "guide" | "guideGLB" | "load" | "propose" | "newCharacter" | "tick" | "command" | "pose" | "root" | "motion" | "weight" | "events" | "now" | "hash" | "save" | "restore" | "checksum" | "record" | "scenario" | "stop" | "newInterpolator" | "capture" | "cut" | "at" | "addLine" | "interrupt" | "speechState" | "write" | "writeInt16" | "addTiming" | "end" | "setPlayhead" | "expressions" | "grounded" | "stance" | "probes" | "window" | "curve" | "keep" | "sockets" | "bodies";
export declare function start(wasm: BufferSource | WebAssembly.Module): Promise<void>;
/**
 * Makes a call with text and bytes. Nothing may throw between passing them and
 * calling, or the next call would get them.
 */
export declare function callWith(values: readonly (string | Uint8Array)[], name: Call, id: number, x?: number): number;
/** Makes a call, and returns the length of its result. */
export declare function call(name: Call, id?: number, x?: number, seed?: bigint): number;
/** Returns a view of the last result, which lasts until the next call. */
export declare function bytes(length: number): Uint8Array;
export declare function floats(length: number): Float32Array;
export declare function double(): number;
export declare function text(length: number): string;
/** Returns a number for a new object. None is used twice, so a stale one finds nothing. */
export declare function newID(): number;
/** Has an object released when its owner is collected. */
export declare function own(owner: object, id: number): number;
export declare function dispose(id: number): void;
export {};
