import * as check from "./check.js";
import { PoiseError } from "./error.js";
import type { Line, Speech } from "./speech.js";

export type Timing = Parameters<Line["addTiming"]>[0];

/** A chunk that has been given to the audio device. */
interface Scheduled {
  source: AudioBufferSourceNode;
  /** When it starts on the audio clock. */
  start: number;
  /** The seconds of the line that come before it. */
  offset: number;
  duration: number;
}

/** The seconds ahead at which sound starts after a silence, so that the device misses none of it. */
const headStart = 0.05;

/** One line of a voice, whose sound may come in chunks while it plays. */
export class Utterance {
  /** Is fulfilled when all of it has been played, or it has been stopped. */
  readonly done: Promise<void>;

  readonly #changed: () => void;
  #finish!: () => void;
  #fail!: (error: unknown) => void;
  #format?: { rate: number; channels: number };
  #line?: Line;
  /** What has come, and has yet to be given to the line. */
  #sounds: AudioBuffer[] = [];
  #timings: { timing: Timing; offset: number }[] = [];
  #scheduled: Scheduled[] = [];
  /** How many of the chunks have yet to end. */
  #sounding = 0;
  #length = 0;
  #ended = false;
  #sealed = false;
  #stopped = false;

  /** @internal */
  constructor(changed: () => void, format?: { rate: number; channels: number }) {
    this.#changed = changed;
    this.#format = format;
    this.done = new Promise((resolve, reject) => {
      this.#finish = resolve;
      this.#fail = reject;
    });
  }

  /** Adds whole frames of interleaved samples; floats are from -1 to 1. After the end or an interruption it throws "refused". */
  write(samples: Float32Array | Int16Array): void {
    const isWhole = check.is(samples, "Int16Array");
    if (!isWhole && !check.is(samples, "Float32Array")) throw new TypeError("poise: the samples must be a Float32Array or an Int16Array");
    if (this.#ended || !this.#format) throw new PoiseError("refused", "poise: the utterance takes no more");
    const { rate, channels } = this.#format;
    if (samples.length % channels !== 0) throw new RangeError(`poise: ${samples.length} samples are not whole frames of ${channels} channels`);
    if (samples.length === 0) return;

    const sound = new AudioBuffer({ sampleRate: rate, numberOfChannels: channels, length: samples.length / channels });
    const unit = isWhole ? 2 ** -15 : 1;
    for (let channel = 0; channel < channels; channel++) {
      const data = sound.getChannelData(channel);
      for (let frame = 0; frame < data.length; frame++) data[frame] = unit * samples[frame * channels + channel];
    }
    this.add(sound);
  }

  /** Is Line.addTiming. Timing that cannot be used rejects done, and the sound plays all the same. */
  addTiming(timing: Timing, offset = 0): void {
    this.#timings.push({ timing, offset });
    this.#changed();
  }

  /** Says that it has all of its sound. The next cannot start until then. */
  end(): void {
    this.#ended = true;
    this.#changed();
  }

  /** @internal */
  add(sound: AudioBuffer): void {
    if (this.#stopped) return;
    this.#format ??= { rate: sound.sampleRate, channels: sound.numberOfChannels };
    this.#sounds.push(sound);
    this.#changed();
  }

  /** @internal Whether the device and the line have all of its sound. */
  get isSealed(): boolean {
    return this.#sealed;
  }

  /** @internal Passes on what has come. Its sound starts no sooner than a time on the audio clock. */
  schedule(speech: Speech, output: AudioNode, earliest: number): void {
    if (this.#stopped || !this.#format) return;
    try {
      const line = (this.#line ??= speech.add(this.#format.rate, this.#format.channels));
      for (const sound of this.#sounds.splice(0)) {
        line.write(interleave(sound));
        this.#play(sound, output, Math.max(earliest, this.endTime));
      }
      for (const { timing, offset } of this.#timings.splice(0)) this.#tolerate(() => line.addTiming(timing, offset));
      if (this.#ended && !this.#sealed) {
        this.#sealed = true;
        this.#tolerate(() => line.end());
        this.#finishIfSilent();
      }
    } catch (error) {
      this.stop(isInterruption(error) ? undefined : error);
    }
  }

  /**
   * @internal Moves the line's playhead to a time on the audio clock. It returns the seconds that
   * are left: 0 if it is over, Infinity if more may come, and undefined if it has no sound yet.
   */
  follow(time: number): number | undefined {
    if (this.#stopped) return 0;
    while (this.#scheduled.length > 1 && this.#scheduled[1].start <= time) this.#scheduled.shift();
    if (this.#scheduled.length === 0) return this.#sealed ? 0 : undefined;

    const { start, offset, duration } = this.#scheduled[0];
    const playhead = offset + Math.min(Math.max(time - start, 0), duration);
    this.#line?.setPlayhead(playhead);
    return this.#sealed ? this.#length - playhead : Infinity;
  }

  /** @internal Silences it for good. An error rejects done. */
  stop(error?: unknown): void {
    if (error !== undefined) this.#fail(error);
    this.#finish();
    for (const { source } of this.#scheduled.splice(0)) source.stop();
    // The lips would otherwise go on with what the line was given.
    this.#line?.setPlayhead(this.#length);
    this.#line?.dispose();
    this.#line = undefined;
    this.#ended = true;
    this.#sealed = true;
    this.#stopped = true;
  }

  /** @internal When the last of its sound that the device has ends, on the audio clock. */
  get endTime(): number {
    const last = this.#scheduled.at(-1);
    return last ? last.start + last.duration : 0;
  }

  #play(sound: AudioBuffer, output: AudioNode, free: number): void {
    const { context } = output;
    const start = free > context.currentTime ? free : context.currentTime + headStart;
    const source = new AudioBufferSourceNode(context, { buffer: sound });
    source.connect(output);
    source.onended = () => {
      this.#sounding--;
      this.#finishIfSilent();
    };
    source.start(start);

    this.#sounding++;
    this.#scheduled.push({ source, start, offset: this.#length, duration: sound.duration });
    this.#length += sound.duration;
  }

  /** Reports a fault in the timing, which the lips can do without. */
  #tolerate(call: () => void): void {
    try {
      call();
    } catch (error) {
      if (isInterruption(error)) throw error;
      this.#fail(error);
    }
  }

  #finishIfSilent(): void {
    if (this.#sealed && this.#sounding === 0) this.#finish();
  }
}

/** Reports whether a line refused a call because the character had been interrupted. */
export function isInterruption(error: unknown): boolean {
  return error instanceof PoiseError && error.code === "refused";
}

function interleave(sound: AudioBuffer): Float32Array {
  const channels = sound.numberOfChannels;
  if (channels === 1) return sound.getChannelData(0);

  const samples = new Float32Array(channels * sound.length);
  for (let channel = 0; channel < channels; channel++) {
    const data = sound.getChannelData(channel);
    for (let frame = 0; frame < data.length; frame++) samples[frame * channels + channel] = data[frame];
  }
  return samples;
}
