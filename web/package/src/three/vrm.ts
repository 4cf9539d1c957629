// Shares an avatar with three-vrm, which this file does not import: most models have no need of it.
import { Matrix4, type Object3D } from "three";
import type { Character } from "../character.js";
import type { SpeechState } from "../speech.js";
import type { Morphs } from "./morphs.js";

/** What is used of three-vrm's VRM. */
export interface VRM {
  scene: Object3D;
  humanoid: {
    normalizedHumanBonesRoot: Object3D;
    normalizedHumanBones: Record<string, { node: Object3D }>;
    getRawBoneNode(name: string): Object3D | null;
    resetRawPose(): void;
    resetNormalizedPose(): void;
  };
  lookAt?: {
    target?: Object3D | null;
    yaw: number;
    pitch: number;
    applier: { applyYawPitch(yaw: number, pitch: number): void };
    update(dt: number): void;
    reset(): void;
  };
  expressionManager?: {
    lookAtExpressionNames: string[];
    getExpression(name: string): Expression | null;
    setValue(name: string, weight: number): void;
    update(): void;
  };
  nodeConstraintManager?: { update(): void };
  springBoneManager?: { update(dt: number): void };
  materials?: { update?(dt: number): void }[];
  update(dt: number): void;
}

interface Expression {
  outputWeight: number;
  /** Only those of morph targets have primitives. */
  binds: readonly { primitives?: Object3D[]; applyWeight(weight: number): void }[];
}

/** A normalized bone, and where it lies in its raw one. */
interface Follower {
  normalized: Object3D;
  raw: Object3D;
  offset: Matrix4;
}

const vowels = [
  { expression: "aa", viseme: "aa" },
  { expression: "ee", viseme: "E" },
  { expression: "ih", viseme: "I" },
  { expression: "oh", viseme: "O" },
  { expression: "ou", viseme: "U" },
] as const;

const local = new Matrix4();

/** Does the work of vrm.update, less what the character has done. Meanwhile vrm.update itself does nothing. */
export class Avatar {
  readonly #vrm: VRM;
  readonly #character: Character;
  readonly #morphs: Morphs;
  readonly #update: VRM["update"];
  readonly #followers: Follower[];
  readonly #hasConstraints: boolean;
  readonly #hasSprings: boolean;
  #hadTarget = false;
  #wasLooking = false;

  constructor(vrm: VRM, character: Character, morphs: Morphs) {
    const works = (feature: string) => character.definition.features.some(({ name, status }) => name === feature && status === "working");
    this.#vrm = vrm;
    this.#character = character;
    this.#morphs = morphs;
    this.#followers = followersOf(vrm);
    this.#hasConstraints = works("constraints");
    this.#hasSprings = works("springs");
    this.#update = vrm.update.bind(vrm);
    vrm.update = () => {};
  }

  /** It comes after the joints are posed and the morph weights are cleared, and before those are added. */
  update(dt: number): void {
    const vrm = this.#vrm;
    for (const { normalized, raw, offset } of this.#followers) {
      local.copy(normalized.parent!.matrixWorld).invert().multiply(raw.matrixWorld).multiply(offset);
      local.decompose(normalized.position, normalized.quaternion, normalized.scale);
      normalized.updateWorldMatrix(false, false);
    }

    this.#express(this.#look(dt));
    if (!this.#hasConstraints) vrm.nodeConstraintManager?.update();
    if (!this.#hasSprings && dt > 0) vrm.springBoneManager?.update(dt);
    for (const material of vrm.materials ?? []) material.update?.(dt);
  }

  release(): void {
    this.#vrm.update = this.#update;
  }

  /** Lets three-vrm turn the eyes while it has a target or angles, and reports whether it has. */
  #look(dt: number): boolean {
    const { lookAt, expressionManager } = this.#vrm;
    if (!lookAt) return false;

    const hasTarget = Boolean(lookAt.target);
    if (this.#hadTarget && !hasTarget) lookAt.reset();
    const isLooking = hasTarget || lookAt.yaw !== 0 || lookAt.pitch !== 0;
    if (isLooking) {
      lookAt.update(dt);
      lookAt.applier.applyYawPitch(lookAt.yaw, lookAt.pitch); // update does so only if they have changed.
    } else if (this.#wasLooking) {
      for (const name of expressionManager?.lookAtExpressionNames ?? []) expressionManager?.setValue(name, 0);
    }
    this.#hadTarget = hasTarget;
    this.#wasLooking = isLooking;
    return isLooking;
  }

  /** Gives each expression the greater of the character's weight and the one that was set in three-vrm. */
  #express(isLooking: boolean): void {
    const manager = this.#vrm.expressionManager;
    if (!manager) return;
    manager.update();

    const weights = this.#character.expressions();
    for (const [name, weight] of Object.entries(weights)) {
      const expression = manager.getExpression(name);
      if (!expression || weight === 0) continue;
      const givesWay = isLooking && manager.lookAtExpressionNames.includes(name);
      const extra = givesWay ? 0 : Math.max(weight - expression.outputWeight, 0);
      for (const bind of expression.binds) {
        const isInPose = bind.primitives?.some((mesh) => this.#morphs.drives(mesh));
        bind.applyWeight(isInPose ? extra - weight : extra);
      }
    }
    if (vowels.every(({ expression }) => !weights[expression])) this.#sayVowels();
  }

  /** Lips prefer an avatar's finer visemes to its vowels. Where combineMorphs has discarded those, the vowels stand in. */
  #sayVowels(): void {
    let visemes: SpeechState["visemes"] | undefined;
    for (const { expression, viseme } of vowels) {
      for (const bind of this.#vrm.expressionManager?.getExpression(expression)?.binds ?? []) {
        if (!bind.primitives || bind.primitives.some((mesh) => this.#morphs.drives(mesh))) continue;
        visemes ??= this.#character.speech.state().visemes;
        bind.applyWeight(visemes[viseme]);
      }
    }
  }
}

/** Lists the normalized bones, parents first. */
function followersOf({ scene, humanoid }: VRM): Follower[] {
  humanoid.resetRawPose();
  humanoid.resetNormalizedPose();
  scene.updateMatrixWorld(true);

  const names = new Map(Object.entries(humanoid.normalizedHumanBones).map(([name, { node }]) => [node, name]));
  const followers: Follower[] = [];
  humanoid.normalizedHumanBonesRoot.traverse((normalized) => {
    const raw = humanoid.getRawBoneNode(names.get(normalized) ?? "");
    if (raw) followers.push({ normalized, raw, offset: raw.matrixWorld.clone().invert().multiply(normalized.matrixWorld) });
  });
  return followers;
}
