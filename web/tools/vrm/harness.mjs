// Plays one avatar in poise and in three-vrm. Each test in this folder is run by .ci/vrm,
// with the poise binary and then any real avatars as its arguments.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Box3, Group, Matrix4, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { pack, unpack } from "./glb.mjs";

export const [poise, ...realAvatars] = process.argv.slice(2);

// The accuracy that poise promises. A position's is a fraction of the rig's size.
export const accuracy = { position: 0.0002, rotation: 0.002, weight: 0.001 };

const scratch = mkdtempSync(join(tmpdir(), "poise-vrm-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

// Writes a scratch file, and returns its path.
export function write(name, data) {
  const path = join(scratch, name);
  writeFileSync(path, data);
  return path;
}

// three-vrm says on every load that it has no use for the curves of VRM 0.x's look-at.
const warn = console.warn;
console.warn = (...words) => String(words[0]).startsWith("Curves of LookAtDegreeMap") || warn(...words);

export const jsonOf = (path) => unpack(readFileSync(path)).json;

// Returns three-vrm's avatar, its nodes by index, the diagonal of their box, and a group
// that holds them all and stands for the character's root.
export async function load(path) {
  // Node has nothing to decode images with.
  const { json, bin } = unpack(readFileSync(path));
  json.materials = json.materials?.map(() => ({}));
  delete json.extensions.VRM?.materialProperties;

  const file = new Uint8Array(pack({ json, bin }));
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }));
  const gltf = await loader.parseAsync(file.buffer, "");
  const nodes = await gltf.parser.getDependencies("node");
  const root = new Group().add(gltf.scene, ...nodes.filter((node) => !node.parent));

  const places = nodes.map((node) => node.getWorldPosition(new Vector3()));
  const size = new Box3().setFromPoints(places).getSize(new Vector3()).length();
  return { vrm: gltf.userData.vrm, nodes, size, root };
}

const schema = JSON.parse(readFileSync(new URL("character.schema.json", import.meta.url)));
const allOff = Object.fromEntries(Object.keys(schema.definitions.presence.properties).map((part) => [part, false]));

// Runs a script in poise at 60 Hz, and returns the trace's lines with their joints. Of presence,
// only the parts given are on. The avatar borrows the mannequin's clips, and its action
// "perform" is its own clip Dance if it has one.
export function trace(path, { parts = {}, script = [], duration }) {
  const dances = jsonOf(path).animations?.some(({ name }) => name === "Dance");
  const character = {
    model: path,
    clips: ["builtin:mannequin"],
    set: { idle: "Idle", locomotion: { walk: "Walk", jog: "Jog" }, actions: { perform: dances ? "Dance" : "Stretch" } },
    presence: { ...allOff, ...parts },
  };
  const scenario = { character: write("character.json", JSON.stringify(character)), duration, script };

  const flags = ["run", write("scenario.json", JSON.stringify(scenario)), "--trace", "-", "--poses"];
  const { status, stdout, stderr } = spawnSync(poise, flags, { encoding: "utf8", maxBuffer: 1 << 30 });
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

// Returns a node's world matrix in a line of a trace.
export function worldMatrix(line, node) {
  return rootMatrix(line).multiply(new Matrix4().fromArray(line.joints[node].matrix));
}

function rootMatrix({ root }) {
  return new Matrix4().makeRotationY((root.yaw * Math.PI) / 180).setPosition(...root.position);
}

// Gives three-vrm's avatar the pose of a line of a trace, but for a set of nodes that it moves itself.
export function setPose({ nodes, root }, line, except = new Set()) {
  rootMatrix(line).decompose(root.position, root.quaternion, root.scale);
  const matrices = new Map(nodes.map((node, i) => [node, new Matrix4().fromArray(line.joints[i].matrix)]));
  for (const node of nodes.filter((node) => !except.has(node))) {
    const undoParent = new Matrix4().copy(matrices.get(node.parent) ?? new Matrix4()).invert();
    undoParent.multiply(matrices.get(node)).decompose(node.position, node.quaternion, node.scale);
  }
  root.updateMatrixWorld(true);
}

// Prints a comparison's greatest error, and fails unless it is within a limit. control is the error
// of the same comparison with the part under test turned off or altered, and must not be.
export function report(path, what, { error, control, limit }) {
  const figure = (x) => x.toPrecision(2);
  const controlled = control === undefined ? "" : `; the control is ${figure(control)}`;
  console.log(`${basename(path)}: ${what} within ${figure(error)} of three-vrm's; the limit is ${figure(limit)}${controlled}`);
  assert.ok(error <= limit, `${what} differ from three-vrm's`);
  assert.ok(control === undefined || control > limit, "the comparison passes where it should fail");
}
