// Times three.js on the Quaternius rig, and prints lines for benchstat under the names of the Go benchmarks.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { REVISION } from "three";
import { crowd, loadModel, workloads } from "./crowd.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    characters: { type: "string", default: "1000" },
    ticks: { type: "string", default: "30" },
    count: { type: "string", default: "6" },
  },
});
const numbers = [values.characters, values.ticks, values.count].map(Number);
if (positionals.length !== 1 || !numbers.every((n) => Number.isInteger(n) && n > 0)) {
  const flags = "[--characters N] [--ticks N] [--count N]";
  console.error(`usage: node web/bench/main.js AnimationLibrary_Godot_Standard.gltf ${flags}`);
  process.exit(2);
}
const [characters, ticks, count] = numbers;

const model = await loadModel(positionals[0]);
console.log(`cpu: ${cpus()[0]?.model}\nnode: ${process.version}\nthree: r${REVISION}`);
for (const [name, recipes] of Object.entries(workloads)) {
  const { tick } = crowd(model, recipes, characters);
  // The first round is not reported, as the compiler is still at work in it.
  for (let round = 0; round <= count; round++) {
    const start = performance.now();
    for (let i = 0; i < ticks; i++) tick();
    const ns = ((performance.now() - start) * 1e6) / ticks;
    if (round === 0) continue;

    const title = name[0].toUpperCase() + name.slice(1);
    console.log(`Benchmark${title}\t${ticks}\t${ns.toFixed(0)} ns/op\t${(ns / characters).toFixed(0)} ns/character`);
  }
}
