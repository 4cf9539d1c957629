import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** Plays the mannequin in a new Node, after some code has run there, and returns its kernel and its last hash. */
function play(flags, before = "") {
  const script = `
    import { readFileSync } from "node:fs";
    import * as poise from "poise";
    const module = new WebAssembly.Module(readFileSync("package/dist/poise.wasm"));
    ${before}
    await poise.init(module);
    const character = poise.mannequin().new(1);
    character.command({ dialogue: "speaking", moveTo: [0, 0, 4] });
    for (let tick = 0; tick < 60; tick++) character.tick(1 / 60);
    console.log(JSON.stringify({ kernel: poise.kernel(), hash: character.hash() }));
  `;
  const options = { cwd: import.meta.dirname, encoding: "utf8" };
  return JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], options));
}

const usual = play([]);

test("the package runs the SIMD kernels", () => assert.equal(usual.kernel, "simd128"));

// V8 has no SIMD on a processor without SSE4.1.
test("an engine without SIMD gives the same bits", { skip: process.arch !== "x64" }, () => {
  assert.deepEqual(play(["--no-enable-sse4-1"]), { kernel: "portable", hash: usual.hash });
});

test("a host that compiles nothing at run time gives the same bits", () => {
  const forbid = `
    const refuse = () => { throw new WebAssembly.CompileError("disallowed"); };
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (source, imports) => (source === module ? instantiate(source, imports) : refuse());
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: refuse });
  `;
  assert.deepEqual(play([], forbid), { kernel: "portable", hash: usual.hash });
});
