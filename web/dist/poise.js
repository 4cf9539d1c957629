/**
 * poise for browsers and Node. Await init, get a Definition from mannequin or
 * load, and make characters with its method new. Names and meanings are those of
 * the Go package, in the units of files: seconds, metres and degrees.
 */
import * as check from "./check.js";
import { Definition } from "./definition.js";
import { bytes, call, callWith, newID, start, text } from "./runtime.js";
export { Interpolator } from "./character.js";
export { PoiseError } from "./error.js";
export { Stepper } from "./stepper.js";
/** What a character file gives as its model to use the mannequin's. */
export const mannequinModel = "builtin:mannequin";
/** What a character file gives as its model to use the guide's. */
export const guideModel = "builtin:guide";
let starting;
/**
 * Starts the runtime, from poise.wasm beside this file unless it is given. Once a
 * call has succeeded, later ones do nothing.
 */
export function init(wasm) {
    const begin = async () => {
        const source = wasm ?? new URL("./poise.wasm", import.meta.url);
        await start(typeof source === "string" || source instanceof URL ? await read(source) : source);
    };
    starting ??= begin().catch((error) => {
        starting = undefined;
        throw error;
    });
    return starting;
}
async function read(url) {
    // Node's fetch takes no file URL, and an import of its module would trouble bundlers.
    const fs = typeof process === "object" ? process.getBuiltinModule?.("node:fs/promises") : undefined;
    if (fs && String(url).startsWith("file:"))
        return fs.readFile(new URL(url));
    const response = await fetch(url);
    if (!response.ok)
        throw new Error(`poise: fetching ${String(url)} gave status ${response.status}`);
    return response.arrayBuffer();
}
/** Names the inner loops in use: "simd128", or "portable" where the engine cannot run those. Both give the same bits. */
export function kernel() {
    return text(call("kernel"));
}
/** Returns the built-in character. */
export function mannequin() {
    const id = newID();
    return new Definition(id, text(call("mannequin", id)));
}
/** Returns the mannequin's skeleton and meshes as a GLB file, for drawing it. */
export function mannequinGLB() {
    return bytes(call("mannequinGLB")).slice();
}
/** Returns the built-in character that has a face, with presence on. */
export function guide() {
    const id = newID();
    return new Definition(id, text(call("guide", id)));
}
/** Returns the guide's skeleton, meshes and morph targets as a GLB file, for drawing it. */
export function guideGLB() {
    return bytes(call("guideGLB")).slice();
}
/** Reads the character file at path. It and all that it refers to must be among the files. */
export function load(path, files) {
    const id = newID();
    const length = callWith([check.string("the path", path), ...pairs(files)], "load", id);
    return new Definition(id, text(length));
}
/**
 * Returns the character file that `poise init` would write, to be put at the top
 * of the files. The paths are a model's and those of any more files of clips.
 */
export function propose(paths, files) {
    if (!(paths instanceof Array) || paths.length === 0) {
        throw new TypeError("poise: the paths must be a list, the model's first");
    }
    const checked = Array.from(paths, (path) => check.string("each path", path));
    return text(callWith([...checked, ...pairs(files)], "propose", paths.length));
}
/** Returns each path followed by its data, which is how the module takes files. */
function pairs(files) {
    if (typeof files !== "object" || files === null || Symbol.iterator in files) {
        throw new TypeError("poise: the files must be a plain object, with their paths as keys");
    }
    return Object.entries(files).flatMap(([path, data]) => {
        return [path, typeof data === "string" ? data : check.bytes(path, data)];
    });
}
