// Saves a run as one archive, which holds all that is needed to play it again.
import { strToU8, zipSync } from "fflate";
import type * as poise from "poise";
import type { Bytes } from "./item.js";
import type { Loaded } from "./load.js";

export const scenarioPath = "playground.scenario.yaml";

export function archive({ path, files }: Loaded, recording: poise.Recording): Bytes {
  return zipSync({ ...files, [scenarioPath]: strToU8(recording.scenario(path)) }, { level: 1 }).slice();
}
