// A page with the small build and no engine.
import * as poise from "poise/small";

Object.assign(window, { poise, definition: await poise.open("guide.poise") });
console.log("ready");
