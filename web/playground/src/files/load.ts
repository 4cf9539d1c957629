// Loads the character that a plan describes.
import * as poise from "poise";
import { parseDocument, visit } from "yaml";
import { builtins } from "./builtins.js";
import { isGLTF, textOf, type Bytes, type Item, type Items } from "./item.js";
import { follow, referenceTo } from "./paths.js";
import { filesOf, type Plan } from "./plan.js";
import { propose } from "./proposal.js";
import { closure, locate } from "./references.js";

export interface Loaded {
  plan: Plan;
  definition: poise.Definition;
  /** The file with its meshes, if there is one. */
  model?: Item;
  /** The files that went into it. */
  used: ReadonlySet<Item>;
  /** The path of its character file or compiled file among the next. */
  path: string;
  /** What poise was given, from which the command line makes the same character. */
  files: Record<string, Bytes>;
  /** What `poise init` would say is missing or not used. */
  notes: string[];
}

const proposedPath = "playground.character.yaml";
const encoder = new TextEncoder();

/** The built-in characters that have been asked for, which are kept for good. */
const kept = new Map<string, Loaded>();

export async function load(items: Items, plan: Plan): Promise<Loaded> {
  if (!builtins.has(plan.main) || plan.clips.length > 0) return loadAfresh(items, plan);
  const loaded = kept.get(plan.main) ?? (await loadAfresh(items, plan));
  kept.set(plan.main, loaded);
  return loaded;
}

/** Frees a definition that is no longer wanted. */
export function release(loaded: Loaded): void {
  if (kept.get(loaded.plan.main) !== loaded) loaded.definition.dispose();
}

async function loadAfresh(items: Items, plan: Plan): Promise<Loaded> {
  const main = items.get(plan.main);
  if (main?.kind === "compiled") return loadCompiled(items, plan, main);

  const used = filesOf(items, plan);
  const files = laidOut(items, used);
  if (main?.kind === "character") {
    const name = main.model ?? poise.mannequinModel;
    const model = builtins.get(name)?.item() ?? locate(items, main, name);
    const definition = await poise.open(main.path, { files });
    return { plan, definition, model: model && isGLTF(model.path) ? model : undefined, used, path: main.path, files, notes: [] };
  }

  const { text, notes } = await propose(items, plan, files);
  files[proposedPath] = encoder.encode(text);
  // A worker would first have to make a built-in model again, which takes longer than all the rest.
  const definition = used.size === 0 ? poise.load(proposedPath, files) : await poise.open(proposedPath, { files });
  return { plan, definition, model: main ?? builtins.get(plan.main)?.item(), used, path: proposedPath, files, notes };
}

/** A compiled file does not say what model it came from, so that is known by its skeleton. */
function loadCompiled(items: Items, plan: Plan, { path, data }: Item): Loaded {
  let definition: poise.Definition;
  try {
    definition = poise.loadCompiled(data);
  } catch (cause) {
    throw new Error((cause as Error).message.replace(/^(compiled definition: )?/, () => `${path}: `), { cause });
  }

  const own = [...items.values()].findLast((item) => item.kind === "model" && fits(item, definition));
  const model = own ?? [...builtins.values()].map((builtin) => builtin.item()).find((item) => fits(item, definition));
  const used = closure(items, own ? [path, own.path] : [path]);
  return { plan, definition, model, used, path, files: laidOut(items, used), notes: [] };
}

/** Returns whether a model has a definition's skeleton. */
export function fits({ nodes }: Item, { joints }: poise.Definition): boolean {
  return nodes.length === joints.length && nodes.every((name, i) => name === "" || name === joints[i].name);
}

/** Returns files so that their references hold: buffers and images are copied to where they are expected, and YAML is corrected. */
function laidOut(items: Items, used: ReadonlySet<Item>): Record<string, Bytes> {
  const files: Record<string, Bytes> = {};
  for (const item of used) {
    files[item.path] = item.kind === "character" ? encoder.encode(corrected(items, item)) : item.data;
    for (const reference of isGLTF(item.path) ? item.references : []) {
      const expected = follow(item.path, reference);
      const part = locate(items, item, reference);
      if (expected && part) files[expected] = part.data;
    }
  }
  return files;
}

/** Returns a YAML file with its paths leading to where the files now are. Lines keep their numbers, for errors. */
function corrected(items: Items, item: Item): string {
  const text = textOf(item);
  let result = "";
  let done = 0;
  visit(parseDocument(text), {
    Scalar(place, { value, range }) {
      if (place === "key" || typeof value !== "string" || !range) return;
      const found = locate(items, item, value);
      if (!found || found.path === follow(item.path, value)) return;
      result += text.slice(done, range[0]) + JSON.stringify(referenceTo(item.path, found.path));
      done = range[1];
    },
  });
  return result + text.slice(done);
}
