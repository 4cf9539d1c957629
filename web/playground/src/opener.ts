// Puts a character on the stage whenever the files call for another, one change at a time.
import * as poise from "poise";
import { messageOf, say } from "./dom.js";
import { gather, type Source } from "./files/gather.js";
import type { Item } from "./files/item.js";
import { release } from "./files/load.js";
import { Shelf } from "./files/shelf.js";
import { Controls } from "./panels/controls.js";
import { showCharacter, showFiles, type Choices } from "./panels/files.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import type { Stage } from "./stage.js";

export class Opener {
  /** What is on the stage. */
  shown?: { session: Session; controls: Controls };

  readonly #stage: Stage;
  #shelf?: Shelf;
  #last = Promise.resolve();
  #waiting = 0;

  readonly #choices: Choices = {
    useAsMain: (item) => this.#change((shelf) => shelf.useAsMain(item)),
    useClips: (item) => this.#change((shelf) => shelf.useClips(item)),
    remove: (item) => this.#change((shelf) => shelf.remove(item)),
    playAgain: (item) => this.#change((shelf) => this.#perform(shelf, item)),
  };

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Forgets all files, and starts again with a built-in character. The guide says hello. */
  openBuiltin(model: string): void {
    this.#inTurn(async () => {
      this.#shelf = await Shelf.of(model);
      await this.#present(this.#shelf, { greets: model === poise.guideModel });
    });
  }

  openFiles(sources: readonly Source[]): void {
    this.#change(async (shelf) => {
      const fresh = await shelf.add(await gather(sources));
      for (const kind of ["scenario", "sound"]) {
        const [first, ...others] = fresh.filter((item) => item.kind === kind);
        if (first) await this.#perform(shelf, first);
        if (others.length > 0) say(`${first.path} is played first. The list of files has a button for each of the others.`);
      }

      const failures = fresh.flatMap((item) => shelf.refusals.get(item) ?? []);
      const unused = fresh.filter((item) => !["sound", "scenario"].includes(item.kind) && !shelf.loaded.used.has(item));
      if (failures.length > 0) say(failures.slice(0, 3).join("\n"), "error");
      else if (unused.length > 0) say(`${unused[0].path} is not used. The list of files says why.`);
    });
  }

  /** Says a sound or replays a scenario, or else notes why it cannot. */
  async #perform(shelf: Shelf, item: Item): Promise<void> {
    try {
      if (item.kind === "scenario") return await this.#replay(shelf, item);
      await this.#catchUp(shelf);
      await this.shown?.session.speaker.say(item);
    } catch (error) {
      shelf.refuse(item, messageOf(error));
    }
  }

  async #replay(shelf: Shelf, scenario: Item): Promise<void> {
    const { path, references } = scenario;
    const character = shelf.characterOf(scenario);
    if (references.length === 0) throw new Error(`${path}: this scenario names no character file. Play it with "poise run ${path}".`);
    if (!character) throw new Error(`${path}: this scenario is for ${references[0]}. Drop that too, or the archive that has both.`);

    const replay = new Replay(scenario);
    // An earlier file of the same name is another character.
    if (shelf.loaded.plan.main !== character.path || !shelf.loaded.used.has(character)) await shelf.useAsMain(character);
    await this.#present(shelf, { replay });
    say(`Replaying ${path}. Any command takes over from it.`);
  }

  #change(change: (shelf: Shelf) => Promise<void>): void {
    this.#inTurn(async () => {
      if (!this.#shelf) return;
      await change(this.#shelf);
      await this.#catchUp(this.#shelf);
    });
  }

  async #catchUp(shelf: Shelf): Promise<void> {
    if (shelf.loaded !== this.shown?.session.play.loaded) await this.#present(shelf, {});
  }

  async #present({ loaded, items }: Shelf, { greets = false, replay }: { greets?: boolean; replay?: Replay }): Promise<void> {
    const play = await Play.of(loaded, items, replay);
    const old = this.shown?.session;
    old?.dispose();
    if (old && old.play.loaded !== loaded) release(old.play.loaded);

    const session = new Session(play, this.#stage, greets);
    this.shown = { session, controls: new Controls(session) };
    showCharacter(play);
  }

  /** Starts some work once any before it is over. */
  #inTurn(work: () => Promise<void>): void {
    this.#countWaiting(1);
    this.#last = this.#last.then(async () => {
      say();
      await new Promise((resolve) => setTimeout(resolve, 30)); // Some loading blocks, so "Loading" is painted first.
      await work().catch((error: unknown) => say(messageOf(error), "error"));
      if (this.#shelf) showFiles(this.#shelf, this.#choices);
      this.#countWaiting(-1);
    });
  }

  #countWaiting(change: number): void {
    this.#waiting += change;
    document.body.setAttribute("aria-busy", String(this.#waiting > 0));
  }
}
