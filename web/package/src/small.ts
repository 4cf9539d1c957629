/** The small build of poise, which reads only what `poise compile` has written. */
import { loadCompiled, type LoadOptions } from "./core.js";
import type { Definition } from "./definition.js";
import { PoiseError } from "./error.js";
import { isCompiled } from "./files.js";
import { nameOf, read, urlOf } from "./location.js";
import { startOnce, type Wasm } from "./start.js";

export * from "./core.js";

/**
 * Starts the runtime, from poise-small.wasm beside this file unless it is given. Once a
 * call has succeeded, later ones do nothing.
 */
export async function init(wasm?: Wasm): Promise<void> {
  await startOnce(wasm ?? new URL("./poise-small.wasm", import.meta.url), "small");
}

/** Loads a compiled character by its URL, or under Node its path, and starts the runtime if need be. */
export async function open(location: string | URL, options?: LoadOptions): Promise<Definition> {
  const url = urlOf(location);
  const [compiled] = await Promise.all([read(url), init()]);
  if (!isCompiled(compiled)) {
    throw new PoiseError("load", `poise: ${nameOf(url, 0)} is not a compiled character, which is all that poise/small reads; poise compile writes one`);
  }
  return loadCompiled(compiled, options);
}
