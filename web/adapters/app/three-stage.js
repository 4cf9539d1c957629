// What the manual's program for three.js takes as given.
import * as THREE from "three";

export const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas"), preserveDrawingBuffer: true });
export const timer = new THREE.Timer();
export const camera = new THREE.PerspectiveCamera(35, 1, 0.1, 100);
export const scene = new THREE.Scene();

const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(1, 2, 3);
scene.add(sun, new THREE.AmbientLight(0xffffff, 1), new THREE.GridHelper(10, 10));
scene.background = new THREE.Color(0x8899aa);
camera.position.set(0.5, 1.4, 5.5);
camera.lookAt(0.3, 0.9, 1);

export const probe = {
  mirror: 1,
  placeOf: (node) => node.matrixWorld.elements.slice(12, 15),
  influences: () => scene.getObjectsByProperty("isMesh", true).flatMap((mesh) => mesh.morphTargetInfluences ?? []),
  triangles: () => renderer.info.render.triangles,
  pause: () => renderer.setAnimationLoop(null),
  draw: () => renderer.render(scene, camera),
  closeUp([x, y, z]) {
    camera.position.set(x, y + 0.1, z + 1.1);
    camera.lookAt(x, y, z);
  },
};
