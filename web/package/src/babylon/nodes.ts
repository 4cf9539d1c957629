// Finds a character's joints in what Babylon.js has loaded.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Joint } from "../definition.js";
import { checkNodes, matchNodes } from "../nodes.js";

/** What ImportMeshAsync, LoadAssetContainerAsync or instantiateModelsToScene gives, or the __root__ of one. */
export type Model = { meshes: readonly Node[] } | { rootNodes: readonly Node[] } | TransformNode;

/** A node that may be a mesh. */
type Primitive = Node & Partial<Pick<AbstractMesh, "skeleton" | "morphTargetManager">>;

export function topOf(model: Model): TransformNode {
  const { meshes, rootNodes } = (model ?? {}) as { meshes?: Node[]; rootNodes?: Node[] };
  const top: unknown = meshes?.[0] ?? rootNodes?.[0] ?? model;
  if (!isTransform(top)) throw new TypeError("poise: the model must be what Babylon.js loaded from a glTF file, or its __root__");
  return top;
}

function isTransform(value: unknown): value is TransformNode {
  return typeof value === "object" && value !== null && "rotationQuaternion" in value && "scaling" in value;
}

export function findNodes(top: TransformNode, joints: readonly Joint[]): (TransformNode | undefined)[] {
  const nodes = matchNodes(joints, {
    top,
    childrenOf: (node) => node.getChildren().filter(isTransform),
    fits: (node, index) => isNamedFor(node, joints, index) && !isSkin(node),
  });
  checkNodes(joints, nodes);
  return nodes;
}

/** Returns, for each of a pose's weights, its target in each of the mesh's primitives. */
export function findMorphTargets(top: TransformNode, nodes: readonly (Node | undefined)[], joints: readonly Joint[]): MorphTarget[][] {
  const skins = top.getDescendants(false, isSkin);
  return joints.flatMap(({ morphs }, index) => {
    const place = skins.findIndex((skin) => isNamedFor(skin, joints, index));
    const holder = place < 0 ? nodes[index] : skins.splice(place, 1)[0];
    if (!holder || morphs.length === 0) return morphs.map(() => []);

    const managers = primitivesOf(holder).flatMap((mesh) => mesh.morphTargetManager ?? []);
    for (const manager of managers) {
      // A new shader would otherwise be compiled whenever more targets were in use than before.
      if (manager.isUsingTextureForTargets) manager.numMaxInfluencers = manager.numTargets;
    }
    return morphs.map((_, target) => managers.flatMap((manager) => manager.getTarget(target) ?? []));
  });
}

function isNamedFor(node: Node, joints: readonly Joint[], index: number): boolean {
  const name = joints[index].name || `node${index}`;
  return node.name === name || node.name === `Clone of ${name}`;
}

/** The loader makes two of a skinned node: one in its place, and one of the same name beside the skeleton, which has the meshes. */
function isSkin(node: Node): boolean {
  return primitivesOf(node).some((mesh) => mesh.skeleton);
}

function primitivesOf(node: Node): Primitive[] {
  const parts = node.getChildren((child) => child.name.startsWith(`${node.name}_primitive`));
  return parts.length > 0 ? parts : [node];
}
