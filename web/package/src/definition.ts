import { Character } from "./character.js";
import * as check from "./check.js";
import { call, dispose, newID, own } from "./runtime.js";

/** A node of the model's file. */
export interface Joint {
  readonly name: string;
  /** Such as "leftHand", or "" for none. */
  readonly role: string;
  /** Its parent's index, which may be greater than its own, or -1. */
  readonly parent: number;
  /** The names of its morph targets. */
  readonly morphs: readonly string[];
}

export interface Feature {
  readonly name: string;
  readonly status: "working" | "off" | "lacking";
  /** What it uses, or what would make it work. */
  readonly detail: string;
}

/** Everything that characters of one kind have in common. */
export class Definition {
  /** By the index of the glTF node, which is also the order of a pose. */
  readonly joints: readonly Joint[];
  /**
   * The column-major matrix that a joint with no parent lies in: the turn that makes the
   * file face +Z, with the character file's scale. It is usually the identity.
   */
  readonly base: readonly number[];
  /** How many morph weights a pose has: those of each joint in turn. */
  readonly morphCount: number;
  readonly ports: readonly string[];
  readonly actions: readonly string[];
  /** The events that the controller, if there is one, can handle. */
  readonly controllerEvents: readonly string[];
  /** The names of a VRM avatar's expressions. */
  readonly expressions: readonly string[];
  /** The first is "stand". */
  readonly stances: readonly string[];
  /** As footsteps name them. */
  readonly legs: readonly string[];
  readonly features: readonly Feature[];
  /** What was wrong with the model, but did not stop it from loading. */
  readonly warnings: readonly string[];
  readonly #id: number;

  /** @internal */
  constructor(id: number, description: string) {
    const about = JSON.parse(description) as Partial<Definition>;
    this.#id = own(this, id);
    this.joints = Object.freeze(about.joints ?? []);
    this.base = Object.freeze(about.base ?? []);
    this.morphCount = this.joints.reduce((count, joint) => count + joint.morphs.length, 0);
    this.ports = Object.freeze(about.ports ?? []);
    this.actions = about.actions ?? [];
    this.controllerEvents = about.controllerEvents ?? [];
    this.expressions = Object.freeze(about.expressions ?? []);
    this.stances = about.stances ?? [];
    this.legs = about.legs ?? [];
    this.features = about.features ?? [];
    this.warnings = about.warnings ?? [];
  }

  /** Returns a character at the origin, idle. The seed decides every random choice. */
  new(seed: number | bigint): Character {
    const id = newID();
    call("newCharacter", this.#id, id, check.seed(seed));
    return new Character(id, this);
  }

  /** Releases it without waiting for the garbage collector. Its characters carry on. */
  dispose(): void {
    dispose(this.#id);
  }
}
