// Drives the built playground in the Chromium on the PATH. Screenshots go to $SCREENSHOTS, if that is set.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { build, preview } from "vite";
import { cli, needsShared, quaternius, shared, temporary, trace } from "../support.test.js";

let server, browser, page;
const faults = [];

/** Has the page draw only on `showFrame`, so that a run is the same however slow the machine is. */
function takeOverFrames() {
  let now = 0;
  const callbacks = [];
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.showFrame = (seconds) => {
    now += 1000 * seconds;
    for (const callback of callbacks.splice(0)) callback(now);
  };
}

before(async () => {
  const config = { root: import.meta.dirname, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  server = await preview(config);
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
  page = await browser.newPage({ viewport: { width: 1240, height: 720 } });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  const [home] = server.resolvedUrls.local;
  await page.route((url) => !url.href.startsWith(home), (route) => (faults.push(route.request().url()), route.abort()));
  await page.addInitScript(takeOverFrames);
  await page.goto(home);
  await loaded("The guide");
});

after(async () => {
  await browser?.close();
  await server?.close();
  assert.deepEqual(faults, []);
});

const textOf = (id) => page.locator(`#${id}`).textContent();
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const clickScene = (x, y, ...modifiers) => page.locator("canvas").click({ position: { x, y }, modifiers });
const frame = (seconds) => page.evaluate((seconds) => window.showFrame(seconds), seconds);

async function wait(seconds) {
  for (; seconds > 0; seconds -= 0.5) await frame(Math.min(seconds, 0.5));
}

async function until(what, holds) {
  for (let frames = 0; !(await holds()); frames++) {
    assert.ok(frames < 30, `${what}: not within 15 seconds`);
    await frame(0.5);
  }
}

const logged = (type, words) => until(`${type} ${words}`, () => page.locator("#events li", { hasText: type + words }).count());

function weighs(port, least) {
  const bar = page.locator(".port", { has: page.getByText(port, { exact: true }) }).locator(".final");
  return until(`the bar of ${port}`, async () => (await bar.evaluate((bar) => new DOMMatrix(bar.style.transform).a)) >= least);
}

async function loaded(name) {
  await page.waitForFunction(() => document.getElementById("message").textContent !== "Loading…", null, { polling: 100 });
  assert.equal(await textOf("message"), "");
  assert.equal(await textOf("name"), name);
  await frame(0);
}

async function choose(paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Open files…")]);
  await chooser.setFiles(paths);
}

async function drop(paths) {
  const input = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await input.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data: { items: [], files: paths, dragOperationsMask: 1 } });
  }
}

async function photograph(name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Returns the height in pixels of the figure, which is all that is much lighter than the floor. */
const height = () =>
  page.evaluate(() => {
    window.showFrame(0); // The picture can be read only just after it is drawn.
    const scene = document.querySelector("canvas");
    const copy = new OffscreenCanvas(scene.width, scene.height).getContext("2d");
    copy.drawImage(scene, 0, 0);
    const { data } = copy.getImageData(0, 0, scene.width, scene.height);
    const light = (_, pixel) => Math.max(data[4 * pixel], data[4 * pixel + 2]) > 140;
    const pixels = new Uint32Array(data.buffer);
    return Math.round((pixels.findLastIndex(light) - pixels.findIndex(light)) / scene.width);
  });

/** Saves, checks that Go replays to the hash on the page, and returns the trace. */
async function saveAndReplay(folder, files) {
  const downloads = [];
  const all = page.waitForEvent("download", (download) => downloads.push(download) === files);
  await press("Save scenario");
  await all;
  await frame(0.5); // It is paused.
  for (const download of downloads) await download.saveAs(join(folder, download.suggestedFilename()));
  const lines = trace(join(folder, "playground.scenario.yaml"));
  assert.deepEqual([String(lines.at(-1).tick), lines.at(-1).hash], [await textOf("tick"), await textOf("hash")]);
  assert.ok((await textOf("message")).includes(lines.at(-1).hash));
  return lines;
}

/** Uses every layer and the controller, and checks that the mesh follows. */
async function tour(name, folder) {
  const standing = await height();
  assert.ok(standing > 200, `the figure is ${standing} pixels tall`);
  await press("sit");
  await weighs("action", 1);
  await wait(1.5);
  await photograph(`${name}-sitting`);
  const sitting = await height();
  assert.ok(sitting > 0.5 * standing && sitting < 0.9 * standing, `it is ${standing} pixels tall, and ${sitting} sitting`);
  await press("Stop all");
  await logged("completed", "sit");

  await press("walk");
  await press("speaking");
  await page.locator("#energy").fill("0.9");
  await weighs("talk", 0.2);
  await press("Beat");
  await clickScene(560, 200, "Shift");
  await weighs("point", 0.9);
  await wait(0.5);
  await photograph(`${name}-pointing`);
  await clickScene(60, 330);
  await weighs("walkingTalk", 0.05);
  await wait(1);
  await photograph(`${name}-walking`);
  await logged("arrived", "");
  await press("perform");
  await logged("statechange", "act1");
  await weighs("controller", 0.2);
  await wait(0.7);
  await photograph(`${name}-performing`);

  const lines = await saveAndReplay(folder, 2);
  const used = Object.keys(lines[0].ports).filter((port) => port !== "face" && lines.some((line) => line.ports[port].weight > 0));
  assert.deepEqual(used, ["action", "beat", "controller", "locomotion", "point", "talk", "walkingTalk"]);
}

function copyInto(folder, paths) {
  for (const path of paths) copyFileSync(path, join(folder, basename(path)));
  return paths;
}

/** Returns the visemes that are the strongest in any line of a trace. */
function visemesOf(lines) {
  const strongest = ({ face }) => Object.entries(face.visemes).sort(([, a], [, b]) => b - a)[0][0];
  return new Set(lines.map(strongest));
}

test("the SIMD kernels run", async () => assert.equal(await textOf("kernel"), "simd128"));

test("the guide greets the viewer", async (t) => {
  await page.getByLabel("Close up").check();
  await press("happy");
  await wait(1);
  assert.match(await textOf("subtitle"), /^Hello!/);
  await photograph("guide");
  await until("the end of the line", async () => (await textOf("subtitle")) === "");
  await page.getByLabel("Close up").uncheck();

  const lines = await saveAndReplay(temporary(t), 2);
  for (const viseme of ["PP", "FF", "O"]) assert.ok(visemesOf(lines).has(viseme), viseme);
  assert.ok(lines.some(({ gaze }) => gaze.source === "partner"));
  assert.ok(lines.at(-1).face.expressions.happy > 0.8);
});

test("the guide says a sound that is dropped on it", needsShared, async (t) => {
  await press("Guide");
  await loaded("The guide");
  await drop([shared("assets/speech/austen-0880.wav")]);
  await page.waitForFunction(() => (window.showFrame(0), document.getElementById("subtitle").textContent === ""), null, { polling: 100 });
  await wait(1);
  const folder = temporary(t);
  await saveAndReplay(folder, 2);
  assert.match(readFileSync(join(folder, "playground.scenario.yaml"), "utf8"), /speechSound: .*visemes: /);
});

test("the mannequin", async (t) => {
  await press("Mannequin");
  await loaded("The mannequin");
  await tour("mannequin", temporary(t));
  await press("Resume");
  await press("jog");
  await clickScene(310, 215);
  await wait(5);
  assert.ok((await height()) > 150, "it is still drawn far from the origin");
});

test("the Quaternius model, whose buffer comes late", needsShared, async (t) => {
  const folder = temporary(t);
  const [model, buffer] = copyInto(folder, [quaternius, quaternius.replace(/gltf$/, "bin")]);
  await choose(model);
  await page.locator("#message.error", { hasText: basename(buffer) }).waitFor();
  assert.equal(await textOf("name"), "The mannequin");
  await choose(buffer);
  await loaded(basename(model));
  await tour("quaternius", folder);
});

test("a BVH take, whose walk the mannequin takes up", needsShared, async (t) => {
  const folder = temporary(t);
  await press("Mannequin");
  await loaded("The mannequin");
  await choose(copyInto(folder, [shared("assets/cmu/16_15.bvh")]));
  await loaded("The mannequin + 16_15.bvh");
  await press("walk");
  await clickScene(310, 215);
  await wait(1.5);
  await photograph("take");
  await saveAndReplay(folder, 2);
  assert.match(readFileSync(join(folder, "playground.character.yaml"), "utf8"), /walk: \S+ +# cut from "16_15"/);
});

test("a character file whose model was in another folder", needsShared, async (t) => {
  const folder = temporary(t);
  await choose([...copyInto(folder, [shared("assets/kaykit/Knight.glb")]), join(import.meta.dirname, "../../examples/knight.character.yaml")]);
  await loaded("Knight.glb + knight.character.yaml");
  await press("cheer");
  await weighs("action", 0.5);
  await photograph("knight");
  await saveAndReplay(folder, 2);
});

test("names from files are text, and their addresses are not fetched", async (t) => {
  const folder = temporary(t);
  const tag = "<img src=x>";
  cli("mannequin", "-o", join(folder, "mannequin.glb"));
  const glb = readFileSync(join(folder, "mannequin.glb"));
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString("utf8", 20, end));
  json.animations = [{ ...json.animations.find((clip) => clip.name === "LookAround"), name: tag }];
  json.buffers[0].uri = `data:application/octet-stream;base64,${glb.toString("base64", end + 8)}`;
  Object.assign(json, { images: [{ uri: new URL("skin.png", page.url()).href }], textures: [{ source: 0 }] });
  json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  writeFileSync(join(folder, "<b>.gltf"), JSON.stringify(json));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const character = (clip) => JSON.stringify({
    model: "<b>.gltf",
    set: { idle: tag, actions: { [tag]: clip } },
    controller: { initial: tag, states: { [tag]: { responses: [{ event: "<i>", target: "consume" }] } } },
  });
  writeFileSync(join(folder, "c.yaml"), character("<img src=y>"));
  await choose([join(folder, "<b>.gltf"), join(folder, "c.yaml")]);
  await page.locator("#message.error", { hasText: `c.yaml:1` }).waitFor();
  assert.ok((await textOf("message")).includes(`the closest is "${tag}"`));

  writeFileSync(join(folder, "c.yaml"), character(tag));
  await drop([join(folder, "<b>.gltf"), join(folder, "c.yaml")]);
  await loaded("<b>.gltf + c.yaml");
  await press("<i>");
  await press(tag);
  await logged("started", tag);
  assert.ok((await textOf("features")).includes(`idle: ${tag}`));
  assert.equal(await textOf("state"), tag);
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(requests.filter((url) => url.startsWith("http")), []);
  await saveAndReplay(folder, 1);
});
