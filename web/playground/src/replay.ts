// Gives a scenario's commands to a character, each before the tick at which `poise run` would.
import type * as poise from "poise";
import { parse } from "yaml";
import { textOf, type Item } from "./files/item.js";

export const rate = 60;

/** The other keys of a scenario need what only the command line has, such as a stand-in host or sloping ground. */
const knownKeys = ["version", "character", "seed", "recorded", "arithmetic", "duration", "rate", "limits", "script"];
const commandLineKeys = ["say", "audio", "host", "groundFunc", "groundAnswers", "restore"];

type Timed = poise.Command & { at?: number };

interface Scenario {
  seed?: number;
  rate?: number;
  duration: number;
  script?: Timed[] | Timed;
}

/** Times in files are rounded to the nanosecond. */
const slack = 1e-10;

export class Replay {
  readonly path: string;
  readonly seed: number;
  readonly #ticks: number;
  /** The commands to come, the next last. */
  readonly #script: Timed[];

  /** Throws for a scenario that the page cannot play as the command line would. */
  constructor(item: Item) {
    const scenario = parse(textOf(item)) as Scenario;
    const script = [scenario.script ?? []].flat();
    const obstacle = obstacleIn(scenario, script);
    if (obstacle) throw new Error(`${item.path}: the page cannot replay ${obstacle}. Play it with "poise run ${item.path}".`);

    this.path = item.path;
    this.seed = scenario.seed ?? 0;
    this.#ticks = Math.ceil((scenario.duration - slack) * rate);
    this.#script = script.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)).reverse();
  }

  /** Returns the seconds of the ticks that remain after so many. */
  timeLeft(ticks: number): number {
    return Math.max(this.#ticks - ticks, 0) / rate;
  }

  /** Gives the commands that come before the character's next tick. */
  give(character: poise.Character): void {
    const now = character.now();
    while (this.#script.length > 0 && (this.#script.at(-1)?.at ?? 0) <= now + slack) {
      const untimed: Timed = { ...this.#script.pop(), at: undefined };
      character.command(untimed);
    }
  }
}

function obstacleIn(scenario: Scenario, script: readonly Timed[]): string | undefined {
  const key =
    Object.keys(scenario).find((name) => !knownKeys.includes(name)) ??
    script.flatMap((item) => Object.keys(item ?? {})).find((name) => commandLineKeys.includes(name));
  if (key) return `a scenario with the key ${key}`;
  if ((scenario.rate ?? rate) !== rate) return `a rate other than ${rate}`;
  if (!Number.isSafeInteger(scenario.seed ?? 0)) return "this seed";

  const times = [scenario.duration, ...script.map((item) => item && (item.at ?? 0))];
  return times.every((time) => typeof time === "number") ? undefined : "times that are missing, or are not plain seconds";
}
