import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Reaches } from "../reaches.js";

const least = new Vector3();
const most = new Vector3();
const toMesh = new Matrix();

/** Keeps the bounds of skinned meshes around their pose, for culling and picking. Babylon.js measures them once. */
export class Bounds {
  readonly #meshes: AbstractMesh[];
  readonly #reaches = new Reaches<TransformNode>((bone) => bone.getWorldMatrix().m);

  constructor(top: TransformNode) {
    this.#meshes = top.getChildMeshes().filter((mesh) => mesh.skeleton);
    for (const mesh of this.#meshes) this.#add(mesh);
  }

  /** The world matrices must be up to date. */
  update(): void {
    const box = this.#reaches.box();
    for (const mesh of this.#meshes) {
      const world = mesh.getWorldMatrix();
      const bounds = mesh.getBoundingInfo();
      // The box is taken into the mesh's own space, and then that one is brought back.
      bounds.reConstruct(least.fromArray(box.least), most.fromArray(box.most), world.invertToRef(toMesh));
      least.copyFrom(bounds.boundingBox.minimumWorld);
      most.copyFrom(bounds.boundingBox.maximumWorld);
      bounds.reConstruct(least, most, world);
    }
  }

  #add(mesh: AbstractMesh): void {
    const positions = mesh.getVerticesData("position");
    const bones = new Map(mesh.skeleton?.bones.map((bone) => [bone.getIndex(), bone]));
    const point = new Vector3();
    for (const set of ["", "Extra"]) {
      const indices = mesh.getVerticesData(`matricesIndices${set}`);
      const weights = mesh.getVerticesData(`matricesWeights${set}`);
      if (!positions || !indices || !weights) continue;

      for (let slot = 0; slot < weights.length; slot++) {
        const bone = bones.get(indices[slot]);
        const node = bone?.getTransformNode();
        if (!bone || !node || weights[slot] === 0) continue;
        point.fromArray(positions, 3 * Math.floor(slot / 4));
        this.#reaches.add(node, Vector3.TransformCoordinatesToRef(point, bone.getAbsoluteInverseBindMatrix(), point).length());
      }
    }
  }
}
