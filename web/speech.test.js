import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import * as poise from "poise";
import { needsShared, shared, temporary, trace } from "./support.test.js";

const rate = 16000;
const held = (viseme) => [{ viseme, start: 0, end: 1 }];
let guide;

before(async () => {
  await poise.init();
  guide = poise.guide();
});

function run(character, seconds) {
  for (let tick = 0; tick < 50 * seconds; tick++) character.tick(0.02);
  return character.speech.state();
}

/** Returns a second of a buzz whose pitch falls, and which swells four times. */
const buzz = () => Int16Array.from({ length: rate }, (_, i) => ((i % 4000) / 30) * (i % (60 + Math.floor(i / 400))));

/** Returns a WAV file of 16-bit samples at 16 kHz, with its sizes left open. */
function wav(samples) {
  const head = "RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data\xff\xff\xff\xff";
  return Buffer.concat([Buffer.from(head, "latin1"), Buffer.from(samples.buffer)]);
}

test("lines give Go's bits on every tick, and so does their recording", (t) => {
  const folder = temporary(t);
  const sound = buzz();
  const timing = { phonemes: [{ phoneme: "M", start: 0.1, end: 0.2 }], words: [{ word: "hello", start: 0.6, end: 1 }] };
  const script = [{ say: { audio: "a.wav" } }, { say: { audio: "a.wav", timing: "a.json" } }];
  writeFileSync(join(folder, "a.wav"), wav(sound));
  writeFileSync(join(folder, "a.json"), JSON.stringify(timing));
  writeFileSync(join(folder, "s.yaml"), JSON.stringify({ character: poise.guideModel, duration: 2.3, script }));

  const character = guide.new(0);
  const recording = character.record();
  const first = character.speech.add(rate);
  for (let i = 0; i < rate; i += 333) first.write(sound.subarray(i, i + 333));
  first.end();
  const second = character.speech.add(rate);
  second.write(Float32Array.from(sound, (sample) => sample / 2 ** 15));
  second.addTiming(timing);
  second.end();

  const stepper = new poise.Stepper();
  const hashes = trace(join(folder, "s.yaml")).map((line) => {
    character.tick(stepper.next());
    assert.equal(character.hash(), line.hash, `tick ${line.tick}`);
    for (const [name, weight] of Object.entries(character.speech.state().visemes)) {
      assert.equal(weight, Math.fround(line.face.visemes[name] ?? 0), `${name} at tick ${line.tick}`);
    }
    return line.hash;
  });
  writeFileSync(join(folder, "r.yaml"), recording.scenario(poise.guideModel));
  assert.deepEqual(trace(join(folder, "r.yaml")).map((line) => line.hash), hashes);
});

test("chunks come while a line plays, the lips follow the playhead, and an interruption shuts them", () => {
  const character = guide.new(0);
  const line = character.speech.add(rate);
  const next = character.speech.addMute();
  next.addTiming(new TextEncoder().encode(JSON.stringify(held("O"))));
  line.write(buzz());
  line.addTiming(JSON.stringify(held("aa")));
  assert.equal(run(character, 0.5).visemes.aa, 1);

  line.write(buzz());
  line.addTiming(held("E"), 1);
  line.setPlayhead(1.5);
  assert.equal(run(character, 0.02).visemes.E, 1);
  line.dispose();
  assert.equal(run(character, 1).visemes.O, 1);

  assert.ok(character.speech.state().playing);
  character.speech.interrupt();
  const { playing, visemes } = run(character, 0.1);
  assert.deepEqual([playing, visemes.sil], [false, 1]);
  assert.throws(() => next.addTiming(held("I"), 1), { code: "refused" });
});

test("mistakes name their place", () => {
  const { speech } = guide.new(0);
  const line = speech.add(rate);
  for (const [mistake, message] of [
    [() => speech.add(44.1), /the rate must be a whole number/],
    [() => speech.add(44), { code: "argument", message: /sample rate/ }],
    [() => speech.add(rate, 0), /the channels/],
    [() => speech.addMute().write(buzz()), /no sound/],
    [() => line.write([0.5]), /Float32Array or an Int16Array/],
    [() => line.write(Float32Array.of(0, NaN)), /sample 1 of the chunk/],
    [() => line.addTiming(3), TypeError],
    [() => line.addTiming({ mouthCues: [{ value: "Q", start: 0 }] }), /timing: mouthCues\[0\]/],
    [() => line.addTiming(held("O"), -1), /offset/],
    [() => line.setPlayhead(NaN), /out of range/],
    [() => (line.write(new Int16Array()), line.addTiming(held("O")), line.end()), /items\[0\].*past the end of the sound/],
    [() => Array.from({ length: 1024 }, () => speech.addMute()), { code: "full" }],
  ]) {
    assert.throws(mistake, message, String(mistake));
  }
});

test("an avatar's expressions reach the host", needsShared, () => {
  const files = {
    "c.yaml": "{model: m.vrm, clips: builtin:mannequin, set: {idle: Idle}, presence: {blink: off, gaze: off}}",
    "m.vrm": readFileSync(shared("assets/faces/Godette_vrm_v4.vrm")),
  };
  const definition = poise.load("c.yaml", files);
  const character = definition.new(0);
  character.command({ expression: { aa: 0.75, oh: 0.25 } });
  character.tick(1);
  const neutral = Object.fromEntries(definition.expressions.map((name) => [name, 0]));
  assert.deepEqual(character.expressions(), { ...neutral, aa: 0.75, oh: 0.25 });
  assert.deepEqual(guide.new(0).expressions(), {});
});
