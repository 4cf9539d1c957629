// Works out what dropped files are. They come without their folders.

export type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** The little of a glTF document that is needed here. poise reports on a faulty one. */
interface Document {
  meshes?: unknown[];
  animations?: unknown[];
  buffers?: { uri?: unknown }[];
}

const decoder = new TextDecoder();

export const baseName = (path: string) => path.replace(/^.*[/\\]/s, "");
export const isCharacterFile = (name: string) => /\.ya?ml$/i.test(name);
const isGLTF = (name: string) => /\.(glb|gltf|vrma?)$/i.test(name);
const isBVH = (name: string) => /\.bvh$/i.test(name);
/** Returns whether a file means something by itself, unlike a buffer or an image. */
export const isKnown = (name: string) => isGLTF(name) || isBVH(name) || isCharacterFile(name);

/** Returns a file's JSON. That of a GLB starts at byte 20, and has its length at byte 12. */
function jsonOf(data: Uint8Array): Uint8Array {
  if (decoder.decode(data.subarray(0, 4)) !== "glTF") return data;
  const length = new DataView(data.buffer, data.byteOffset).getUint32(12, true);
  return data.subarray(20, 20 + length);
}

function documentOf(data: Uint8Array): Document {
  try {
    return (JSON.parse(decoder.decode(jsonOf(data))) as Document | null) ?? {};
  } catch {
    return {};
  }
}

function documents(files: Files): [string, Document][] {
  return Object.keys(files).filter(isGLTF).map((name) => [name, documentOf(files[name])]);
}

/** Returns the files after a drop. A model starts afresh; anything else joins what is there. */
export function combine(old: Files, more: Files): Files {
  return documents(more).some(([, document]) => document.meshes?.length) ? more : { ...old, ...more };
}

/**
 * Returns the model and then the files of clips. Of the files with meshes, the
 * one with the fewest clips is the model. With none, a built-in one is.
 */
export function sources(files: Files, builtin: string): string[] {
  const all = documents(files);
  const clips = (document: Document) => document.animations?.length ?? 0;
  const [best] = all.filter(([, document]) => document.meshes?.length).sort(([, a], [, b]) => clips(a) - clips(b));
  const model = best?.[0] ?? builtin;
  const others = Object.keys(files).filter((name) => name !== model && (isGLTF(name) || isBVH(name)));
  return [model, ...others];
}

/** Returns the files, with each buffer also in the subfolder where its document expects it. */
export function withSubfolders(files: Files): Files {
  const placed = { ...files };
  for (const [, { buffers }] of documents(files)) {
    for (const buffer of Array.isArray(buffers) ? buffers : []) {
      if (typeof buffer?.uri !== "string" || buffer.uri.startsWith("data:")) continue;
      const path = unescapeURI(buffer.uri).replaceAll("\\", "/").replace(/^\.\//, "");
      const plain = path.split("/").every((segment) => !["", ".", ".."].includes(segment));
      if (plain && Object.hasOwn(files, baseName(path))) placed[path] = files[baseName(path)];
    }
  }
  return placed;
}

export function unescapeURI(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
