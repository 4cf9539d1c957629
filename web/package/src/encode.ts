import * as check from "./check.js";
import type { Command } from "./command.js";

/** Returns JSON. JSON.stringify alone would write NaN as null, which is taken for an absent key, and a Map as empty. */
export function encode(command: Command | readonly Command[]): string {
  if (typeof command !== "object" || command === null) {
    throw new TypeError("poise: a command must be an object, or a list of them");
  }
  return JSON.stringify(command, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`command: ${key}: ${value} is not a finite number`);
    }
    if (check.is(value, "Map") || check.is(value, "Set")) throw new TypeError(`command: ${key}: give a plain object or a list`);
    return check.is(value, "Float32Array") || check.is(value, "Float64Array") ? Array.from(value) : value;
  });
}
