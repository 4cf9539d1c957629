// Has a worker do the slow part of loading.
import { PoiseError, type ErrorCode } from "./error.js";
import { node } from "./location.js";
import type { Site } from "./site.js";

export interface Sources {
  /** A character file, or a model and any files of clips. */
  paths: string[];
  /** Paths and contents in turn. */
  given: (string | Uint8Array)[];
  /** Where files are read if none are given. */
  site?: Site;
}

export interface Job extends Sources {
  task: "compile" | "propose";
  module: WebAssembly.Module;
}

export type Outcome = { result: Uint8Array<ArrayBuffer> } | { code: ErrorCode; message: string };

/** Each job has a worker of its own, since the module gives memory back only by ending. */
export async function inBackground(job: Job): Promise<Uint8Array<ArrayBuffer>> {
  const outcome = await (node && typeof Worker === "undefined" ? inThread(node, job) : inWorker(job));
  if ("code" in outcome) throw new PoiseError(outcome.code, outcome.message);
  return outcome.result;
}

function inWorker(job: Job): Promise<Outcome> {
  // Bundlers look for exactly this form.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const outcome = new Promise<Outcome>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`poise: the worker that loads failed: ${message ?? "it could not be started"}`));
    worker.postMessage(job);
  });
  return outcome.finally(() => worker.terminate());
}

function inThread(host: NodeJS.Process, job: Job): Promise<Outcome> {
  const threads = host.getBuiltinModule("node:worker_threads");
  // The name is apart from the URL so that bundlers do not take the script for an asset too.
  const script = "./worker.js";
  // Flags such as --input-type are for the main script, and would stop this one.
  const worker = new threads.Worker(new URL(script, import.meta.url), { execArgv: [] });
  const outcome = new Promise<Outcome>((resolve, reject) => {
    worker.once("message", resolve);
    worker.once("error", reject);
    worker.postMessage(job);
  });
  return outcome.finally(() => void worker.terminate());
}
