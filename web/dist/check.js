// Checks for callers without types. WebAssembly would quietly coerce their arguments.
export function string(name, value) {
    if (typeof value !== "string")
        throw new TypeError(`poise: ${name} must be a string`);
    return value;
}
export function number(name, value) {
    if (typeof value !== "number")
        throw new TypeError(`poise: ${name} must be a number`);
    return value;
}
/** Checks a whole number from 1 that fits in 32 bits. */
export function count(name, value) {
    const whole = number(name, value);
    if (whole !== (whole | 0) || whole < 1)
        throw new RangeError(`poise: ${name} must be a whole number from 1, not ${whole}`);
    return whole;
}
export function bytes(name, value) {
    if (value instanceof ArrayBuffer)
        return new Uint8Array(value);
    if (ArrayBuffer.isView(value))
        return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    throw new TypeError(`poise: ${name} must be a Uint8Array or an ArrayBuffer`);
}
/** Checks an array that so many numbers are to be written to. */
export function output(name, value, length) {
    if (!(value instanceof Float32Array))
        throw new TypeError(`poise: ${name} must be a Float32Array`);
    if (value.length < length) {
        throw new RangeError(`poise: ${name} holds ${value.length} numbers, and needs ${length}`);
    }
}
export function seed(value) {
    const whole = Number.isSafeInteger(value) ? BigInt(value) : value;
    if (typeof whole !== "bigint" || whole !== BigInt.asUintN(64, whole)) {
        throw new RangeError("poise: a seed must be a whole number from 0, and a bigint of up to 64 bits if it is large");
    }
    return whole;
}
