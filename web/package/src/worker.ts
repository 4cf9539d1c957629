// The worker that background.ts starts. It compiles one character.
import type { Job, Outcome } from "./background.js";
import { PoiseError } from "./error.js";
import { isPage, node } from "./location.js";
import { bytes, callWith, start } from "./runtime.js";

/** A file's contents, a folder's names with a slash after those of folders, null for nothing, or why it cannot be read. */
type Entry = Uint8Array | string[] | null | string;

const port = node?.getBuiltinModule("node:worker_threads").parentPort;
if (port) {
  port.once("message", (job: Job) => void run(job).then((outcome) => port.postMessage(outcome)));
} else {
  onmessage = ({ data }: MessageEvent<Job>) => void run(data).then((outcome) => postMessage(outcome));
}

async function run({ module, paths, given, site }: Job): Promise<Outcome> {
  try {
    await start(module);
    const compile = () => ({ compiled: bytes(callWith([...paths, ...given], "compile", paths.length)).slice() });
    return site ? await withSite(site, compile) : compile();
  } catch (error) {
    return error instanceof PoiseError ? { code: error.code, message: error.message } : { code: "load", message: String(error) };
  }
}

/**
 * Lets the module ask for files. It cannot wait for a download, so it is told that the
 * file is missing, and starts again once all that it asked for have been fetched.
 */
async function withSite({ url, fetched }: NonNullable<Job["site"]>, compile: () => Outcome): Promise<Outcome> {
  const entries = new Map<string, Entry>(fetched);
  const wanted = new Map<string, URL>();
  const poiseEntry = (name: string): Entry => {
    if (entries.has(name)) return entries.get(name) ?? null;
    const address = URL.parse(`/${name.split("/").map(encodeURIComponent).join("/")}`, url);
    if (!address) return "nothing lies beside a blob or data URL";
    if (node && address.protocol === "file:") return readDisk(node, address);
    wanted.set(name, address);
    return null;
  };
  Object.assign(globalThis, { poiseEntry });

  for (;;) {
    try {
      const outcome = compile();
      if (wanted.size === 0) return outcome;
    } catch (error) {
      if (wanted.size === 0) throw error;
    }
    await Promise.all(Array.from(wanted, async ([name, address]) => entries.set(name, await download(address))));
    wanted.clear();
  }
}

async function download(url: URL): Promise<Entry> {
  try {
    const response = await fetch(url);
    if (response.status === 404 || (response.ok && isPage(response.headers.get("content-type")))) return null;
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : `the server gave status ${response.status}`;
  } catch (error) {
    return (error as Error).message;
  }
}

function readDisk(host: NodeJS.Process, url: URL): Entry {
  const fs = host.getBuiltinModule("node:fs");
  try {
    const info = fs.statSync(url, { throwIfNoEntry: false });
    if (!info) return null;
    if (info.isFile()) return fs.readFileSync(url);
    if (!info.isDirectory()) return "it is not a regular file";
    return fs.readdirSync(url, { withFileTypes: true }).map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  } catch (error) {
    return (error as Error).message;
  }
}
