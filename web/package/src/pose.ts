// Reads the module's poses and roots.
import * as check from "./check.js";
import type { Vec3 } from "./command.js";
import type { Definition } from "./definition.js";

/** Where a character stands: world = root × model. */
export interface Root {
  position: Vec3;
  /** Degrees about Y, from -180 to 180; 0 faces +Z. */
  yaw: number;
  scale: number;
  /** All three as a column-major matrix, from model space to the world. */
  matrix: Float32Array<ArrayBuffer>;
}

/** How many numbers the module gives for a root: position, yaw and scale, and then the matrix. */
export const rootLength = 5 + 16;

export function rootOf(r: Float32Array): Root {
  return { position: [r[0], r[1], r[2]], yaw: r[3], scale: r[4], matrix: r.slice(5, rootLength) };
}

/** How many numbers a joint has in each form of a pose. */
const jointLengths = { matrices: 16, locals: 3 + 4 + 3 };

export type Form = keyof typeof jointLengths;

/** Splits the module's pose, which is the joints and then the morph weights, between the caller's arrays. */
export function copyPose(of: Definition, form: Form, pose: Float32Array, joints: Float32Array, morphs?: Float32Array): void {
  const split = jointLengths[form] * of.joints.length;
  check.output(form, joints, split);
  if (morphs !== undefined) check.output("morphs", morphs, of.morphCount);

  joints.set(pose.subarray(0, split));
  morphs?.set(pose.subarray(split, split + of.morphCount));
}
