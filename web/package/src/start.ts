// Starts the runtime of this thread, once.
import * as check from "./check.js";
import { read, request, urlOf } from "./location.js";
import { start } from "./runtime.js";

/** The module: its URL, under Node its path, its bytes, or itself. */
export type Wasm = string | URL | BufferSource | WebAssembly.Module;

let starting: Promise<WebAssembly.Module> | undefined;

/** Returns the module that is running. The full build can stand in for the small one, but not the reverse. */
export async function startOnce(wasm: Wasm, needed: "full" | "small"): Promise<WebAssembly.Module> {
  starting ??= begin(wasm).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });

  const module = await starting;
  if (needed === "full" && !WebAssembly.Module.exports(module).some(({ name }) => name === "compile")) {
    throw new Error('poise: the small build is running, which reads only compiled files; import only "poise" or only "poise/small"');
  }
  return module;
}

async function begin(wasm: Wasm): Promise<WebAssembly.Module> {
  const module = await moduleOf(wasm);
  await start(module);
  return module;
}

async function moduleOf(wasm: Wasm): Promise<WebAssembly.Module> {
  if (typeof wasm === "string" || check.is(wasm, "URL")) return download(urlOf(wasm));
  if (check.is(wasm, "WebAssembly.Module")) return wasm;
  return WebAssembly.compile(check.bytes("the module", wasm) as BufferSource);
}

async function download(url: URL): Promise<WebAssembly.Module> {
  if (url.protocol === "file:") return WebAssembly.compile(await read(url));

  const response = await request(url);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
