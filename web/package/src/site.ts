// Lets the module read the files of a server or a disk as it finds that it needs them.
import { isPage, node } from "./location.js";

export interface Site {
  /** Of any file there. */
  url: string;
  /** The files that have been read already, by their paths. */
  fetched: Map<string, Uint8Array>;
}

/** A file's contents, a folder's names with a slash after those of folders, null for nothing, or why it cannot be read. */
type Entry = Uint8Array | string[] | null | string;

/**
 * Makes a call that reads a site's files. The module cannot wait for a download, so it is told
 * that the file is missing, and the call is made again once all that it asked for have come.
 */
export async function withSite<Result>(site: Site | undefined, call: () => Result): Promise<Result> {
  if (!site) return call();
  const entries = new Map<string, Entry>(site.fetched);
  const wanted = new Map<string, URL>();
  const entryOf = (name: string): Entry => {
    if (entries.has(name)) return entries.get(name) ?? null;
    if (/^(blob|data):/.test(site.url)) return "nothing lies beside a blob or data URL";
    const url = new URL(`/${name.split("/").map(encodeURIComponent).join("/")}`, site.url);
    if (node && url.protocol === "file:") return readDisk(node, url);
    wanted.set(name, url);
    return null;
  };

  for (;;) {
    Reflect.set(globalThis, "poiseEntry", entryOf);
    try {
      const result = call();
      if (wanted.size === 0) return result;
    } catch (error) {
      if (wanted.size === 0) throw error;
    } finally {
      Reflect.deleteProperty(globalThis, "poiseEntry");
    }
    await Promise.all(Array.from(wanted, async ([name, url]) => entries.set(name, await download(url))));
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
