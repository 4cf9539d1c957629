import { Character } from "./character.js";
import * as check from "./check.js";
import type { Definition } from "./definition.js";
import { copyPose, rootLength, rootOf, type Form, type Root } from "./pose.js";
import { call, dispose, floats, newID, own } from "./runtime.js";
import { idOf } from "./stack.js";

/** Draws a character between its last two ticks, for frames that come at another rate, and swings its hair. */
export class Presenter {
  readonly #id = newID();
  readonly #definition: Definition;

  constructor(character: Character) {
    if (!(character instanceof Character)) throw new TypeError("poise: a presenter needs a character");
    call("newPresenter", idOf(character), own(this, this.#id));
    this.#definition = character.definition;
    this.capture();
  }

  /** Keeps the character's pose as the later of the two. Call it after each tick. */
  capture(): void {
    call("capture", this.#id);
  }

  /** Is capture with nothing before it, for after a warp or a restore. */
  cut(): void {
    call("cut", this.#id);
  }

  /** Writes the pose at a time on the character's clock, as poseInto does, and returns the root. */
  at(time: number, matrices: Float32Array, morphs?: Float32Array): Root {
    return this.#copy(call("at", this.#id, check.number("the time", time)), "matrices", matrices, morphs);
  }

  /** Is at with local transforms, as localsInto gives them. */
  localsAt(time: number, locals: Float32Array, morphs?: Float32Array): Root {
    return this.#copy(call("localsAt", this.#id, check.number("the time", time)), "locals", locals, morphs);
  }

  /** Releases it without waiting for the garbage collector. */
  dispose(): void {
    dispose(this.#id);
  }

  #copy(length: number, form: Form, joints: Float32Array, morphs?: Float32Array): Root {
    const all = floats(length);
    copyPose(this.#definition, form, all, joints, morphs);
    return rootOf(all.subarray(-rootLength));
  }
}

/** A presenter by its first name. */
export class Interpolator extends Presenter {}
