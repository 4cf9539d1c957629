import type { Mesh, Object3D } from "three";
import type { Joint } from "../definition.js";

/** A mesh with morph targets. */
interface Morphed {
  mesh: Mesh;
  /** The file's targets, and where their weights start in a pose's. */
  names: readonly string[];
  first: number;
  /** The influences that isOriginal was decided for. */
  seen?: number[];
  isOriginal: boolean;
}

/** Writes a pose's morph weights to meshes. */
export class Morphs {
  readonly #meshes = new Map<Object3D, Morphed>();
  readonly #isExpression: (name: string) => boolean;

  constructor(nodes: readonly (Object3D | undefined)[], joints: readonly Joint[], isExpression: (name: string) => boolean) {
    this.#isExpression = isExpression;
    const isNode = new Set(nodes);
    let first = 0;
    joints.forEach(({ morphs: names }, index) => {
      const node = nodes[index];
      if (node && names.length > 0) {
        for (const part of [node, ...node.children.filter((child) => !isNode.has(child))]) {
          const mesh = part as Mesh;
          if (mesh.morphTargetInfluences) this.#meshes.set(mesh, { mesh, names, first, isOriginal: true });
        }
      }
      first += names.length;
    });
  }

  /** Reports whether a mesh has the file's targets. VRMUtils.combineMorphs replaces them with one for each expression. */
  drives(mesh: Object3D): boolean {
    const morphed = this.#meshes.get(mesh);
    if (!morphed) return false;

    const { morphTargetInfluences = [], morphTargetDictionary = {} } = morphed.mesh;
    if (morphed.seen !== morphTargetInfluences) {
      const targets = Object.entries(morphTargetDictionary);
      const isAsNamed = targets.length === morphed.names.length && targets.every(([name, index]) => morphed.names[index] === name);
      morphed.isOriginal = isAsNamed || !targets.every(([name]) => this.#isExpression(name));
      morphed.seen = morphTargetInfluences;
    }
    return morphed.isOriginal;
  }

  clear(): void {
    for (const { mesh } of this.#meshes.values()) {
      if (this.drives(mesh)) mesh.morphTargetInfluences?.fill(0);
    }
  }

  add(weights: Float32Array): void {
    for (const { mesh, names, first } of this.#meshes.values()) {
      const influences = mesh.morphTargetInfluences;
      if (!influences || !this.drives(mesh)) continue;
      const count = Math.min(names.length, influences.length);
      for (let target = 0; target < count; target++) influences[target] += weights[first + target];
    }
  }
}
