// Pairs a definition's joints with an engine's nodes.
import type { Joint } from "./definition.js";
import { PoiseError } from "./error.js";

/** How to read an engine's tree of nodes. */
export interface Tree<Node> {
  top: Node;
  childrenOf(node: Node): readonly Node[];
  /** Reports whether a node could have been made from the file's node with an index. */
  fits(node: Node, index: number): boolean;
}

/** Returns the node of each joint, from the top down. Siblings that are alike are paired in order. */
export function matchNodes<Node>(joints: readonly Joint[], tree: Tree<Node>): (Node | undefined)[] {
  const childJoints = new Map<number, number[]>();
  joints.forEach(({ parent }, index) => {
    const siblings = childJoints.get(parent) ?? [];
    siblings.push(index);
    childJoints.set(parent, siblings);
  });

  const nodes = new Array<Node | undefined>(joints.length).fill(undefined);
  const matched: [index: number, node: Node][] = [[-1, tree.top]];
  for (const [parent, node] of matched) {
    const free = [...tree.childrenOf(node)];
    for (const index of childJoints.get(parent) ?? []) {
      const place = free.findIndex((child) => tree.fits(child, index));
      if (place < 0) continue;
      const [child] = free.splice(place, 1);
      nodes[index] = child;
      matched.push([index, child]);
    }
  }
  return nodes;
}

/** Refuses a model that is not the character's. It may lack other nodes, since a file can have some outside its scene. */
export function checkNodes(joints: readonly Joint[], nodes: readonly unknown[]): void {
  const lacking = nodes.some(Boolean) ? joints.find(({ role }, index) => role !== "" && !nodes[index]) : joints[0];
  if (!lacking) return;
  throw new PoiseError(
    "argument",
    `poise: the model has no node "${lacking.name}" where the character has; load both from the same file`,
  );
}

export function nodeCalled<Node>(roleOrName: string, joints: readonly Joint[], nodes: readonly (Node | undefined)[]): Node {
  const byRole = joints.findIndex(({ role }) => role !== "" && role === roleOrName);
  const node = nodes[byRole >= 0 ? byRole : joints.findIndex(({ name }) => name === roleOrName)];
  if (!node) throw new PoiseError("argument", `poise: the model has no node with the role or name "${roleOrName}"`);
  return node;
}
