export declare function string(name: string, value: unknown): string;
export declare function number(name: string, value: unknown): number;
/** Checks a whole number from 1 that fits in 32 bits. */
export declare function count(name: string, value: unknown): number;
export declare function bytes(name: string, value: unknown): Uint8Array;
/** Checks an array that so many numbers are to be written to. */
export declare function output(name: string, value: unknown, length: number): void;
export declare function seed(value: unknown): bigint;
