// Compiles the guide as the page is built. To propose and load it would keep every visitor waiting for seconds.
import * as poise from "poise";
import type { Plugin } from "vite";
import { propose, proposedPath } from "./src/files/proposal.js";

const name = "virtual:guide";
const id = `\0${name}`;

export const compiledGuide: Plugin = {
  name: "compiled-guide",
  resolveId: (source) => (source === name ? id : undefined),
  async load(wanted) {
    if (wanted !== id) return undefined;
    await poise.init();
    const proposal = await propose(new Map(), { main: poise.guideModel, clips: [] }, {});
    const compiled = Buffer.from(poise.compile(proposedPath, { [proposedPath]: proposal.text })).toString("base64");
    return `export const proposal = ${JSON.stringify(proposal)};\nexport const compiled = "${compiled}";`;
  },
};
