// The adapter for three.js, on real scenes that are not drawn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import * as poise from "poise";
import { bind } from "poise/three";
import { Group, Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { needsShared, shared } from "../support.test.js";
import { assertNear, guideVRM, walker, withoutImages, withTwin } from "./fixtures.js";

const seed = 7;
const frame = 1 / 47;
const guide = poise.guide();
const avatarFile = guideVRM();
const avatarDefinition = walker(avatarFile);

const parse = (file) => new GLTFLoader().parseAsync(file.buffer, "");
const parseVRM = (file) => new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).parseAsync(file.buffer, "");
const placeOf = (object) => object.getWorldPosition(new Vector3());

function meshesOf(scene) {
  const meshes = [];
  scene.traverse((object) => object.isMesh && meshes.push(object));
  return meshes;
}

function influence(scene, target) {
  const mesh = meshesOf(scene).find((mesh) => target in (mesh.morphTargetDictionary ?? {}));
  return mesh.morphTargetInfluences[mesh.morphTargetDictionary[target]];
}

function play(animator, seconds) {
  for (let time = 0; time < seconds; time += frame) animator.update(frame);
}

function assertBounded(scene) {
  for (const mesh of meshesOf(scene).filter((mesh) => mesh.isSkinnedMesh)) {
    for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex += 7) {
      const point = mesh.getVertexPosition(vertex, new Vector3());
      assert.ok(mesh.boundingBox.containsPoint(point) && mesh.boundingSphere.containsPoint(point), `${mesh.name} leaves its bounds`);
    }
  }
}

/** Walks and turns, and holds every node and morph weight to poise's own in each frame. */
function assertFollows(animator, afterUpdate = () => {}) {
  const advance = withTwin(animator, seed);
  const { joints } = animator.character.definition;
  for (let count = 0; count < 120; count++) {
    const { world, morphs } = advance(frame, count === 0 && { moveTo: [3, 0, -2] });
    afterUpdate();
    animator.object.updateMatrixWorld(true);
    let first = 0;
    joints.forEach((joint, i) => {
      assertNear(animator.nodes[i].matrixWorld.elements, world[i].elements, 2e-4, `${joint.name} in frame ${count}`);
      const weights = morphs.subarray(first, (first += joint.morphs.length));
      if (weights.length > 0) assertNear(meshesOf(animator.nodes[i]).at(-1).morphTargetInfluences, weights, 1e-5, joint.name);
    });
  }
  assert.ok(animator.object.position.x > 0.3, "it has not walked");
  assertBounded(animator.object);
}

test("nodes follow poise's matrices, in a model and in a copy of it", async () => {
  const gltf = await parse(poise.guideGLB());
  const copy = clone(gltf.scene);
  assertFollows(bind(gltf, guide, { seed }));
  assertFollows(bind(copy, guide.new(seed)));
});

test("a prop follows its hand, within a parent that has been moved", async () => {
  const gltf = await parse(poise.guideGLB());
  new Group().add(gltf.scene).position.set(10, 0, 0);
  const animator = bind(gltf, guide, { seed });
  const prop = new Object3D();
  animator.node("rightHand").add(prop);

  const { world } = withTwin(animator, seed)(0.2, { moveTo: [0, 0, 3] });
  const hand = new Vector3().setFromMatrixPosition(world[guide.joints.findIndex(({ role }) => role === "rightHand")]);
  assertNear(prop.matrixWorld.elements.slice(12, 15), [hand.x + 10, hand.y, hand.z], 1e-4, "the prop");
  assert.throws(() => animator.node("tail"), /no node with the role or name "tail"/);
});

test("another file's model, and arguments of the wrong kind, are refused", async () => {
  const gltf = await parse(poise.guideGLB());
  assert.throws(() => bind(new Group(), guide), { code: "argument", message: /load both from the same file/ });
  gltf.scene.getObjectByName("leftFoot").userData.name = "paw";
  assert.throws(() => bind(gltf, guide), /no node "leftFoot"/);
  assert.throws(() => bind(gltf, Promise.resolve(guide)), /await it/);
  assert.throws(() => bind("guide.glb", guide), /what GLTFLoader gives/);
});

test("three-vrm changes nothing of a VRM 1.0 avatar's pose, whatever is called", async () => {
  assertFollows(bind(await parseVRM(avatarFile), avatarDefinition, { seed }));

  const { vrm } = (await parseVRM(avatarFile)).userData;
  VRMUtils.removeUnnecessaryVertices(vrm.scene);
  VRMUtils.combineSkeletons(vrm.scene);
  const animator = bind(vrm, avatarDefinition, { seed });
  VRMUtils.removeUnnecessaryVertices(vrm.scene);
  VRMUtils.combineSkeletons(vrm.scene);
  assertFollows(animator, () => vrm.update(frame));
  for (const bone of ["hips", "head", "leftHand"]) {
    assertNear(placeOf(vrm.humanoid.getNormalizedBoneNode(bone)).toArray(), placeOf(animator.node(bone)).toArray(), 1e-5, bone);
  }

  // The normalized bones mean the same pose to three-vrm, which has the avatar again.
  const arm = animator.node("leftLowerArm");
  const posed = arm.quaternion.clone();
  animator.dispose();
  arm.quaternion.identity();
  vrm.update(frame);
  assert.ok(arm.quaternion.angleTo(posed) < 1e-3);
});

test("real VRM 0.x avatars and glTF rigs follow too", needsShared, async (t) => {
  t.mock.method(console, "warn", () => {});
  const godette = withoutImages(shared("assets/faces/Godette_vrm_v4.vrm"));
  const definition = walker(godette);
  for (const rotates of [false, true]) {
    const { vrm } = (await parseVRM(godette)).userData;
    if (rotates) VRMUtils.rotateVRM0(vrm);
    assertFollows(bind(vrm, definition, { seed }), () => vrm.update(frame));
  }

  const fox = shared("assets/khronos/Fox.glb");
  assertFollows(bind(await parse(withoutImages(fox)), await poise.open(fox), { seed }));
});

test("three-vrm swings the hair of a character whose own springs are off", async () => {
  const gltf = await parseVRM(avatarFile);
  const animator = bind(gltf, walker(avatarFile, { springs: false }), { seed });
  const advance = withTwin(animator, seed);
  const tip = animator.nodes.indexOf(animator.node("ponytail6"));
  let swing = 0;
  for (let count = 0; count < 60; count++) {
    const { world } = advance(frame, count === 0 && { moveTo: [3, 0, 0] });
    swing = Math.max(swing, placeOf(animator.nodes[tip]).distanceTo(new Vector3().setFromMatrixPosition(world[tip])));
  }
  assert.ok(swing > 0.02, `it swung by ${swing}`);
});

for (const combines of ["never", "before", "after"]) {
  test(`expressions and speech reach meshes and materials, with morphs combined: ${combines}`, async () => {
    const { vrm } = (await parseVRM(avatarFile)).userData;
    if (combines === "before") VRMUtils.combineMorphs(vrm);
    const animator = bind(vrm, avatarDefinition, { seed });
    if (combines === "after") VRMUtils.combineMorphs(vrm);
    const material = meshesOf(vrm.scene).find((mesh) => mesh.material.name === "blush").material;

    animator.character.command({ expression: { happy: 0.5 } });
    vrm.expressionManager.setValue("sad", 0.25);
    play(animator, 1.5);
    vrm.update(frame);
    const shown = () => [influence(vrm.scene, "happy"), influence(vrm.scene, "sad"), material.color.g];
    assertNear(shown(), [0.5, 0.25, 0.5], 0.01, "poise's and three-vrm's expressions");

    vrm.expressionManager.setValue("happy", 0.75);
    animator.update(frame);
    assertNear(shown(), [0.75, 0.25, 0.25], 0.01, "the greater of the two");

    const line = animator.character.speech.addMute();
    line.addTiming({ visemes: [{ viseme: "aa", start: 0, end: 1 }] });
    line.end();
    play(animator, 0.5);
    assert.ok(influence(vrm.scene, combines === "never" ? "viseme_aa" : "aa") > 0.3, "the mouth is shut");
  });
}

test("three-vrm's look-at has the eyes while it has a target, and then gives them back", async () => {
  const { vrm } = (await parseVRM(avatarFile)).userData;
  const animator = bind(vrm, avatarDefinition, { seed });
  const advance = withTwin(animator, seed);
  const eye = animator.node("leftEye");
  vrm.lookAt.target = new Object3D();

  const sideways = (x) => {
    vrm.lookAt.target.position.set(x, 1.6, 1);
    advance(frame);
    return new Vector3(0, 0, 1).applyQuaternion(eye.quaternion).x;
  };
  assert.ok(sideways(2) > 0.05);
  assert.ok(sideways(-2) < -0.05);

  vrm.lookAt.target = null;
  const { world } = advance(frame, { lookAt: [1, 1.6, 2] });
  assertNear(eye.matrixWorld.elements, world[animator.nodes.indexOf(eye)].elements, 1e-4, "the eye");
});

test("a look-at by expressions is cleared with its target", async () => {
  const file = guideVRM("expression");
  const { vrm } = (await parseVRM(file)).userData;
  const animator = bind(vrm, walker(file, { gaze: false }), { seed });
  vrm.lookAt.target = new Object3D();
  vrm.lookAt.target.position.set(2, 1.6, 1);
  animator.update(frame);
  assert.ok(influence(vrm.scene, "browOuterUpLeft") > 0.3);

  vrm.lookAt.target = null;
  animator.update(frame);
  assert.equal(influence(vrm.scene, "browOuterUpLeft"), 0);
});
