// Five searches for a path, on a map whose walls one draws.
import type { GridSearch } from "./answers";
import { Alert, box, button, choices, count, fillTable, html, type View } from "./dom";
import { quick } from "./runner";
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
  private walls = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => isWallAtFirst(cell));
  private readonly ends = { start: 8 * WIDTH + 3, goal: 7 * WIDTH + 20 };
  private brush: (typeof BRUSHES)[number] = "wall";
  private stroke: "start" | "goal" | boolean = true;
  private searches: GridSearch[] = [];
  private chosen = 0;
  private requests = 0;
  private readonly alert = new Alert();
  private readonly timeline = new Timeline(this.draw.bind(this));
  private readonly table = html("table", { "aria-label": "The searches compared" });
  private readonly about = html("p", { class: "aside" });
  private readonly progress = html("p", { class: "status" });
  private readonly tiles = new Tiles("The map", {
    paint: this.paint.bind(this),
    describe: (cell) => this.endAt(cell) ?? (this.walls[cell] ? "wall" : "free"),
  });
  readonly element = html("section", { class: "paths" });

  constructor() {
    const names = SEARCHES.map(([name]) => name);
    const searches = choices("Search", names, (index) => {
      this.chosen = index;
      this.replay("playing");
    });
    const brushes = choices("What to paint", ["Walls", "Start", "Goal"], (index) => {
      this.brush = BRUSHES[index] ?? "wall";
    });
    const clear = button("Clear walls", () => {
      this.walls.fill(false);
      this.search("end");
    });
    const key = html(
      "p",
      { class: "aside" },
      "Drag to draw walls or rub them out, or drag the green start and the red goal. Blue cells have been expanded.",
    );
    this.element.append(
      box("panel", searches, this.tiles.element, this.timeline.element),
      box(
        "panel",
        this.progress,
        this.about,
        this.table,
        box("row", brushes, clear),
        key,
        this.alert.element,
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
    return (["start", "goal"] as const).find((end) => this.ends[end] === cell);
  }

  private paint(cell: number, begins: boolean): void {
    if (begins)
      this.stroke = this.endAt(cell) ?? (this.brush === "wall" ? !this.walls[cell] : this.brush);
    if (this.endAt(cell)) return;
    if (typeof this.stroke === "boolean") this.walls[cell] = this.stroke;
    else if (!this.walls[cell]) this.ends[this.stroke] = cell;
    this.search("end");
  }

  private search(begin: "playing" | "end"): void {
    const request = ++this.requests;
    const map = this.walls.map((wall) => (wall ? "#" : ".")).join("");
    this.alert.attempt(async () => {
      const searches = await quick.ask<GridSearch>(
        "grid",
        [WIDTH, this.ends.start, this.ends.goal, map].map(String),
      );
      if (request !== this.requests) return;
      this.searches = searches;
      const rows = searches.map(({ expanded, cost, path }, i) => [
        SEARCHES[i]?.[0] ?? "",
        count(expanded.length),
        path.length ? cost.toFixed(2) : "no path",
      ]);
      fillTable(this.table, ["Search", "Expanded", "Length"], rows);
      this.replay(begin);
    });
  }

  private replay(begin: "playing" | "end"): void {
    this.about.textContent = SEARCHES[this.chosen]?.[1] ?? "";
    this.timeline.load(this.searches[this.chosen]?.expanded.length ?? 0, 300, 5000, begin);
  }

  private draw(step: number): void {
    const { expanded = [], path = [], cost = 0 } = this.searches[this.chosen] ?? {};
    const [seen, isDone] = [expanded.slice(0, step), step === expanded.length];
    const outcome = path.length ? ` The path is ${cost.toFixed(2)} long.` : " There is no path.";
    this.progress.textContent = `Cells expanded: ${step}.${isDone ? outcome : ""}`;
    this.tiles.draw({
      width: WIDTH,
      height: HEIGHT,
      squares: { seen, fresh: isDone ? [] : seen.slice(-1), wall: cellsWith(this.walls, true) },
      route: isDone ? path : [],
      dots: { start: [this.ends.start], goal: [this.ends.goal] },
    });
  }
}
