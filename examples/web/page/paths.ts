// Five searches for a path, on a map whose walls one draws.
import { Activity } from "./activity";
import type { GridSearch } from "./answers";
import { box, button, choices, count, fillTable, html, type View } from "./dom";
import { History } from "./history";
import { quick } from "./runner";
import { onStoreChange, storeOf } from "./store";
import { cellsWith, Tiles } from "./tiles";
import { Timeline } from "./timeline";

const SEARCHES = [
  [
    "Breadth-first",
    "Spreads out in rings. It finds the fewest steps, but takes a diagonal step to be as short as a straight one.",
  ],
  [
    "Depth-first",
    "Follows one way until it is stuck, and then backs up. It finds a path, but seldom a good one.",
  ],
  [
    "Greedy",
    "Always takes the cell that looks nearest to the goal. It is quick, but walls mislead it.",
  ],
  [
    "A*",
    "Takes the cell with the least cost so far plus the estimate of the rest, and so finds a shortest path.",
  ],
  [
    "Jump points",
    "A* that runs along straight lines, and stops only where a wall lets a new way begin. Its paths are as short.",
  ],
] as const;

const [WIDTH, HEIGHT] = [24, 16];
const BRUSHES = ["wall", "start", "goal"] as const;

/** A cup that opens towards the start, which is what traps a greedy search. */
function isWallAtFirst(cell: number): boolean {
  const [x, y] = [cell % WIDTH, Math.floor(cell / WIDTH)];
  return (x === 15 && y >= 3 && y <= 12) || ((y === 3 || y === 12) && x >= 9 && x <= 15);
}

export class Paths implements View {
  readonly element = html("section", { class: "paths" });
  private readonly store = storeOf("paths", {
    walls: Array.from({ length: WIDTH * HEIGHT }, (_, cell) => Number(isWallAtFirst(cell))),
    start: 8 * WIDTH + 3,
    goal: 7 * WIDTH + 20,
  });
  readonly history = new History(() => this.store);
  private map = this.store.value;
  private stroke: "start" | "goal" | number = 1;
  private isStrokeKept = false;
  private searches: GridSearch[] = [];
  private readonly chosen = choices(
    "Search",
    SEARCHES.map(([name]) => name),
    this.replay.bind(this, "playing"),
  );
  private readonly brushes = choices("What to paint", ["Walls", "Start", "Goal"], () => undefined);
  private readonly activity = new Activity(this.element);
  private readonly timeline = new Timeline(this.draw.bind(this));
  private readonly table = html("table", { "aria-label": "The searches compared" });
  private readonly about = html("p", { class: "aside" });
  private readonly progress = html("p", { class: "status" });
  private readonly tiles = new Tiles("The map", {
    paint: this.paint.bind(this),
    describe: (cell) => this.endAt(cell) ?? (this.map.walls[cell] ? "wall" : "free"),
  });

  constructor() {
    onStoreChange((store, cause) => {
      if (store === this.store && cause !== "edit") this.search("end");
    });
    const clear = button("Clear walls", () => {
      this.map.walls.fill(0);
      this.store.change(this.map);
      this.search("end");
    });
    const key = html(
      "p",
      { class: "aside" },
      "Drag to draw walls or rub them out, or drag the green start and the red goal. Blue cells have been expanded.",
    );
    this.element.append(
      box("panel", this.chosen.element, this.tiles.element, this.timeline.element),
      box(
        "panel",
        this.progress,
        this.about,
        box("answer", this.table),
        box("row", this.brushes.element, clear, ...this.history.buttons),
        key,
        this.activity.element,
      ),
    );
  }

  enter(): void {
    if (this.searches.length === 0) this.search("playing");
  }

  leave(): void {
    this.timeline.pause();
  }

  private endAt(cell: number): "start" | "goal" | undefined {
    return (["start", "goal"] as const).find((end) => this.map[end] === cell);
  }

  /** A stroke is undone as a whole. */
  private paint(cell: number, begins: boolean): void {
    if (begins) this.store.follow();
    const [{ walls }, brush] = [this.map, BRUSHES[this.brushes.index()] ?? "wall"];
    if (begins)
      [this.stroke, this.isStrokeKept] = [
        this.endAt(cell) ?? (brush === "wall" ? Number(!walls[cell]) : brush),
        false,
      ];
    if (this.endAt(cell) ?? walls[cell] === (typeof this.stroke === "number" ? this.stroke : 1))
      return;
    if (typeof this.stroke === "number") walls[cell] = this.stroke;
    else this.map[this.stroke] = cell;
    this.store[this.isStrokeKept ? "amend" : "change"](this.map);
    this.isStrokeKept = true;
    this.search("end");
  }

  private search(begin: "playing" | "end"): void {
    const { walls, start, goal } = (this.map = this.store.value);
    const cells = walls.map((wall) => (wall ? "#" : ".")).join("");
    this.history.refresh();
    this.searches = [];
    this.replay("end");
    this.activity.ask({
      state: this.activity.isLoaded ? "working" : "loading",
      waiting: this.activity.isLoaded ? "" : "Loading…",
      ask: () => quick.ask<GridSearch>("grid", [WIDTH, start, goal, cells].map(String)),
      show: (searches) => {
        this.searches = searches;
        const rows = searches.map(({ expanded, cost, path }, i) => [
          SEARCHES[i]?.[0] ?? "",
          count(expanded.length),
          path.length ? cost.toFixed(2) : "no path",
        ]);
        fillTable(this.table, ["Search", "Expanded", "Length"], rows);
        this.replay(begin);
      },
    });
  }

  private replay(begin: "playing" | "end"): void {
    this.about.textContent = SEARCHES[this.chosen.index()]?.[1] ?? "";
    this.timeline.load(this.searches[this.chosen.index()]?.expanded.length ?? 0, 300, 5000, begin);
  }

  private draw(step: number): void {
    const { expanded = [], path = [], cost = 0 } = this.searches[this.chosen.index()] ?? {};
    const [seen, isDone] = [expanded.slice(0, step), step === expanded.length];
    const outcome = path.length ? ` The path is ${cost.toFixed(2)} long.` : " There is no path.";
    this.progress.textContent = this.searches.length
      ? `Cells expanded: ${step}.${isDone ? outcome : ""}`
      : "Searching…";
    this.tiles.draw({
      width: WIDTH,
      height: HEIGHT,
      squares: { seen, fresh: isDone ? [] : seen.slice(-1), wall: cellsWith(this.map.walls, 1) },
      route: isDone ? path : [],
      dots: { start: [this.map.start], goal: [this.map.goal] },
    });
  }
}
