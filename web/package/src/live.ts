import { PoiseError } from "./error.js";
import type { Line, Speech } from "./speech.js";
import { isInterruption } from "./utterance.js";

/** The seconds by which the sound is held back, since the lips need to hear a little of what is coming. */
const delay = 0.08;
/** The root mean square above which a stream is taken for speech, which is -40 dB. */
const threshold = 0.01;
/** The seconds of quiet that end a line. */
const pause = 0.7;

/** Makes lines of a MediaStream: one for each stretch of sound, so that the character is idle in between. */
export class Live {
  readonly done: Promise<void>;

  readonly #speech: Speech;
  readonly #stream: MediaStream;
  readonly #source: MediaStreamAudioSourceNode;
  readonly #analyser: AnalyserNode;
  readonly #delay?: DelayNode;
  /** Chromium gives Web Audio nothing of a WebRTC stream that no element plays. */
  readonly #element = new Audio();
  readonly #recent: Float32Array<ArrayBuffer>;
  #finish!: () => void;
  /** The time on the audio clock up to which the stream has been read. */
  #read: number;
  #current?: { line: Line; length: number; quiet: number };

  constructor(speech: Speech, stream: MediaStream, output: AudioNode, audible: boolean) {
    if (stream.getAudioTracks().length === 0) throw new PoiseError("argument", "poise: the stream has no audio track");
    const context = output.context as AudioContext;
    this.#speech = speech;
    this.#stream = stream;
    this.#read = context.currentTime;
    this.done = new Promise((resolve) => (this.#finish = resolve));

    this.#source = context.createMediaStreamSource(stream);
    this.#analyser = new AnalyserNode(context, { fftSize: 32768 });
    this.#recent = new Float32Array(this.#analyser.fftSize);
    this.#source.connect(this.#analyser);
    if (audible) {
      this.#delay = new DelayNode(context, { delayTime: delay });
      this.#source.connect(this.#delay).connect(output);
    }
    this.#element.muted = true;
    this.#element.srcObject = stream;
  }

  /** Reads what has come, and moves the playhead to a time on the audio clock. It reports whether the stream goes on. */
  follow(time: number): boolean {
    try {
      this.#hear();
    } catch (error) {
      if (!isInterruption(error)) throw error;
      this.#endLine();
    }

    if (this.#current) {
      const behind = this.#delay ? this.#read - time + delay : delay;
      this.#current.line.setPlayhead(Math.max(this.#current.length - behind, 0));
    }
    return this.#stream.getAudioTracks().some((track) => track.readyState === "live");
  }

  /** Lets go of the stream, which itself carries on. */
  stop(): void {
    this.#endLine();
    this.#source.disconnect();
    this.#delay?.disconnect();
    this.#element.srcObject = null;
    this.#finish();
  }

  #hear(): void {
    const { currentTime, sampleRate } = this.#analyser.context;
    const count = Math.min(Math.round((currentTime - this.#read) * sampleRate), this.#recent.length);
    if (count === 0) return;
    this.#read = currentTime;
    this.#analyser.getFloatTimeDomainData(this.#recent);
    const samples = this.#recent.subarray(-count);

    const isLoud = samples.reduce((sum, sample) => sum + sample * sample, 0) > count * threshold ** 2;
    if (isLoud) this.#current ??= { line: this.#speech.add(sampleRate), length: 0, quiet: 0 };
    if (!this.#current) return;

    const duration = count / sampleRate;
    this.#current.line.write(samples);
    this.#current.length += duration;
    this.#current.quiet = isLoud ? 0 : this.#current.quiet + duration;
    if (this.#current.quiet > pause) this.#endLine();
  }

  #endLine(): void {
    this.#current?.line.dispose();
    this.#current = undefined;
  }
}
