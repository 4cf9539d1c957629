// Files in memory.
import * as check from "./check.js";

/** Files by path. The paths are relative, take either slash, and lie below one top folder. */
export type Files = Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;

/** Returns each path followed by its data, which is how the module takes files. */
export function pairs(files: Files): (string | Uint8Array)[] {
  if (typeof files !== "object" || files === null || Symbol.iterator in files) {
    throw new TypeError("poise: the files must be a plain object, with their paths as keys");
  }
  return Object.entries(files).flatMap(([path, data]) => {
    return [path, typeof data === "string" ? data : check.bytes(path, data)];
  });
}

/** Reports whether data starts as a compiled file does. */
export function isCompiled(data: Uint8Array): boolean {
  return String.fromCharCode(...data.subarray(0, 6)) === "\x89poise";
}
