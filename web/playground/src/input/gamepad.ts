// Reads the first gamepad, in the standard layout.
import type { Intent, Press, Stick } from "./intent.js";

/** By the index of the button: the lower, the right and the left of the four. */
const presses: readonly Press[] = ["jump", "stop", "point"];

/** A stick at rest wanders within this. */
const deadZone = 0.2;
/** The tilt at which a stick asks for a full walk. The rest of its way leads to a jog. */
const walkingTilt = 0.6;

/** Returns a stick's direction, and its tilt beyond the dead zone from 0 to 1. */
function stickOf(x = 0, y = 0): { way: Stick; tilt: number } {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return { way: [0, 0], tilt: 0 };
  return { way: [x / length, -y / length], tilt: Math.min((length - deadZone) / (1 - deadZone), 1) };
}

const scaled = ([x, y]: Stick, by: number): Stick => [x * by, y * by];

export class Pad {
  #held: readonly Press[] = [];

  /** The right stick moves the target while the character points, and otherwise the camera. */
  read(isPointing: boolean): Intent | undefined {
    const pad = connected();
    if (!pad) return undefined;

    const before = this.#held;
    this.#held = presses.filter((_, button) => pad.buttons[button]?.pressed);
    const left = stickOf(pad.axes[0], pad.axes[1]);
    const right = stickOf(pad.axes[2], pad.axes[3]);
    return {
      move: scaled(left.way, Math.min(left.tilt / walkingTilt, 1)),
      haste: Math.max((left.tilt - walkingTilt) / (1 - walkingTilt), 0),
      aim: scaled(right.way, isPointing ? right.tilt : 0),
      orbit: isPointing ? 0 : right.way[0] * right.tilt,
      presses: this.#held.filter((press) => !before.includes(press)),
    };
  }
}

function connected(): Gamepad | undefined {
  try {
    return navigator.getGamepads().find((pad) => pad?.connected) ?? undefined;
  } catch {
    return undefined; // A page that is not secure, or is framed by another, may not ask.
  }
}
