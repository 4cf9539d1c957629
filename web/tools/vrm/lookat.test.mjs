// Compares the eyes of a look-at, by bone and by expression, on a head that gaze and clips move.
import assert from "node:assert/strict";
import { Matrix4, Quaternion, Vector3 } from "three";
import { Avatar, rotation } from "./avatar.mjs";
import { accuracy, load, realAvatars, report, setPose, trace, worldMatrix } from "./harness.mjs";

const directions = ["lookLeft", "lookRight", "lookUp", "lookDown"];

// Each is a map's input and output. No two are alike, and some end within the eyes' reach.
const maps = {
  bone: { HorizontalInner: [60, 8], HorizontalOuter: [20, 14], VerticalDown: [90, 20], VerticalUp: [15, 6] },
  expression: { HorizontalInner: [90, 0.1], HorizontalOuter: [40, 0.9], VerticalDown: [50, 2.5], VerticalUp: [15, 0.7] },
};

function makeAvatar(version, type) {
  const avatar = new Avatar(version);
  const face = avatar.addMesh("face", directions);
  const ranges = Object.entries(maps[type]);

  if (version === 0) {
    const degreeMaps = ranges.map(([name, [xRange, yRange]]) => [`lookAt${name}`, { xRange, yRange }]);
    avatar.vrm.firstPerson = {
      firstPersonBone: avatar.node("head"),
      firstPersonBoneOffset: { x: 0.01, y: 0.09, z: 0.05 },
      lookAtTypeName: type === "bone" ? "Bone" : "BlendShape",
      ...Object.fromEntries(degreeMaps),
    };
    const group = (name, index) => ({ name, presetName: name.toLowerCase(), binds: [{ mesh: face.mesh, index, weight: 90 }] });
    avatar.vrm.blendShapeMaster = { blendShapeGroups: directions.map(group) };
    return avatar.save(`look-by-${type}-0.x`);
  }

  // Only in 1.0 may a bone be turned at rest.
  avatar.json.nodes[avatar.node("head")].rotation = rotation(0.3, -0.2, 0.1);
  avatar.json.nodes[avatar.node("leftEye")].rotation = rotation(1.2, 0.4, 0);
  avatar.json.nodes[avatar.node("rightEye")].rotation = rotation(0, -2, 0.7);

  const rangeMaps = ranges.map(([name, [inputMaxValue, outputScale]]) => [`rangeMap${name}`, { inputMaxValue, outputScale }]);
  avatar.vrm.lookAt = { type, offsetFromHeadBone: [0.01, 0.09, 0.05], ...Object.fromEntries(rangeMaps) };
  const expression = (name, index) => [name, { morphTargetBinds: [{ node: face.node, index, weight: 0.9 }] }];
  avatar.vrm.expressions = { preset: Object.fromEntries(directions.map(expression)) };
  return avatar.save(`look-by-${type}-1.0`);
}

// The target wanders near the face, slowly enough for the eyes to follow. The avatar stands, shakes its head, and walks.
const duration = 8;
const settled = 1;
function scriptFor(height) {
  const targetAt = (time) => [0.9 * Math.sin(1.3 * time), height + 0.7 * Math.sin(0.9 * time), 0.9 + 0.6 * Math.max(time - 5, 0)];
  const looks = Array.from({ length: duration * 60 }, (_, i) => ({ at: Math.max(i - 0.5, 0) / 60, lookAt: targetAt(i / 60) }));
  return [...looks, { at: 3, head: "shake" }, { at: 5, moveTo: [0.5, 0, 3], speed: 0.6 }];
}

// Returns the greatest differences between three-vrm's eyes and those of a trace.
function furthest(avatar, lines) {
  const { vrm, nodes } = avatar;
  const eyes = ["leftEye", "rightEye"].map((bone) => vrm.humanoid.getRawBoneNode(bone)).filter(Boolean);
  const rotationOf = (matrix) => new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(matrix)).normalize();

  const most = { rotation: 0, weight: 0 };
  for (const line of lines) {
    setPose(avatar, line, new Set(eyes));
    vrm.lookAt.lookAt(new Vector3(...line.gaze.target));
    vrm.lookAt.update(0);
    vrm.expressionManager.update();
    avatar.root.updateMatrixWorld(true);

    for (const eye of eyes) {
      const ours = rotationOf(worldMatrix(line, nodes.indexOf(eye)));
      most.rotation = Math.max(most.rotation, ours.angleTo(rotationOf(eye.matrixWorld)));
    }
    for (const { node, morphs = [] } of line.joints) {
      const theirs = nodes[node].getObjectByProperty("isMesh", true)?.morphTargetInfluences;
      morphs.forEach((weight, target) => (most.weight = Math.max(most.weight, Math.abs(weight - theirs[target]))));
    }
  }
  return most;
}

const made = [1, 0].flatMap((version) => [makeAvatar(version, "bone"), makeAvatar(version, "expression")]);
for (const path of [...made, ...realAvatars]) {
  const avatar = await load(path);
  const { lookAt, humanoid, expressionManager } = avatar.vrm;
  const { applier } = lookAt;
  const byBone = applier.constructor.type === "bone";
  const hasEyes = byBone ? humanoid.getRawBoneNode("leftEye") : expressionManager.getExpression("lookLeft")?.binds.length > 0;
  if (!hasEyes) {
    assert.ok(!made.includes(path));
    continue;
  }

  // For bones, three-vrm looks up by the map for down, and down by the map for up. The
  // specification has each as it is named, and so does poise.
  if (byBone) {
    [applier.rangeMapVerticalUp, applier.rangeMapVerticalDown] = [applier.rangeMapVerticalDown, applier.rangeMapVerticalUp];
  }

  // Lids that follow the eyes are no part of VRM.
  const parts = { gaze: { eyes: { lids: 0 }, step: { enabled: false } }, head: {}, breath: {}, face: {} };
  const script = scriptFor(lookAt.getLookAtWorldPosition(new Vector3()).y);
  const lines = trace(path, { parts, script, duration }).filter(({ time }) => time > settled);
  const errors = furthest(avatar, lines);

  // The control has three-vrm see from 3 cm higher.
  lookAt.offsetFromHeadBone.y += 0.03;
  const controls = furthest(avatar, lines);
  const compare = (what, key, moves) => report(path, what, { error: errors[key], control: moves ? controls[key] : undefined, limit: accuracy[key] });
  compare("the eyes' rotations", "rotation", byBone);
  compare("the eyes' morph weights", "weight", !byBone);
}
