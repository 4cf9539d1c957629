// Plays the fall, and prints it as a scenario for `poise run` and `poise render`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import RAPIER from "@dimforge/rapier3d-deterministic-compat";
import * as poise from "poise";
import { Fall } from "./fall.js";

await Promise.all([poise.init(), RAPIER.init()]);

const path = join(import.meta.dirname, "hero.character.yaml");
const character = poise.load("hero.character.yaml", { "hero.character.yaml": readFileSync(path) }).new(1);
const recording = character.record();

const fall = new Fall(character, { x: 0, y: 0, z: 60 });
const stepper = new poise.Stepper(120);
while (fall.stage !== "standing" && stepper.now() < 20) {
  const stage = fall.stage;
  fall.step(stepper.next());
  if (fall.stage !== stage) console.error(`${stepper.now().toFixed(2)} s: ${fall.stage}`);
}

console.log(recording.scenario(path));
