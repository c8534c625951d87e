// Minimax and alpha-beta, step by step, on a tree that one can edit.
import { Activity } from "./activity";
import type { Trace } from "./answers";
import { box, button, choices, form, html, labelled, svg, textField, type View } from "./dom";
import { History } from "./history";
import { quick } from "./runner";
import { onStoreChange, storeOf } from "./store";
import { Timeline } from "./timeline";
import { type TreeNode, treeFrom, type Visit, visitsIn } from "./tree-model";

const FIRST_TREE = "[[3,12,8],[2,4,6],[14,5,2]]";
const [COLUMN, ROW, MARGIN] = [46, 84, 44];
const SHAPES = ["M0-24L27 17H-27z", "M0 24L27-17H-27z"];

function shown(value: number): string {
  return String(value).replace("Infinity", "∞").replace("-", "−");
}

function randomTree(branches: number[]): unknown {
  const [first, ...rest] = branches;
  return first
    ? Array.from({ length: first }, () => randomTree(rest))
    : Math.floor(20 * Math.random());
}

function moverIn(node: TreeNode): string {
  return node.depth % 2 ? "Min" : "Max";
}

export class Tree implements View {
  private nodes: TreeNode[] = [];
  private visits = new Map<TreeNode, Visit>();
  readonly element = html("section", { class: "trees panel" });
  private readonly store = storeOf("tree", FIRST_TREE);
  readonly history = new History(() => this.store);
  private isTyping = false;
  private readonly algorithm = choices(
    "Algorithm",
    ["Alpha-beta", "Minimax"],
    this.search.bind(this),
  );
  private readonly text = textField();
  private readonly activity = new Activity(this.element);
  private readonly timeline = new Timeline(this.draw.bind(this));
  private readonly picture = svg("svg", { role: "img", "aria-label": "The game tree" });
  private readonly story = html("p", { class: "status story", role: "status" });
  private readonly frame = box("tree", this.picture);

  constructor() {
    this.text.oninput = (): void => {
      this.store[this.isTyping ? "amend" : "change"](this.text.value);
      this.isTyping = true;
    };
    onStoreChange((store, cause) => {
      if (store === this.store && cause !== "edit") this.search();
    });
    const shuffle = button("Random", () => {
      this.store.change(JSON.stringify(randomTree([3, 2, 2])));
      this.search();
    });
    this.element.append(
      box("row", this.algorithm.element, this.timeline.element),
      box("answer panel", this.frame, this.story),
      form(
        this.search.bind(this),
        labelled("The tree", this.text),
        html("button", {}, "Apply"),
        shuffle,
        ...this.history.buttons,
      ),
      this.activity.element,
      html(
        "p",
        { class: "aside" },
        "A list is a position, with a move to each of its items. A number is what a finished game is worth to Max. Click a leaf to change it.",
      ),
    );
  }

  enter(): void {
    if (this.nodes.length === 0) this.search();
  }

  leave(): void {
    this.timeline.pause();
  }

  private get prunes(): boolean {
    return this.algorithm.index() === 0;
  }

  private search(): void {
    const tree = (this.text.value = this.store.value);
    const trace = (algorithm: string): Promise<Trace[]> =>
      quick.ask<Trace>("tree", [tree, algorithm, "-"]);
    this.isTyping = false;
    this.history.refresh();
    this.nodes = [];
    this.timeline.load(0, 0, 0, "start");
    this.activity.ask({
      state: this.activity.isLoaded ? "working" : "loading",
      waiting: this.activity.isLoaded ? "" : "Loading…",
      ask: () => Promise.all([trace("minimax"), trace(this.prunes ? "alphabeta" : "minimax")]),
      show: ([whole, steps]) => {
        this.nodes = treeFrom(whole);
        if (this.nodes[0]) this.visits = visitsIn(this.nodes[0], steps);
        this.timeline.load(steps.length, 1100, Infinity, "start");
      },
    });
  }

  private draw(step: number): void {
    if (this.nodes.length === 0) {
      this.picture.replaceChildren();
      this.story.textContent = "";
      return;
    }
    const width = COLUMN * Math.max(...this.nodes.map((node) => node.column)) + 2 * MARGIN;
    const height = ROW * Math.max(...this.nodes.map((node) => node.depth)) + 2 * MARGIN;
    this.picture.setAttribute("viewBox", `${-MARGIN} ${-MARGIN - 8} ${width} ${height}`);
    this.picture.style.minWidth = `${0.8 * width}px`;
    this.picture.style.minHeight = `${0.8 * height}px`;
    this.picture.replaceChildren(
      ...this.nodes.flatMap((node) => this.drawEdge(node, step)),
      ...this.nodes.map((node) => this.drawNode(node, step)),
    );
    this.story.textContent = this.tell(step);
    const current = this.picture.querySelector(".current") ?? this.picture.querySelector(".node");
    const [own, frame] = [current?.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    if (own && (own.left < frame.left || own.right > frame.right))
      this.frame.scrollLeft += own.left - (frame.left + frame.right) / 2;
  }

  /** A node that is never visited counts as pruned once the search has left the one that cut it. */
  private standing(node: TreeNode, step: number): string {
    const visit = this.visits.get(node);
    if (!visit)
      return node.parent && ["done", "pruned"].includes(this.standing(node.parent, step))
        ? "pruned"
        : "ahead";
    return step < visit.entered ? "ahead" : step < visit.left ? "open" : "done";
  }

  private drawEdge(node: TreeNode, step: number): Element[] {
    if (!node.parent) return [];
    const [x1, y1, x2, y2] = [
      COLUMN * node.parent.column,
      ROW * node.parent.depth,
      COLUMN * node.column,
      ROW * node.depth,
    ];
    const name = svg("text", { x: x1 + 0.62 * (x2 - x1), y: y1 + 0.58 * ROW }, node.name.slice(-1));
    return [
      svg(
        "g",
        { class: `branch ${this.standing(node, step)}` },
        svg("line", { x1, y1, x2, y2 }),
        name,
      ),
    ];
  }

  private drawNode(node: TreeNode, step: number): Element {
    const visit = this.visits.get(node);
    const standing = this.standing(node, step);
    const isLeaf = node.children.length === 0;
    const isCurrent = visit?.entered === step || visit?.left === step;
    const found = visit && standing === "done" ? visit.sign + shown(visit.value) : "";
    const window =
      visit && this.prunes && !isLeaf && standing === "open"
        ? this.windowOf(node, visit, step)
        : "";
    const label = isLeaf ? shown(node.value) : found;
    const element = svg(
      "g",
      {
        class: `node ${standing} ${isLeaf ? "leaf" : ""} ${isCurrent ? "current" : ""}`,
        transform: `translate(${COLUMN * node.column} ${ROW * node.depth})`,
      },
      svg("path", { d: isLeaf ? "M-18-15h36v30h-36z" : (SHAPES[node.depth % 2] ?? "") }),
      svg(
        "text",
        { y: isLeaf ? 1 : node.depth % 2 ? -5 : 7, class: label.length > 3 ? "long" : "" },
        label,
      ),
      svg("text", { class: "window", y: -33 }, window),
    );
    if (isLeaf) element.onclick = this.selectLeaf.bind(this, node.column);
    return element;
  }

  /** It narrows as the values of the moves come back. */
  private windowOf(node: TreeNode, { alpha, beta }: Visit, step: number): string {
    const values = node.children.flatMap((child) => {
      const visit = this.visits.get(child);
      return visit && visit.left <= step ? [visit.value] : [];
    });
    return node.depth % 2
      ? `α ${shown(alpha)}  β ${shown(Math.min(beta, ...values))}`
      : `α ${shown(Math.max(alpha, ...values))}  β ${shown(beta)}`;
  }

  private selectLeaf(column: number): void {
    const number = [...this.text.value.matchAll(/[-+−]?\d+/g)][column];
    this.text.focus();
    if (number) this.text.setSelectionRange(number.index, number.index + number[0].length);
  }

  private tell(step: number): string {
    const [node, visit] =
      [...this.visits].find(([, each]) => each.entered === step || each.left === step) ?? [];
    if (!node || !visit)
      return "Max ▲ moves first and wants a high number. Min ▼ wants a low one. Step on to search.";
    const name = node.name || "the root";
    if (node.children.length === 0)
      return visit.entered === step
        ? `At ${name} the game is over.`
        : `${name} is worth ${shown(visit.value)}.`;
    if (visit.entered === step) {
      const window = ` Only values between α = ${shown(visit.alpha)} and β = ${shown(visit.beta)} can change the choice above.`;
      return `${moverIn(node)} is to move at ${name}.${this.prunes ? window : ""}`;
    }
    return node.parent ? this.tellValue(node, visit) : this.tellEnd(node);
  }

  private tellValue(node: TreeNode, { value, sign, skipped, alpha, beta }: Visit): string {
    const worth = `${node.name} is worth ${{ "": "", "≥": "at least ", "≤": "at most " }[sign]}${shown(value)}`;
    if (!skipped) return `${worth}: the ${node.depth % 2 ? "lowest" : "highest"} of its moves.`;
    const [other, assured] = node.depth % 2 ? ["Max", alpha] : ["Min", beta];
    return `${worth}, and ${other} is sure of ${shown(assured)} elsewhere. Cut-off: ${skipped === 1 ? "1 move is" : `${skipped} moves are`} skipped.`;
  }

  private tellEnd(root: TreeNode): string {
    const best = root.children.find((child) => child.value === root.value);
    return `Max plays ${best?.name ?? ""} and gets ${shown(root.value)}. The search saw ${this.visits.size} of ${this.nodes.length} positions.`;
  }
}
