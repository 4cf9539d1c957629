// Compares the tips of springs, while an avatar walks, turns, jogs, stops and dances.
import { Vector3 } from "three";
import { Avatar, rotation } from "./avatar.mjs";
import { load, realAvatars, report, setPose, trace, worldMatrix } from "./harness.mjs";

const limit = 0.005; // Metres.

const run = {
  duration: 6,
  script: [
    { at: 0.2, moveTo: [[0, 0, 0.8], [1, 0, 1]], gait: "walk" },
    { at: 1.8, moveTo: [-2, 0, 0], gait: "jog" },
    { at: 3.4, stopMoving: "now" },
    { at: 3.8, action: "perform" },
  ],
};

// Adds nodes that each lie at an offset from the last, and returns their indices.
function addChain(avatar, name, parent, start, offset, keys = {}) {
  return [start, offset, offset, offset].map((translation, i) =>
    avatar.addNode(name + i, i ? name + (i - 1) : parent, { translation, ...(i < 3 && keys) }),
  );
}

function newAvatar() {
  const avatar = new Avatar(1);
  const springBone = avatar.extend("VRMC_springBone", { specVersion: "1.0", colliders: [], colliderGroups: [], springs: [] });

  // Returns a group with one collider.
  const group = (node, shape, extended) => {
    const collider = { node: avatar.node(node), shape };
    if (extended) avatar.extend("VRMC_springBone_extended_collider", { specVersion: "1.0", shape: extended }, collider);
    return springBone.colliderGroups.push({ colliders: [springBone.colliders.push(collider) - 1] }) - 1;
  };
  const spring = (nodes, tuning, keys) => {
    springBone.springs.push({ joints: nodes.map((node) => ({ node, dragForce: 0.3, hitRadius: 0.02, ...tuning })), ...keys });
  };
  const unused = { sphere: { offset: [0, -10000, 0], radius: 0 } };
  const hanging = { stiffness: 0.4, gravityPower: 0.5 };

  const skull = group("head", { sphere: { offset: [0, 0.07, 0], radius: 0.11 } });
  const back = group("chest", { capsule: { offset: [-0.12, 0.1, 0], tail: [0.12, 0.12, 0], radius: 0.11 } });
  spring(addChain(avatar, "hair", "head", [0.01, 0.18, -0.08], [0, -0.09, -0.04]), hanging, { colliderGroups: [skull, back] });

  const turned = { rotation: rotation(0.3, -0.5, 0.2), scale: [1.1, 1.1, 1.1] };
  const wind = { stiffness: 1.5, gravityPower: 0.4, gravityDir: [0.6, 0, 0.8], dragForce: 0.1 };
  spring(addChain(avatar, "feather", "head", [0, 0.2, 0], [0.01, 0.06, 0], turned), wind);
  spring(addChain(avatar, "tail", "hips", [0, 0, -0.1], [0, -0.02, -0.1]), hanging, { center: avatar.node("hips") });

  const [first, , third, last] = addChain(avatar, "sleeve", "leftLowerArm", [0.1, -0.03, 0], [0, -0.05, 0]);
  spring([first, third, last], { stiffness: 2 });

  const ball = group("chest", unused, { sphere: { offset: [0, 0, 0.15], radius: 0.13, inside: true } });
  spring(addChain(avatar, "pendant", "chest", [0, 0.02, 0.15], [0, -0.045, 0.01]), { stiffness: 0.3 }, { colliderGroups: [ball] });

  const tube = group("hips", unused, { capsule: { offset: [0.2, 0, 0], tail: [0.2, -0.3, 0], radius: 0.05, inside: true } });
  spring(addChain(avatar, "sash", "hips", [0.2, 0, 0], [0, -0.08, 0]), hanging, { colliderGroups: [tube] });

  const wall = group("spine", unused, { plane: { offset: [0, 0, 0.1], normal: [0, 0.28, 0.96] } });
  spring(addChain(avatar, "apron", "spine", [0, 0, 0.13], [0, -0.08, 0.03]), hanging, { colliderGroups: [wall] });

  // The braid comes first in the file, and must wait for the bag that it lies against.
  const braid = addChain(avatar, "braid", "chest", [-0.15, 0.15, 0.12], [0, -0.08, 0.02]);
  spring(addChain(avatar, "bag", "chest", [-0.15, 0.1, 0.06], [0, -0.06, 0]), { stiffness: 3 });
  const bag = group("bag2", { capsule: { offset: [-0.2, 0, 0], tail: [0.2, 0, 0], radius: 0.07 } });
  spring(braid, hanging, { colliderGroups: [bag] });
  return avatar.save("springs-1.0");
}

function oldAvatar() {
  const avatar = new Avatar(0);
  const [hair] = addChain(avatar, "hair", "head", [0.01, 0.18, 0.08], [0, -0.08, 0.04]);
  addChain(avatar, "branch", "hair1", [0.04, -0.03, 0], [0.03, -0.03, 0.01]);
  avatar.json.nodes[avatar.node("hair1")].children.reverse();
  const [tail] = addChain(avatar, "tail", "hips", [0, 0, 0.1], [0, -0.02, 0.1]);

  const hanging = { stiffiness: 0.6, gravityPower: 0.4, gravityDir: { x: 0, y: -1, z: 0 }, dragForce: 0.3, hitRadius: 0.02 };
  avatar.vrm.secondaryAnimation = {
    colliderGroups: [{ node: avatar.node("head"), colliders: [{ offset: { x: 0.02, y: 0.04, z: -0.03 }, radius: 0.11 }] }],
    boneGroups: [
      { ...hanging, bones: [hair], center: -1, colliderGroups: [0] },
      { ...hanging, bones: [tail], center: avatar.node("root"), gravityDir: { x: 0.6, y: -0.8, z: 0 }, colliderGroups: [] },
    ],
  };
  return avatar.save("springs-0.x");
}

// Steps three-vrm's springs through the poses of a trace, and returns how far any tip gets from the trace's.
async function furthestTip(path, lines, alter = () => {}) {
  const avatar = await load(path);
  const springs = avatar.vrm.springBoneManager;
  const joints = [...springs.joints];
  const bones = new Set(joints.map(({ bone }) => bone));
  alter(joints);

  let furthest = 0;
  for (const line of lines) {
    setPose(avatar, line, bones);
    if (line === lines[0]) {
      springs.reset();
    } else {
      springs.update(1 / 60);
    }
    avatar.root.updateMatrixWorld(true);

    for (const { bone, child, initialLocalChildPosition } of joints) {
      const [node, tip] = child ? [child, new Vector3()] : [bone, initialLocalChildPosition];
      const ours = tip.clone().applyMatrix4(worldMatrix(line, avatar.nodes.indexOf(node)));
      furthest = Math.max(furthest, ours.distanceTo(node.localToWorld(tip.clone())));
    }
  }
  return furthest;
}

// Returns the least error that comes of taking the centres, or any one group of colliders, from
// three-vrm's springs. If that is over the limit, then the run has tried them all.
async function leastWithoutOne(path, lines) {
  const groupsOf = (joints) => [...new Set(joints.flatMap((joint) => joint.colliderGroups))];
  const { springBoneManager: springs } = (await load(path)).vrm;
  const errors = [await furthestTip(path, lines, (joints) => joints.forEach((joint) => (joint.center = null)))];
  for (const i of springs.colliderGroups.keys()) {
    errors.push(await furthestTip(path, lines, (joints) => (groupsOf(joints)[i].colliders = [])));
  }
  return Math.min(...errors);
}

for (const path of [newAvatar(), oldAvatar()]) {
  const lines = trace(path, { ...run, parts: { springs: true } });
  report(path, "tips in metres", { error: await furthestTip(path, lines), control: await leastWithoutOne(path, lines), limit });
}

for (const path of realAvatars) {
  if ((await load(path)).vrm.springBoneManager?.joints.size > 0) {
    const error = await furthestTip(path, trace(path, { ...run, parts: { springs: true } }));
    report(path, "tips in metres", { error, control: await furthestTip(path, trace(path, run)), limit });
  }
}
