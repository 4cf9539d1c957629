// What is drawn of a character: its model as three.js loads it, and its skeleton.
import type * as poise from "poise";
import { bind, type ThreeAnimator } from "poise/three";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";
import { messageOf } from "./dom.js";
import { inUTF8, type Item, type Items } from "./files/item.js";
import { unescapeURI } from "./files/paths.js";
import { locate } from "./files/references.js";
import { rate } from "./replay.js";

/** After a longer gap between frames, as in a hidden tab, the run falls behind instead of racing. */
const options = { rate, longestFrame: 0.5 };

export class Figure extends THREE.Group {
  readonly animator: ThreeAnimator;
  /** Whether it has only a skeleton to show. */
  readonly isBare: boolean;
  /** What is amiss with its looks. */
  readonly warnings: readonly string[];

  readonly #skeleton = new THREE.LineSegments(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ color: 0xffffff, depthTest: false, transparent: true }),
  );
  /** The two ends of each bone in turn. */
  readonly #ends: THREE.Object3D[];

  static async of(character: poise.Character, model: Item | undefined, items: Items): Promise<Figure> {
    const bare = (why: string) => new Figure(bind(nodesOf(character.definition), character, options), true, [why]);
    if (!model) return bare("There are no meshes for this character here, so it is drawn as its skeleton.");

    try {
      const warnings: string[] = [];
      const gltf = await parse(model, items, warnings);
      gltf.scene.traverse((object) => (object.castShadow = true));
      return new Figure(bind(gltf, character, options), false, warnings);
    } catch (error) {
      return bare(`three.js cannot draw ${model.path}, so it is drawn as its skeleton: ${messageOf(error)}`);
    }
  }

  private constructor(animator: ThreeAnimator, isBare: boolean, warnings: readonly string[]) {
    super();
    this.animator = animator;
    this.isBare = isBare;
    this.warnings = warnings;

    // Joints that hang from a root of the file are left out, as they are no limbs.
    const { joints } = animator.character.definition;
    this.#ends = joints.flatMap(({ parent }, i) => {
      const [from, to] = [animator.nodes[parent], animator.nodes[i]];
      return from && to && joints[parent].parent >= 0 ? [from, to] : [];
    });
    this.#skeleton.geometry.setAttribute("position", new THREE.BufferAttribute(new Float32Array(3 * this.#ends.length), 3));
    this.#skeleton.frustumCulled = false;
    this.add(animator.object, this.#skeleton);
  }

  /** Call this after each update of the animator. */
  showSkeleton(wanted: boolean): void {
    this.#skeleton.visible = wanted || this.isBare;
    if (!this.#skeleton.visible) return;

    const positions = this.#skeleton.geometry.getAttribute("position");
    this.#ends.forEach(({ matrixWorld: { elements } }, i) => positions.setXYZ(i, elements[12], elements[13], elements[14]));
    positions.needsUpdate = true;
  }

  /** Returns the box around what is shown. */
  measure(): THREE.Box3 {
    this.showSkeleton(true);
    this.updateMatrixWorld(true);
    return new THREE.Box3().setFromObject(this.isBare ? this.#skeleton : this.animator.object, true);
  }

  /** Stops its voice, and frees its buffers and textures on the GPU. */
  release(): void {
    this.animator.dispose();
    this.removeFromParent().traverse((object) => {
      const { geometry, material, skeleton } = object as Partial<THREE.SkinnedMesh>;
      geometry?.dispose();
      if (skeleton instanceof THREE.Skeleton) skeleton.dispose();
      for (const one of [material ?? []].flat()) {
        for (const value of Object.values(one)) if (value instanceof THREE.Texture) value.dispose();
        one.dispose();
      }
    });
  }
}

/** Loads a model. It may name any address, but only the page's own files are ever read. */
async function parse(model: Item, items: Items, warnings: string[]): Promise<GLTF> {
  const parts = new Map<string, Item | undefined>();
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const part = locate(items, model, unescapeURI(url));
    const local = URL.createObjectURL(new Blob(part ? [part.data] : []));
    parts.set(local, part);
    return local;
  });
  manager.onError = (url) => {
    const name = parts.has(url) ? parts.get(url)?.path : `An image in ${model.path}`;
    if (name) warnings.push(`${name} cannot be read by this browser, so the model is drawn without it.`);
  };

  try {
    return await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).parseAsync(inUTF8(model).buffer, "");
  } finally {
    for (const url of parts.keys()) URL.revokeObjectURL(url);
  }
}

/** Returns a scene of a definition's joints, named as the loader would name them. */
function nodesOf({ joints }: poise.Definition): THREE.Object3D {
  const scene = new THREE.Group();
  const nodes = joints.map(({ name }) => Object.assign(new THREE.Object3D(), { userData: { name } }));
  joints.forEach(({ parent }, i) => (nodes[parent] ?? scene).add(nodes[i]));
  return scene;
}
