/** Gives the lengths of ticks at a fixed rate, just as Go's Stepper and scenarios do. */
export class Stepper {
  /** Ticks a second. */
  readonly rate: number;
  /** How many have been given. */
  tick = 0;

  constructor(rate = 60) {
    if (!Number.isInteger(rate) || rate < 1 || rate > 100_000) {
      throw new RangeError("poise: a rate must be a whole number from 1 to 100000");
    }
    this.rate = rate;
  }

  /** Returns the length of the next tick, in seconds. */
  next(): number {
    const inSecond = this.tick % this.rate;
    this.tick++;
    return (this.#nanoseconds(inSecond + 1) - this.#nanoseconds(inSecond)) / 1e9;
  }

  /** Returns when the last tick ended, in seconds. */
  now(): number {
    const wholeSeconds = Math.floor(this.tick / this.rate);
    return (wholeSeconds * 1e9 + this.#nanoseconds(this.tick % this.rate)) / 1e9;
  }

  #nanoseconds(ticks: number): number {
    return Math.floor((ticks * 1e9) / this.rate);
  }
}
