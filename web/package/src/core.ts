// What both builds export.
import * as check from "./check.js";
import { Definition } from "./definition.js";
import { call, callWith, newID, text } from "./runtime.js";

export { Animator, type AnimatorOptions } from "./animator.js";
export type { Character, Event, MarkerWindow, Motion, Recording } from "./character.js";
export type { Command, Dialogue, Vec3 } from "./command.js";
export type { Body, Sockets } from "./sockets.js";
export type { Definition, Feature, Joint } from "./definition.js";
export { PoiseError, type ErrorCode } from "./error.js";
export type { Root } from "./pose.js";
export { Interpolator, Presenter } from "./presenter.js";
export type { Line, Speech, SpeechState, Viseme } from "./speech.js";
export { Stepper } from "./stepper.js";
export type { Sound, SpeakOptions, Voice } from "./voice.js";
export type { Utterance } from "./utterance.js";

/** Names the inner loops in use: "simd128", or "portable" where the engine cannot run those. Both give the same bits. */
export function kernel(): string {
  return text(call("kernel"));
}

/** Reads a compiled character, which takes a small fraction of the time that its files do. */
export function loadCompiled(compiled: Uint8Array | ArrayBuffer): Definition {
  const id = newID();
  return new Definition(id, text(callWith([check.bytes("a compiled file", compiled)], "loadCompiled", id)));
}
