// Finds a character's joints in what three.js has loaded.
import type { Object3D } from "three";
import type { Joint } from "../definition.js";
import { checkNodes, matchNodes } from "../nodes.js";
import type { VRM } from "./vrm.js";

/** What GLTFLoader gives, a VRM of three-vrm's, or the scene of either. */
export type Model = { scene: Object3D } | Object3D;

/** Gives the index in the file of each object that was made from a node. */
type Indices = Map<unknown, { nodes?: number } | undefined>;

interface GLTF {
  scene: Object3D;
  parser?: { associations: Indices };
  userData?: { vrm?: VRM };
}

export function partsOf(model: Model): { scene: Object3D; vrm?: VRM; indices?: Indices } {
  if (isObject(model)) return { scene: model };
  if (!isObject(model?.scene)) throw new TypeError("poise: the model must be what GLTFLoader gives, a VRM or an Object3D");
  if ("humanoid" in model) return { scene: model.scene, vrm: model as VRM };

  const { scene, parser, userData } = model as GLTF;
  return { scene, vrm: userData?.vrm ?? undefined, indices: parser?.associations };
}

function isObject(value: unknown): value is Object3D {
  return (value as Partial<Object3D> | undefined)?.isObject3D === true;
}

export function findNodes(scene: Object3D, joints: readonly Joint[], indices?: Indices): (Object3D | undefined)[] {
  const names = new Set(joints.map(({ name }) => name));
  const fits = (node: Object3D, index: number) => {
    // The loader alters names, and keeps the file's here.
    const name = node.userData.name as string | undefined;
    const known = indices?.get(node)?.nodes;
    if (known !== undefined) return known === index && (name === undefined || names.has(name));
    return name === undefined ? !isPrimitive(node) && joints[index].name === "" : name === joints[index].name;
  };

  const nodes = matchNodes(joints, { top: scene, childrenOf: (node) => node.children, fits });
  checkNodes(joints, nodes);
  return nodes;
}

/** The loader makes a group of a node whose mesh has several primitives. A scene is a group too, but has no parent in the file. */
function isPrimitive(node: Object3D): boolean {
  const isInNode = node.parent?.type === "Group" && node.parent.userData.name !== undefined;
  return isInNode && "isMesh" in node;
}
