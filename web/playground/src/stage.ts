// The floor, lights and camera, and what a click on them means.
import type { Vec3 } from "poise";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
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
  readonly goal = marker(new THREE.RingGeometry(0.07, 0.1, 32).rotateX(-Math.PI / 2), 0x5cc8b4);
  readonly target = marker(new THREE.SphereGeometry(0.03), 0xf2b866);

  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(40);
  readonly #orbit: OrbitControls;
  /** The floor and the sun, which keep up with the figure. */
  readonly #set = new THREE.Group();
  readonly #sun = new THREE.DirectionalLight(0xffffff, 2.2);
  #figure?: Figure;
  #size = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#orbit = new OrbitControls(this.#camera, canvas);
    this.#orbit.enablePan = false;
    this.#orbit.maxPolarAngle = 1.55; // Just short of level, so the camera stays above the floor.

    this.#sun.castShadow = true;
    this.#sun.position.set(-1.8, 3.5, 2.5);
    this.#sun.shadow.mapSize.set(1024, 1024);
    this.#set.add(floor(), this.#sun, this.#sun.target);
    this.#scene.background = new THREE.Color(backdrop);
    this.#scene.add(this.#set, this.goal, this.target, new THREE.HemisphereLight(0xffffff, 0x606878, 1.6));
  }

  /** Replaces the figure with one that stands at the origin. */
  present(figure: Figure): void {
    this.#figure?.removeFromParent().release();
    this.#figure = figure;
    this.#scene.add(figure);

    const size = figure.measure();
    this.#size = size;
    for (const object of [this.#set, this.goal, this.target]) object.scale.setScalar(size);
    this.goal.visible = false;
    this.target.visible = false;
    this.#scene.fog = new THREE.Fog(backdrop, 3 * size, 11 * size);

    const shadow = this.#sun.shadow.camera;
    const reach = 2 * size;
    Object.assign(shadow, { left: -reach, right: reach, bottom: -reach, top: reach, near: size, far: 10 * size });
    shadow.updateProjectionMatrix();

    Object.assign(this.#camera, { near: size / 50, far: 50 * size });
    Object.assign(this.#orbit, { minDistance: size / 4, maxDistance: 7 * size });
    this.#orbit.target.set(0, 0, 0);
  }

  /** Frames the whole figure, or its head and shoulders, from in front of a yaw in degrees. */
  frame(near: boolean, yaw: number): void {
    const offset = near ? new THREE.Vector3(0.15, 0.06, 0.8) : new THREE.Vector3(1.1, 0.9, 2.5);
    offset.applyAxisAngle(THREE.Object3D.DEFAULT_UP, THREE.MathUtils.degToRad(yaw));
    this.#orbit.target.y = (near ? 0.8 : 0.5) * this.#size;
    this.#camera.position.copy(this.#orbit.target).addScaledVector(offset, this.#size);
  }

  /** Returns where the camera is, if that is well away from a place where it was. */
  movedFrom(before?: Vec3): Vec3 | undefined {
    const { position } = this.#camera;
    const stayed = before && position.distanceTo(new THREE.Vector3(...before)) < this.#orbit.getDistance() / 50;
    return stayed ? undefined : this.#rounded(position);
  }

  /** Draws a frame, dt seconds after the last, following a place on the floor. */
  draw([x, , z]: Vec3, dt: number): void {
    const { target } = this.#orbit;
    const step = new THREE.Vector3(x - target.x, 0, z - target.z).multiplyScalar(1 - Math.exp(-2.5 * dt));
    target.add(step);
    this.#camera.position.add(step);
    this.#orbit.update();

    // The floor moves by whole repeats of its pattern, so that it seems to stand still.
    const cell = this.#size;
    this.#set.position.set(Math.round(x / cell) * cell, 0, Math.round(z / cell) * cell);

    const canvas = this.#renderer.domElement;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.round(canvas.clientWidth * density);
    const height = Math.round(canvas.clientHeight * density);
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** Returns the place on the floor under the pointer, if that is in sight. */
  floorAt(event: PointerEvent): Vec3 | undefined {
    const ray = this.#ray(event);
    const hit = ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0)), new THREE.Vector3());
    return hit && hit.distanceTo(ray.origin) < 15 * this.#size ? this.#rounded(hit.setY(0)) : undefined;
  }

  /** Returns a place under the pointer to point at: in the air on the camera's side of the figure, or on the floor. */
  targetAt(event: PointerEvent): Vec3 {
    const ray = this.#ray(event);
    const place = ray.at(0.65 * this.#orbit.getDistance(), new THREE.Vector3());
    const onFloor = place.y < 0 ? this.floorAt(event) : undefined;
    return onFloor ?? this.#rounded(place);
  }

  #ray({ offsetX, offsetY }: PointerEvent): THREE.Ray {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const caster = new THREE.Raycaster();
    const pointer = new THREE.Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
    caster.setFromCamera(pointer, this.#camera);
    return caster.ray;
  }

  /** Keeps a saved scenario easy to read. */
  #rounded({ x, y, z }: THREE.Vector3): Vec3 {
    const round = (length: number) => Number(length.toFixed(this.#size < 0.5 ? 5 : 2));
    return [round(x), round(y), round(z)];
  }
}
