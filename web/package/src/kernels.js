// Gives a Go program that was built with -tags poisesimd the imports for poise's SIMD kernels.
//
// The program carries the kernels as a second module, which needs the program's memory,
// while the program needs its imports before it has one. A third module breaks the circle:
// the relay, which calls through a table that is filled later. So no JavaScript runs in a call.
//
// Go programs copy this file as it is, beside wasm_exec.js. That is why it imports nothing,
// and has its types in comments. It suits every release.

/**
 * (module
 *   (table (export "table") 0 funcref)
 *   (func (export "call") (param $number i32) (param $arguments i32) (result i32)
 *     (call_indirect (param i32) (result i32) (local.get $arguments) (local.get $number))))
 */
const relayBytes = new Uint8Array([
  ...[0, 97, 115, 109, 1, 0, 0, 0], // The header.
  ...[1, 12, 2, 96, 2, 127, 127, 1, 127, 96, 1, 127, 1, 127], // The types of call and of a kernel.
  ...[3, 2, 1, 0], // The function.
  ...[4, 4, 1, 112, 0, 0], // The table.
  ...[7, 16, 2, 5, 116, 97, 98, 108, 101, 1, 0, 4, 99, 97, 108, 108, 0, 0], // The exports.
  ...[10, 11, 1, 9, 0, 32, 1, 32, 0, 17, 1, 0, 11], // The code.
]);

/**
 * Instantiates a Go program with its usual imports, such as go.importObject, and poise's.
 * Where the engine cannot run the kernels, the program runs their portable twins.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 * @returns {Promise<WebAssembly.Instance>}
 */
export async function instantiate(module, imports) {
  // Some hosts compile nothing at run time.
  const relay = await WebAssembly.instantiate(relayBytes).then((result) => result.instance.exports, () => undefined);

  /** @type {(address: number, length: number) => boolean} */
  const link = (address, length) => {
    // The memory has one name for GOOS=js, and another for wasip1.
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem ?? instance.exports.memory);
    const kernels = kernelsOf(new Uint8Array(memory.buffer, address >>> 0, length), memory);
    if (!relay || !kernels) return false;

    const table = /** @type {WebAssembly.Table} */ (relay.table);
    table.grow(kernels.length);
    kernels.forEach((kernel, number) => table.set(number, kernel));
    return true;
  };

  const instance = await WebAssembly.instantiate(module, { ...imports, poise: { link, call: relay?.call ?? (() => 0) } });
  return instance;
}

/**
 * Returns a module's exports in order, or nothing if the engine refuses it: because it
 * lacks SIMD, or will not compile that much at once on this thread.
 *
 * @param {BufferSource} bytes
 * @param {WebAssembly.Memory} memory
 */
function kernelsOf(bytes, memory) {
  try {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { go: { memory } });
    return Object.values(instance.exports);
  } catch {
    return undefined;
  }
}
