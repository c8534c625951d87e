// The gold mine: five agents side by side.
import { Activity } from "./activity";
import type { Agent, Mine } from "./answers";
import { box, button, choices, count, fillTable, form, html, labelled, type View } from "./dom";
import { History } from "./history";
import { last, quick, Runner } from "./runner";
import { onStoreChange, storeOf } from "./store";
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
  if (!best || agent.optimal) return best ? "proven" : "not proven";
  return agent.gold === best.gold && agent.score === best.score ? "yes" : "no";
}

function actionsOf({ actions, steps }: Agent): string {
  return (
    actions.join(" ") +
    (steps > actions.length ? ` … and ${count(steps - actions.length)} more` : "")
  );
}

export class MineView implements View {
  readonly element = html("section", { class: "mine" });
  private readonly store = storeOf<Mine | false>("mine", false);
  private readonly keptReturn = storeOf("mine-returns", false);
  readonly history = new History(() => this.store);
  private mine = this.store.value;
  private agents: Agent[] = [];
  private ink = ROCK;
  private isStrokeKept = false;
  private enlarged = 0;
  private readonly solver = new Runner();
  private readonly activity = new Activity(this.element);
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
  private readonly brushes = choices("Brush", ["Rock", "Gold", "Erase"], () => undefined);
  private readonly table = html("table", { "aria-label": "The agents compared" });
  private readonly remark = html("p", { class: "aside", role: "status" });
  private readonly actions = box("actions");
  private readonly panels = AGENTS.map((name) => new Tiles(`The search and the route of ${name}`));
  private readonly large = new Tiles("The search and the route");
  private readonly largeName = html("h2");
  private readonly largeView = html("dialog", {
    class: "large",
    "aria-label": "An agent, enlarged",
  });
  private readonly editor = new Tiles("The mine", {
    paint: this.paint.bind(this),
    describe: (cell) =>
      ["free", "rock", "gold"][(this.mine ? this.mine.cells[cell] : FREE) ?? FREE] ?? "",
  });

  constructor() {
    this.returns.checked = this.keptReturn.value;
    this.returns.onchange = (): void => {
      this.keptReturn.amend(this.returns.checked);
      this.solve("playing");
    };
    onStoreChange((store, cause) => {
      if (store === this.store && cause !== "edit") this.load("end");
    });
    const paste = button("Paste or copy", () => {
      const format = "The size, then rows of 0 (free), 1 (rock) and * (gold)";
      this.dialog.open(
        "Paste or copy a mine",
        format,
        this.mine ? textOf(this.mine) : "",
        "mine.txt",
      );
    });
    const figures = this.panels.map((tiles, i) => {
      const name = AGENTS[i] ?? "";
      const enlarge = button("Enlarge", this.enlarge.bind(this, i), `Enlarge ${name}`);
      tiles.element.onclick = enlarge.click.bind(enlarge);
      return html("figure", {}, html("figcaption", {}, name, enlarge), tiles.element);
    });
    const key = html(
      "p",
      { class: "aside" },
      "Each agent starts at the top left, and wants the most gold in the fewest moves before its battery runs out. Blue cells are those that it has explored, and the line is its walk.",
    );
    const closer = html("form", { method: "dialog" }, html("button", {}, "Close"));
    this.largeView.append(box("title", this.largeName, closer), this.large.element);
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
        box(
          "row",
          this.brushes.element,
          ...this.history.buttons,
          html("label", { class: "check" }, this.returns, "Return to the start"),
        ),
        this.activity.element,
        box("answer", box("wide", this.table), this.remark),
      ),
      box(
        "panel",
        this.timeline.element,
        box("agents", ...figures, key),
        box("answer", this.actions),
      ),
      this.dialog.element,
      this.largeView,
    );
  }

  enter(): void {
    if (this.agents.length === 0) this.load("playing");
  }

  leave(): void {
    this.timeline.pause();
  }

  private generate(seed: number | null): void {
    const numbers = [this.size.valueAsNumber, seed ?? Math.floor(Math.random() * 2 ** 32)];
    this.activity.ask({
      state: this.activity.isLoaded ? "working" : "loading",
      waiting: "Making a mine…",
      ask: async () => last(await quick.ask<Mine>("mine", ["generate", ...numbers.map(String)])),
      show: (mine) => {
        this.store[this.mine ? "change" : "amend"](mine);
        this.load("playing");
      },
    });
  }

  private async read(input: Uint8Array): Promise<void> {
    this.store.change(last(await quick.ask<Mine>("mine", ["read"], { input })));
    this.dialog.element.close();
    this.load("playing");
  }

  /** A stroke that begins on what the brush would paint rubs it out. It is undone as a whole. */
  private paint(cell: number, begins: boolean): void {
    if (begins) this.store.follow();
    if (!this.mine) return;
    const brush = [ROCK, GOLD][this.brushes.index()] ?? FREE;
    if (begins)
      [this.ink, this.isStrokeKept] = [this.mine.cells[cell] === brush ? FREE : brush, false];
    if (cell === 0 || this.mine.cells[cell] === this.ink) return;
    this.mine.cells[cell] = this.ink;
    this.store[this.isStrokeKept ? "amend" : "change"](this.mine);
    this.isStrokeKept = true;
    this.load("end");
  }

  private load(begin: "playing" | "end"): void {
    this.history.refresh();
    if (!(this.mine = this.store.value)) {
      this.generate(1);
      return;
    }
    this.size.valueAsNumber = this.mine.size;
    this.editor.draw(paintingOf(this.mine, [], false));
    this.solve(begin);
  }

  private solve(begin: "playing" | "end"): void {
    if (!this.mine) return;
    const input = new TextEncoder().encode(textOf(this.mine));
    this.solver.stop("by force");
    this.agents = [];
    this.table.replaceChildren();
    this.timeline.load(0, 0, 0, "start");
    this.activity.ask({
      state: "working",
      waiting: "Searching…",
      ask: async (isCurrent) => {
        await new Promise((settled) => setTimeout(settled, SETTLING_MS));
        return isCurrent()
          ? this.solver.ask<Agent>("mine", [this.returns.checked ? "return" : "solve"], { input })
          : [];
      },
      show: (agents) => {
        this.agents = agents;
        this.compare();
        this.timeline.load(
          Math.max(...agents.map((agent) => agent.events.length)),
          25,
          20000,
          begin,
        );
      },
    });
  }

  private enlarge(index: number): void {
    this.enlarged = index;
    this.largeName.textContent = AGENTS[index] ?? "";
    this.largeView.showModal();
    this.timeline.redraw();
  }

  private compare(): void {
    const rows = this.agents.map((agent, i) => [
      AGENTS[i] ?? "",
      ...[agent.gold, agent.score, agent.moves, agent.steps, agent.explored].map(count),
      verdictOn(agent, this.agents),
    ]);
    fillTable(
      this.table,
      ["Agent", "Gold", "Score", "Moves", "Steps", "Explored", "Optimal"],
      rows,
    );
    const lists = this.agents.map((agent, i) =>
      html(
        "details",
        agent.optimal ? { open: "" } : {},
        html("summary", {}, `The actions of ${AGENTS[i] ?? ""}`),
        actionsOf(agent),
      ),
    );
    this.actions.replaceChildren(
      html("p", { class: "aside" }, "E is left, D right, C up and B down, and PO picks up gold."),
      ...lists,
    );
    const { walledIn, outOfRange } = last(this.agents);
    this.remark.textContent = [
      "The score is the battery that is left. The steps are the moves and the picking up.",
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
      if (!this.mine) return;
      const painting = paintingOf(this.mine, events.slice(0, step), step < events.length);
      tiles.draw(painting);
      if (this.largeView.open && i === this.enlarged) this.large.draw(painting);
    }
  }
}
