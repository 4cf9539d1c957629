import * as check from "./check.js";
import type { Vec3 } from "./command.js";
import { call, callWith, double, floats } from "./runtime.js";

/** A socket in the world, as a physics engine wants it. */
export interface Body {
  position: Vec3;
  /** A quaternion: x, y, z and w. */
  rotation: readonly [number, number, number, number];
  velocity: Vec3;
  /** Its axis, times degrees a second. */
  spin: Vec3;
}

/** How many numbers the module gives for a body. */
const bodyLength = 3 + 4 + 3 + 3;

/** Reads where a character's sockets are and were. A joint or a role serves as a socket too. */
export class Sockets {
  readonly #id: () => number;

  /** @internal */
  constructor(id: () => number) {
    this.#id = id;
  }

  /**
   * Keeps the last tick's frame, and the newest of those before it, up to this many in all.
   * Call it after each tick, with 1 after a warp or a shift of the origin.
   */
  keep(frames = 2): void {
    call("keep", this.#id(), check.count("the number of frames", frames));
  }

  /**
   * Returns a column-major world matrix for each socket. The time is the present by default,
   * and may be any from the first kept frame to the last: between two, the clips give the arc.
   */
  world(names: readonly string[], time: number = this.#now()): Float32Array<ArrayBuffer>[] {
    const all = floats(callWith(checked(names), "sockets", this.#id(), check.number("the time", time)));
    return names.map((_, i) => all.slice(16 * i, 16 * (i + 1)));
  }

  /** Returns a body for each socket, from the last two kept frames. */
  bodies(names: readonly string[]): Body[] {
    const all = floats(callWith(checked(names), "bodies", this.#id()));
    return names.map((_, i) => {
      const b = all.subarray(bodyLength * i);
      return {
        position: [b[0], b[1], b[2]],
        rotation: [b[3], b[4], b[5], b[6]],
        velocity: [b[7], b[8], b[9]],
        spin: [b[10], b[11], b[12]],
      };
    });
  }

  #now(): number {
    call("now", this.#id());
    return double();
  }
}

function checked(names: readonly string[]): string[] {
  if (!(names instanceof Array)) throw new TypeError("poise: the sockets must be a list of names");
  return Array.from(names, (name) => check.string("each socket", name));
}
