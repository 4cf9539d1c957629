// Judges what the script .ci/bake has made. The arguments are the
// mannequin's GLB, and then pairs: a bake's path without ".glb" or ".jsonl", and
// its source model. Poses are checked if poses.mjs, the three.js player, is here.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import validator from 'gltf-validator';

const player = existsSync(new URL('poses.mjs', import.meta.url)) && { ...(await import('./poses.mjs')), ...(await import('three')) };

function readModel(path) {
  const file = readFileSync(path);
  const binary = file.toString('latin1', 0, 4) === 'glTF';
  const end = binary ? 20 + file.readUInt32LE(12) : file.length;
  const json = JSON.parse(file.toString('utf8', binary ? 20 : 0, end));
  const fetch = (uri) => {
    if (uri.startsWith('data:')) return Buffer.from(uri.split(',')[1], 'base64');
    const beside = join(dirname(path), decodeURIComponent(uri));
    return existsSync(beside) ? readFileSync(beside) : undefined;
  };
  const image = ({ uri, bufferView }) => {
    if (uri) return fetch(uri);
    const { buffer, byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    const data = json.buffers[buffer].uri ? fetch(json.buffers[buffer].uri) : file.subarray(end + 8);
    return data.subarray(byteOffset, byteOffset + byteLength);
  };
  return { json, images: (json.images ?? []).map(image) };
}

async function validate(path, warningsAllowed) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  const faults = issues.messages.filter((m) => m.severity <= (warningsAllowed ? 0 : 1));
  assert.deepEqual(faults.slice(0, 5), [], `${path} is not valid`);
  return issues.numWarnings;
}

function checkKept(baked, source) {
  for (const key of ['materials', 'textures', 'samplers', 'cameras', 'extensions', 'extensionsRequired']) {
    assert.deepEqual(baked.json[key], source.json[key], key);
  }
  assert.equal(baked.json.animations.length, 1);
  assert.equal(baked.images.length, source.images.length);
  source.images.forEach((bytes, i) => assert.ok(!bytes || bytes.equals(baked.images[i]), `image ${i} has changed`));
}

// Lists every vertex attribute, morph target and index as three.js decodes them.
async function vertexData(gltf) {
  const all = [];
  for (const mesh of gltf.parser.json.meshes) {
    for (const g of await gltf.parser.loadGeometries(mesh.primitives)) {
      all.push(g.index, ...Object.keys(g.attributes).sort().map((key) => g.attributes[key]), ...Object.values(g.morphAttributes).flat());
    }
  }
  return all.filter(Boolean).map((a) => Array.from({ length: a.count * a.itemSize }, (_, i) => a.getComponent(Math.floor(i / a.itemSize), i % a.itemSize)));
}

async function checkMeshes(baked, source) {
  const [got, want] = [await vertexData(baked), await vertexData(source)];
  assert.ok(want.length > 0);
  assert.equal(got.length, want.length);
  want.forEach((values, i) => {
    // Skin weights may have been rescaled to sum to 1.
    assert.ok(values.length === got[i].length && values.every((x, k) => Math.abs(x - got[i][k]) <= 1e-6), `vertex array ${i} has changed`);
  });
}

// Returns the greatest distance of a joint from its place in the trace, over every tick.
function checkPoses({ gltf, nodes }, trace) {
  const { AnimationMixer, Box3, LoopOnce, Matrix4, Quaternion, Vector3 } = player;
  const [clip] = gltf.animations;
  assert.ok(Math.abs(clip.duration - trace.at(-1).time) < 1e-5, `the animation lasts ${clip.duration} s`);
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;
  const size = new Box3().setFromPoints(trace[0].joints.map((j) => new Vector3().fromArray(j.matrix, 12))).getSize(new Vector3()).length();
  let worst = 0;
  for (const { tick, time, root, joints } of trace) {
    action.time = time;
    mixer.update(0);
    gltf.scene.updateMatrixWorld(true);
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (root.yaw * Math.PI) / 180);
    const place = new Matrix4().compose(new Vector3(...root.position), turn, new Vector3().setScalar(root.scale ?? 1));
    for (const { node, name, matrix, morphs = [] } of joints) {
      const want = place.clone().multiply(new Matrix4().fromArray(matrix));
      const [off, length] = [[], []];
      for (let column = 0; column < 4; column++) {
        const axis = new Vector3().setFromMatrixColumn(want, column);
        off.push(axis.distanceTo(new Vector3().setFromMatrixColumn(nodes[node].matrixWorld, column)));
        length.push(axis.length());
      }
      const where = `tick ${tick}, joint ${name}`;
      assert.ok(off[3] <= 2e-5 * Math.max(size, 1), `${where} is ${off[3]} m off`);
      assert.ok([0, 1, 2].every((k) => off[k] <= 2e-4 * length[k] + 1e-6), `${where} is turned or scaled by ${off}`);
      const weights = [nodes[node], ...nodes[node].children].find((object) => object.morphTargetInfluences)?.morphTargetInfluences;
      morphs.forEach((weight, m) => assert.ok(Math.abs(weight - weights[m]) <= 1e-4, `${where}, morph ${m} is ${weights[m]}, not ${weight}`));
      worst = Math.max(worst, off[3]);
    }
  }
  return worst;
}

const [mannequin, ...cases] = process.argv.slice(2);
await validate(mannequin, false);
for (let i = 0; i < cases.length; i += 2) {
  const [baked, source] = [`${cases[i]}.glb`, cases[i + 1]];
  process.stdout.write(`${basename(cases[i])}: `);
  const warnings = await validate(baked, source !== mannequin);
  checkKept(readModel(baked), readModel(source));
  process.stdout.write(`no errors, ${warnings} warnings`);
  if (player) {
    const loaded = await player.load(baked);
    await checkMeshes(loaded.gltf, (await player.load(source)).gltf);
    const trace = readFileSync(`${cases[i]}.jsonl`, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
    process.stdout.write(`; ${trace.length} ticks play within ${(1000 * checkPoses(loaded, trace)).toFixed(4)} mm`);
  }
  process.stdout.write('\n');
}
