// Load this before exec.js, with node --import, to have the names of the SIMD kernels that
// ran printed at the end. It puts JavaScript into every call, so it is only for checks.
import { readFileSync } from "node:fs";

const file = new URL("../../anim/internal/kernel/simd128.wasm", import.meta.url);
const names = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(file))).map(({ name }) => name);
const reached = new Set();

WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
  apply(instantiate, self, [module, imports]) {
    const call = imports?.poise?.call;
    if (call) {
      imports.poise.call = (/** @type {number} */ number, /** @type {number} */ address) => {
        reached.add(names[number]);
        return call(number, address);
      };
    }
    return Reflect.apply(instantiate, self, [module, imports]);
  },
});

process.on("exit", () => reached.forEach((name) => console.error(`reached ${name}`)));
