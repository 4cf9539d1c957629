// One character's run, which is recorded from its first tick.
import * as poise from "poise";
import { messageOf, say } from "./dom.js";
import { Figure } from "./figure.js";
import type { Items } from "./files/item.js";
import type { Loaded } from "./files/load.js";
import type { Replay } from "./replay.js";

export class Play {
  readonly loaded: Loaded;
  readonly figure: Figure;
  readonly character: poise.Character;
  readonly recording: poise.Recording;
  /** How many there have been. */
  ticks = 0;
  /** By machine, the controller's states. */
  readonly states = new Map<string, string>();
  /** The scenario that has the character, until it ends or the viewer gives a command. */
  replay?: Replay;

  static async of(loaded: Loaded, items: Items, replay?: Replay): Promise<Play> {
    const character = loaded.definition.new(replay?.seed ?? 1);
    return new Play(loaded, await Figure.of(character, loaded.model, items), replay);
  }

  private constructor(loaded: Loaded, figure: Figure, replay?: Replay) {
    this.loaded = loaded;
    this.figure = figure;
    this.character = figure.animator.character;
    this.recording = this.character.record();
    this.replay = replay;

    figure.animator.beforeTick = () => this.#followReplay();
    figure.animator.afterTick = () => this.ticks++;
  }

  /** Lets dt seconds pass, though not beyond the end of a replay, and returns what happened. */
  advance(dt: number): poise.Event[] {
    const events = this.figure.animator.update(Math.min(dt, this.replay?.timeLeft(this.ticks) ?? dt));
    for (const { type, port = "", name = "" } of events) if (type === "statechange") this.states.set(port, name);
    return events;
  }

  /** Gives a command of the viewer's, and returns whether it was taken. If not, it shows why. */
  command(item: poise.Command): boolean {
    this.replay = undefined;
    try {
      this.character.command(item);
      say();
      return true;
    } catch (error) {
      say(messageOf(error).replace(/^command:\d+: (\[0\]\.)?/gm, ""), "error");
      return false;
    }
  }

  /** Gives each of some commands that this character has a use for. */
  offer(...items: poise.Command[]): void {
    for (const item of items) {
      try {
        this.character.command(item);
      } catch (error) {
        if (!(error instanceof poise.PoiseError && error.code === "noContent")) say(messageOf(error), "error");
      }
    }
  }

  /** Returns whether a feature, such as "gaze", works on this character. */
  has(feature: string): boolean {
    return this.loaded.definition.features.some(({ name, status }) => name === feature && status === "working");
  }

  dispose(): void {
    this.figure.release();
    this.recording.dispose();
    this.character.dispose();
  }

  #followReplay(): void {
    try {
      this.replay?.give(this.character);
    } catch (error) {
      say(`${this.replay?.path}: the replay has stopped: ${messageOf(error).replace(/^command:\d+: /, "")}`, "error");
      this.replay = undefined;
    }
  }
}
