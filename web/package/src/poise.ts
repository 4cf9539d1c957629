/**
 * poise for browsers and Node. Await init, get a Definition from mannequin or
 * load, and make characters with its method new. Names and meanings are those of
 * the Go package, in the units of files: seconds, metres and degrees.
 */
import * as check from "./check.js";
import { Definition } from "./definition.js";
import { bytes, call, callWith, newID, start, text } from "./runtime.js";

export type { Character, Event, MarkerWindow, Motion, Recording } from "./character.js";
export type { Command, Dialogue, Vec3 } from "./command.js";
export type { Body, Sockets } from "./sockets.js";
export type { Definition, Feature, Joint } from "./definition.js";
export { PoiseError, type ErrorCode } from "./error.js";
export type { Root } from "./pose.js";
export { Interpolator, Presenter } from "./presenter.js";
export type { Line, Speech, SpeechState, Viseme } from "./speech.js";
export { Stepper } from "./stepper.js";

/** Files by path. The paths are relative, take either slash, and lie below one top folder. */
export type Files = Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;

/** What a character file gives as its model to use the mannequin's. */
export const mannequinModel = "builtin:mannequin";

/** What a character file gives as its model to use the guide's. */
export const guideModel = "builtin:guide";

let starting: Promise<void> | undefined;

/**
 * Starts the runtime, from poise.wasm beside this file unless it is given. Once a
 * call has succeeded, later ones do nothing.
 */
export function init(wasm?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  const begin = async () => {
    const source = wasm ?? new URL("./poise.wasm", import.meta.url);
    await start(typeof source === "string" || source instanceof URL ? await read(source) : source);
  };
  starting ??= begin().catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

async function read(url: string | URL): Promise<BufferSource> {
  // Node's fetch takes no file URL, and an import of its module would trouble bundlers.
  const fs = typeof process === "object" ? process.getBuiltinModule?.("node:fs/promises") : undefined;
  if (fs && String(url).startsWith("file:")) return fs.readFile(new URL(url));

  const response = await fetch(url);
  if (!response.ok) throw new Error(`poise: fetching ${String(url)} gave status ${response.status}`);
  return response.arrayBuffer();
}

/** Names the inner loops in use: "simd128", or "portable" where the engine cannot run those. Both give the same bits. */
export function kernel(): string {
  return text(call("kernel"));
}

/** Returns the built-in character. */
export function mannequin(): Definition {
  const id = newID();
  return new Definition(id, text(call("mannequin", id)));
}

/** Returns the mannequin's skeleton and meshes as a GLB file, for drawing it. */
export function mannequinGLB(): Uint8Array<ArrayBuffer> {
  return bytes(call("mannequinGLB")).slice();
}

/** Returns the built-in character that has a face, with presence on. */
export function guide(): Definition {
  const id = newID();
  return new Definition(id, text(call("guide", id)));
}

/** Returns the guide's skeleton, meshes and morph targets as a GLB file, for drawing it. */
export function guideGLB(): Uint8Array<ArrayBuffer> {
  return bytes(call("guideGLB")).slice();
}

/** Reads the character file at path. It and all that it refers to must be among the files. */
export function load(path: string, files: Files): Definition {
  const id = newID();
  const length = callWith([check.string("the path", path), ...pairs(files)], "load", id);
  return new Definition(id, text(length));
}

/** Reads a character file as load does, and returns what `poise compile` would write for it. */
export function compile(path: string, files: Files): Uint8Array<ArrayBuffer> {
  return bytes(callWith([check.string("the path", path), ...pairs(files)], "compile", 0)).slice();
}

/** Reads a compiled character, which takes a small fraction of the time that its files do. */
export function loadCompiled(compiled: Uint8Array | ArrayBuffer): Definition {
  const id = newID();
  return new Definition(id, text(callWith([check.bytes("a compiled file", compiled)], "loadCompiled", id)));
}

/**
 * Returns the character file that `poise init` would write, to be put at the top
 * of the files. The paths are a model's and those of any more files of clips.
 */
export function propose(paths: readonly string[], files: Files): string {
  if (!(paths instanceof Array) || paths.length === 0) {
    throw new TypeError("poise: the paths must be a list, the model's first");
  }
  const checked = Array.from(paths, (path) => check.string("each path", path));
  return text(callWith([...checked, ...pairs(files)], "propose", paths.length));
}

/** Returns each path followed by its data, which is how the module takes files. */
function pairs(files: Files): (string | Uint8Array)[] {
  if (typeof files !== "object" || files === null || Symbol.iterator in files) {
    throw new TypeError("poise: the files must be a plain object, with their paths as keys");
  }
  return Object.entries(files).flatMap(([path, data]) => {
    return [path, typeof data === "string" ? data : check.bytes(path, data)];
  });
}
