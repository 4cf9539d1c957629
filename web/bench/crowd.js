// The workloads one and seven, played by three.js with an AnimationMixer for each character.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AnimationClip, AnimationMixer, AnimationUtils, PropertyBinding } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @import { GLTF } from "three/addons/loaders/GLTFLoader.js" */

/**
 * @typedef {object} Recipe One clip of a workload.
 * @property {string} clip
 * @property {number} weight
 * @property {string[]} [from] The subtrees that it plays on; without any, the whole body.
 * @property {boolean} [additive]
 * @property {number} [held] The time that it stays at.
 */

const spine = ["DEF-spine.001"];
const shoulders = ["DEF-shoulder.L", "DEF-shoulder.R"];

/** @type {Record<string, Recipe[]>} Each override lies within the one before it. */
export const workloads = {
  one: [{ clip: "Walk_Loop", weight: 1 }],
  seven: [
    { clip: "Walk_Loop", weight: 0.6 },
    { clip: "Jog_Fwd_Loop", weight: 0.4 },
    { clip: "Idle_Talking_Loop", weight: 0.45, from: spine },
    { clip: "Interact", weight: 0.3, from: spine },
    { clip: "Pistol_Aim_Neutral", weight: 0.8, from: ["DEF-shoulder.R"], held: 0.1 },
    { clip: "Idle_Talking_Loop", weight: 0.7, from: shoulders, additive: true },
    { clip: "Punch_Jab", weight: 0.5, from: shoulders, additive: true },
  ],
};

/**
 * Loads the nodes and clips of a .gltf file. Nothing is drawn, so meshes are left out.
 * @param {string} path
 */
export function loadModel(path) {
  const document = JSON.parse(readFileSync(path, "utf8"));
  const { asset, scene, scenes, nodes, animations, accessors, bufferViews, buffers } = document;
  for (const node of nodes) {
    delete node.mesh;
    delete node.skin;
  }
  for (const buffer of buffers) {
    buffer.uri = `data:;base64,${readFileSync(join(dirname(path), buffer.uri), "base64")}`;
  }

  Object.assign(globalThis, { ProgressEvent: Event }); // The loader reports its progress as in a browser.
  const kept = { asset, scene, scenes, nodes, animations, accessors, bufferViews, buffers };
  return new GLTFLoader().parseAsync(JSON.stringify(kept), "");
}

/**
 * Makes a recipe's clip. The mixer has no masks, so the other joints' tracks are dropped.
 * @param {GLTF} model
 * @param {Recipe} recipe
 */
function clipFor(model, { clip: name, from, additive }) {
  const clip = AnimationClip.findByName(model.animations, name)?.clone();
  if (!clip) throw new Error(`the model has no clip ${name}`);
  if (from) {
    const inside = new Set();
    for (const top of from) {
      const joint = model.scene.getObjectByName(PropertyBinding.sanitizeNodeName(top));
      if (!joint) throw new Error(`the model has no joint ${top}`);
      joint.traverse((node) => inside.add(node.name));
    }
    clip.tracks = clip.tracks.filter((track) => inside.has(PropertyBinding.parseTrackName(track.name).nodeName));
  }
  return additive ? AnimationUtils.makeClipAdditive(clip) : clip;
}

/**
 * Returns the characters, and a function that ticks them all at 60 Hz.
 * @param {GLTF} model
 * @param {Recipe[]} recipes
 * @param {number} count
 */
export function crowd(model, recipes, count) {
  // The mixer has no ranks either: it divides by the sum of the weights. So an
  // override's weight is the one that gives it its share of that sum.
  let below = 0;
  const plays = recipes.map((recipe) => {
    const weight = recipe.from && !recipe.additive ? (below * recipe.weight) / (1 - recipe.weight) : recipe.weight;
    if (!recipe.additive) below += weight;
    return { clip: clipFor(model, recipe), weight, held: recipe.held };
  });

  const characters = Array.from({ length: count }, (_, i) => {
    const root = model.scene.clone();
    const mixer = new AnimationMixer(root);
    for (const { clip, weight, held } of plays) {
      const action = mixer.clipAction(clip).setEffectiveWeight(weight).play();
      action.time = held ?? (0.137 * i) % clip.duration;
      action.paused = held !== undefined;
    }
    return { root, mixer };
  });

  const tick = () => {
    for (const { root, mixer } of characters) {
      mixer.update(1 / 60);
      root.updateMatrixWorld();
    }
  };
  return { characters, tick };
}
