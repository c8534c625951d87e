// The gold mine: five agents side by side.
import type { Agent, Mine } from "./answers";
import {
  Alert,
  box,
  button,
  choices,
  count,
  fillTable,
  form,
  html,
  labelled,
  type View,
} from "./dom";
import { last, quick, Runner } from "./runner";
import { keep, recall } from "./storage";
import { TextDialog } from "./text-dialog";
import { cellsWith, type Painting, Tiles } from "./tiles";
import { Timeline } from "./timeline";

const AGENTS = ["Depth-first", "Breadth-first", "Best-first", "A*", "Optimal"];
const [FREE, ROCK, GOLD] = [0, 1, 2];
const [EXPLORED, TOOK_GOLD] = [0, 2];
const SETTLING_MS = 150;
/** The bridge prints no more. */
const MOST_EVENTS = 100000;

function textOf({ size, cells }: Mine): string {
  const signs = cells.map((cell, i) => "01*".charAt(cell) + ((i + 1) % size ? " " : "\n"));
  return `${size}\n${signs.join("")}`;
}

/** The mine after these events. What the search under way has explored stands out. */
function paintingOf({ size, cells }: Mine, events: number[], isUnderWay: boolean): Painting {
  const [seen, fresh, taken] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const route = [0];
  let hasWalked = false;
  for (const event of events) {
    const [cell, kind] = [Math.floor(event / 3), event % 3];
    if (kind === EXPLORED && hasWalked) fresh.clear();
    hasWalked = kind !== EXPLORED;
    if (kind === EXPLORED) for (const set of [seen, fresh]) set.add(cell);
    else if (kind === TOOK_GOLD) taken.add(cell);
    else route.push(cell);
  }
  const gold = cellsWith(cells, GOLD);
  return {
    width: size,
    height: size,
    squares: { seen: [...seen], fresh: isUnderWay ? [...fresh] : [], wall: cellsWith(cells, ROCK) },
    route,
    dots: {
      gold: gold.filter((cell) => !taken.has(cell)),
      taken: [...taken],
      start: route.slice(-1),
    },
  };
}

function verdictOn(agent: Agent, agents: Agent[]): string {
  const best = agents.find((each) => each.optimal);
  if (!best || agent.optimal) return best ? "proven" : "unknown";
  return agent.gold === best.gold && agent.score === best.score ? "yes" : "no";
}

export class MineView implements View {
  private mine = recall("mine") as Mine | null;
  private agents: Agent[] = [];
  private brush = ROCK;
  private ink = ROCK;
  private timer = 0;
  private readonly solver = new Runner();
  private readonly alert = new Alert();
  private readonly timeline = new Timeline(this.draw.bind(this));
  private readonly dialog = new TextDialog(this.read.bind(this));
  private readonly size = html("input", {
    type: "number",
    min: 2,
    max: 64,
    value: 16,
    required: "",
  });
  private readonly returns = html("input", { type: "checkbox" });
  private readonly table = html("table", { "aria-label": "The agents compared" });
  private readonly remark = html("p", { class: "aside", role: "status" });
  private readonly panels = AGENTS.map((name) => new Tiles(`The search and the route of ${name}`));
  private readonly editor = new Tiles("The mine", {
    paint: this.paint.bind(this),
    describe: (cell) => ["free", "rock", "gold"][this.mine?.cells[cell] ?? FREE] ?? "",
  });
  readonly element = html("section", { class: "mine" });

  constructor() {
    this.returns.onchange = this.solve.bind(this, "playing");
    const brushes = choices("Brush", ["Rock", "Gold", "Erase"], (index) => {
      this.brush = [ROCK, GOLD][index] ?? FREE;
    });
    const paste = button("Paste or copy", () => {
      if (this.mine)
        this.dialog.open(
          "Paste or copy a mine",
          "The size, then rows of 0 (free), 1 (rock) and * (gold)",
          textOf(this.mine),
          "mine.txt",
        );
    });
    const figures = this.panels.map((tiles, i) =>
      html("figure", {}, html("figcaption", {}, AGENTS[i] ?? ""), tiles.element),
    );
    const key = html(
      "p",
      { class: "aside" },
      "Each agent starts at the top left, and wants the most gold in the fewest moves before its battery runs out. Blue cells are those that it has explored, and the line is its walk.",
    );
    this.element.append(
      box(
        "panel",
        form(
          this.generate.bind(this, null),
          labelled("Size", this.size),
          html("button", {}, "Generate"),
          paste,
        ),
        this.editor.element,
        box("row", brushes, html("label", { class: "check" }, this.returns, "Return to the start")),
        this.alert.element,
        box("wide", this.table),
        this.remark,
      ),
      box("panel", this.timeline.element, box("agents", ...figures, key)),
      this.dialog.element,
    );
  }

  enter(): void {
    if (!this.mine) this.generate(1);
    else if (this.agents.length === 0) this.adopt(this.mine, "playing");
  }

  leave(): void {
    this.timeline.pause();
  }

  private generate(seed: number | null): void {
    const numbers = [this.size.valueAsNumber, seed ?? Math.floor(Math.random() * 2 ** 32)];
    this.alert.attempt(async () => {
      this.adopt(
        last(await quick.ask<Mine>("mine", ["generate", ...numbers.map(String)])),
        "playing",
      );
    });
  }

  private async read(input: Uint8Array): Promise<void> {
    this.adopt(last(await quick.ask<Mine>("mine", ["read"], { input })), "playing");
    this.dialog.element.close();
  }

  /** A stroke that begins on what the brush would paint rubs it out. */
  private paint(cell: number, begins: boolean): void {
    if (!this.mine || cell === 0) return;
    if (begins) this.ink = this.mine.cells[cell] === this.brush ? FREE : this.brush;
    this.mine.cells[cell] = this.ink;
    this.adopt(this.mine, "end");
  }

  private adopt(mine: Mine, begin: "playing" | "end"): void {
    this.mine = mine;
    this.agents = [];
    this.size.valueAsNumber = mine.size;
    keep("mine", mine);
    this.solver.stop();
    this.editor.draw(paintingOf(mine, [], false));
    this.timeline.load(0, 0, 0, "start");
    this.remark.textContent = "Searching…";
    clearTimeout(this.timer);
    this.timer = setTimeout(this.solve.bind(this, begin), SETTLING_MS);
  }

  private solve(begin: "playing" | "end"): void {
    if (!this.mine) return;
    const input = new TextEncoder().encode(textOf(this.mine));
    this.solver.stop();
    this.alert.attempt(async () => {
      this.agents = await this.solver.ask<Agent>(
        "mine",
        [this.returns.checked ? "return" : "solve"],
        { input },
      );
      this.compare();
      this.timeline.load(
        Math.max(...this.agents.map((agent) => agent.events.length)),
        25,
        20000,
        begin,
      );
    });
  }

  private compare(): void {
    const rows = this.agents.map((agent, i) => [
      AGENTS[i] ?? "",
      ...[agent.gold, agent.score, agent.moves, agent.explored].map(count),
      verdictOn(agent, this.agents),
    ]);
    fillTable(this.table, ["Agent", "Gold", "Score", "Moves", "Explored", "Optimal"], rows);
    const { walledIn, outOfRange } = last(this.agents);
    this.remark.textContent = [
      "The score is the battery that is left.",
      this.agents.some((agent) => agent.events.length === MOST_EVENTS)
        ? `The pictures end after ${count(MOST_EVENTS)} steps.`
        : "",
      walledIn ? `Gold walled in: ${walledIn}.` : "",
      outOfRange ? `Gold too far for the battery: ${outOfRange}.` : "",
    ].join(" ");
  }

  private draw(step: number): void {
    for (const [i, tiles] of this.panels.entries()) {
      const events = this.agents[i]?.events ?? [];
      if (this.mine) tiles.draw(paintingOf(this.mine, events.slice(0, step), step < events.length));
    }
  }
}
