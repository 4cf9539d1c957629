// The playground's main path in the Firefox on the PATH, through WebDriver BiDi.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { needsShared, shared, temporary } from "../../support.test.js";
import { measureFigure, onPath, replayArchive, site, takeOverFrames } from "./site.test.js";

/** Starts a screen that nobody sees. On a machine with no GPU, a headless Firefox has no WebGL. */
async function openDisplay() {
  const server = spawn(onPath("Xvfb"), ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  return { name: `:${String(number).trim()}`, close: () => server.kill() };
}

test("in Firefox, the guide greets, and an avatar and a sound open, and a walk is saved", needsShared, async (t) => {
  const downloads = temporary(t);
  const display = await openDisplay();
  let browser;
  t.after(async () => {
    await browser?.close();
    display.close();
  });
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    headless: false,
    env: { ...process.env, DISPLAY: display.name },
    defaultViewport: { width: 800, height: 480 },
    extraPrefsFirefox: { "webgl.force-enabled": true, "browser.download.folderList": 2, "browser.download.dir": downloads },
  });

  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const textOf = (id) => page.$eval(`#${id}`, (element) => element.textContent);
  const wait = async (seconds) => {
    for (; seconds > 0; seconds -= 0.5) await page.evaluate(() => window.showFrame(0.5));
  };
  const loaded = async (name) => {
    await page.waitForFunction(() => document.body.getAttribute("aria-busy") === "false", { polling: 50, timeout: 120_000 });
    assert.deepEqual([await textOf("message"), await textOf("name")], ["", name]);
  };

  await page.evaluateOnNewDocument(takeOverFrames);
  await page.goto(site.home);
  await loaded("The guide");
  await wait(1);
  assert.match(await textOf("subtitle"), /^Hello!/);
  assert.equal(await textOf("kernel"), "simd128");

  const chooser = await page.$("#open-chooser");
  await chooser.uploadFile(shared("assets/faces/Godette_vrm_v4.vrm"), shared("assets/speech/austen-0880.wav"));
  await loaded("Godette_vrm_v4.vrm");
  assert.ok((await page.evaluate(measureFigure)).height > 0.4, "the figure is drawn");
  assert.equal(await textOf("subtitle"), "austen-0880.wav");
  await page.keyboard.down("KeyD");
  await wait(1.5);
  await page.keyboard.up("KeyD");
  await page.keyboard.press("KeyP");
  await wait(1);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "firefox.png") });

  await page.$eval("#save", (button) => button.click());
  const archive = join(downloads, /^Saved (\S+\.zip)/.exec(await textOf("message"))[1]);
  for (let tries = 0; tries < 200 && !(existsSync(archive) && statSync(archive).size > 0); tries++) await sleep(100);
  const last = replayArchive(archive, temporary(t)).at(-1);
  assert.equal(last.hash, await textOf("hash"));
  assert.ok(Math.hypot(...last.root.position) > 0.5 && last.ports.point.weight > 0.9);
  assert.deepEqual(faults, []);
});
