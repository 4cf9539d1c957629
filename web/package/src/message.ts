// Calls the module's methods, which take and give numbers. cmd/poisewasm reads and writes them in the same order.
import * as check from "./check.js";
import type { Vec3 } from "./command.js";
import { bytes, call, callWith, setInput, text } from "./runtime.js";

/** A position or a direction: an array, or an engine's own vector. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

/** A quaternion: x, y, z and w. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** A rotation: an array, or an engine's own quaternion. */
export type QuatLike = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** One action, pointing gesture, route or turn. Once that is over the handle is stale, which is harmless. */
export type Handle = bigint;

const decoder = new TextDecoder();

// A name crosses to the module as text once, and from then on as its id.
const ids = new Map<string, number>();
const names = new Map<number, string>();

function idOfName(name: string): number {
  let id = ids.get(name);
  if (id === undefined) {
    id = new Reply(callWith([name], "nameID", 0)).number();
    ids.set(name, id);
  }
  return id;
}

function nameOfID(id: number): string {
  let name = names.get(id);
  if (name === undefined) {
    name = text(call("nameOf", id));
    names.set(id, name);
  }
  return name;
}

/** The arguments of one call, or the reply of one callback. Each method checks a value and adds it. */
export class Message {
  readonly #numbers: number[] = [];
  readonly #data: (string | Uint8Array)[] = [];

  number(what: string, value: number): this {
    if (!Number.isFinite(check.number(what, value))) throw new RangeError(`poise: ${what} is ${value}, which is not finite`);
    this.#numbers.push(value);
    return this;
  }

  /** Adds a whole number that fits in 32 bits. */
  whole(what: string, value: number): this {
    if (check.number(what, value) !== (value | 0)) throw new RangeError(`poise: ${what} must be a whole number, not ${value}`);
    return this.number(what, value);
  }

  /** Adds an option, which the module takes to be absent if it is NaN. */
  optional(what: string, value: number | undefined): this {
    return value === undefined ? this.absent() : this.number(what, value);
  }

  absent(): this {
    this.#numbers.push(NaN);
    return this;
  }

  /** Adds numbers without a check, for the module to judge. */
  raw(values: Iterable<number>): this {
    for (const value of values) this.#numbers.push(value);
    return this;
  }

  flag(value: boolean | undefined): this {
    this.#numbers.push(value ? 1 : 0);
    return this;
  }

  name(what: string, value: string): this {
    this.#numbers.push(idOfName(check.string(what, value)));
    return this;
  }

  vec3(what: string, value: Vec3Like): this {
    return this.#components(what, value, ["x", "y", "z"]);
  }

  quat(what: string, value: QuatLike): this {
    return this.#components(what, value, ["x", "y", "z", "w"]);
  }

  #components(what: string, value: Vec3Like | QuatLike, keys: readonly string[]): this {
    const isList = typeof value === "object" && value !== null && "length" in value;
    if (typeof value !== "object" || value === null || (isList && value.length !== keys.length)) {
      throw new TypeError(`poise: ${what} must be ${keys.length} numbers, or have ${keys.join(", ")}`);
    }
    const components = value as Record<string | number, number>;
    keys.forEach((key, i) => this.number(`${what}'s ${key}`, components[isList ? i : key]));
    return this;
  }

  /** Adds 64 bits as two halves, the high one first. */
  bits(value: bigint): this {
    this.#numbers.push(Number(value >> 32n), Number(BigInt.asUintN(32, value)));
    return this;
  }

  handle(value: Handle): this {
    if (typeof value !== "bigint") throw new TypeError("poise: a handle must be what a command returned");
    return this.bits(BigInt.asUintN(64, value));
  }

  /** Adds text, for a name that is not passed in every tick. */
  text(what: string, value: string): this {
    this.#data.push(check.string(what, value));
    return this;
  }

  data(values: Float32Array | Int16Array): this {
    this.#data.push(check.bytes("the numbers", values));
    return this;
  }

  /** Calls a method of an object. */
  send(method: string, object = 0): Reply {
    const id = idOfName(method);
    this.leave();
    return new Reply(callWith(this.#data, "send", object, id));
  }

  /** Leaves the numbers for the module to read. */
  leave(): void {
    setInput(this.#numbers);
  }
}

/** Calls a method that takes nothing. */
export function ask(method: string, object: number): Reply {
  return new Message().send(method, object);
}

/** What a method gave, or a callback is given: numbers, and then perhaps text. Each method reads the next. */
export class Reply {
  readonly #view: DataView;
  #at = 0;

  /** Copies the module's result, which has this length. */
  constructor(length: number) {
    this.#view = new DataView(bytes(length).slice().buffer);
  }

  more(): boolean {
    return this.#at < this.#view.byteLength;
  }

  number(): number {
    this.#at += 8;
    return this.#view.getFloat64(this.#at - 8, true);
  }

  /** Reads some numbers, by default all that are left. */
  floats(count = (this.#view.byteLength - this.#at) / 8): Float32Array<ArrayBuffer> {
    return Float32Array.from({ length: count }, () => this.number());
  }

  /** Reads items until none is left. */
  list<Item>(read: () => Item): Item[] {
    const items = [];
    while (this.more()) items.push(read());
    return items;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  name(): string {
    return nameOfID(this.number());
  }

  vec3(): Vec3 {
    return [this.number(), this.number(), this.number()];
  }

  quat(): Quat {
    return [...this.vec3(), this.number()];
  }

  handle(): Handle {
    return (BigInt(this.number()) << 32n) | BigInt(this.number());
  }

  text(): string {
    return decoder.decode(new Uint8Array(this.#view.buffer, this.#at));
  }

  json(): unknown {
    return JSON.parse(this.text());
  }
}
