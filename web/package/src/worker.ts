// The worker that background.ts starts. It does one job.
import type { Job, Outcome } from "./background.js";
import { PoiseError } from "./error.js";
import { node } from "./location.js";
import { bytes, callWith, start } from "./runtime.js";
import { withSite } from "./site.js";

const port = node?.getBuiltinModule("node:worker_threads").parentPort;
if (port) {
  port.once("message", (job: Job) => void run(job).then((outcome) => port.postMessage(outcome)));
} else {
  onmessage = ({ data }: MessageEvent<Job>) => void run(data).then((outcome) => postMessage(outcome));
}

async function run({ task, module, paths, given, site }: Job): Promise<Outcome> {
  try {
    await start(module);
    return { result: await withSite(site, () => bytes(callWith([...paths, ...given], task, paths.length)).slice()) };
  } catch (error) {
    return error instanceof PoiseError ? { code: error.code, message: error.message } : { code: "load", message: String(error) };
  }
}
