// Calls into the module that cmd/poisewasm builds, whose comment gives the convention.
import { PoiseError } from "./error.js";
import { instantiate } from "./kernels.js";
import "./wasm_exec.js";
/** Go cannot recover from running out of memory, so larger input is not passed on. */
const mostBytes = 2 ** 30;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
let exports;
let lastID = 0;
const forgotten = new FinalizationRegistry((id) => exports?.dispose(id));
export async function start(wasm) {
    const go = new Go();
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    const instance = await instantiate(module, go.importObject);
    void go.run(instance); // This returns to us once main is waiting, and never ends.
    exports = instance.exports;
}
function started() {
    if (!exports)
        throw new Error("poise: await init() first");
    return exports;
}
/**
 * Makes a call with text and bytes. Nothing may throw between passing them and
 * calling, or the next call would get them.
 */
export function callWith(values, name, id, x) {
    const go = started();
    const all = values.map((value) => (typeof value === "string" ? encoder.encode(value) : value));
    if (all.reduce((sum, bytes) => sum + bytes.length, 0) > mostBytes) {
        throw new RangeError(`poise: one call takes at most ${mostBytes} bytes`);
    }
    for (const bytes of all) {
        const address = go.argument(bytes.length) >>> 0; // This may grow the memory, so it comes first.
        new Uint8Array(go.mem.buffer).set(bytes, address);
    }
    return call(name, id, x);
}
/** Makes a call, and returns the length of its result. */
export function call(name, id = 0, x, seed) {
    const length = started()[name](id, x, seed);
    if (length >= 0)
        return length;
    // A failure is the complement of the length of its text: a code, a space and a message.
    const failure = text(~length);
    const space = failure.indexOf(" ");
    throw new PoiseError(failure.slice(0, space), failure.slice(space + 1));
}
/** Returns a view of the last result, which lasts until the next call. */
export function bytes(length) {
    const go = started();
    return new Uint8Array(go.mem.buffer, go.result() >>> 0, length);
}
export function floats(length) {
    const go = started();
    return new Float32Array(go.mem.buffer, go.result() >>> 0, length / 4);
}
export function double() {
    const go = started();
    return new DataView(go.mem.buffer).getFloat64(go.result() >>> 0, true);
}
export function text(length) {
    return decoder.decode(bytes(length));
}
/** Returns a number for a new object. None is used twice, so a stale one finds nothing. */
export function newID() {
    return ++lastID;
}
/** Has an object released when its owner is collected. */
export function own(owner, id) {
    forgotten.register(owner, id);
    return id;
}
export function dispose(id) {
    started().dispose(id);
}
