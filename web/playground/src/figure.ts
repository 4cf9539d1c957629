// Puts poise's poses on a model that three.js has loaded.
import * as poise from "poise";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { baseName, unescapeURI, type Files } from "./files.js";

/** The models that need no file. */
export const builtins = new Map([
  [poise.guideModel, { title: "The guide", glb: poise.guideGLB }],
  [poise.mannequinModel, { title: "The mannequin", glb: poise.mannequinGLB }],
]);

/** A character's meshes and skeleton. */
export class Figure extends THREE.Group {
  /** The pose to show, for poise to fill. */
  readonly matrices: Float32Array;
  readonly morphs: Float32Array;
  readonly skeleton = new THREE.LineSegments(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ color: 0xffffff, depthTest: false, transparent: true }),
  );

  readonly #joints: readonly poise.Joint[];
  /** Pairs of joints. Those that hang from a root of the file are left out, as they are no limbs. */
  readonly #bones: number[];
  readonly #root = new THREE.Matrix4();
  #nodes: THREE.Object3D[] = [];
  /** For each node, the morph weights of each of its mesh's primitives. */
  #influences: number[][][] = [];

  constructor({ joints, morphCount }: poise.Definition) {
    super();
    this.#joints = joints;
    this.matrices = new Float32Array(16 * joints.length);
    this.morphs = new Float32Array(morphCount);

    this.#bones = joints.flatMap(({ parent }, i) => (parent >= 0 && joints[parent].parent >= 0 ? [parent, i] : []));
    const ends = new THREE.BufferAttribute(new Float32Array(3 * this.#bones.length), 3);
    this.skeleton.geometry.setAttribute("position", ends);
    this.skeleton.frustumCulled = false;
    this.add(this.skeleton);
  }

  /** Adds the model's meshes. */
  async dress(model: string, files: Files): Promise<void> {
    const urls: string[] = [];
    // A model may name any address. Only what was dropped is ever read.
    const manager = new THREE.LoadingManager().setURLModifier((url) => {
      if (/^(data|blob):/.test(url)) return url;
      const name = baseName(unescapeURI(url));
      const local = URL.createObjectURL(new Blob(Object.hasOwn(files, name) ? [files[name]] : []));
      urls.push(local);
      return local;
    });

    const data = builtins.get(model)?.glb() ?? files[model];
    try {
      const gltf = await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).parseAsync(data.buffer, "");
      const nodes = (await gltf.parser.getDependencies("node")) as THREE.Object3D[];
      this.#nodes = nodes.slice(0, this.#joints.length);
      gltf.scene.traverse((object) => {
        object.castShadow = true;
        object.frustumCulled = false; // A skinned mesh's bounds stay where they were first measured.
      });
      this.add(gltf.scene);
    } finally {
      urls.forEach((url) => URL.revokeObjectURL(url));
    }

    const isNode = new Set(this.#nodes);
    this.#influences = this.#nodes.map((node) => {
      node.matrixAutoUpdate = false;
      node.matrixWorldAutoUpdate = false; // show sets matrixWorld.
      const primitives = node.children.filter((child) => !isNode.has(child));
      const meshes = [node, ...primitives].filter((o) => o instanceof THREE.Mesh);
      return meshes.map((mesh) => mesh.morphTargetInfluences ?? []);
    });
  }

  /** Moves everything to the pose in matrices and morphs, at a root. */
  show({ matrix }: poise.Root): void {
    const root = this.#root.fromArray(matrix);
    let morph = 0;
    this.#nodes.forEach((node, i) => {
      node.matrixWorld.fromArray(this.matrices, 16 * i).premultiply(root);
      node.matrixWorldNeedsUpdate = true; // For its children that are not nodes.

      const weights = this.morphs.subarray(morph, morph + this.#joints[i].morphs.length);
      morph += this.#joints[i].morphs.length;
      for (const influences of this.#influences[i]) weights.forEach((weight, k) => (influences[k] = weight));
    });

    const ends = this.skeleton.geometry.getAttribute("position");
    const p = new THREE.Vector3();
    this.#bones.forEach((joint, i) => {
      p.fromArray(this.matrices, 16 * joint + 12).applyMatrix4(root);
      ends.setXYZ(i, p.x, p.y, p.z);
    });
    ends.needsUpdate = true;
  }

  /** Returns the greatest extent of what is shown, whatever units the model is in. */
  measure(): number {
    this.updateMatrixWorld(true);
    const { x, y, z } = new THREE.Box3().setFromObject(this, true).getSize(new THREE.Vector3());
    const size = Math.max(x, y, z);
    return size > 0 && Number.isFinite(size) ? size : 1;
  }

  /** Frees its buffers and textures on the GPU. */
  release(): void {
    this.traverse((object) => {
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
