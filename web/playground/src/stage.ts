// The floor, the lights and the markers.
import type { Vec3 } from "poise";
import * as THREE from "three";
import { Camera } from "./camera.js";
import type { Figure } from "./figure.js";

const backdrop = 0x2b323e;

/** Returns a floor of tiles, whose pattern repeats at every unit. */
function floor(): THREE.Mesh {
  const side = 30;
  const light = [84, 94, 112, 255];
  const dark = [76, 85, 102, 255];
  const map = new THREE.DataTexture(Uint8Array.of(...light, ...dark, ...dark, ...light), 2, 2);
  map.wrapS = THREE.RepeatWrapping;
  map.wrapT = THREE.RepeatWrapping;
  map.colorSpace = THREE.SRGBColorSpace;
  map.needsUpdate = true;
  map.repeat.set(side, side);

  const plane = new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2);
  const mesh = new THREE.Mesh(plane, new THREE.MeshLambertMaterial({ map }));
  mesh.receiveShadow = true;
  mesh.position.y = -0.002; // Just under the marker of a walk's goal.
  return mesh;
}

function marker(shape: THREE.BufferGeometry, color: number): THREE.Mesh {
  return new THREE.Mesh(shape, new THREE.MeshBasicMaterial({ color }));
}

/** Lengths here are in sizes of the figure, so that a model in any units fits. */
export class Stage {
  readonly camera: Camera;
  readonly goal = marker(new THREE.RingGeometry(0.07, 0.1, 32).rotateX(-Math.PI / 2), 0x5cc8b4);
  readonly target = marker(new THREE.SphereGeometry(0.018), 0xf2b866);
  /** The figure's greatest extent. */
  size = 1;

  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  /** The floor and the sun, which keep up with the figure. */
  readonly #set = new THREE.Group();
  readonly #sun = new THREE.DirectionalLight(0xfff4e6, 2.2);

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.camera = new Camera(canvas);

    this.#sun.castShadow = true;
    this.#sun.position.set(-1.8, 3.5, 2.5);
    this.#sun.shadow.mapSize.set(1024, 1024);
    this.#sun.shadow.radius = 2;
    this.#set.add(floor(), this.#sun, this.#sun.target);

    const rim = new THREE.DirectionalLight(0xbfd8ff, 1.2);
    rim.position.set(3, 1, -2);
    this.#scene.background = new THREE.Color(backdrop);
    this.#scene.add(this.#set, this.goal, this.target, rim, new THREE.HemisphereLight(0xffffff, 0x606878, 1.4));
  }

  /** Adds a figure that stands at the origin, and fits everything to it. */
  present(figure: Figure, near: boolean): void {
    this.#scene.add(figure);
    const box = figure.measure();
    const extent = Math.max(...box.getSize(new THREE.Vector3()).toArray());
    const size = extent > 0 && Number.isFinite(extent) ? extent : 1;
    this.size = size;

    for (const object of [this.#set, this.goal, this.target]) object.scale.setScalar(size);
    this.goal.visible = false;
    this.target.visible = false;
    this.#scene.fog = new THREE.Fog(backdrop, 2.5 * size, 10 * size);

    const shadow = this.#sun.shadow.camera;
    const reach = 2 * size;
    Object.assign(shadow, { left: -reach, right: reach, bottom: -reach, top: reach, near: size, far: 10 * size });
    shadow.updateProjectionMatrix();
    this.camera.cutTo(size, Math.max(box.max.y, 0), near);
  }

  /** Draws a frame, dt seconds after the last, following a place on the floor. */
  draw(place: Vec3, dt: number): void {
    this.camera.follow(place, dt);

    // The floor moves by whole repeats of its pattern, so that it seems to stand still.
    const [x, , z] = place;
    const cell = this.size;
    this.#set.position.set(Math.round(x / cell) * cell, 0, Math.round(z / cell) * cell);

    const canvas = this.#renderer.domElement;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.max(Math.round(canvas.clientWidth * density), 1);
    const height = Math.max(Math.round(canvas.clientHeight * density), 1);
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.camera);
  }
}
