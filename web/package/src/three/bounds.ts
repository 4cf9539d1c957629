import { Box3, Matrix4, Sphere, Vector3, type Object3D, type SkinnedMesh } from "three";

/** Room for what morph targets add, as a factor of a bone's reach. */
const slack = 1.1;

const box = new Box3();
const part = new Box3();
const sphere = new Sphere();
const point = new Vector3();
const toMesh = new Matrix4();

/**
 * Keeps the bounds of skinned meshes around their pose, for culling and picking. three.js measures
 * them once. A vertex is a mean of points that each keep their distance from a bone, so a
 * box around a sphere at each bone holds them all.
 */
export class Bounds {
  readonly #meshes: SkinnedMesh[] = [];
  /** How far from each bone its vertices lie, in its own units. */
  readonly #reaches = new Map<Object3D, number>();

  constructor(scene: Object3D) {
    scene.traverse((object) => {
      if ("isSkinnedMesh" in object) this.#add(object as SkinnedMesh);
    });
  }

  /** The world matrices must be up to date. */
  update(): void {
    box.makeEmpty();
    for (const [bone, reach] of this.#reaches) {
      sphere.center.setFromMatrixPosition(bone.matrixWorld);
      sphere.radius = slack * reach * bone.matrixWorld.getMaxScaleOnAxis();
      box.union(sphere.getBoundingBox(part));
    }

    for (const mesh of this.#meshes) {
      toMesh.copy(mesh.matrixWorld).invert();
      (mesh.boundingBox ??= new Box3()).copy(box).applyMatrix4(toMesh);
      box.getBoundingSphere((mesh.boundingSphere ??= new Sphere())).applyMatrix4(toMesh);
    }
  }

  /** Has three.js measure them again. */
  release(): void {
    for (const mesh of this.#meshes) Object.assign(mesh, { boundingBox: null, boundingSphere: null });
  }

  #add(mesh: SkinnedMesh): void {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    if (!position || !skinIndex || !skinWeight) return;
    const { bones, boneInverses } = mesh.skeleton;
    const toBones = boneInverses.map((inverse) => inverse.clone().multiply(mesh.bindMatrix));
    const reaches = new Float64Array(bones.length);

    for (let vertex = 0; vertex < position.count; vertex++) {
      for (let slot = 0; slot < 4; slot++) {
        const bone = skinIndex.getComponent(vertex, slot);
        if (skinWeight.getComponent(vertex, slot) === 0 || bone >= bones.length) continue;
        const distance = point.fromBufferAttribute(position, vertex).applyMatrix4(toBones[bone]).length();
        reaches[bone] = Math.max(reaches[bone], distance);
      }
    }

    bones.forEach((bone, index) => {
      if (reaches[index] > (this.#reaches.get(bone) ?? 0)) this.#reaches.set(bone, reaches[index]);
    });
    this.#meshes.push(mesh);
  }
}
