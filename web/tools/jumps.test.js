// That whole programs mean the same afterwards is shown by the package's tests, and by .ci/samebits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { makeJumpsDirect } from "./jumps.js";

const [loop, block, when, end] = [[0x03, 0x40], [0x02, 0x40], [0x04, 0x40], [0x0b]];
const get = (local) => [0x20, local];
const set = (local) => [0x21, local];
const constant = (byte) => [0x41, byte];
const br = (depth) => [0x0c, depth];
const jump = (to, depth) => [constant(to), set(0), br(depth)];

/** Appends a decimal digit to local 1. */
const note = (digit) => [get(1), constant(10), 0x6c, constant(digit), 0x6a, set(1)];

/**
 * Returns a module whose function starts at the part that its argument numbers, of three.
 * Each part notes its number from 1. The first and the second go on with some more code.
 */
function moduleOf({ first = [], second = [] }) {
  const sized = (bytes) => [bytes.length, ...bytes];
  const body = [
    [1, 1, 0x7f], // One local.
    [loop, block, block, block, get(0), 0x0e, 2, 0, 1, 2],
    [end, note(1), first],
    [end, note(2), second],
    [end, note(3)],
    [end, get(1), end],
  ].flat(Infinity);

  return new Uint8Array([
    ...[0, 97, 115, 109, 1, 0, 0, 0],
    ...[1, 6, 1, 0x60, 1, 0x7f, 1, 0x7f],
    ...[3, 2, 1, 0],
    ...[7, 5, 1, 1, 102, 0, 0], // It is exported as f.
    ...[10, ...sized([1, ...sized(body)])],
  ]);
}

function paths(bytes) {
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  return [f(0), f(1), f(2)];
}

const ifAtFirstDigit = (code) => [get(1), constant(10), 0x49, when, code, end];
const skipped = [13, 23, 3];

for (const [name, { changes, taken, ...parts }] of Object.entries({
  "a jump forwards": { first: jump(2, 2), changes: 1, taken: skipped },
  "a jump from within an if": { first: ifAtFirstDigit(jump(2, 3)), changes: 1, taken: skipped },
  "a jump backwards": { second: ifAtFirstDigit(jump(0, 2)), changes: 0, taken: [123, 2123, 3] },
  "a jump to a negative number": { first: jump(0x7f, 2), changes: 0, taken: skipped },
  "a jump to a computed number": { first: [get(1), constant(1), 0x6a, set(0), br(2)], changes: 0, taken: skipped },
  "a branch that is not to the loop": { first: jump(2, 0), changes: 0, taken: [123, 23, 3] },
  "a constant whose bytes look like a jump": { first: [0x44, jump(2, 2), 0, 0, 0x1a], changes: 0, taken: [123, 23, 3] },
  "a function with an unknown instruction": { first: [0xd0, 0x70, 0x1a, jump(2, 2)], changes: 0, taken: skipped },
})) {
  test(`${name} goes where it did`, () => {
    const bytes = moduleOf(parts);
    assert.deepEqual(paths(bytes), taken);
    assert.equal(makeJumpsDirect(bytes), changes);
    assert.deepEqual(paths(bytes), taken);
    assert.equal(makeJumpsDirect(bytes), 0);
  });
}

test("other files are refused", () => {
  assert.throws(() => makeJumpsDirect(new TextEncoder().encode("package main")), /no WebAssembly module/);
  assert.throws(() => makeJumpsDirect(moduleOf({}).subarray(0, -1)), /cut short/);
});

test("the package's module has no jump left to make direct", () => {
  assert.equal(makeJumpsDirect(readFileSync(new URL("../package/dist/poise.wasm", import.meta.url))), 0);
});
