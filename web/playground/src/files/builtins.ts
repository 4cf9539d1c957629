import * as poise from "poise";
import { itemOf, type Item } from "./item.js";

export interface Builtin {
  title: string;
  /** Returns its skeleton and meshes as a file, which has no clips. */
  item(): Item;
}

/** The models that need no file, by the names that character files give them. */
export const builtins = new Map<string, Builtin>([
  [poise.guideModel, { title: "The guide", item: () => itemOf("guide.glb", poise.guideGLB()) }],
  [poise.mannequinModel, { title: "The mannequin", item: () => itemOf("mannequin.glb", poise.mannequinGLB()) }],
]);
