// Finds or makes up a character file for a set of files, and loads it.
import * as poise from "poise";
import { isMap, isScalar, parse, parseDocument, stringify, visit } from "yaml";
import { baseName, isCharacterFile, sources, withSubfolders, type Files } from "./files.js";

export interface Loaded {
  definition: poise.Definition;
  /** The model's file, or a built-in model's name. */
  model: string;
  /** The character file. */
  path: string;
  /** Its text, unless it is the user's own, unchanged. */
  madeUp?: string;
}

const madeUpPath = "playground.character.yaml";

/** Loads files, on a built-in model if they bring none. */
export function loadCharacter(dropped: Files, builtin: string): Loaded {
  const files = withSubfolders(dropped);
  const path = ownFile(dropped);
  if (path === undefined) {
    const paths = sources(dropped, builtin);
    const madeUp = complete(poise.propose(paths, files));
    const definition = poise.load(madeUpPath, { ...files, [madeUpPath]: madeUp });
    return { definition, model: paths[0], path: madeUpPath, madeUp };
  }

  const original = new TextDecoder().decode(files[path]);
  const text = flatten(original, dropped);
  const definition = poise.load(path, { ...files, [path]: text });
  const model = modelOf(text) ?? poise.mannequinModel;
  return text === original ? { definition, model, path } : { definition, model, path: madeUpPath, madeUp: text };
}

/** Returns the last YAML file that names a model. Others may be its profiles. */
function ownFile(files: Files): string | undefined {
  const all = Object.keys(files).filter(isCharacterFile);
  return all.findLast((name) => modelOf(new TextDecoder().decode(files[name])) !== undefined) ?? all.at(-1);
}

function modelOf(text: string): string | undefined {
  const { contents } = parseDocument(text);
  if (!isMap(contents)) return undefined;
  const pair = contents.items.find(({ key }) => isScalar(key) && /^model$/i.test(String(key.value)));
  return isScalar(pair?.value) ? String(pair.value.value) : undefined;
}

/** Drops the folders from paths to dropped files. Lines keep their numbers, for errors. */
function flatten(text: string, files: Files): string {
  let flat = "";
  let done = 0;
  visit(parseDocument(text), {
    Scalar(_, { value, range }) {
      if (typeof value !== "string" || !range) return;
      const name = baseName(value);
      if (name === value || !Object.hasOwn(files, name)) return;
      flat += text.slice(done, range[0]) + JSON.stringify(name);
      done = range[1];
    },
  });
  return flat + text.slice(done);
}

type Entry = string | number | { clip: string | number; mask?: string; intro?: unknown };

const clipOf = (entry: Entry) => (typeof entry === "object" ? entry.clip : entry);

/** Returns up to three of a proposal's actions that play on the whole body, the showiest first, or else its idles. */
function actsOf(proposal: string): Entry[] {
  const { set } = parse(proposal) as { set: { idle: Entry | Entry[]; actions?: Record<string, Entry> } };
  const showy = (entry: Entry) => Number(/danc|cheer|stretch|look|punch|attack/i.test(String(clipOf(entry))));
  const isWhole = (entry: Entry) => typeof entry !== "object" || !(entry.mask ?? entry.intro);

  const whole = Object.values(set.actions ?? {}).filter(isWhole);
  const candidates = whole.length > 0 ? whole : [set.idle].flat();
  return candidates.sort((a, b) => showy(b) - showy(a)).slice(0, 3);
}

/** Adds to a proposal a controller that performs a few of the clips in turn. */
function complete(proposal: string): string {
  const acts = actsOf(proposal);
  const states: Record<string, unknown> = { rest: { transition: 0.3 } };
  acts.forEach((entry, i) => {
    states[`act${i + 1}`] = {
      transition: 0.3,
      timeline: { steps: [{ type: "play", clip: clipOf(entry), options: { repeat: 1 } }] },
      next: i + 1 < acts.length ? `act${i + 2}` : "rest",
    };
  });

  const responses = [
    { event: "perform", target: { targetState: "act1" } },
    { event: "rest", target: { targetState: "rest" } },
  ];
  return `${proposal}\n# Added by the playground.\n${stringify({ controller: { initial: "rest", responses, states } })}`;
}
