declare const visemes: readonly ["sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "I", "O", "U"];
/** A shape of the mouth, by Oculus's name. */
export type Viseme = (typeof visemes)[number];
/** The speech as of the last tick. */
export interface SpeechState {
    /** Whether a line was playing, or waiting for more of its sound. */
    playing: boolean;
    /** From 0 to 1. */
    loudness: number;
    /** They sum to 1. A character without lips has only sil. */
    visemes: Record<Viseme, number>;
}
/** A character's queue of lines, which its ticks play one after another. It is no part of a snapshot. */
export declare class Speech {
    #private;
    /** Queues a line whose sound has so many frames a second. Add it as soon as you know that there will be one. */
    add(rate: number, channels?: number): Line;
    /** Queues a line that has only timing, and lasts as long as that does. */
    addMute(): Line;
    /** Drops every line. The next tick starts to shut the mouth, and the character is interrupted. */
    interrupt(): void;
    state(): SpeechState;
}
/** One sentence. Its sound and its timing may come in chunks of any size, and while it plays. */
export declare class Line {
    #private;
    /** Adds interleaved samples; floats are from -1 to 1. After the end or an interruption it throws "refused". */
    write(samples: Float32Array | Int16Array): void;
    /**
     * Adds timing as a speech service gives it: JSON, in text or bytes, or the parsed object.
     * Its times count from offset seconds into the line.
     */
    addTiming(timing: string | Uint8Array | ArrayBuffer | object, offset?: number): void;
    /**
     * Says that the line has all of its sound, or if it is mute, all of its timing. The next
     * cannot start until then. It throws for timing past the sound's end, and plays all the same.
     */
    end(): void;
    /** Says how many seconds of the line have been heard. Without it, the playhead moves with the ticks. */
    setPlayhead(time: number): void;
    /** Ends it, and releases it without waiting for the garbage collector. What it has is still played. */
    dispose(): void;
}
export {};
