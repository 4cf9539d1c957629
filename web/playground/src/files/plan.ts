// Decides what character to make when files arrive.
import type { Item, Items } from "./item.js";
import { closure } from "./references.js";

/** What a character is made from. */
export interface Plan {
  /** The path of a model, a character file or a compiled file, or the name of a built-in model. */
  main: string;
  /** With a model, the paths of more files of clips. */
  clips: readonly string[];
}

/** Returns whether the character file is for poise to propose, so that files of clips can join. */
export function isProposed(items: Items, { main }: Plan): boolean {
  const kind = items.get(main)?.kind;
  return kind !== "character" && kind !== "compiled";
}

export const filesOf = (items: Items, { main, clips }: Plan) => closure(items, [main, ...clips]);

/** Returns whether the plan is for a body that has no clips of its own, and has not been given a library of them. */
export function wantsLibrary(items: Items, { main, clips }: Plan): boolean {
  const model = items.get(main);
  return model?.kind === "model" && model.clips.length === 0 && clips.every((path) => items.get(path)?.kind !== "model");
}

export function withClips(plan: Plan, more: readonly Item[]): Plan {
  return { main: plan.main, clips: [...new Set([...plan.clips, ...more.map(({ path }) => path)])] };
}

/** Returns the plan after some fresh files have joined the items, unless they change nothing. */
export function planFor(items: Items, fresh: readonly Item[], present: Plan): Plan | undefined {
  const character = fresh.findLast(({ kind, model }) => kind === "compiled" || model !== undefined);
  if (character) return { main: character.path, clips: [] };

  const inUse = filesOf(items, present);
  const unclaimed = fresh.filter((item) => !inUse.has(item));
  const animated = unclaimed.filter(({ clips }) => clips.length > 0);

  // A library of clips often comes with a figure, so the body is the model with the fewest.
  const [model] = unclaimed.filter(({ kind }) => kind === "model").sort((a, b) => a.clips.length - b.clips.length);
  if (model) return withClips({ main: model.path, clips: [] }, animated.filter((item) => item !== model));

  const clips = unclaimed.filter(({ kind }) => kind === "clips");
  if (clips.length > 0 && isProposed(items, present)) return withClips(present, clips);
  if (unclaimed.length < fresh.length) return present;

  // This may be a character file with a mistake in it, which loading will explain.
  const yaml = unclaimed.findLast(({ kind }) => kind === "character");
  return yaml && { main: yaml.path, clips: [] };
}
