// Reads keys by their places, so that WASD is where it should be in any layout.
import type { Intent, Press, Stick } from "./intent.js";

const presses: Partial<Record<string, Press>> = { Space: "jump", KeyP: "point", Escape: "stop" };
const arrows: Partial<Record<string, string>> = { ArrowUp: "KeyW", ArrowLeft: "KeyA", ArrowDown: "KeyS", ArrowRight: "KeyD" };

export class Keyboard {
  readonly #down = new Set<string>();
  #presses: Press[] = [];
  #shift = false;

  /** Letters work wherever the focus is. The arrows and the space bar are left to any control that has it. */
  constructor(scene: HTMLElement) {
    addEventListener("keydown", (event) => {
      this.#shift = event.shiftKey;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === "Space" || event.code in arrows) {
        if (event.target !== scene && event.target !== document.body) return;
        event.preventDefault();
      }

      const code = arrows[event.code] ?? event.code;
      this.#down.add(code);
      if (/^Key[WASD]$/.test(code)) scene.focus({ preventScroll: true }); // So that the space bar now jumps.
      const press = presses[code];
      if (press && !event.repeat) this.#presses.push(press);
    });
    addEventListener("keyup", (event) => {
      this.#shift = event.shiftKey;
      this.#down.delete(arrows[event.code] ?? event.code);
    });
    addEventListener("blur", () => this.#down.clear()); // Their release will not be heard.
  }

  /** Returns what is held, and what has been pressed since the last call. */
  read(): Intent {
    const pressed = this.#presses;
    this.#presses = [];
    return {
      move: this.#stick("KeyW", "KeyA", "KeyS", "KeyD"),
      haste: Number(this.#shift),
      aim: this.#stick("KeyI", "KeyJ", "KeyK", "KeyL"),
      orbit: this.#axis("KeyQ", "KeyE"),
      presses: pressed,
    };
  }

  #axis(less: string, more: string): number {
    return Number(this.#down.has(more)) - Number(this.#down.has(less));
  }

  #stick(up: string, left: string, down: string, right: string): Stick {
    const x = this.#axis(left, right);
    const y = this.#axis(down, up);
    const length = Math.hypot(x, y) || 1;
    return [x / length, y / length];
  }
}
