// Compares node constraints while an avatar dances.
import { Quaternion, Vector3 } from "three";
import { Avatar, rotation } from "./avatar.mjs";
import { accuracy, load, realAvatars, report, setPose, trace, worldMatrix } from "./harness.mjs";

const run = { duration: 3, script: [{ at: 0, warp: { position: [1, 0, 2], yaw: 50 } }, { at: 0.2, action: "perform" }] };

// The extension belongs to VRM 1.0, but nothing keeps it from an avatar of 0.x, which poise turns round.
function makeAvatar(version) {
  const avatar = new Avatar(version);

  // Each node rests at an angle of its own, and has a child that shows where it points.
  const add = (name, parent) => {
    const n = avatar.json.nodes.length;
    avatar.addNode(name, parent, { translation: [0.05, 0.02, -0.03], rotation: rotation(Math.sin(n), Math.cos(2 * n), Math.sin(3 * n)) });
    avatar.addNode(`${name}End`, name, { translation: [0.1, 0.05, 0.02] });
    return name;
  };
  const constrain = (name, kind, source, keys) => {
    const constraint = { [kind]: { source: avatar.node(source), ...keys } };
    avatar.extend("VRMC_node_constraint", { specVersion: "1.0", constraint }, avatar.json.nodes[avatar.node(name)]);
  };

  for (const [i, axis] of ["X", "Y", "Z"].entries()) {
    constrain(add(`twist${axis}`, "leftLowerArm"), "roll", "leftHand", { rollAxis: axis, weight: (i + 1) / 3 });
    constrain(add(`sleeve${axis}`, "chest"), "aim", "leftLowerArm", { aimAxis: `Positive${axis}` });
    constrain(add(`strap${axis}`, "rightUpperArm"), "aim", "head", { aimAxis: `Negative${axis}`, weight: (i + 1) / 4 });
  }
  constrain(add("spareArm", "spine"), "rotation", "rightLowerArm");

  // These each depend on one that comes later, both in the file and in the hierarchy.
  add("first", "hips");
  add("second", "spine");
  add("third", "neck");
  add("fourth", "rightHand");
  avatar.json.nodes[avatar.node("fourth")].scale = [2, 2, 2];
  constrain("first", "aim", "secondEnd", { aimAxis: "PositiveY" });
  constrain("second", "roll", "third", { rollAxis: "Y" });
  constrain("third", "rotation", "fourth", { weight: 0.7 });
  constrain("fourth", "aim", "hips", { aimAxis: "PositiveZ" });
  constrain(add("nested", "fourthEnd"), "aim", "leftHand", { aimAxis: "PositiveX" });
  return avatar.save(version === 0 ? "constraints-0.x" : "constraints-1.0");
}

function split(matrix) {
  const parts = { position: new Vector3(), rotation: new Quaternion() };
  matrix.decompose(parts.position, parts.rotation, new Vector3());
  parts.rotation.normalize();
  return parts;
}

// Returns the greatest errors of any node: of its position as a fraction of the rig's size, and of its rotation.
async function furthest(path, lines) {
  const avatar = await load(path);
  const manager = avatar.vrm.nodeConstraintManager;
  const constrained = new Set([...manager.constraints].map(({ destination }) => destination));

  const worst = { position: 0, rotation: 0 };
  for (const line of lines) {
    setPose(avatar, line, constrained);
    manager.update();
    avatar.root.updateMatrixWorld(true);

    avatar.nodes.forEach((node, i) => {
      const ours = split(worldMatrix(line, i));
      const theirs = split(node.matrixWorld);
      worst.position = Math.max(worst.position, ours.position.distanceTo(theirs.position) / avatar.size);
      worst.rotation = Math.max(worst.rotation, ours.rotation.angleTo(theirs.rotation));
    });
  }
  return worst;
}

for (const path of [makeAvatar(1), makeAvatar(0), ...realAvatars]) {
  if ((await load(path)).vrm.nodeConstraintManager?.constraints.size > 0) {
    const on = await furthest(path, trace(path, { ...run, parts: { constraints: true } }));
    const off = await furthest(path, trace(path, run));
    report(path, "constrained positions", { error: on.position, control: off.position, limit: accuracy.position });
    report(path, "constrained rotations", { error: on.rotation, control: off.rotation, limit: accuracy.rotation });
  }
}
