// The list of files, with what became of each, and the warnings about the character.
import { button, find, make, write } from "../dom.js";
import { builtins } from "../files/builtins.js";
import { fatesOf, type Fate } from "../files/fates.js";
import type { Item } from "../files/item.js";
import { isProposed } from "../files/plan.js";
import type { Shelf } from "../files/shelf.js";
import type { Play } from "../play.js";

/** What the buttons beside a file do. */
export interface Choices {
  useAsMain(item: Item): void;
  useClips(item: Item): void;
  /** Says a sound, or replays a scenario. */
  playAgain(item: Item): void;
  remove(item: Item): void;
}

export function showFiles(shelf: Shelf, choices: Choices): void {
  const rows = fatesOf(shelf).map((fate) =>
    make("li", fate.status, make("b", "", fate.path), make("p", "", fate.words), ...buttonsFor(shelf, fate, choices)),
  );
  const hadFocus = find("files").contains(document.activeElement);
  find("files").replaceChildren(...rows);
  for (const id of ["panels", "commands"]) find(id).scrollTop = 0; // Which of them scrolls depends on the layout.
  if (hadFocus) find("character").focus({ preventScroll: true }); // Its button has gone.
}

function buttonsFor({ items, loaded }: Shelf, { item, status }: Fate, choices: Choices): HTMLButtonElement[] {
  if (!item) return [];
  const { kind, path } = item;
  const isExtra = loaded.plan.clips.includes(path);
  const isSpare = status === "unused";
  const offers: [applies: boolean, label: string, choice: keyof Choices][] = [
    [kind === "model" && (isSpare || isExtra), "Show its figure", "useAsMain"],
    [isSpare && (kind === "compiled" || item.model !== undefined), "Use this character", "useAsMain"],
    [isSpare && item.clips.length > 0 && isProposed(items, loaded.plan), "Use its clips", "useClips"],
    [status === "used" && (kind === "sound" || kind === "scenario"), "Play again", "playAgain"],
    [isExtra || status !== "used", "Remove", "remove"],
  ];
  return offers.filter(([applies]) => applies).map(([, label, choice]) => button(label, () => choices[choice](item)));
}

/** Shows a character's name and warnings. Those of a character that the viewer brought are unfolded. */
export function showCharacter({ loaded, figure }: Play): void {
  const { plan, notes, definition } = loaded;
  write("name", builtins.get(plan.main)?.title ?? plan.main);

  const all = [...figure.warnings, ...definition.warnings, ...notes];
  const details = find<HTMLDetailsElement>("warnings");
  details.hidden = all.length === 0;
  details.open = loaded.used.size > 0;
  details.firstElementChild?.replaceChildren(all.length === 1 ? "1 warning" : `${all.length} warnings`);
  find("notes").replaceChildren(...all.map((note) => make("li", "", note)));
}
