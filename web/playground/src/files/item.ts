// Works out what a file is, from its name and a glance inside. poise is the judge of whether it is sound.
import { isMap, isScalar, parseDocument, visit } from "yaml";
import { stem, unescapeURI } from "./paths.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A part means nothing by itself: it is a buffer or an image. */
export type Kind = "model" | "clips" | "character" | "compiled" | "scenario" | "sound" | "part" | "foreign";

/** A file that the page was given. */
export interface Item {
  path: string;
  data: Bytes;
  kind: Kind;
  /** The names of its clips, some of which may be empty. */
  clips: string[];
  /** The names of a glTF file's nodes, some of which may be empty. */
  nodes: string[];
  /** What may be paths of other files, as it gives them. */
  references: string[];
  /** The model that a character file names. A YAML file without one may be a profile or a graph. */
  model?: string;
}

/** Files by path. */
export type Items = ReadonlyMap<string, Item>;

/** Reads UTF-8, or as poise does, UTF-16 that has a byte order mark. */
function decode(data: Bytes): string {
  const encodings: Partial<Record<string, string>> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(encodings[data.subarray(0, 2).join()]).decode(data);
}

export const textOf = (item: Item) => decode(item.data).replace(/\r\n?/g, "\n");
export const isGLTF = (path: string) => /\.(glb|gltf|vrma?)$/i.test(path);

/** Returns a model as three.js can read it, which is not in UTF-16. */
export function inUTF8(item: Item): Bytes {
  return /\.gltf$/i.test(item.path) ? new TextEncoder().encode(textOf(item)) : item.data;
}

export function itemOf(path: string, data: Bytes): Item {
  const item: Item = { path, data, kind: "foreign", clips: [], nodes: [], references: [] };
  if (isGLTF(path)) return { ...item, ...aboutGLTF(item) };
  if (/\.(ya?ml|json)$/i.test(path)) return { ...item, ...aboutYAML(item) };
  if (/\.bvh$/i.test(path)) return { ...item, kind: "clips", clips: [stem(path)] };
  if (/\.poise$/i.test(path)) return { ...item, kind: "compiled" };
  if (/\.(wav|mp3|ogg|opus|m4a|flac)$/i.test(path)) return { ...item, kind: "sound" };
  if (/\.(bin|png|jpe?g|webp|avif|ktx2)$/i.test(path)) return { ...item, kind: "part" };
  return item;
}

function aboutGLTF({ path, data }: Item): Partial<Item> {
  const document = documentOf(data);
  if (!document) return { kind: /\.vrma$/i.test(path) ? "clips" : "model" };

  const uris = [...column(document.buffers, "uri"), ...column(document.images, "uri")];
  return {
    kind: column(document.meshes, "name").length > 0 ? "model" : "clips",
    clips: column(document.animations, "name"),
    nodes: column(document.nodes, "name"),
    references: uris.filter((uri) => uri !== "" && !uri.startsWith("data:")).map(unescapeURI),
  };
}

/** Returns a glTF file's JSON, unless it is damaged. That of a GLB starts at byte 20, and has its length at byte 12. */
function documentOf(data: Bytes): Record<string, unknown> | undefined {
  try {
    const isGLB = decode(data.subarray(0, 4)) === "glTF";
    const json = isGLB ? data.subarray(20, 20 + new DataView(data.buffer, data.byteOffset).getUint32(12, true)) : data;
    return (JSON.parse(decode(json)) as Record<string, unknown> | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns the text that each object of a list has under a key, or "". */
function column(list: unknown, key: string): string[] {
  if (!Array.isArray(list)) return [];
  return list.map((entry: Record<string, unknown> | null) => (typeof entry?.[key] === "string" ? entry[key] : ""));
}

function aboutYAML(item: Item): Partial<Item> {
  const document = parseDocument(textOf(item));
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const top = new Map(pairs.map(({ key, value }) => [String(key).toLowerCase(), isScalar(value) ? value.value : value]));
  const textAt = (key: string) => [top.get(key)].filter((value) => typeof value === "string");
  if (top.has("script") || top.has("duration")) return { kind: "scenario", references: textAt("character") };

  const [model] = textAt("model");
  if (!model && /\.json$/i.test(item.path)) return { kind: "part" };

  const references: string[] = [];
  visit(document, {
    Scalar(place, { value }) {
      if (place !== "key" && typeof value === "string") references.push(value);
    },
  });
  return { kind: "character", model, references };
}
