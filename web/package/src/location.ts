// Reads files by URL, and under Node by path.
import * as check from "./check.js";
import { PoiseError } from "./error.js";

/** Node's own modules, or undefined in a browser. To import them would trouble bundlers. */
export const node = typeof process === "object" && "getBuiltinModule" in process ? process : undefined;

/** Resolves a location against the page, or under Node against the working folder. */
export function urlOf(location: string | URL): URL {
  if (check.is(location, "URL")) return new URL(location.href);
  if (typeof location !== "string") throw new TypeError("poise: a location must be a string or a URL");
  if (/^(https?|file|data|blob):/i.test(location)) return new URL(location);

  // Electron and jsdom have both a page and Node's modules.
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (node && (page === undefined || page.startsWith("about:"))) return node.getBuiltinModule("node:url").pathToFileURL(location);
  return new URL(location, page);
}

/** Returns the path by which the module knows a file: that from the top of its site or disk. */
export function nameOf(url: URL, index: number): string {
  const name = url.pathname.split("/").filter(Boolean).map(unescaped).join("/");
  const hasPath = url.pathname.startsWith("/") && name !== "";
  return hasPath ? name : `file ${index + 1}`;
}

function unescaped(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A lone % stands for itself.
  }
}

/** Reports whether a reply is a web page, which many servers send with status 200 for a file that they lack. */
export function isPage(contentType: string | null): boolean {
  return contentType?.startsWith("text/html") ?? false;
}

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (!node || url.protocol !== "file:") return new Uint8Array(await (await request(url)).arrayBuffer());

  const files = node.getBuiltinModule("node:fs/promises");
  return files.readFile(url).catch((error: Error) => {
    throw unreadable(url, error.message);
  });
}

/** Fetches a file, and refuses any reply that is not one. */
export async function request(url: URL): Promise<Response> {
  const response = await fetch(url).catch((error: Error) => {
    throw unreadable(url, error.message);
  });
  if (!response.ok) throw unreadable(url, `the server gave status ${response.status}`);
  if (isPage(response.headers.get("content-type"))) throw unreadable(url, "the server sent a web page in its place");
  return response;
}

function unreadable(url: URL, why: string): PoiseError {
  const shown = url.protocol === "data:" ? "a data URL" : url.href;
  return new PoiseError("load", `poise: ${shown} cannot be read: ${why}`);
}
