// A game against the engine, or between two people. Each kind of game keeps its own.
import type { Ending, Line, Position } from "./answers";
import { box, button, html, labelled, setChoices } from "./dom";
import { cutFrom, endOf, type Game, includes, mainLine, newGame, setResult, tagOf } from "./game";
import { rulesNamed, think } from "./rules";
import { recall } from "./storage";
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
  resigned: boolean;
}

export class Play extends Table {
  private side: number | null = null;
  private resigned = false;
  private bestSoFar: Line | undefined;
  private readonly sides = html("select");
  private readonly levels = html("select");
  private readonly undoButton = button("Undo", this.undo.bind(this));
  private readonly hintButton = button("Hint", () => {
    if (this.position && this.mayMove(this.position)) this.hint();
    else this.playBestSoFar();
  });
  private readonly resignButton = button("Resign", this.resign.bind(this));

  constructor(analyse: (game: Game, flipped: boolean) => void) {
    super("play");
    this.sides.onchange = (): void => {
      this.seat(this.sides.selectedIndex, this.position);
    };
    this.levels.onchange = (): void => {
      this.show();
    };
    const analyseButton = button("Analyse", () => {
      analyse(structuredClone(this.game), this.flipped);
    });
    this.element.append(
      box("stage", this.board.element),
      box(
        "panel",
        this.status,
        this.alert.element,
        box("row", this.undoButton, this.hintButton, this.flipButton, this.resignButton),
        this.moveList.element,
        this.steering,
        box("row settings", this.rulesField, button("New game", this.restart.bind(this))),
        box("row", labelled("Strength", this.levels), labelled("You play", this.sides)),
        box("row", this.filesButton, analyseButton),
      ),
    );
    this.changeRules(rulesNamed(recall(this.name)).name);
  }

  adopt(game: Game): boolean {
    const { game: old, level } = this.sittingOf(game.rules);
    if (!this.mayReplace(old, game)) return false;
    this.sit({ game, side: null, level, flipped: false, resigned: false });
    return true;
  }

  private mayReplace(old: Game, game: Game): boolean {
    const question = `Give up your unfinished game of ${rulesNamed(old.rules).title}?`;
    return includes(game, old) || tagOf(old, "Result") !== undefined || confirm(question);
  }

  private sittingOf(rules: string): Sitting {
    const kept = recall(`${this.name}:${rules}`) as Sitting | null;
    return kept ?? { game: newGame(rules), side: null, level: 4, flipped: false, resigned: false };
  }

  protected changeRules(name: string): void {
    this.sit(this.sittingOf(name));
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

  protected whatToKeep(): Sitting {
    const { game, side, flipped, resigned } = this;
    return { game, side, level: this.levels.selectedIndex + 1, flipped, resigned };
  }

  private seat(side: number, position: Position | undefined): void {
    this.side = side;
    if (side !== BOTH && position?.turns) this.flipped = side === 1;
    this.show();
  }

  /** By the rules, or else by what the game's tag says. */
  private endingIn({ ending, results }: Position): Ending | undefined {
    const result = tagOf(this.game, "Result");
    if (this.at !== endOf(this.game)) return undefined;
    if (ending || result === undefined) return ending;
    const lead = (text: string): number =>
      Math.sign(text.charCodeAt(0) - text.charCodeAt(text.indexOf("-") + 1));
    const winner = results.findIndex((each) => lead(each) === lead(result)) - 1;
    return { winner, rule: this.resigned ? "resignation" : null };
  }

  private goesOn(position: Position): boolean {
    return this.at === endOf(this.game) && !this.endingIn(position);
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
    const ending = this.endingIn(position);
    setChoices(this.sides, [...position.players, "Both"], this.side);
    this.status.classList.toggle("ended", Boolean(ending));
    this.status.textContent = ending
      ? `${describeEnding(ending, position)} ${position.results[ending.winner + 1] ?? ""}`
      : this.lastMoveText(position) + this.prompt(position, isEnginesTurn);
    this.undoButton.disabled =
      !this.resigned && !mainLine(this.game).some((step) => this.isPerson(step.player));
    this.hintButton.disabled = this.resignButton.disabled = !this.goesOn(position);
    this.hintButton.textContent = isEnginesTurn ? "Move now" : "Hint";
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
    if (this.resigned) setResult(this.game, undefined);
    else if (own) cutFrom(this.game, own);
    this.resigned = false;
    this.goTo(endOf(this.game));
  }

  private resign(): void {
    if (!this.position) return;
    const winner = 1 - (this.side === BOTH ? this.position.mover : (this.side ?? 0));
    this.resigned = true;
    setResult(this.game, this.position.results[winner + 1]);
    this.show();
  }

  private restart(): void {
    const game = newGame(this.game.rules);
    if (!this.mayReplace(this.game, game)) return;
    this.game = game;
    this.resigned = false;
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
