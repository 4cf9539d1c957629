import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before, test } from "node:test";
import * as poise from "poise";
import { parse } from "yaml";
import { call, newID } from "./package/dist/runtime.js";
import { cli, needsShared, quaternius, shared, temporary, trace } from "./support.test.js";

const testdata = (name) => join(import.meta.dirname, "testdata", name);
const filesOf = (paths, pathOf = (path) => path) => Object.fromEntries(paths.map((path) => [path, readFileSync(pathOf(path))]));
let host;

before(async () => {
  assert.throws(() => poise.mannequin(), /await init\(\) first/);
  await assert.rejects(poise.init(new Uint8Array(8)), WebAssembly.CompileError);
  await poise.init();
  host = poise.load("host.character.yaml", filesOf(["host.character.yaml"], testdata));
});

function run(character, ticks) {
  for (const stepper = new poise.Stepper(); stepper.tick < ticks; ) character.tick(stepper.next());
  return character;
}

/** Plays a scenario's script through the wrapper, compares each tick with Go's, and returns the ports that had weight. */
function playBesideGo(definition, path, ...flags) {
  const { seed = 0, rate, script } = parse(readFileSync(path, "utf8"));
  const character = definition.new(seed);
  const stepper = new poise.Stepper(rate);
  const matrices = new Float32Array(16 * definition.joints.length);
  const morphs = new Float32Array(definition.morphCount);
  const weighed = new Set();
  const rounded = (numbers) => Array.from(numbers, (x) => Math.fround(x) + 0);
  for (const line of trace(path, ...flags)) {
    while (script.length > 0 && script[0].at <= stepper.now()) character.command({ ...script.shift(), at: undefined });
    character.tick(stepper.next());
    assert.equal(character.hash(), line.hash, `tick ${line.tick}`);
    assert.equal(character.now(), line.time);
    assert.deepEqual(character.events(), line.events);
    assert.deepEqual(rounded(character.root().position), rounded(line.root.position));
    assert.deepEqual(rounded([character.root().yaw]), rounded([line.root.yaw]));
    for (const [name, port] of Object.entries(line.ports)) {
      assert.deepEqual(character.weight(name), { desired: Math.fround(port.desired), weight: Math.fround(port.weight) });
      if (port.weight > 0) weighed.add(name);
    }
    if (line.joints) {
      character.poseInto(matrices, morphs);
      assert.deepEqual(rounded(matrices), rounded(line.joints.flatMap((joint) => joint.matrix)));
      assert.deepEqual(rounded(morphs), rounded(line.joints.flatMap((joint) => joint.morphs ?? [])));
    }
  }
  assert.deepEqual(script, []);
  return [...weighed].sort();
}

test("six layers and a controller give Go's bits on every tick", () => {
  const ports = playBesideGo(host, testdata("host.scenario.yaml"), "--poses");
  assert.deepEqual(ports, ["action", "beat", "controller", "locomotion", "point", "talk", "walkingTalk"]);
});

test("so does its compiled file, with no other", (t) => {
  const path = join(temporary(t), "host.poise");
  cli("compile", testdata("host.character.yaml"), "-o", path);
  const data = readFileSync(path);
  playBesideGo(poise.load("host.poise", { "host.poise": data }), testdata("host.scenario.yaml"), "--poses");
  assert.throws(() => poise.load("host.poise", { "host.poise": data.subarray(0, 999) }), { code: "load", message: /cut short/ });
});

test("so does a real rig, loaded from memory", needsShared, () => {
  const model = `assets/quaternius/${basename(quaternius, ".gltf")}`;
  const files = filesOf(["examples/quaternius.character.yaml", `${model}.gltf`, `${model}.bin`], shared);
  playBesideGo(poise.load("examples/quaternius.character.yaml", files), shared("examples/guide.scenario.yaml"));
});

test("so do morph targets, in the character that poise init proposes", needsShared, (t) => {
  const folder = temporary(t);
  const files = { "model.gltf": readFileSync(shared("assets/khronos/MorphStressTest.gltf")) };
  files["c.yaml"] = poise.propose(["model.gltf"], files);
  writeFileSync(join(folder, "model.gltf"), files["model.gltf"]);
  cli("init", join(folder, "model.gltf"), "-o", join(folder, "c.yaml"));
  assert.equal(files["c.yaml"], readFileSync(join(folder, "c.yaml"), "utf8"));
  const definition = poise.load("c.yaml", files);
  assert.equal(definition.morphCount, 8);
  writeFileSync(join(folder, "s.yaml"), "{character: c.yaml, duration: 1, rate: 7, script: []}");
  playBesideGo(definition, join(folder, "s.yaml"), "--poses");
});

test("a snapshot rolls back, events and their IDs included", () => {
  const character = host.new(2n ** 64n - 1n);
  character.command([{ dialogue: "speaking", energy: 0.8 }, { moveTo: Float32Array.of(1, 0, 5) }]);
  const saved = run(character, 30).save();
  const goOn = (c) => Array.from({ length: 60 }, () => (c.tick(0.02), [c.checksum(), c.events(), c.motion()]));
  const first = goOn(character);
  assert.ok(first.some(([, events]) => events.length > 0));
  assert.ok(first.some(([, , motion]) => motion.displacement[2] > 0.01));
  const other = host.new(0);
  other.restore(saved);
  assert.deepEqual(goOn(other), first);
});

test("a recording of uneven ticks replays in Go", (t) => {
  const character = poise.mannequin().new(3);
  const recording = character.record();
  const hashes = Array.from({ length: 50 }, (_, i) => {
    if (i === 5) character.command({ moveTo: [1 / 3, 0, 2], action: "wave" });
    character.tick(0.01 + (i % 7) / 300);
    return character.hash();
  });
  recording.stop();
  character.tick(1);
  const path = join(temporary(t), "s.yaml");
  writeFileSync(path, recording.scenario());
  assert.deepEqual(trace(path).map((line) => line.hash), hashes);
});

test("an interpolator goes from one tick to the next", () => {
  const character = host.new(0);
  character.command({ moveTo: [0, 0, 9] });
  const interpolator = new poise.Interpolator(run(character, 120));
  const [drawn, ticked] = [0, 0].map(() => new Float32Array(16 * host.joints.length));
  const from = character.root().position[2];
  character.tick(0.1);
  interpolator.capture();
  const to = character.root().position[2];
  assert.ok(to > from + 0.05);
  assert.ok(Math.abs(interpolator.at(2.025, drawn).position[2] - (0.75 * from + 0.25 * to)) < 1e-5);
  interpolator.cut();
  assert.deepEqual(interpolator.at(0, drawn), character.root());
  character.poseInto(ticked);
  assert.ok(drawn.every((x, i) => Math.abs(x - ticked[i]) < 1e-5));
});

test("mistakes are exceptions that change nothing", () => {
  const character = host.new(0);
  character.command({ action: "step" });
  assert.throws(() => character.command({ action: "wav" }), /the closest is "wave"/); // This one leaves a rejected event.
  assert.throws(() => character.command({ action: "wave" }), { code: "busy" });
  const sum = run(character, 5).checksum();
  const stale = { definition: poise.mannequin(), character: host.new(0), interpolator: new poise.Interpolator(character) };
  for (const object of [...Object.values(stale), stale.character]) object.dispose();
  for (const [mistake, message] of [
    [() => character.command({ dialog: "speaking" }), /the closest is "dialogue"/],
    [() => character.command({ energy: NaN }), /energy: NaN is not a finite number/],
    [() => character.command({ energy: 2 }), /from 0 to 1/],
    [() => character.command({ audio: "line.wav" }), /only for scenario files/],
    [() => character.command({ config: new Map([["liveliness", 2]]) }), /plain object/],
    [() => character.command({ fire: "x" }), { code: "noContent" }],
    [() => character.command({ playback: { id: "Stretch", paused: true } }), { code: "refused" }],
    [() => character.command.call(undefined, { energy: 1 }), TypeError],
    [() => character.command({ energy: 3 }), { code: "argument" }], // It must not get the text of the last.
    [() => character.command(), /must be an object/],
    [() => character.tick(NaN), /NaN seconds is out of range/],
    [() => character.tick(-1), /dt/],
    [() => character.tick("1"), /dt must be a number/],
    [() => character.poseInto(new Float32Array(16)), /holds 16 numbers, and needs/],
    [() => character.poseInto([]), /must be a Float32Array/],
    [() => character.weight("tlak"), /the ports are .*talk/],
    [() => character.restore(new Uint8Array()), { code: "snapshot" }],
    [() => character.restore(character.save().subarray(0, 50)), /snapshot/],
    [() => character.restore(poise.mannequin().new(0).save()), /definition/],
    [() => host.new(0).record().scenario(), /no ticks yet/],
    [() => host.new(-1), /seed/],
    [() => host.new(0.5), /seed/],
    [() => new poise.Interpolator({}), /needs a character/],
    [() => new poise.Stepper(0), /rate/],
    [() => poise.load("a.yaml", {}), { code: "load", message: /a\.yaml.*not exist/ }],
    [() => poise.load("a.yaml", { "/a.yaml": "" }), { code: "argument", message: /relative names/ }],
    [() => poise.load("a.yaml", new Map()), /plain object/],
    [() => poise.load("a.yaml", { "a.yaml": "\nmodel: m.glb", "m.glb": new ArrayBuffer(0) }), /a\.yaml:2.*m\.glb/],
    [() => poise.load("a.yaml", { "a.yaml": new Uint8Array(2 ** 30 + 1) }), /at most/],
    [() => poise.propose([], {}), /the model's first/],
    [() => poise.propose(["m.glb"], { "m.glb": "glTF" }), /m\.glb/],
    [() => call("load"), { code: "internal", message: /out of range/ }], // It lacks its arguments, so Go panics.
    [() => stale.definition.new(0), { name: "PoiseError", code: "handle", message: /^poise: .* disposed/ }],
    [() => stale.character.tick(1), /disposed/],
    [() => stale.character.command({ beat: 1 }), /disposed/],
    [() => stale.interpolator.capture(), /disposed/],
  ]) {
    assert.throws(mistake, message, String(mistake));
    assert.equal(character.checksum(), sum, String(mistake));
  }
});

test("the root and its motion are in the degrees that commands take", () => {
  const character = host.new(0);
  character.command({ report: { position: [1, 0, 2], yaw: 90, scale: 2 }, face: 120 });
  const { yaw, matrix } = run(character, 1).root();
  assert.equal(yaw, 90);
  const want = [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1];
  assert.ok(want.every((x, i) => Math.abs(x - matrix[i]) < 1e-5), String(matrix));
  for (let tick = 0; tick < 180; tick++) {
    const root = character.root();
    character.command({ report: { position: root.position, yaw: root.yaw + character.motion().yaw } });
    run(character, 1);
  }
  assert.ok(Math.abs(character.root().yaw - 120) < 0.5, String(character.root().yaw));
});

test("paths take either slash, as in C", () => {
  const files = { ".\\people\\a.yaml": "{model: ../m.glb, set: {idle: Idle}}", "./m.glb": new Uint8Array(8) };
  assert.throws(() => poise.load("people/./a.yaml", files), /^PoiseError: people\/a\.yaml:1: model: m\.glb: /);
});

test("an object that was in a call that panicked stays out of use", () => {
  const id = newID();
  call("mannequin", id);
  const character = newID();
  call("newCharacter", id, character, 0n);
  assert.throws(() => call("command", character), { code: "internal", message: /out of range/ });
  assert.throws(() => call("tick", character, 0.1), { code: "internal", message: /damaged/ });
});

test("calls survive Go's collections and timers, and the growth of its memory", async () => {
  const [busy, quiet] = [host.new(1), host.new(1)];
  for (let i = 1; i <= 20; i++) {
    assert.throws(() => busy.restore(new Uint8Array(i << 21)), /snapshot/);
    run(busy, 10).hash();
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  for (let i = 0; i < 20; i++) run(quiet, 10);
  assert.equal(busy.checksum(), quiet.checksum());
});

test("a shift of the origin moves the root and the route", () => {
  const character = poise.mannequin().new(1);
  character.command({ moveTo: [0, 0, 1] });
  character.command({ shiftOrigin: [10, 0, 0] });
  assert.deepEqual(character.root().position, [-10, 0, 0]);

  run(character, 240);
  const [x, , z] = character.root().position;
  assert.ok(Math.abs(x + 10) < 1e-3 && Math.abs(z - 1) < 1e-3, `it ended at ${x}, ${z}`);
});
