// Packs the package, installs it in a fresh app, and runs the manual's programs there, in Node and in the
// Chromium on the PATH. Screenshots go to $SCREENSHOTS, if that is set. $AVATARS may list more files to try.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { chromium } from "playwright-core";
import * as poise from "poise";
import { build, createServer, preview } from "vite";
import { cli, repository, shared, trace } from "../support.test.js";
import { assertNear, guideVRM, vowel, wav } from "./fixtures.js";

const app = mkdtempSync(join(tmpdir(), "poise-app-"));
const write = (name, data) => writeFileSync(join(app, name), data);
const run = (program, ...args) => execFileSync(program, args, { cwd: app, encoding: "utf8", stdio: "pipe" }).trim();
const sharedOr = (path, made) => (existsSync(shared(path)) ? readFileSync(shared(path)) : made());
const moreAvatars = process.env.AVATARS?.split(delimiter) ?? [];
const pages = ["three", "babylon", "small"];

let browser, built;

before(async () => {
  install();
  writePages();
  const input = pages.map((page) => join(app, `${page}.html`));
  const config = { root: app, logLevel: "error", build: { minify: false, rolldownOptions: { input } }, preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  built = await preview(config);

  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  const args = ["--disable-quic", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser?.close();
  await built?.close();
  rmSync(app, { recursive: true });
});

function install() {
  write("package.json", JSON.stringify({ type: "module" }));
  const archive = run("npm", "pack", "--silent", join(repository, "web/package"));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  assert.deepEqual(readdirSync(join(app, "node_modules")).filter((name) => !name.startsWith(".")), ["poise"]);

  // The engines are those of the lock file.
  for (const name of ["three", "@pixiv", "@babylonjs"]) symlinkSync(join(repository, "web/node_modules", name), join(app, "node_modules", name));
}

function writePages() {
  cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
  for (const page of pages) {
    const head = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';
    write(`${page}.html`, `${head}<canvas width="480" height="480"></canvas><script type="module" src="./${page}.js"></script>`);
  }

  for (const [page, given] of [["three", "scene, camera, renderer, timer"], ["babylon", "scene, engine"]]) {
    const [, program] = /```js\n(.*?)```/s.exec(readFileSync(join(repository, `docs/${page}.md`), "utf8"));
    const expose = 'Object.assign(window, { poise, avatar, probe });\nconsole.log("ready");';
    write(`${page}.js`, `import { ${given}, probe } from "./${page}-stage.js";\n${program}${expose}`);
  }

  mkdirSync(join(app, "public"));
  write("public/avatar.vrm", sharedOr("assets/faces/Godette_vrm_v4.vrm", guideVRM));
  write("public/avatar.glb", sharedOr("assets/faces/makehuman_arkit_oculus.glb", poise.guideGLB));
  write("public/hello.wav", sharedOr("assets/speech/austen-0880.wav", () => wav(16000, vowel(16000, 3, [[0.3, 2.7]]))));
  write("guide.yaml", "model: builtin:guide\nset: {idle: Idle, talk: Talk, locomotion: {walk: Walk}}\npresence: {}");
  cli("compile", join(app, "guide.yaml"), "-o", join(app, "public/guide.poise"));
}

/** Opens a page, which is closed after the test. The test fails if the page has an error or asks another server. */
async function visit(t, server, name, avatar) {
  const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
  const [home] = server.resolvedUrls.local;
  const faults = [];
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });

  page.setDefaultTimeout(120_000);
  await page.route((url) => !url.href.startsWith(home), (route) => (faults.push(route.request().url()), route.abort()));
  if (avatar) await page.route(`${home}avatar.*`, (route) => route.fulfill({ path: avatar }));
  const failed = new Promise((_, reject) => page.on("pageerror", (error) => (faults.push(error.message), reject(error))));
  const ready = page.waitForEvent("console", (message) => message.text() === "ready");
  await Promise.all([Promise.race([ready, failed]), page.goto(`${home}${name}.html`)]);
  return page;
}

async function screenshot(page, name) {
  await page.evaluate(() => window.probe.draw());
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Returns where the engine has the body's joints, and where the character's matrices have them. */
function places() {
  const { avatar, probe } = window;
  const { joints } = avatar.character.definition;
  const matrices = new Float32Array(16 * joints.length);
  avatar.cut();
  avatar.update(0);
  avatar.character.poseInto(matrices);

  const root = new DOMMatrix(Array.from(avatar.character.root().matrix));
  const body = joints.flatMap(({ role }, i) => (role ? [i] : []));
  const inWorld = (i) => root.transformPoint(new DOMPoint(...matrices.slice(16 * i + 12, 16 * i + 15)));
  return {
    engine: body.flatMap((i) => probe.placeOf(avatar.nodes[i])),
    poise: body.map(inWorld).flatMap(({ x, y, z }) => [probe.mirror * x, y, z]),
  };
}

/** Updates without drawing, which is too slow here to catch a syllable, until speech has the mouth open. */
async function awaitOpenMouth() {
  const { avatar, probe } = window;
  avatar.speak("hello.wav");
  for (let count = 0; count < 3000; count++) {
    await new Promise((resolve) => setTimeout(resolve, 16));
    avatar.update(1 / 60);
    const { playing, loudness, visemes } = avatar.character.speech.state();
    if (playing && loudness > 0.6 && visemes.aa + visemes.O + visemes.E > 0.6) return Math.max(0, ...probe.influences());
  }
}

async function walksAndSpeaks(page, name) {
  await page.mouse.click(10, 10); // The page may make no sound before this.
  await page.waitForFunction(() => window.avatar.character.speech.state().playing);
  await page.waitForFunction(() => window.avatar.root.position[2] > 0.6 && (window.probe.pause(), true));
  const { engine, poise } = await page.evaluate(places);
  assert.ok(engine.length >= 3 * 15);
  assertNear(engine, poise, 1e-4, "a joint");
  await screenshot(page, `${name}-walking`);
  assert.ok((await page.evaluate(() => window.probe.triangles())) > 1000, "the avatar is not drawn");

  await page.evaluate(() => Array.from({ length: 30 }, () => window.avatar.update(0.25)));
  assertNear(await page.evaluate(() => window.avatar.root.position), [0.5, 0, 2], 0.05, "its place");
  assert.ok((await page.evaluate(awaitOpenMouth)) > 0.2, "the mouth is shut");
  await page.evaluate(() => window.probe.closeUp(window.probe.placeOf(window.avatar.node("head"))));
  await screenshot(page, `${name}-speaking`);
}

test("a plain Node script gets Go's hashes from both builds", () => {
  write("walk.yaml", "character: guide.yaml\nseed: 1\nduration: 2\nscript: [{at: 0, moveTo: [1, 0, 3]}]");
  const { hash } = trace(join(app, "walk.yaml")).at(-1);
  assert.equal(run("node", "script.js", "poise", "guide.yaml", "public/guide.poise"), `${hash}\n${hash}`);
  assert.equal(run("node", "script.js", "poise/small", `file://${app}/public/guide.poise`), hash);
});

test("a VRM avatar walks and speaks in three.js, built by Vite", async (t) => {
  await walksAndSpeaks(await visit(t, built, "three"), "three");
});

test("a glTF avatar walks and speaks in Babylon.js, built by Vite", async (t) => {
  await walksAndSpeaks(await visit(t, built, "babylon"), "babylon");
});

for (const avatar of moreAvatars) {
  for (const engine of ["three", "babylon"]) {
    test(`${basename(avatar)} walks and speaks in ${engine}`, async (t) => {
      await walksAndSpeaks(await visit(t, built, engine, avatar), `${engine}-${basename(avatar)}`);
    });
  }
}

test("Vite's development server finds the worker and the module", async (t) => {
  // Only this page's imports are bundled ahead, since Babylon.js takes long.
  const config = { root: app, logLevel: "error", optimizeDeps: { entries: "three.html" }, server: { host: "127.0.0.1", port: 0 } };
  const server = await (await createServer(config)).listen();
  t.after(() => server.close());
  const page = await visit(t, server, "three");
  await page.waitForFunction(() => window.avatar.root.position[2] > 0.1);
});

describe("the voice", { concurrency: true }, () => {
  const rate = 16000;
  const bursts = Array.from(vowel(rate, 2, [[0.2, 0.8], [1.4, 2]]));

  /** Runs in the page. Its frames are slower than they say, so only the audio clock can keep the lips in time. */
  function startSpeaker() {
    const speaker = new window.poise.Animator(window.definition);
    const ear = new AnalyserNode(speaker.voice.output.context, { fftSize: 16384 });
    const recent = new Float32Array(ear.fftSize);
    const heard = [];
    speaker.voice.output.connect(ear);

    setInterval(() => {
      speaker.update(1 / 60);
      ear.getFloatTimeDomainData(recent);
      // A moment counts only if the last third of a second has been all sound or all silence.
      const parts = Array.from({ length: 16 }, (_, i) => recent.subarray(1024 * i, 1024 * (i + 1)).some((sample) => Math.abs(sample) > 0.05));
      if (parts.every((isLoud) => isLoud === parts[0])) heard.push({ isLoud: parts[0], ...speaker.character.speech.state() });
    }, 40);
    Object.assign(window, { speaker, heard });
  }

  async function speakerPage(t) {
    const page = await visit(t, built, "small");
    await page.evaluate(startSpeaker);
    return page;
  }

  async function assertInTime(page) {
    const heard = await page.evaluate(() => window.heard);
    const share = (moments, holds) => moments.filter(holds).length / moments.length;
    const loud = heard.filter(({ isLoud }) => isLoud);
    const pauses = heard.filter(({ isLoud, playing }) => !isLoud && playing);
    assert.ok(share(loud, ({ loudness }) => loudness > 0.3) > 0.85, `the mouth is shut in the sound: ${loud.map((m) => m.loudness)}`);
    assert.ok(share(pauses, ({ loudness }) => loudness < 0.1) > 0.85, `the mouth is open in the pauses: ${pauses.map((m) => m.loudness)}`);
    await page.waitForFunction(() => !window.speaker.character.speech.state().playing);
  }

  test("says a buffer and then chunks that come late, by the audio clock", async (t) => {
    const page = await speakerPage(t);
    const order = await page.evaluate(async ({ rate, bursts }) => {
      const { speaker } = window;
      const order = [];
      const buffer = new AudioBuffer({ sampleRate: rate, length: bursts.length });
      buffer.getChannelData(0).set(bursts);
      const first = speaker.speak(buffer).then(() => order.push("buffer"));

      const stereo = Int16Array.from(bursts.flatMap((sample) => [sample * 32767, sample * 32767]));
      const utterance = speaker.voice.begin(rate, 2);
      const second = utterance.done.then(() => order.push("chunks"));
      utterance.write(stereo.subarray(0, 2 * rate));
      await first;
      await new Promise((resolve) => setTimeout(resolve, 1500));
      for (let at = 2 * rate; at < stereo.length; at += 3200) utterance.write(stereo.subarray(at, at + 3200));
      utterance.end();
      await second;
      return order;
    }, { rate, bursts });
    assert.deepEqual(order, ["buffer", "chunks"]);
    await assertInTime(page);
  });

  test("says a live stream, and is idle when that is quiet", async (t) => {
    const page = await speakerPage(t);
    await page.evaluate(async ({ rate, bursts }) => {
      const { context } = window.speaker.voice.output;
      const buffer = new AudioBuffer({ sampleRate: rate, length: bursts.length });
      buffer.getChannelData(0).set(bursts);
      const source = new AudioBufferSourceNode(context, { buffer });
      window.stream = source.connect(context.createMediaStreamDestination()).stream;
      window.done = window.speaker.speak(window.stream);
      source.start();
      await new Promise((resolve) => (source.onended = resolve));
    }, { rate, bursts });
    await assertInTime(page);
    await page.evaluate(() => (window.stream.getTracks()[0].stop(), window.done));
  });

  test("falls silent when it is stopped or the character is interrupted, and survives a bad file", async (t) => {
    const page = await speakerPage(t);
    const message = await page.evaluate(() => window.speaker.speak("guide.poise").catch((error) => error.message));
    assert.match(message, /cannot read guide\.poise as sound/);

    for (const how of ["stop", "command"]) {
      await page.evaluate((rate) => {
        window.heard.length = 0;
        window.utterance = window.speaker.voice.begin(rate);
        window.utterance.write(Float32Array.from({ length: 20 * rate }, (_, i) => 0.3 * Math.sin(i / 5)));
      }, rate);
      await page.waitForFunction(() => window.heard.at(-1)?.isLoud && window.heard.at(-1).playing);
      await page.evaluate((how) => {
        if (how === "stop") window.speaker.voice.stop();
        else window.speaker.character.command({ dialogue: "interrupted" });
        return window.utterance.done; // It was never ended, so only being stopped fulfils this.
      }, how);
      await page.waitForFunction(() => !window.heard.at(-1).isLoud && !window.heard.at(-1).playing, null, { timeout: 10_000 });
      await assert.rejects(page.evaluate(() => window.utterance.write(new Float32Array(1))), /takes no more/);
    }
  });
});

test("the small build refuses what is damaged, or is not a compiled file", async (t) => {
  const page = await visit(t, built, "small");
  const [flipped, cut, model] = await page.evaluate(async () => {
    const refusal = (loading) => loading().then(() => "it loaded", (error) => `${error.code}: ${error.message}`);
    const compiled = new Uint8Array(await (await fetch("guide.poise")).arrayBuffer());
    const flipped = compiled.with(9999, compiled[9999] ^ 1);
    const loads = [flipped, compiled.subarray(0, 9999)].map((data) => async () => window.poise.loadCompiled(data));
    return Promise.all([...loads, () => window.poise.open("avatar.vrm")].map(refusal));
  });
  assert.match(flipped, /^load: .*damaged/);
  assert.match(cut, /^load: .*(cut short|truncated)/);
  assert.match(model, /^load: .*avatar\.vrm.*poise compile/);
});
