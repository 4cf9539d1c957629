// The adapter for Babylon.js, on real scenes that are not drawn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync, LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import * as poise from "poise";
import { bind } from "poise/babylon";
import { Matrix4 } from "three";
import { needsShared, shared } from "../support.test.js";
import { assertNear, withoutImages, withTwin } from "./fixtures.js";

Logger.LogLevels = Logger.ErrorLogLevel;
const seed = 7;
const guide = poise.guide();
const asGLB = { pluginExtension: ".glb" };

function newScene(t, useRightHandedSystem = false) {
  const engine = new NullEngine();
  t.after(() => engine.dispose());
  return Object.assign(new Scene(engine), { useRightHandedSystem });
}

/** Walks and turns, and holds every node to poise's own in each frame. It returns the last frame's morph weights. */
function assertFollows(animator) {
  const scene = animator.object.getScene();
  const mirror = new Matrix4().makeScale(scene.useRightHandedSystem ? 1 : -1, 1, 1);
  const advance = withTwin(animator, seed);
  let twin;
  for (let count = 0; count < 120; count++) {
    twin = advance(1 / 47, count === 0 && { moveTo: [3, 0, -2] });
    animator.nodes.forEach((node, i) => {
      assertNear(node.getWorldMatrix().m, twin.world[i].premultiply(mirror).elements, 2e-4, `${node.name} in frame ${count}`);
    });
  }
  assert.ok(animator.root.position[0] > 0.3, "it has not walked");

  for (const mesh of animator.object.getChildMeshes().filter((mesh) => mesh.skeleton)) {
    mesh.skeleton.prepare(true);
    const skinned = mesh.getPositionData(true, true);
    for (let at = 0; at < skinned.length; at += 21) {
      const point = Vector3.TransformCoordinates(Vector3.FromArray(skinned, at), mesh.getWorldMatrix());
      assert.ok(mesh.getBoundingInfo().intersectsPoint(point), `${mesh.name} leaves its bounds`);
    }
  }
  return twin.morphs;
}

function assertMorphs(animator, weights) {
  const managers = animator.object.getChildMeshes().flatMap((mesh) => mesh.morphTargetManager ?? []);
  assert.ok(managers.length > 0 && weights.some((weight) => weight > 0));
  for (const manager of managers) assertNear(weights.map((_, i) => manager.getTarget(i).influence), weights, 1e-5, "the face");
}

for (const isRightHanded of [false, true]) {
  test(`nodes and morph targets follow poise's in a ${isRightHanded ? "right" : "left"}-handed scene`, async (t) => {
    const scene = newScene(t, isRightHanded);
    const animator = bind(await ImportMeshAsync(poise.guideGLB(), scene, asGLB), guide, { seed });
    assertMorphs(animator, assertFollows(animator));

    animator.object.parent = new TransformNode("deck", scene);
    animator.object.parent.position.set(5, 1, 0);
    animator.update(0);
    const place = animator.object.getAbsolutePosition();
    assertNear(animator.toScene(animator.root.position).asArray(), place.asArray(), 1e-5, "toScene");
    assertNear(animator.fromScene(place), animator.root.position, 1e-5, "fromScene");
  });
}

test("a container and its copies are bound each by itself", async (t) => {
  const container = await LoadAssetContainerAsync(poise.guideGLB(), newScene(t), asGLB);
  const copies = [container.instantiateModelsToScene(), container.instantiateModelsToScene()];
  container.addAllToScene();
  const idle = bind(copies[0], guide);
  const still = Array.from(idle.node("leftFoot").getWorldMatrix().m);

  for (const model of [copies[1], container]) {
    const animator = bind(model, guide, { seed });
    assertMorphs(animator, assertFollows(animator));
  }
  assert.deepEqual(Array.from(idle.node("leftFoot").computeWorldMatrix(true).m), still);
  assert.throws(() => bind(new TransformNode("empty"), guide), /load both from the same file/);
  assert.throws(() => bind({}, guide), /what Babylon.js loaded/);
});

test("real rigs follow too, and their own animations are stopped", needsShared, async (t) => {
  const rigs = [
    ["khronos/Fox.glb", "scale: 0.01\nlegs: auto\nset: {idle: Survey, locomotion: {walk: Walk}}"],
    ["kaykit/Knight.glb", "set: {idle: Idle, locomotion: {walk: Walking_A}}"],
  ];
  for (const [name, keys] of rigs) {
    const file = withoutImages(shared(`assets/${name}`));
    const model = await ImportMeshAsync(file, newScene(t), asGLB);
    assert.ok(model.animationGroups[0].isPlaying);
    assertFollows(bind(model, poise.load("c.yaml", { "c.yaml": `model: m.glb\n${keys}`, "m.glb": file }), { seed }));
    assert.ok(!model.animationGroups[0].isPlaying);
  }
});
