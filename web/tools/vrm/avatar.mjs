// Makes small avatars, as the VRM specifications describe them, for tests to add to.
import { Euler, Quaternion } from "three";
import { pack } from "./glb.mjs";
import { write } from "./harness.mjs";

// Each is a name, its parent's, and its offset from that in a figure that faces +Z.
const trunk = [
  ["hips", "root", [0, 0.95, 0]],
  ["spine", "hips", [0, 0.1, 0]],
  ["chest", "spine", [0, 0.2, 0]],
  ["neck", "chest", [0, 0.22, 0]],
  ["head", "neck", [0, 0.08, 0]],
];

function limbs(side, x) {
  return [
    [`${side}Eye`, "head", [0.035 * x, 0.07, 0.07]],
    [`${side}UpperArm`, "chest", [0.18 * x, 0.17, 0]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.28 * x, 0, 0]],
    [`${side}Hand`, `${side}LowerArm`, [0.25 * x, 0, 0]],
    [`${side}UpperLeg`, "hips", [0.09 * x, -0.05, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.41, 0.01]],
    [`${side}Foot`, `${side}LowerLeg`, [0, -0.41, -0.01]],
    [`${side}Toes`, `${side}Foot`, [0, -0.06, 0.12]],
  ];
}

const humanBones = [...trunk, ...limbs("left", 1), ...limbs("right", -1)];

// Returns the rotation for some Euler angles in radians, as glTF writes it.
export const rotation = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();

// A humanoid with no skin, and a clip Dance that swings every one of its bones about every axis.
export class Avatar {
  json = { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0] }], nodes: [{ name: "root" }], accessors: [], bufferViews: [] };
  #bin = Buffer.alloc(0);

  // The version is 0 or 1. An avatar of VRM 0.x faces -Z.
  constructor(version) {
    this.version = version;
    const facing = version === 0 ? -1 : 1;
    for (const [name, parent, [x, y, z]] of humanBones) {
      this.addNode(name, parent, { translation: [x * facing, y, z * facing] });
    }

    const bones = humanBones.map(([bone]) => ({ bone, node: this.node(bone) }));
    if (version === 0) {
      this.vrm = this.extend("VRM", { specVersion: "0.0", meta: {}, humanoid: { humanBones: bones } });
    } else {
      this.vrm = this.extend("VRMC_vrm", {
        specVersion: "1.0",
        meta: { name: "test", authors: ["poise"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
        humanoid: { humanBones: Object.fromEntries(bones.map(({ bone, node }) => [bone, { node }])) },
      });
    }
    this.#addDance(bones.filter(({ bone }) => !bone.endsWith("Eye")));
  }

  // Returns the index of the node with a name.
  node(name) {
    const index = this.json.nodes.findIndex((node) => node.name === name);
    if (index < 0) throw new Error(`there is no node ${name}`);
    return index;
  }

  addNode(name, parent, keys = {}) {
    const index = this.json.nodes.push({ name, ...keys }) - 1;
    (this.json.nodes[this.node(parent)].children ??= []).push(index);
    return index;
  }

  // Gives the document, or an object in it, an extension, and returns that.
  extend(name, extension, owner = this.json) {
    this.json.extensionsUsed = [...new Set(this.json.extensionsUsed).add(name)];
    owner.extensions = { ...owner.extensions, [name]: extension };
    return extension;
  }

  // Adds a triangle with some morph targets, and returns the indices of its node and its mesh.
  addMesh(name, targetNames) {
    const triangle = () => this.#addAccessor("VEC3", [0, 0, 0, 0.1, 0, 0, 0, 0.1, 0], { min: [0, 0, 0], max: [0.1, 0.1, 0] });
    const primitive = { attributes: { POSITION: triangle() }, targets: targetNames.map(() => ({ POSITION: triangle() })) };
    const mesh = (this.json.meshes ??= []).push({ primitives: [primitive], extras: { targetNames } }) - 1;
    return { node: this.addNode(name, "root", { mesh }), mesh };
  }

  // Writes the avatar to a scratch file, and returns its path.
  save(name) {
    this.json.buffers = [{ byteLength: this.#bin.length }];
    return write(`${name}.vrm`, pack({ json: this.json, bin: this.#bin }));
  }

  #addAccessor(type, numbers, keys = {}) {
    const data = Buffer.from(new Float32Array(numbers).buffer);
    const bufferView = this.json.bufferViews.push({ buffer: 0, byteOffset: this.#bin.length, byteLength: data.length }) - 1;
    this.#bin = Buffer.concat([this.#bin, data]);

    const count = numbers.length / { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
    return this.json.accessors.push({ bufferView, componentType: 5126, count, type, ...keys }) - 1;
  }

  #addDance(bones) {
    const times = Array.from({ length: 41 }, (_, i) => i / 20);
    const input = this.#addAccessor("SCALAR", times, { min: [0], max: [times.at(-1)] });
    const dance = { name: "Dance", channels: [], samplers: [] };
    for (const { bone, node } of bones) {
      const reach = /Arm|Hand/.test(bone) ? 1.2 : 0.3;
      const swing = (time, rate) => reach * Math.sin(rate * time + node);
      const output = this.#addAccessor("VEC4", times.flatMap((time) => rotation(swing(time, 3), swing(time, 5), swing(time, 4))));
      dance.channels.push({ sampler: dance.samplers.push({ input, output }) - 1, target: { node, path: "rotation" } });
    }
    this.json.animations = [dance];
  }
}
