// The camera, which follows the figure, and what a place on the screen means in the world.
import type { Vec3 } from "poise";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Stick } from "./input/intent.js";

/** How far off the camera is and how high it looks, in sizes and heights of the figure, and its angle from overhead. */
const shots = {
  whole: { distance: 2.3, height: 0.5, tilt: 1.3 },
  near: { distance: 1, height: 0.76, tilt: 1.5 },
};

const up = THREE.Object3D.DEFAULT_UP;
const floor = new THREE.Plane(up, 0);

/** Returns the part of a gap that closes in dt seconds, at so much a second. */
const closing = (rate: number, dt: number) => 1 - Math.exp(-rate * dt);

export class Camera extends THREE.PerspectiveCamera {
  readonly #orbit: OrbitControls;
  #figureSize = 1;
  #figureHeight = 1;
  /** How far it has risen with a figure that is off the floor. */
  #lift = 0;
  /** The shot that it is on its way to, until the viewer takes over. */
  #shot?: (typeof shots)["whole"];

  constructor(canvas: HTMLCanvasElement) {
    super(36);
    this.#orbit = new OrbitControls(this, canvas);
    this.#orbit.enablePan = false;
    this.#orbit.maxPolarAngle = 1.55; // Just short of level, so the camera stays above the floor.
    this.#orbit.addEventListener("start", () => this.#orbit.addEventListener("change", this.#yield));
    this.#orbit.addEventListener("end", () => this.#orbit.removeEventListener("change", this.#yield));
  }

  /** Cuts to a figure that stands at the origin. One that is longer than it is tall is seen more from the side. */
  cutTo(size: number, height: number, near: boolean): void {
    this.#figureSize = size;
    this.#figureHeight = height;
    this.near = size / 50;
    this.far = 50 * size;
    this.#orbit.minDistance = size / 4;
    this.#orbit.maxDistance = 7 * size;
    this.#orbit.target.set(0, 0, 0);
    this.#lift = 0;
    this.position.setFromSphericalCoords(size, 1, height < 0.8 * size ? 0.9 : 0.3);
    this.frame(near);
    this.#approachShot(1);
  }

  /** Sets off to frame the whole figure, or its head and chest. */
  frame(near: boolean): void {
    this.#shot = near ? shots.near : shots.whole;
  }

  /** Goes round the figure, to the right. */
  circle(radians: number): void {
    this.position.sub(this.#orbit.target).applyAxisAngle(up, radians).add(this.#orbit.target);
  }

  /** Follows a place for dt seconds. It lags, but never so far as to lose the figure. */
  follow([x, y, z]: Vec3, dt: number): void {
    const { target } = this.#orbit;
    const step = new THREE.Vector3(x - target.x, 0, z - target.z);
    const longestLag = 0.15 * this.#orbit.getDistance() * Math.min(this.aspect, 1);
    step.setLength(Math.max(step.length() * closing(4, dt), step.length() - longestLag));
    step.y = 0.8 * y - this.#lift;
    this.#lift += step.y;
    target.add(step);
    this.position.add(step);
    this.#approachShot(closing(2.5, dt));
    this.#orbit.update();
  }

  /** Returns where it is, if that is well away from a place where it was. */
  movedFrom(before?: Vec3): Vec3 | undefined {
    const stayed = before && this.position.distanceTo(new THREE.Vector3(...before)) < this.#orbit.getDistance() / 20;
    return stayed ? undefined : this.#rounded(this.position);
  }

  /** Returns the way over the floor, as x and z, that a stick means to the viewer. */
  wayOf([right, forwards]: Stick): Stick {
    const { x, z } = new THREE.Vector3(right, 0, -forwards).applyAxisAngle(up, this.#orbit.getAzimuthalAngle());
    return [x, z];
  }

  /** Returns the place on the floor behind one on the screen, if that is in sight. */
  floorAt(place: Stick): Vec3 | undefined {
    const ray = this.#ray(place);
    const hit = ray.intersectPlane(floor, new THREE.Vector3());
    return hit && hit.distanceTo(ray.origin) < 15 * this.#figureSize ? this.#rounded(hit.setY(0)) : undefined;
  }

  /** Returns something to point at behind a place on the screen: in the air on this side of the figure, or on the floor. */
  targetAt(place: Stick): Vec3 {
    const inAir = this.#ray(place).at(0.65 * this.#orbit.getDistance(), new THREE.Vector3());
    return (inAir.y < 0 ? this.floorAt(place) : undefined) ?? this.#rounded(inAir);
  }

  readonly #yield = () => (this.#shot = undefined);

  #approachShot(part: number): void {
    if (!this.#shot) return;
    const { lerp } = THREE.MathUtils;
    const { target } = this.#orbit;
    const offset = new THREE.Spherical().setFromVector3(this.position.sub(target));
    offset.radius = lerp(offset.radius, this.#shot.distance * this.#figureSize, part);
    offset.phi = lerp(offset.phi, this.#shot.tilt, part);
    target.y = lerp(target.y, this.#shot.height * this.#figureHeight + this.#lift, part);
    this.position.setFromSpherical(offset).add(target);
  }

  #ray([x, y]: Stick): THREE.Ray {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(x, y), this);
    return caster.ray;
  }

  /** Keeps a saved scenario easy to read. */
  #rounded({ x, y, z }: THREE.Vector3): Vec3 {
    const round = (length: number) => Number(length.toFixed(this.#figureSize < 0.5 ? 5 : 2));
    return [round(x), round(y), round(z)];
  }
}
