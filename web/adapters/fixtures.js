// What the tests of the adapters share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as poise from "poise";
import { Matrix4 } from "three";
import { pack, unpack } from "../tools/vrm/glb.mjs";

await poise.init();

/** Returns the guide as a VRM 1.0 avatar, whose expression happy also turns its face red. */
export function guideVRM(lookAt = "bone") {
  const { json, bin } = unpack(Buffer.from(poise.guideGLB()));
  const { joints } = poise.guide();
  const face = joints.findIndex(({ name }) => name === "face");
  const expression = (...targets) => ({
    morphTargetBinds: targets.map((target) => ({ node: face, index: joints[face].morphs.indexOf(target), weight: 1 })),
  });

  // three-vrm applies a colour once for each primitive that has the material, so this is on only one.
  const material = json.materials.push({ name: "blush" }) - 1;
  json.meshes[json.nodes[face].mesh].primitives[0].material = material;

  json.extensionsUsed.push("VRMC_vrm");
  json.extensions.VRMC_vrm = {
    specVersion: "1.0",
    meta: { name: "guide", authors: ["poise"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
    humanoid: { humanBones: Object.fromEntries(joints.flatMap(({ role }, node) => (role ? [[role, { node }]] : []))) },
    lookAt: { type: lookAt },
    expressions: {
      preset: {
        aa: expression("viseme_aa"),
        ee: expression("viseme_E"),
        ih: expression("viseme_I"),
        oh: expression("viseme_O"),
        ou: expression("viseme_U"),
        blink: expression("eyeBlinkLeft", "eyeBlinkRight"),
        lookLeft: expression("browOuterUpLeft"),
        lookRight: expression("browOuterUpRight"),
        sad: expression("sad"),
        happy: { ...expression("happy"), materialColorBinds: [{ material, type: "color", targetValue: [1, 0, 0, 1] }] },
      },
    },
  };
  return new Uint8Array(pack({ json, bin }));
}

/** Reads a binary glTF file less its materials, since Node has nothing to decode images with. */
export function withoutImages(path) {
  const { json, bin } = unpack(readFileSync(path));
  json.materials = json.materials?.map(() => ({}));
  delete json.extensions?.VRM?.materialProperties;
  return new Uint8Array(pack({ json, bin }));
}

/** Returns a quick character for a humanoid that has no clips. */
export function walker(model, presence = {}) {
  const character = { model: "model.glb", clips: ["builtin:mannequin"], set: { idle: "Idle", locomotion: { walk: "Walk" } }, presence };
  return poise.load("c.json", { "c.json": JSON.stringify(character), "model.glb": model });
}

/**
 * Plays an animator beside a twin of its character, which is posed by matrices with no adapter. The
 * function that it returns advances both, and gives the twin's world matrices and morph weights.
 */
export function withTwin(animator, seed) {
  const { definition } = animator.character;
  const twin = definition.new(seed);
  const presenter = new poise.Presenter(twin);
  const stepper = new poise.Stepper(60);
  const matrices = new Float32Array(16 * definition.joints.length);
  const morphs = new Float32Array(definition.morphCount);
  presenter.at(0, matrices);
  let time = 0;

  return (dt, command) => {
    if (command) for (const character of [twin, animator.character]) character.command(command);
    animator.update(dt);
    time += dt;
    while (stepper.now() + 1 / 60 < time + 1e-6) {
      twin.tick(stepper.next());
      presenter.capture();
    }
    const root = new Matrix4().fromArray(presenter.at(Math.max(time - 1 / 60, 0), matrices, morphs).matrix);
    return { morphs, world: definition.joints.map((_, i) => new Matrix4().fromArray(matrices, 16 * i).premultiply(root)) };
  };
}

export function assertNear(actual, expected, limit, what) {
  assert.equal(actual.length, expected.length, what);
  const error = Math.max(...Array.from(expected, (number, i) => Math.abs(number - actual[i])));
  assert.ok(error <= limit, `${what} is off by ${error}`);
}

/** Returns the samples of a vowel that is silent except between pairs of times. */
export function vowel(rate, seconds, spans) {
  return Float32Array.from({ length: rate * seconds }, (_, i) => {
    const time = i / rate;
    if (!spans.some(([from, to]) => time >= from && time < to)) return 0;
    return [150, 600, 750, 900, 1200].reduce((sum, hertz) => sum + 0.1 * Math.sin(2 * Math.PI * hertz * time), 0);
  });
}

/** Returns a mono WAV file of floats. */
export function wav(rate, samples) {
  const header = Buffer.alloc(44);
  header.write("RIFF");
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(3, 20); // Floats.
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(4 * rate, 28);
  header.writeUInt16LE(4, 32);
  header.writeUInt16LE(32, 34);
  header.write("data", 36);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, new Uint8Array(samples.buffer)]);
}
