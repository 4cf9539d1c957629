// Judges a GLB that poise convert has made. The second argument is what poise sample
// printed for the clip that is now its last. Poses are checked if poses.mjs, the
// three.js player, is here.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import validator from 'gltf-validator';

// Returns the greatest distance of a joint from its place in the samples.
async function checkPoses(path, samples) {
  const { AnimationMixer, LoopOnce, Vector3 } = await import('three');
  const { load } = await import('./poses.mjs');
  const { gltf, nodes } = await load(path);
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(gltf.animations.at(-1)).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;

  let worst = 0;
  for (const { time, joints } of samples) {
    action.time = time;
    mixer.update(0);
    gltf.scene.updateMatrixWorld(true);
    for (const { node, name, matrix } of joints) {
      const off = new Vector3().setFromMatrixPosition(nodes[node].matrixWorld).distanceTo(new Vector3().fromArray(matrix, 12));
      assert.ok(off <= 4e-4, `at ${time} s, joint ${name} is ${off} m off`);
      worst = Math.max(worst, off);
    }
  }
  return worst;
}

const [path, samplesPath] = process.argv.slice(2);
const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
const errors = issues.messages.filter((m) => m.severity === 0);
assert.deepEqual(errors.slice(0, 5), [], `${path} is not valid`);
process.stdout.write('converted: no errors');

if (existsSync(new URL('poses.mjs', import.meta.url))) {
  const lines = readFileSync(samplesPath, 'utf8').trim().split('\n');
  const samples = lines.map((line) => JSON.parse(line));
  const worst = await checkPoses(path, samples);
  process.stdout.write(`; it plays within ${(1000 * worst).toFixed(4)} mm`);
}
process.stdout.write('\n');
