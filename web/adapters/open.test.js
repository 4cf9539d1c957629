// Loading in the background, from the disk and from a server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import * as poise from "poise";
import { repository, temporary } from "../support.test.js";
import { unpack } from "../tools/vrm/glb.mjs";

test("init takes a path, and can be tried again", async () => {
  await assert.rejects(poise.init("absent.wasm"), /absent\.wasm cannot be read/);
  await poise.init(relative(".", fileURLToPath(import.meta.resolve("poise/poise.wasm"))));
  assert.equal(poise.kernel(), "simd128");
});

function hashOf(definition) {
  const character = definition.new(1);
  character.tick(0.5);
  return character.hash();
}

/** Returns a character whose files name others, in folders whose names need escaping. */
function nestedFiles() {
  const { json, bin } = unpack(Buffer.from(poise.mannequinGLB()));
  json.buffers[0].uri = "body%20data.bin";
  return {
    "cast/hero.yaml": 'model: "../100% #1/body.gltf"\nclips: [builtin:mannequin]\nset: {idle: Idle}',
    "100% #1/body.gltf": JSON.stringify(json),
    "100% #1/body data.bin": bin,
  };
}

/** Serves files, and as development servers do, a page for any other. */
async function serve(t, files) {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1).split("?")[0]);
    if (name === "secret.glb") response.statusCode = 403;
    if (!(name in files)) response.setHeader("content-type", "text/html");
    response.end(files[name] ?? "<!doctype html>");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a character file's own files are read from a server, the disk or memory", async (t) => {
  const files = nestedFiles();
  const folder = temporary(t);
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), data);
  }
  const compiled = poise.compile("cast/hero.yaml", files);
  const home = await serve(t, { ...files, "hero.poise": compiled });

  const opened = await Promise.all([
    poise.open(`${home}/cast/hero.yaml?version=2`),
    poise.open(`${home}/hero.poise`),
    poise.open(pathToFileURL(join(folder, "cast/hero.yaml"))),
    poise.open("cast/hero.yaml", { files }),
    poise.open(`${home}/cast/hero.yaml`, { graphHost: {} }),
    poise.open("hero.poise", { files: { "hero.poise": compiled } }),
  ]);
  const expected = hashOf(poise.load("cast/hero.yaml", files));
  for (const definition of opened) assert.equal(hashOf(definition), expected);
});

test("the disk's folders of mods and patterns of clips are searched", async (t) => {
  const robot = await poise.open(join(repository, "examples/mods/robot.character.yaml"));
  assert.ok(robot.joints.length > 0);

  const folder = temporary(t);
  writeFileSync(join(folder, "stroll.bvh"), readFileSync(join(repository, "examples/takes/take1.bvh")));
  writeFileSync(join(folder, "c.yaml"), 'model: builtin:mannequin\nclips: ["*.bvh"]\nset: {idle: Idle, actions: {go: stroll}}');
  assert.deepEqual((await poise.open(join(folder, "c.yaml"))).actions, ["go"]);
});

test("a model alone gets what is proposed for it, while this thread goes on", async () => {
  const path = join(repository, "examples/takes/take1.bvh");
  const files = { "take1.bvh": readFileSync(path) };
  const text = poise.propose(["take1.bvh"], files);
  assert.equal(await poise.proposeFor("take1.bvh", { files }), text);

  const hasWorker = once(process, "worker");
  const definition = await poise.open(path);
  assert.ok(await Promise.race([hasWorker, false]));
  assert.equal(hashOf(definition), hashOf(poise.load("c.yaml", { ...files, "c.yaml": text })));
});

test("a file that cannot be had is named, with the cause", async (t) => {
  const home = await serve(t, {
    "a.yaml": "model: absent.glb\nset: {idle: Idle}",
    "b.yaml": "model: secret.glb\nset: {idle: Idle}",
    "cut.glb": poise.guideGLB().subarray(0, 999),
  });
  const refuses = (name, message) => assert.rejects(poise.open(`${home}/${name}`), { name: "PoiseError", code: "load", message });
  await refuses("absent.vrm", /absent\.vrm cannot be read: the server sent a web page/);
  await refuses("a.yaml", /a\.yaml:1.*absent\.glb.*not exist/);
  await refuses("b.yaml", /secret\.glb.*status 403/);
  await refuses("cut.glb", /^cut\.glb: /);
  await assert.rejects(poise.open(5), TypeError);
});

test("arrays and collections of another realm are taken as this one's are", () => {
  const foreign = (source) => runInNewContext(source);
  const definition = poise.guide();
  const character = definition.new(1);
  const length = 16 * definition.joints.length;
  const [ours, theirs] = [new Float32Array(length), foreign(`new Float32Array(${length})`)];
  character.poseInto(ours);
  character.poseInto(theirs);
  assert.deepEqual(Array.from(theirs), Array.from(ours));

  const snapshot = character.save();
  const buffer = foreign(`new ArrayBuffer(${snapshot.length})`);
  new Uint8Array(buffer).set(snapshot);
  character.restore(buffer);
  character.command({ moveTo: foreign("Float32Array.of(0, 0, 1)") });
  assert.throws(() => character.command({ expression: foreign("new Map()") }), /plain object/);
  const line = character.speech.add(16000);
  for (const kind of ["Float32Array", "Int16Array"]) line.write(foreign(`new ${kind}(160)`));
  assert.throws(() => character.poseInto(foreign(`new Float64Array(${length})`)), TypeError);
  assert.match(poise.propose(foreign(`["${poise.mannequinModel}"]`), {}), /idle/);
});
