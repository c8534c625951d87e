// Stepping through a game, with the engine's best lines.
import type { Line, Move, Position, Step } from "./answers";
import { box, button, count, html } from "./dom";
import { deleteFrom, isInVariation, promote, tryMove } from "./editing";
import { type Game, newGame, numberOf, pathTo, titleOf } from "./game";
import { rulesNamed, think } from "./rules";
import { storeOf } from "./store";
import { describeEnding, Table } from "./table";

const LINES = 3;
const LONGEST_MS = 20000;

interface Study {
  game: Game;
  /** Of the move that is shown, among the items; -1 at the start. */
  index: number;
  flipped?: boolean;
}

/** For the first player. A win in so many moves is "#3", and a loss "#−3". */
function scoreText({ winner, distance, score, expected }: Line): string {
  if (winner === -1) return "draw";
  if (winner !== undefined && distance) return `#${winner ? "−" : ""}${Math.ceil(distance / 2)}`;
  if (winner !== undefined) return winner ? "loss" : "win";
  if (score === undefined) return `${Math.round(50 + 50 * expected)}%`;
  return (score < 0 ? "−" : "+") + Math.abs(score).toFixed(2);
}

export class Analyse extends Table<Study> {
  private lines: Line[] = [];
  private readonly title = html("bdi", { class: "game-title" });
  private readonly engineSwitch = html("input", { type: "checkbox", role: "switch" });
  private readonly effort = html("span", { class: "effort" });
  private readonly lineButtons = Array.from({ length: LINES }, (_, rank) =>
    button("", () => {
      const move = this.lines[rank]?.moves[0];
      if (move && this.position) this.play(move);
    }),
  );
  private readonly bar = html("div", { role: "meter", "aria-valuemin": 0, "aria-valuemax": 100 });

  private readonly deleteButton = button(
    "Delete",
    () => {
      const before = pathTo(this.game, this.at).at(-2) ?? null;
      if (this.at) deleteFrom(this.game, this.at);
      this.changeAndGoTo(before);
    },
    "Delete this move and the rest of its line",
  );
  private readonly promoteButton = button(
    "Promote",
    () => {
      if (this.at) promote(this.game, this.at);
      this.changeAndGoTo(this.at);
    },
    "Promote this variation",
  );

  constructor(playOn: (game: Game) => void) {
    super("analyse", (game) => ({ game, index: -1 }));
    const usesEngine = storeOf("engine", true);
    this.engineSwitch.checked = usesEngine.value;
    this.engineSwitch.onchange = (): void => {
      usesEngine.amend(this.engineSwitch.checked);
      this.show();
    };
    const playButton = button("Play from here", () => {
      playOn({
        ...newGame(this.game.rules, this.game.fen),
        items: structuredClone(pathTo(this.game, this.at)),
      });
    });
    const clearButton = button("Clear", () => {
      this.adopt(newGame(this.game.rules));
    });
    this.controls[0].append(
      this.steering,
      this.title,
      this.moveList.element,
      box("row", ...this.history.buttons, this.deleteButton, this.promoteButton, this.flipButton),
      box(
        "engine",
        box("row", html("label", { class: "check" }, this.engineSwitch, "Engine"), this.effort),
        ...this.lineButtons,
      ),
      this.gameList.element,
    );
    this.controls[1].append(box("row", clearButton, this.filesButton, playButton));
    this.element.append(
      box("stage", this.board.element, this.bar),
      box(
        "panel",
        this.status,
        this.activity.element,
        this.controls[0],
        box("row", this.rulesField),
        this.controls[1],
      ),
    );
  }

  protected keepsOver({ flipped }: Study): Partial<Study> {
    return { flipped };
  }

  protected loaded(): void {
    const item = this.game.items[this.kept.index];
    this.at = item?.kind === "move" ? item : null;
  }

  private place(at: Step | null): void {
    this.at = at;
    this.kept.index = at ? this.game.items.indexOf(at) : -1;
  }

  protected goTo(at: Step | null, slides = false): void {
    this.place(at);
    this.amend(slides);
  }

  private changeAndGoTo(at: Step | null, slides = false): void {
    this.place(at);
    this.change(slides);
  }

  protected play(move: Move, wasDragged = false): void {
    const size = this.game.items.length;
    const step = tryMove(this.game, this.at, move);
    if (this.game.items.length === size) this.goTo(step, !wasDragged);
    else this.changeAndGoTo(step, !wasDragged);
  }

  protected mayMove(position: Position): boolean {
    return position.moves.length > 0;
  }

  protected tagsToExport(): [string, string][] {
    return this.game.tags;
  }

  protected shown(position: Position): void {
    const { ending, players, mover } = position;
    const now = ending ? describeEnding(ending, position) : `${players[mover] ?? ""} to move.`;
    if (!this.game.isImported) this.noteResult(position);
    this.deleteButton.disabled = !this.at;
    this.promoteButton.disabled = !this.at || !isInVariation(this.game, this.at);
    this.status.textContent = this.lastMoveText(position) + now;
    this.status.classList.toggle("ended", Boolean(ending));
    this.title.textContent = titleOf(this.game, position.results);
    this.bar.className = `bar ${rulesNamed(this.game.rules).look} ${this.kept.flipped ? "flipped" : ""}`;
    this.bar.ariaLabel = `Chances of ${players[0]}`;
    this.lines = [];
    this.showLines();
    if (ending) this.showChances(ending.winner < 0 ? 0 : 1 - 2 * ending.winner);
    else if (!this.engineSwitch.checked) this.showChances(0);
    else this.search();
  }

  private search(): void {
    const onLine = (line: Line): void => {
      this.lines[line.rank] = line;
      this.showLines();
    };
    this.activity.ask({
      state: "working",
      ask: () =>
        think(this.game, this.at, { level: 10, lines: LINES, milliseconds: LONGEST_MS, onLine }),
      show: onLine,
    });
  }

  private showChances(expected: number): void {
    const percent = Math.round(50 + 50 * expected);
    this.bar.ariaValueNow = String(percent);
    this.bar.style.setProperty("--share", `${percent}%`);
  }

  private showLines(): void {
    const ply = pathTo(this.game, this.at).length;
    for (const [rank, element] of this.lineButtons.entries()) {
      const line = this.lines[rank];
      const moves =
        line?.moves.map((move, i) => `${numberOf(move, ply + i, i === 0)} ${move.text}`) ?? [];
      element.replaceChildren(html("b", {}, line ? scoreText(line) : ""), " ", moves.join(" "));
      element.disabled = !line;
    }
    const best = this.lines[0];
    this.board.pointOut(this.lines.flatMap((line) => line.moves.slice(0, 1)));
    this.effort.textContent = best
      ? `depth ${best.depth} · ${count(Math.round((1e3 * best.nodes) / (best.microseconds + 1)))}k nodes/s`
      : "";
    if (best) this.showChances(best.expected);
  }
}
