// Gives the example feature's command to the character of a file, in a build of the
// package that has the feature built in, and prints the hash of its pose.
import { readFileSync } from "node:fs";

import * as poise from "../package/dist/poise.js";

await poise.init();
const character = poise.load("c.yaml", { "c.yaml": readFileSync(process.argv[2]) }).new(0);
// The package that is checked in lacks the feature, and so its type.
character.command(/** @type {poise.Command} */ ({ "demo.lean": 20, hold: 1 }));
character.tick(0.5);
console.log(character.hash());
