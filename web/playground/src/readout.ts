// The panels that only show things.
import type * as poise from "poise";
import { find, make, select } from "./dom.js";

const longestLog = 200;

/** Makes a port's row: its name, what it asked for over what it got, and both as numbers. */
function makeBar(port: string) {
  const desired = make("i", "desired");
  const final = make("i", "final");
  const figures = make("output", "");
  const row = make("div", "port", make("span", "", port), make("div", "track", desired, final), figures);
  return { port, desired, final, figures, row };
}

export class Readout {
  readonly #character: poise.Character;
  readonly #bars;
  /** By machine. */
  readonly #states = new Map<string, string>();

  constructor(character: poise.Character) {
    const { ports, features, warnings } = character.definition;
    this.#character = character;
    this.#bars = ports.map(makeBar);
    find("ports").replaceChildren(...this.#bars.map((bar) => bar.row));
    find("features").replaceChildren(
      ...warnings.map((warning) => make("li", "warning", warning)),
      ...features.map(({ name, status, detail }) => make("li", status, make("b", "", name), ": ", detail)),
    );
    find("events").replaceChildren();
    find("state").replaceChildren();
  }

  log(event: poise.Event): void {
    const { time, type, port = "", name = "", detail } = event;
    if (type === "statechange") {
      this.#states.set(port, name);
      find("state").textContent = [...this.#states.values()].join(", ");
    }
    if (port === "action" && type === "started") select("actions", name);
    if (port === "action" && (type === "completed" || type === "interrupted")) select("actions", undefined);

    if (type === "footstep" && !find<HTMLInputElement>("footsteps").checked) return;
    const words = [name || port, detail && `(${detail})`].filter(Boolean).join(" ");
    const list = find("events");
    list.prepend(make("li", "", make("time", "", time.toFixed(2)), make("b", "", type), make("span", "", words)));
    list.children[longestLog]?.remove();
  }

  /** Shows the last tick. */
  update(tick: number): void {
    for (const bar of this.#bars) {
      const { desired, weight } = this.#character.weight(bar.port);
      bar.desired.style.transform = `scaleX(${Math.min(desired, 1)})`;
      bar.final.style.transform = `scaleX(${Math.min(weight, 1)})`;
      bar.figures.value = `${desired.toFixed(2)} ${weight.toFixed(2)}`;
    }
    find("tick").textContent = String(tick);
    find("hash").textContent = this.#character.hash();
  }
}
