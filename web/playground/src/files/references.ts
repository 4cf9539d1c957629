// Follows what files say of one another. Files that are dropped one by one have lost their folders.
import { isGLTF, type Item, type Items } from "./item.js";
import { baseName, follow } from "./paths.js";

/** Returns the file that a reference leads to, or else the latest one of its name in any folder. */
export function locate(items: Items, from: Item, reference: string): Item | undefined {
  const exact = items.get(follow(from.path, reference) ?? "");
  const name = baseName(reference).toLowerCase();
  return exact ?? [...items.values()].findLast(({ path }) => baseName(path).toLowerCase() === name);
}

/** Returns what a character file means by a pattern, such as takes/*.bvh, or by a folder. */
function matching(items: Items, from: Item, reference: string): Item[] {
  const place = follow(from.path, reference);
  if (!place) return [];
  const pattern = place.replace(/[.+^${}()|[\]]/g, "\\$&").replaceAll("*", "[^/]*").replaceAll("?", "[^/]");
  const expression = new RegExp(`^${pattern}(/|$)`);
  return [...items.values()].filter(({ path }) => expression.test(path));
}

/** Returns those of some paths that are files, with all the files that they lead to. */
export function closure(items: Items, paths: readonly string[]): Set<Item> {
  const all = new Set(paths.flatMap((path) => items.get(path) ?? []));
  for (const item of all) {
    for (const reference of item.references) {
      const one = locate(items, item, reference);
      for (const found of one ? [one] : matching(items, item, reference)) all.add(found);
    }
  }
  return all;
}

/** Returns the buffers and images that a glTF file refers to in vain. */
export function missing(items: Items, item: Item): string[] {
  if (!isGLTF(item.path)) return [];
  return [...new Set(item.references)].filter((reference) => !locate(items, item, reference));
}
