// Checks for callers without types. WebAssembly would quietly coerce their arguments.

interface Kinds {
  ArrayBuffer: ArrayBuffer;
  SharedArrayBuffer: SharedArrayBuffer;
  Float32Array: Float32Array;
  Float64Array: Float64Array;
  Int16Array: Int16Array;
  Map: Map<unknown, unknown>;
  Set: Set<unknown>;
  URL: URL;
  "WebAssembly.Module": WebAssembly.Module;
  AudioBuffer: AudioBuffer;
  Blob: Blob;
  File: File;
  MediaStream: MediaStream;
}

/** Is instanceof for values of any realm: an iframe or a test runner's sandbox has classes of its own. */
export function is<Kind extends keyof Kinds>(value: unknown, kind: Kind): value is Kinds[Kind] {
  return (value as { [Symbol.toStringTag]?: string } | null | undefined)?.[Symbol.toStringTag] === kind;
}

export function string(name: string, value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`poise: ${name} must be a string`);
  return value;
}

export function number(name: string, value: unknown): number {
  if (typeof value !== "number") throw new TypeError(`poise: ${name} must be a number`);
  return value;
}

/** Checks a whole number from 1 that fits in 32 bits. */
export function count(name: string, value: unknown): number {
  const whole = number(name, value);
  if (whole !== (whole | 0) || whole < 1) throw new RangeError(`poise: ${name} must be a whole number from 1, not ${whole}`);
  return whole;
}

export function bytes(name: string, value: unknown): Uint8Array {
  if (is(value, "ArrayBuffer") || is(value, "SharedArrayBuffer")) return new Uint8Array(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw new TypeError(`poise: ${name} must be a Uint8Array or an ArrayBuffer`);
}

/** Checks an array that so many numbers are to be written to. */
export function output(name: string, value: unknown, length: number): void {
  if (!is(value, "Float32Array")) throw new TypeError(`poise: ${name} must be a Float32Array`);
  if (value.length < length) {
    throw new RangeError(`poise: ${name} holds ${value.length} numbers, and needs ${length}`);
  }
}

export function seed(value: unknown): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof whole !== "bigint" || whole !== BigInt.asUintN(64, whole)) {
    throw new RangeError("poise: a seed must be a whole number from 0, and a bigint of up to 64 bits if it is large");
  }
  return whole;
}

export function list<Item>(name: string, value: readonly Item[]): readonly Item[] {
  const unchecked: unknown = value;
  if (!Array.isArray(unchecked)) throw new TypeError(`poise: ${name} must be a list`);
  return value;
}
