// Stepping through a game, with the engine's best lines.
import type { Line, Position, Step } from "./answers";
import { box, button, count, html } from "./dom";
import { type Game, includes, newGame, numberOf, pathTo } from "./game";
import { titleOf } from "./game-files";
import { rulesNamed, think } from "./rules";
import { keep, recall } from "./storage";
import { describeEnding, Table } from "./table";

const LINES = 3;
const LONGEST_MS = 20000;
/** A browser takes a while to end a worker, so none starts for a position that is only passed. */
const SETTLING_MS = 200;

interface Study {
  game: Game;
  index: number;
}

/** For the first player. A win in so many moves is "#3", and a loss "#−3". */
function scoreText({ winner, distance, score, expected }: Line): string {
  if (winner === -1) return "draw";
  if (winner !== undefined && distance) return `#${winner ? "−" : ""}${Math.ceil(distance / 2)}`;
  if (winner !== undefined) return winner ? "loss" : "win";
  if (score === undefined) return `${Math.round(50 + 50 * expected)}%`;
  return (score < 0 ? "−" : "+") + Math.abs(score).toFixed(2);
}

export class Analyse extends Table {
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

  constructor(playOn: (game: Game) => void) {
    super("analyse");
    this.engineSwitch.checked = recall("engine") !== false;
    this.engineSwitch.onchange = (): void => {
      keep("engine", this.engineSwitch.checked);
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
    this.element.append(
      box("stage", this.board.element, this.bar),
      box(
        "panel",
        this.steering,
        this.alert.element,
        box(
          "engine",
          box("row", html("label", { class: "check" }, this.engineSwitch, "Engine"), this.effort),
          ...this.lineButtons,
        ),
        this.title,
        this.moveList.element,
        this.status,
        box("row settings", this.rulesField, this.flipButton, clearButton),
        box("row", this.filesButton, playButton),
      ),
    );
    this.changeRules(rulesNamed(recall(this.name)).name);
  }

  adopt(game: Game, at: Step | null = null, flipped = this.flipped): boolean {
    const old = this.studyOf(game.rules)?.game;
    const question = `Replace your analysis of ${rulesNamed(game.rules).title}?`;
    if (old && !includes(game, old) && !confirm(question)) return false;
    this.game = game;
    this.flipped = flipped;
    this.goTo(at);
    return true;
  }

  private studyOf(rules: string): Study | null {
    return recall(`${this.name}:${rules}`) as Study | null;
  }

  protected changeRules(name: string): void {
    const kept = this.studyOf(name);
    const item = kept?.game.items[kept.index];
    this.game = kept?.game ?? newGame(name);
    this.goTo(item?.kind === "move" ? item : null);
  }

  protected whatToKeep(): Study {
    return { game: this.game, index: this.at ? this.game.items.indexOf(this.at) : -1 };
  }

  protected mayMove(position: Position): boolean {
    return position.moves.length > 0;
  }

  protected usualTags(): [string, string][] {
    return [];
  }

  protected shown(position: Position): void {
    const { ending, players, mover } = position;
    const now = ending ? describeEnding(ending, position) : `${players[mover] ?? ""} to move.`;
    this.status.textContent = this.lastMoveText(position) + now;
    this.status.classList.toggle("ended", Boolean(ending));
    this.title.textContent = titleOf(this.game);
    this.bar.className = `bar ${rulesNamed(this.game.rules).look} ${this.flipped ? "flipped" : ""}`;
    this.bar.ariaLabel = `Chances of ${players[0]}`;
    this.lines = [];
    this.showLines();
    if (ending) this.showChances(ending.winner < 0 ? 0 : 1 - 2 * ending.winner);
    else if (!this.engineSwitch.checked) this.showChances(0);
    else this.soon(SETTLING_MS, this.search.bind(this));
  }

  private search(): void {
    const onLine = (line: Line): void => {
      this.lines[line.rank] = line;
      this.showLines();
    };
    this.alert.watch(
      think(this.thinker, this.game, this.at, {
        level: 10,
        lines: LINES,
        milliseconds: LONGEST_MS,
        onLine,
      }),
    );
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
