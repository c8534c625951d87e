// A game tree as the library's trace reveals it. All values here are Max's.
import type { Trace } from "./answers";

export interface TreeNode {
  name: string;
  parent: TreeNode | undefined;
  children: TreeNode[];
  depth: number;
  /** Its true value. */
  value: number;
  /** Its place among the leaves, or the middle of its children's. */
  column: number;
}

/** A search's stay in a node: the steps at which it came and went, and what it found. */
export interface Visit {
  entered: number;
  left: number;
  value: number;
  sign: "" | "≥" | "≤";
  alpha: number;
  beta: number;
  skipped: number;
}

/** The nodes in the order in which minimax, which misses none, enters them. */
export function treeFrom(minimax: Trace[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  let current: TreeNode | undefined;
  let leaves = 0;
  for (const { enters, move, player, score } of minimax) {
    if (enters) {
      const name = current ? current.name + String.fromCharCode((player ? 97 : 49) + move) : "";
      current = { name, parent: current, children: [], depth: name.length, value: 0, column: 0 };
      current.parent?.children.push(current);
      nodes.push(current);
    } else if (current) {
      const [first, final] = [current.children[0], current.children.at(-1)];
      current.column = first && final ? (first.column + final.column) / 2 : leaves++;
      current.value = player ? -score : score;
      current = current.parent;
    }
  }
  return nodes;
}

function findings({
  player,
  score,
  bound,
  skipped,
  alpha = -Infinity,
  beta = Infinity,
}: Trace): Omit<Visit, "entered" | "left"> {
  const sign = bound === 0 ? "" : (bound === 1) === (player === 0) ? "≥" : "≤";
  return player
    ? { value: -score, sign, alpha: -beta, beta: -alpha, skipped }
    : { value: score, sign, alpha, beta, skipped };
}

/** Steps count from 1. */
export function visitsIn(root: TreeNode, trace: Trace[]): Map<TreeNode, Visit> {
  const visits = new Map<TreeNode, Visit>();
  const open: { node: TreeNode; entered: number }[] = [];
  for (const [index, event] of trace.entries()) {
    const top = event.enters ? open.at(-1) : open.pop();
    if (event.enters)
      open.push({ node: top?.node.children[event.move] ?? root, entered: index + 1 });
    else if (top)
      visits.set(top.node, { entered: top.entered, left: index + 1, ...findings(event) });
  }
  return visits;
}
