import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { PropertyBinding, Vector3 } from "three";
import { cli, needsShared, quaternius } from "../support.test.js";
import { crowd, loadModel, workloads } from "./crowd.js";

function second(model, recipes) {
  const { characters, tick } = crowd(model, recipes, 2);
  for (let i = 0; i < 30; i++) tick();
  return (name) => characters[1].root.getObjectByName(PropertyBinding.sanitizeNodeName(name));
}

test("three.js does the same work", needsShared, async () => {
  const model = await loadModel(quaternius);
  const walker = second(model, workloads.one);
  const { joints } = JSON.parse(cli("sample", quaternius, "--clip", "Walk_Loop", "--time", "0.637", "--json"));
  assert.equal(joints.length, 55);
  for (const { name, matrix } of joints) {
    const error = new Vector3().setFromMatrixPosition(walker(name).matrixWorld).distanceTo(new Vector3().fromArray(matrix, 12));
    assert.ok(error < 0.0005, `${name} is ${error} m out`);
  }

  // Each override takes its share of what lies below it, and only on its own joints.
  for (const [n, inside, outside] of [[2, "DEF-forearm.L", "DEF-shin.L"], [3, "DEF-forearm.L", "DEF-shin.L"], [4, "DEF-forearm.R", "DEF-forearm.L"]]) {
    const recipe = workloads.seven[n];
    const [below, over, alone] = [workloads.seven.slice(0, n), workloads.seven.slice(0, n + 1), [{ ...recipe, weight: 1, from: undefined }]]
      .map((recipes) => second(model, recipes));
    const want = below(inside).quaternion.clone().slerp(alone(inside).quaternion, recipe.weight);
    assert.ok(over(inside).quaternion.clone().normalize().angleTo(want.normalize()) < 0.002, recipe.clip);
    assert.deepEqual(over(outside).quaternion.toArray(), below(outside).quaternion.toArray());
  }
});

test("the driver prints lines for benchstat", needsShared, () => {
  const flags = ["--characters", "2", "--ticks", "3", "--count", "1"];
  const output = execFileSync(process.execPath, [join(import.meta.dirname, "main.js"), quaternius, ...flags], { encoding: "utf8" });
  for (const name of ["One", "Seven"]) assert.match(output, new RegExp(`^Benchmark${name}\t3\t\\d+ ns/op\t\\d+ ns/character$`, "m"));
});
