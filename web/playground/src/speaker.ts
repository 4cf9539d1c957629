// Has a character say its greeting, a sound file or what the microphone hears, and gesture with no sound at all.
import type * as poise from "poise";
import { messageOf } from "./dom.js";
import type { Item } from "./files/item.js";
import greeting from "./greeting.json" with { type: "json" };
import type { Play } from "./play.js";

export class Speaker {
  /** Is called when a line has been said to its end. */
  onLineEnd?: () => void;
  /** The state to be in while no line is being said. */
  dialogue: poise.Dialogue = "idle";

  readonly #play: Play;
  #audio?: AudioContext;
  #microphone?: MediaStream;
  /** Counts the times that it has been silenced, so that a sound which was still on its way is dropped. */
  #turn = 0;
  /** What to show while the present line lasts, each from a time on the character's clock. */
  #captions: { text: string; from: number }[] = [];
  #wasSaying = false;
  #lastStress = 0;

  constructor(play: Play) {
    this.#play = play;
  }

  get isListening(): boolean {
    return this.#microphone !== undefined;
  }

  get caption(): string {
    if (this.isListening) return "Listening. Say something.";
    return this.#captions.findLast(({ from }) => from <= this.#play.character.now())?.text ?? "";
  }

  setDialogue(dialogue: poise.Dialogue, energy: number): void {
    if (this.#play.command({ dialogue, energy })) this.dialogue = dialogue;
  }

  /** Says the greeting from its timing. It has no sound, which a page may not play unasked. */
  greet(): void {
    this.silence();
    const line = this.#play.character.speech.addMute();
    line.addTiming(greeting);
    line.dispose();
    this.#captions = sentencesOf(greeting.words, this.#play.character.now());
  }

  /** Starts to play a sound file in place of anything that is being said. The lips go by its sound. */
  async say({ path, data }: Item): Promise<void> {
    const sound = await this.#context().decodeAudioData(data.slice().buffer).catch(() => {
      throw new Error(`${path}: this browser cannot read it as sound`);
    });
    this.silence();
    this.#captions = [{ text: path, from: 0 }];
    void this.#play.figure.animator.speak(sound);
  }

  /** Moves the lips by the microphone, until it is silenced. The sound is not played, which would howl. */
  async listen(): Promise<void> {
    this.silence();
    this.#context();
    const turn = this.#turn;
    const stream = await openMicrophone();
    if (turn !== this.#turn) return close(stream);

    this.#microphone = stream;
    await this.#play.figure.animator.speak(stream, { audible: false });
    if (this.#microphone === stream) this.silence();
  }

  silence(): void {
    const { character, figure } = this.#play;
    this.#turn++;
    this.#play.replay = undefined;
    figure.animator.voice.stop();
    if (this.#captions.length > 0 || character.speech.state().playing) character.speech.interrupt();
    if (this.#microphone) close(this.#microphone);
    this.#microphone = undefined;
    this.#wasSaying = false;
    this.#captions = [];
  }

  setPaused(paused: boolean): void {
    void (paused ? this.#audio?.suspend() : this.#audio?.resume());
  }

  /** Call this after each frame. With an energy, the state "speaking" varies about that as a voice would. */
  update(energy?: number): void {
    const { character } = this.#play;
    const saying = character.speech.state().playing;
    if (this.#wasSaying && !saying) {
      this.#captions = [];
      this.#play.offer({ dialogue: this.dialogue });
      if (!this.isListening) this.onLineEnd?.();
    }
    this.#wasSaying = saying;

    const now = character.now();
    if (saying || this.dialogue !== "speaking" || energy === undefined || now < this.#lastStress + 0.2) return;
    // Two waves that never line up stand in for the stresses.
    const stress = 0.75 + 0.3 * Math.sin(now * 4.7) + 0.25 * Math.sin(now * 1.9);
    this.#lastStress = now;
    this.#play.offer({ energy: Number(Math.min(energy * stress, 1).toFixed(2)) });
  }

  #context(): AudioContext {
    return (this.#audio ??= this.#play.figure.animator.voice.output.context as AudioContext);
  }
}

/** Joins timed words into sentences, which start to show at a time. A cry stays with the sentence after it. */
function sentencesOf(words: readonly { word: string; end: number }[], start: number): { text: string; from: number }[] {
  const sentences = [];
  let said: string[] = [];
  let from = start;
  for (const { word, end } of words) {
    said.push(word);
    if (!word.endsWith(".")) continue;
    sentences.push({ text: said.join(" "), from });
    said = [];
    from = start + end;
  }
  return sentences;
}

async function openMicrophone(): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new Error("A page may use the microphone only over https, or on localhost.");
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (cause) {
    const refused = cause instanceof DOMException && cause.name === "NotAllowedError";
    const why = refused ? "the browser has not allowed this page to use it" : messageOf(cause);
    throw new Error(`The microphone cannot be opened: ${why}.`, { cause });
  }
}

function close(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
