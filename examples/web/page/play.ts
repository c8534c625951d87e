// A game against the engine, or between two people. Each kind of game keeps its own.
import type { Ending, Line, Position } from "./answers";
import { box, button, html, labelled, setChoices } from "./dom";
import { cutFrom, endOf, type Game, mainLine, newGame } from "./game";
import { rulesNamed, think } from "./rules";
import { keep, recall } from "./storage";
import { describeEnding, Table } from "./table";

const LEVELS = ["1, beginner", "2", "3", "4, casual", "5", "6", "7, club", "8", "9", "10, full"];
const [THINKING_MS, HINT_MS, PAUSE_MS] = [1000, 600, 250];
const BOTH = 2;

interface Sitting {
  game: Game;
  /** The person's player, or BOTH. At first it is whoever is to move. */
  side: number | null;
  level: number;
  flipped: boolean;
  resigned: Ending | null;
}

export class Play extends Table {
  private side: number | null = null;
  private resigned: Ending | null = null;
  private bestSoFar: Line | undefined;
  private readonly sides = html("select");
  private readonly levels = html("select");
  private readonly undoButton = button("Undo", this.undo.bind(this));
  private readonly hintButton = button("Hint", this.hint.bind(this));
  private readonly hurryButton = button("Move now", this.playBestSoFar.bind(this));
  private readonly resignButton = button("Resign", this.resign.bind(this));

  constructor(analyse: (game: Game) => void) {
    super();
    this.sides.onchange = (): void => {
      this.seat(this.sides.selectedIndex, this.position);
    };
    this.levels.onchange = (): void => {
      this.show();
    };
    const analyseButton = button("Analyse", () => {
      analyse(structuredClone(this.game));
    });
    this.element.append(
      box("stage", this.board.element),
      box(
        "panel",
        this.status,
        this.alert.element,
        box(
          "row",
          this.undoButton,
          this.hintButton,
          this.hurryButton,
          this.flipButton,
          this.resignButton,
        ),
        this.moveList.element,
        this.steering,
        box("row settings", this.rulesField, button("New game", this.restart.bind(this))),
        box("row", labelled("Strength", this.levels), labelled("You play", this.sides)),
        box("row", this.filesButton, analyseButton),
      ),
    );
    this.changeRules(rulesNamed(recall("play")).name);
  }

  adopt(game: Game): void {
    this.sit({
      game,
      side: null,
      level: this.levels.selectedIndex + 1,
      flipped: false,
      resigned: null,
    });
  }

  protected changeRules(name: string): void {
    const kept = recall(`play:${name}`) as Sitting | null;
    this.sit(kept ?? { game: newGame(name), side: null, level: 4, flipped: false, resigned: null });
  }

  private sit(sitting: Sitting): void {
    ({
      game: this.game,
      side: this.side,
      flipped: this.flipped,
      resigned: this.resigned,
    } = sitting);
    setChoices(this.levels, LEVELS, sitting.level - 1);
    this.goTo(endOf(this.game));
  }

  protected save(): void {
    const { game, side, flipped, resigned } = this;
    const sitting: Sitting = {
      game,
      side,
      level: this.levels.selectedIndex + 1,
      flipped,
      resigned,
    };
    keep("play", game.rules);
    this.store(`play:${game.rules}`, sitting);
  }

  private seat(side: number, position: Position | undefined): void {
    this.side = side;
    if (side !== BOTH && position?.turns) this.flipped = side === 1;
    this.show();
  }

  private goesOn(position: Position): boolean {
    return this.at === endOf(this.game) && !position.ending && !this.resigned;
  }

  private isPerson(player: number): boolean {
    return this.side === BOTH || this.side === player;
  }

  protected mayMove(position: Position): boolean {
    return this.goesOn(position) && this.isPerson(position.mover);
  }

  protected shown(position: Position): void {
    if (this.side === null) {
      this.seat(position.mover, position);
      return;
    }
    const isEnginesTurn = this.goesOn(position) && !this.isPerson(position.mover);
    const ending = this.at === endOf(this.game) && (this.resigned ?? position.ending);
    setChoices(this.sides, [...position.players, "Both"], this.side);
    this.status.classList.toggle("ended", Boolean(ending));
    this.status.textContent = ending
      ? `${describeEnding(ending, position)} ${position.results[ending.winner + 1] ?? ""}`
      : this.lastMoveText(position) + this.prompt(position, isEnginesTurn);
    this.undoButton.disabled =
      !this.resigned && !mainLine(this.game).some((step) => this.isPerson(step.player));
    this.hintButton.disabled = !this.mayMove(position);
    this.resignButton.disabled = !this.goesOn(position);
    this.hurryButton.hidden = !isEnginesTurn;
    this.hintButton.hidden = isEnginesTurn;
    this.bestSoFar = undefined;
    if (isEnginesTurn) {
      this.soon(PAUSE_MS, () => {
        this.alert.watch(this.reply());
      });
    }
  }

  private prompt(position: Position, isEnginesTurn: boolean): string {
    const player = position.players[position.mover] ?? "";
    const aim = this.at ? "" : (rulesNamed(this.game.rules).aim ?? "");
    if (this.at !== endOf(this.game)) return "Go to the last move to play on.";
    if (isEnginesTurn) return "Bough is thinking…";
    return `${this.side === BOTH ? `${player} to move.` : `Your move, as ${player}.`} ${aim}`;
  }

  private async reply(): Promise<void> {
    const onLine = (line: Line): void => {
      this.bestSoFar = line;
    };
    const level = this.levels.selectedIndex + 1;
    await think(this.thinker, this.game, this.at, {
      level,
      lines: 1,
      milliseconds: THINKING_MS,
      onLine,
    });
    this.playBestSoFar();
  }

  private playBestSoFar(): void {
    const move = this.bestSoFar?.moves[0];
    this.bestSoFar = undefined;
    if (move && this.position) this.play(move);
  }

  private hint(): void {
    this.thinker.stop();
    this.alert.attempt(async () => {
      const { moves } = await think(this.thinker, this.game, this.at, {
        level: 10,
        lines: 1,
        milliseconds: HINT_MS,
      });
      this.board.pointOut(moves.slice(0, 1));
      this.status.textContent = `Hint: ${moves[0]?.text ?? ""}.`;
    });
  }

  private undo(): void {
    const own = mainLine(this.game).findLast((step) => this.isPerson(step.player));
    if (this.resigned) this.game.tags = this.game.tags.filter(([name]) => name !== "Result");
    else if (own) cutFrom(this.game, own);
    this.resigned = null;
    this.goTo(endOf(this.game));
  }

  private resign(): void {
    if (!this.position) return;
    const winner = 1 - (this.side === BOTH ? this.position.mover : (this.side ?? 0));
    this.resigned = { winner, rule: "resignation" };
    this.game.tags = this.game.tags.filter(([name]) => name !== "Result");
    this.game.tags.push(["Result", this.position.results[winner + 1] ?? "*"]);
    this.show();
  }

  private restart(): void {
    const isOver = this.resigned ?? this.position?.ending;
    if (endOf(this.game) && !isOver && !confirm("Give up this game, and start a new one?")) return;
    this.game = newGame(this.game.rules);
    this.resigned = null;
    this.goTo(null);
  }

  protected usualTags({ players }: Position): [string, string][] {
    const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
    const names = players.map((name, player): [string, string] => [
      name,
      this.isPerson(player) ? "Player" : "Bough",
    ]);
    return [["Event", "Casual game"], ["Date", date], ...names];
  }
}
