// Says what became of each file.
import type { Item } from "./item.js";
import { isProposed } from "./plan.js";
import { missing } from "./references.js";
import type { Shelf } from "./shelf.js";

export interface Fate {
  path: string;
  status: "used" | "unused" | "failed" | "missing";
  words: string;
  /** A file that is missing has none. */
  item?: Item;
}

const count = (n: number) => (n === 1 ? "1 clip" : `${n} clips`);

const order: readonly Fate["status"][] = ["failed", "missing", "used", "unused"];

/** Lists the files, and those that they need and lack, with any trouble first. */
export function fatesOf(shelf: Shelf): Fate[] {
  const { items, loaded } = shelf;
  const lacking = [...loaded.used].flatMap((item) =>
    missing(items, item).map((path): Fate => ({ path, status: "missing", words: `${item.path} is drawn without it. Drop it here.` })),
  );
  const present = [...items.values()].map((item): Fate => ({ path: item.path, item, ...fateOf(shelf, item) }));
  return [...present, ...lacking].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

function fateOf(shelf: Shelf, item: Item): Pick<Fate, "status" | "words"> {
  const refusal = shelf.refusals.get(item);
  if (refusal !== undefined) {
    return { status: "failed", words: refusal.startsWith(`${item.path}: `) ? refusal.slice(item.path.length + 2) : refusal };
  }
  if (item.kind === "sound") return { status: "used", words: "A sound for the character to say." };
  if (item.kind === "scenario") return { status: "used", words: "A scenario to replay." };
  return shelf.loaded.used.has(item) ? { status: "used", words: useOf(shelf, item) } : { status: "unused", words: whyUnused(shelf, item) };
}

function useOf({ loaded: { plan, model } }: Shelf, item: Item): string {
  if (item.path === plan.main && item.kind === "character") return "The character file.";
  if (item.path === plan.main && item.kind === "compiled") {
    return model ? "The compiled character." : "The compiled character. Drop its model to see more than its skeleton.";
  }
  if (item === model) return item.clips.length > 0 ? `The model, with ${count(item.clips.length)}.` : "The model, which has no clips of its own.";
  if (item.kind === "model") return `Gives ${count(item.clips.length)}. Its own figure is not shown.`;
  if (item.kind === "clips") return `Gives ${count(item.clips.length)}.`;
  return item.kind === "part" ? "A buffer or an image of a model." : "Named by the character file.";
}

function whyUnused({ items, loaded: { plan } }: Shelf, item: Item): string {
  if (item.kind === "part") return "Not used: no model that is in use refers to it.";
  if (item.kind !== "clips") return "Not used: another character is shown.";
  if (isProposed(items, plan)) return "Not used: it came for another model.";
  return `Not used: ${plan.main} decides which clips there are. Name this file under the key clips of the character file.`;
}
