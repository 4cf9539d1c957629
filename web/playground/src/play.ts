// One character's run: a fixed tick, recorded, and drawn in between.
import * as poise from "poise";
import type { Loaded } from "./character.js";
import type { Figure } from "./figure.js";
import { Voice } from "./voice.js";

/** After a longer gap between frames, as in a hidden tab, the run falls behind instead of racing. */
const longestFrame = 0.5;

export class Play {
  readonly loaded: Loaded;
  readonly figure: Figure;
  readonly character: poise.Character;
  readonly recording: poise.Recording;
  readonly voice: Voice;
  readonly stepper = new poise.Stepper(60);
  readonly #interpolator: poise.Interpolator;
  /** The time that is drawn, which is at most a tick behind the character's. */
  #time = 0;

  constructor(loaded: Loaded, figure: Figure) {
    this.loaded = loaded;
    this.figure = figure;
    this.character = loaded.definition.new(1);
    this.recording = this.character.record();
    this.voice = new Voice(this.character);
    this.#interpolator = new poise.Interpolator(this.character);
  }

  /** Lets dt seconds pass, calling back after each tick, and poses the figure. It returns the root. */
  advance(dt: number, afterTick: () => void): poise.Root {
    this.#time += Math.min(dt, longestFrame);
    if (this.stepper.now() <= this.#time) this.voice.keepTime();
    while (this.stepper.now() <= this.#time) {
      this.character.tick(this.stepper.next());
      this.#interpolator.capture();
      afterTick();
    }
    const root = this.#interpolator.at(this.#time, this.figure.matrices, this.figure.morphs);
    this.figure.show(root);
    return root;
  }

  /** Returns whether a part of presence, such as "gaze", works on this character. */
  has(part: string): boolean {
    return this.loaded.definition.features.some(({ name, status }) => name === part && status === "working");
  }

  dispose(): void {
    this.voice.silence();
    for (const object of [this.#interpolator, this.recording, this.character, this.loaded.definition]) object.dispose();
  }
}
