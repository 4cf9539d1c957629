import { Box3, Matrix4, Sphere, Vector3, type Object3D, type SkinnedMesh } from "three";
import { Reaches } from "../reaches.js";

const box = new Box3();
const toMesh = new Matrix4();

/** Keeps the bounds of skinned meshes around their pose, for culling and picking. three.js measures them once. */
export class Bounds {
  readonly #meshes: SkinnedMesh[] = [];
  readonly #reaches = new Reaches<Object3D>((bone) => bone.matrixWorld.elements);

  constructor(scene: Object3D) {
    scene.traverse((object) => {
      if ("isSkinnedMesh" in object) this.#add(object as SkinnedMesh);
    });
  }

  /** The world matrices must be up to date. */
  update(): void {
    const { least, most } = this.#reaches.box();
    box.min.fromArray(least);
    box.max.fromArray(most);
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
    const point = new Vector3();

    for (let vertex = 0; vertex < position.count; vertex++) {
      for (let slot = 0; slot < 4; slot++) {
        const bone = skinIndex.getComponent(vertex, slot);
        if (skinWeight.getComponent(vertex, slot) === 0 || bone >= bones.length) continue;
        this.#reaches.add(bones[bone], point.fromBufferAttribute(position, vertex).applyMatrix4(toBones[bone]).length());
      }
    }
    this.#meshes.push(mesh);
  }
}
