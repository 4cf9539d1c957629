// Paths among the page's files, which lie below one top folder.

export const baseName = (path: string) => path.replace(/^.*[/\\]/s, "");
export const stem = (path: string) => baseName(path).replace(/\.[^.]*$/, "");

/** Returns where a reference in a file leads, unless that is above the top folder. */
export function follow(from: string, reference: string): string | undefined {
  if (/^([/\\]|\w+:)/.test(reference)) return undefined;
  const segments = from.split("/").slice(0, -1);
  for (const segment of reference.split(/[/\\]/)) {
    if (segment === "..") {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== "" && segment !== ".") {
      segments.push(segment);
    }
  }
  return segments.join("/");
}

/** Returns a reference that leads from one file to another. */
export function referenceTo(from: string, path: string): string {
  return "../".repeat(from.split("/").length - 1) + path;
}

export function unescapeURI(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
