// The panels that only show things.
import type * as poise from "poise";
import { find, input, make, write } from "../dom.js";
import type { Play } from "../play.js";

const longestLog = 200;

/** Makes a port's row: its name, what it asked for over what it got, and both as numbers. */
function makeBar(port: string) {
  const desired = make("i", "desired");
  const final = make("i", "final");
  const figures = make("span", "figures");
  const row = make("div", "port", make("span", "", port), make("div", "track", desired, final), figures);
  return { port, desired, final, figures, row };
}

export class Readout {
  readonly #play: Play;
  readonly #bars;

  constructor(play: Play) {
    const { ports, features } = play.loaded.definition;
    this.#play = play;
    this.#bars = ports.map(makeBar);
    find("ports").replaceChildren(...this.#bars.map((bar) => bar.row));
    find("features").replaceChildren(...features.map(({ name, status, detail }) => make("li", status, make("b", "", name), ": ", detail)));
    find("events").replaceChildren();
  }

  /** Shows the last tick, and the events since the last call. */
  update(events: readonly poise.Event[]): void {
    const { character, states, ticks } = this.#play;
    for (const bar of this.#bars) {
      const { desired, weight } = character.weight(bar.port);
      bar.desired.style.transform = `scaleX(${Math.min(desired, 1)})`;
      bar.final.style.transform = `scaleX(${Math.min(weight, 1)})`;
      bar.figures.textContent = `${desired.toFixed(2)} ${weight.toFixed(2)}`;
    }
    events.forEach(log);
    write("state", [...states.values()].join(", "));
    write("tick", String(ticks));
    write("hash", character.hash());
  }
}

function log({ time, type, port = "", name = "", detail }: poise.Event): void {
  if (type === "footstep" && !input("footsteps").checked) return;
  const words = [name || port, detail && `(${detail})`].filter(Boolean).join(" ");
  const list = find("events");
  list.prepend(make("li", "", make("time", "", time.toFixed(2)), make("b", "", type), make("span", "", words)));
  list.children[longestLog]?.remove();
}
