// The buttons that command the character.
import { buttons, download, find, input, messageOf, say, select, write } from "../dom.js";
import { archive, scenarioPath } from "../files/archive.js";
import { builtins } from "../files/builtins.js";
import { stem } from "../files/paths.js";
import { clipAction } from "../files/proposal.js";
import type { Stick } from "../input/intent.js";
import type { Session } from "../session.js";

const dialogues = ["idle", "listening", "attending", "thinking", "speaking", "reacting", "interrupted", "settling"] as const;
const expressions = ["neutral", "happy", "sad", "angry", "surprised", "relaxed", "afraid", "disgusted"] as const;
const modes = ["walk", "jog", "point"] as const;

export class Controls {
  readonly #session: Session;
  #mode: (typeof modes)[number] = "walk";
  #expression: (typeof expressions)[number] = "neutral";

  /** Takes the buttons over from any earlier session. */
  constructor(session: Session) {
    this.#session = session;
    this.#wireToolbar();
    this.#wireBody();
    this.#wireSpeech();
    for (const id of ["controls", "toolbar"]) find<HTMLFieldSetElement>(id).disabled = false;
    this.update();
  }

  /** Does what a click on the scene is set to do. */
  click(place: Stick, shift: boolean): void {
    const { mover } = this.#session;
    if (this.#mode === "point" || shift) mover.pointAt(place);
    else mover.walkTo(place, this.#mode);
  }

  /** Marks the buttons that are in force. */
  update(): void {
    const { play, speaker, action, paused } = this.#session;
    select("mode", this.#mode);
    select("expression", this.#expression);
    select("dialogue", speaker.dialogue);
    select("actions", action);
    select("clips", action);
    if (play.loaded.definition.stances.length > 1) select("stances", play.character.stance());
    find("microphone").setAttribute("aria-pressed", String(speaker.isListening));
    write("pause", paused ? "Resume" : "Pause");
  }

  #wireToolbar(): void {
    const session = this.#session;
    input("near").onchange = () => session.setNear(input("near").checked);
    find("jump").onclick = () => session.mover.jump();
    find("stop").onclick = () => session.stopAll();
    find("pause").onclick = () => (session.paused = !session.paused);
    find("save").onclick = () => this.#save();
  }

  #wireBody(): void {
    const { play } = this.#session;
    const { actions, stances, controllerEvents } = play.loaded.definition;
    const numberOf = (action: string) => Number(clipAction.exec(action)?.[1]);
    const clips = actions.filter((name) => clipAction.test(name)).sort((a, b) => numberOf(a) - numberOf(b));
    const toggle = (action: string) => play.command(action === this.#session.action ? { stopAction: true } : { action });

    buttons("mode", modes, (mode) => (this.#mode = mode));
    buttons("stances", stances.length > 1 ? stances : [], (stance) => play.command({ stance }));
    buttons("actions", actions.filter((name) => !clipAction.test(name)), toggle);
    buttons("clips", clips, toggle, (action) => action.replace(clipAction, "$2"));
    buttons("dispatch", controllerEvents, (dispatch) => play.command({ dispatch }));
    find<HTMLDetailsElement>("clip-list").open = !builtins.has(play.loaded.plan.main);

    find("presence").hidden = !play.has("gaze");
    find("expression").hidden = !play.has("expressions");
    buttons("head", ["nod", "shake", "tilt"] as const, (head) => play.command({ head }));
    buttons("expression", expressions, (name) => {
      if (play.command({ expression: name === "neutral" ? {} : { [name]: 0.9 } })) this.#expression = name;
    });
  }

  #wireSpeech(): void {
    const { play, speaker } = this.#session;
    const energy = () => input("energy").valueAsNumber;
    buttons("dialogue", dialogues, (dialogue) => speaker.setDialogue(dialogue, energy()));
    input("energy").oninput = () => play.command({ energy: energy() });
    input("voice").onchange = () => play.command({ energy: energy() });
    find("beat").onclick = () => play.command({ beat: 1 });
    find("greet").onclick = () => speaker.greet();
    find("microphone").onclick = () => {
      if (speaker.isListening) speaker.silence();
      else speaker.listen().catch((error: unknown) => say(messageOf(error), "error"));
    };
  }

  #save(): void {
    const { loaded, recording, character, ticks } = this.#session.play;
    if (ticks === 0) return say("Nothing has been played yet.");

    const hash = character.hash();
    const name = `${stem(loaded.model?.path ?? loaded.path)}-${hash.slice(0, 8)}.zip`;
    this.#session.paused = true;
    download(name, new Blob([archive(loaded, recording)], { type: "application/zip" }));
    say(`Saved ${name}. Drop it here to replay it. Unpacked, "poise run ${scenarioPath}" ends at tick ${ticks} with the hash ${hash}.`);
  }
}
