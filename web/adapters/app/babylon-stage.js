// What the manual's program for Babylon.js takes as given.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";

export const engine = new Engine(document.querySelector("canvas"), false, { preserveDrawingBuffer: true });
export const scene = new Scene(engine);

const camera = new FreeCamera("camera", new Vector3(-0.5, 1.4, 5.5), scene);
camera.setTarget(new Vector3(-0.3, 0.9, 1));
camera.fov = 0.6;
camera.minZ = 0.1;
new HemisphericLight("sky", new Vector3(-0.3, 1, 1), scene).intensity = 1.3;

const targetsOf = (manager) => Array.from({ length: manager.numTargets }, (_, i) => manager.getTarget(i));

export const probe = {
  mirror: -1,
  placeOf: (node) => node.getAbsolutePosition().asArray(),
  influences: () => scene.morphTargetManagers.flatMap(targetsOf).map((target) => target.influence),
  triangles: () => scene.getActiveIndices() / 3,
  pause: () => engine.stopRenderLoop(),
  draw: () => scene.whenReadyAsync().then(() => scene.render()),
  closeUp([x, y, z]) {
    camera.position.set(x, y + 0.1, z + 1.1);
    camera.setTarget(new Vector3(x, y, z));
  },
};
