// Builds the playground, and serves it as a plain file server would, from a subfolder.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join } from "node:path";
import { after } from "node:test";
import { unzipSync } from "fflate";
import { build } from "vite";
import { trace } from "../../support.test.js";

const subfolder = "/demos/poise/";
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const site = await serve();
after(() => {
  site.close();
  assert.deepEqual(site.notFound, []);
});

/** Returns the site's address, and the paths that were asked for in vain. */
async function serve() {
  const top = mkdtempSync(join(tmpdir(), "poise-"));
  await build({ root: join(import.meta.dirname, ".."), logLevel: "error", build: { outDir: join(top, subfolder), emptyOutDir: true } });

  const notFound = [];
  const server = createServer(({ url }, response) => {
    const path = join(top, new URL(url, "http://host").pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) {
      notFound.push(url);
      return response.writeHead(404).end();
    }
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const close = () => {
    server.close();
    rmSync(top, { recursive: true });
  };
  return { home: `http://127.0.0.1:${server.address().port}${subfolder}`, notFound, close };
}

export function onPath(...names) {
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on the PATH`);
  return found;
}

/** Runs in the page. It has the page draw only on `showFrame`, so that a run is the same however slow the machine is. */
export function takeOverFrames() {
  let now = 0;
  const callbacks = [];
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.showFrame = (seconds) => {
    now += 1000 * seconds;
    for (const callback of callbacks.splice(0)) callback(now);
  };
}

/** Runs in the page. It returns the rows that the figure spans, which is all that is much lighter than the floor. */
export function measureFigure() {
  window.showFrame(0); // The picture can be read only just after it is drawn.
  const scene = document.querySelector("canvas");
  const copy = new OffscreenCanvas(scene.width, scene.height).getContext("2d");
  copy.drawImage(scene, 0, 0);
  const { data } = copy.getImageData(0, 0, scene.width, scene.height);
  const light = (_, pixel) => Math.max(data[4 * pixel], data[4 * pixel + 2]) > 140;
  const pixels = new Uint32Array(data.buffer);
  const [top, bottom] = [pixels.findIndex(light), pixels.findLastIndex(light)].map((pixel) => pixel / pixels.length);
  return { top, bottom, height: bottom - top };
}

/** Unpacks a saved archive into a folder, and returns the trace that the command line gives for it. */
export function replayArchive(archive, folder) {
  for (const [path, data] of Object.entries(unzipSync(readFileSync(archive)))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
  return trace(join(folder, "playground.scenario.yaml"));
}
