// Compares the poses of BVH files in poise and in three.js. The arguments are the poise
// binary and then files; some of every channel order are made here too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnimationMixer, Box3, Group, LoopOnce, Matrix4, Quaternion, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";

const [poise, ...given] = process.argv.slice(2);

// A chain with a joint for each order of rotations. Every other one slides too.
function chain() {
  const orders = ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"];
  const lines = ["HIERARCHY"];
  const swings = [];
  orders.forEach((order, i) => {
    const channels = [...order].map((axis) => `${axis}rotation`);
    swings.push(170, 80, 120);
    if (i % 2 === 0) {
      channels.push("Zposition", "Xposition", "Yposition");
      swings.push(3, 2, 1);
    }
    lines.push(`${i ? "JOINT" : "ROOT"} ${order}`, "{", `OFFSET ${i} 10 -2`, `CHANNELS ${channels.length} ${channels.join(" ")}`);
  });
  lines.push("End Site", "{", "OFFSET 0 5 0", "}", ...orders.map(() => "}"), "MOTION", "Frames: 40", "Frame Time: 0.0333333");
  for (let frame = 0; frame < 40; frame++) {
    lines.push(swings.map((swing, k) => (swing * Math.sin(frame / 5 + k)).toFixed(4)).join(" "));
  }
  return lines.join("\n");
}

// Returns the greatest errors: of a position as a fraction of the rig's size, and of a rotation.
function compare(path) {
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(path, "utf8"));
  const scene = new Group().add(skeleton.bones[0]);
  scene.updateMatrixWorld(true);
  const places = skeleton.bones.map((bone) => bone.getWorldPosition(new Vector3()));
  const size = new Box3().setFromPoints(places).getSize(new Vector3()).length();
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).setLoop(LoopOnce, 1).play();

  const times = Array.from({ length: 37 }, (_, i) => (clip.duration * i) / 37);
  const flags = ["--clip=0", `--time=${times}`, "--json", "--bvh-unit=1", "--bvh-up=y"];
  const lines = execFileSync(poise, ["sample", path, ...flags], { encoding: "utf8" }).trim().split("\n");
  assert.equal(lines.length, times.length);

  const worst = { position: 0, rotation: 0 };
  for (const { time, joints } of lines.map((line) => JSON.parse(line))) {
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    assert.equal(joints.length, skeleton.bones.length);
    for (const { node, matrix } of joints) {
      const bone = skeleton.bones[node];
      const position = new Vector3();
      const rotation = new Quaternion();
      new Matrix4().fromArray(matrix).decompose(position, rotation, new Vector3());
      worst.position = Math.max(worst.position, position.distanceTo(bone.getWorldPosition(new Vector3())) / size);
      worst.rotation = Math.max(worst.rotation, rotation.normalize().angleTo(bone.getWorldQuaternion(new Quaternion()).normalize()));
    }
  }
  assert.ok(worst.position <= 0.0002 && worst.rotation <= 0.002, `${path}: ${JSON.stringify(worst)}`);
  return worst;
}

const folder = mkdtempSync(join(tmpdir(), "poise-bvh-"));
try {
  writeFileSync(join(folder, "chain.bvh"), chain());
  const all = [join(folder, "chain.bvh"), ...given].map(compare);
  const most = (key) => Math.max(...all.map((worst) => worst[key])).toPrecision(2);
  console.log(`${all.length} BVH files match three.js within ${most("position")} of their size and ${most("rotation")} rad`);
} finally {
  rmSync(folder, { recursive: true });
}
