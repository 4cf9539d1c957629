import type { Command } from "./command.js";
/** Returns JSON. JSON.stringify alone would write NaN as null, which is taken for an absent key, and a Map as empty. */
export declare function encode(command: Command | readonly Command[]): string;
