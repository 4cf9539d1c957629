// Has a character say its greeting, or a sound file that the page plays aloud.
import type * as poise from "poise";
import greeting from "./greeting.json" with { type: "json" };

export const isSound = (name: string) => /\.(wav|mp3|ogg|opus|m4a|flac)$/i.test(name);

/** A sound that is being played, and its line. */
interface Playing {
  source: AudioBufferSourceNode;
  /** On the source's clock. */
  start: number;
  line: poise.Line;
}

export class Voice {
  static #context?: AudioContext;
  readonly #speech: poise.Speech;
  #playing?: Playing;
  /** The words of the last line, until it has been said. */
  subtitle = "";

  constructor(character: poise.Character) {
    this.#speech = character.speech;
  }

  /** Says the greeting from its timing. It has no sound, which a page may not play unasked. */
  greet(): void {
    const line = this.#speech.addMute();
    line.addTiming(greeting);
    line.dispose();
    this.subtitle = greeting.words.map(({ word }) => word).join(" ");
  }

  /** Plays a sound file in place of anything that is being said. The lips go by its sound. */
  async play(file: File): Promise<void> {
    const context = (Voice.#context ??= new AudioContext());
    const sound = await context.decodeAudioData(await file.arrayBuffer()).catch(() => {
      throw new Error(`${file.name}: this browser cannot read it as sound`);
    });

    this.silence();
    this.#speech.interrupt();
    const line = this.#speech.add(sound.sampleRate);
    line.write(sound.getChannelData(0));
    line.end();

    const source = new AudioBufferSourceNode(context, { buffer: sound });
    source.connect(context.destination);
    source.start();
    this.#playing = { source, start: context.currentTime, line };
  }

  /** Call this before a frame's ticks. It keeps the lips in step with what is heard. */
  keepTime(): void {
    if (!this.#playing) return;
    const { source, start, line } = this.#playing;
    if (source.context.state === "running") line.setPlayhead(source.context.currentTime - start);
  }

  /** Stops any sound, and forgets the line. */
  silence(): void {
    this.#playing?.source.stop();
    this.#playing?.line.dispose();
    this.#playing = undefined;
    this.subtitle = "";
  }
}
