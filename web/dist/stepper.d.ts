/** Gives the lengths of ticks at a fixed rate, just as Go's Stepper and scenarios do. */
export declare class Stepper {
    #private;
    /** Ticks a second. */
    readonly rate: number;
    /** How many have been given. */
    tick: number;
    constructor(rate?: number);
    /** Returns the length of the next tick, in seconds. */
    next(): number;
    /** Returns when the last tick ended, in seconds. */
    now(): number;
}
