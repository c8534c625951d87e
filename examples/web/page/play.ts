// A game against the engine, or between two people. Each kind of game keeps its own.
import type { Ending, Move, Position, Step } from "./answers";
import { box, button, html, labelled, setChoices } from "./dom";
import { addMove, deleteFrom } from "./editing";
import { endOf, type Game, mainLine, newGame, setTag, tagOf } from "./game";
import type { Undoable } from "./history";
import { rulesNamed, think } from "./rules";
import { thinker } from "./runner";
import type { Cause } from "./store";
import { describeEnding, Table } from "./table";

const LEVELS = ["1, beginner", "2", "3", "4, casual", "5", "6", "7, club", "8", "9", "10, full"];
const [THINKING_MS, HINT_MS] = [1000, 600];
/** Before the engine thinks: usually, while keys go through the sides, and while another tab does. */
const [PAUSE_MS, BROWSING_MS, FOLLOWING_MS] = [250, 1500, 3000];
const BOTH = 2;

interface Sitting {
  game: Game;
  /** The person's player, or BOTH. At first it is whoever is to move. */
  side: number | null;
  level: number;
  flipped: boolean;
  resigned: boolean;
}

export class Play extends Table<Sitting> {
  private pause = PAUSE_MS;
  private isHurried = false;
  /** Whether a move has been made since the game was loaded. */
  private isPlayedOn = false;
  /** Whether the board turns to face the second player. */
  private turns = false;
  private endPause = (): void => undefined;
  /** The game as it was when keys began to go through the sides. */
  private beforeBrowsing: Game | undefined;
  private readonly sides = html("select");
  private readonly levels = html("select");
  private readonly hintButton = button("Hint", () => {
    if (this.position && this.mayMove(this.position)) this.hint();
    else this.moveNow();
  });
  private readonly resignButton = button("Resign", this.resign.bind(this));

  constructor(analyse: (game: Game, flipped: boolean) => void) {
    super("play", (game) => ({ game, side: null, level: 4, flipped: false, resigned: false }));
    setChoices(this.levels, LEVELS, 0);
    this.sides.onkeydown = (): void => {
      this.beforeBrowsing ??= structuredClone(this.game);
    };
    this.sides.onblur = (): void => (this.beforeBrowsing = undefined);
    this.sides.onchange = this.changeSides.bind(this);
    this.levels.onchange = (): void => {
      this.kept.level = this.levels.selectedIndex + 1;
      this.amend();
    };
    const analyseButton = button("Analyse", () => {
      const tags = this.position ? this.tagsToExport(this.position) : this.game.tags;
      analyse(structuredClone({ ...this.game, tags }), this.kept.flipped);
    });
    const newButton = button("New game", () => {
      this.adopt(newGame(this.game.rules), { side: this.kept.side, flipped: this.kept.flipped });
    });
    this.controls[0].append(
      this.steering,
      this.moveList.element,
      box("row", ...this.history.buttons, this.hintButton, this.flipButton, this.resignButton),
      this.gameList.element,
    );
    this.controls[1].append(
      box("row", labelled("Strength", this.levels), labelled("You play", this.sides)),
      box("row", newButton, this.filesButton, analyseButton),
    );
    this.element.append(
      box("stage", this.board.element),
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

  protected keepsOver({ level }: Sitting): Partial<Sitting> {
    return { level };
  }

  /** To take a move back changes no setting. */
  protected loaded(before: Sitting, cause?: Cause): void {
    const { side, level, flipped } = before;
    if (cause === "history" && before.game.id === this.game.id)
      Object.assign(this.kept, { side, level, flipped });
    if (cause === "elsewhere") this.pause = FOLLOWING_MS;
    this.isPlayedOn = false;
    this.levels.selectedIndex = this.kept.level - 1;
    this.beforeBrowsing = undefined;
    this.at = endOf(this.game);
  }

  protected goTo(at: Step | null, slides = false): void {
    this.at = at;
    this.show(slides);
  }

  /** Where the history has run out, a move can still be taken back. */
  protected override undoable(): Undoable {
    const own = mainLine(this.game).findLast((step) => this.isPerson(step.player));
    if (this.store.canUndo || !(own ?? this.kept.resigned)) return this.store;
    const undo = (): void => {
      if (this.kept.resigned) setTag(this.game, "Result", undefined);
      else if (own) this.takeBack(own);
      this.kept.resigned = false;
      this.at = endOf(this.game);
      this.amend();
    };
    return {
      canUndo: true,
      canRedo: this.store.canRedo,
      undo,
      redo: this.store.redo.bind(this.store),
    };
  }

  private takeBack(step: Step): void {
    this.game.items.length = this.game.items.indexOf(step) + 1;
    deleteFrom(this.game, step);
  }

  protected play(move: Move, wasDragged = false): void {
    if (!this.position) return;
    const isPersons = this.isPerson(move.player);
    if (isPersons) this.beforeBrowsing = undefined;
    this.isPlayedOn = true;
    this.sign(this.position, move.player);
    setTag(this.game, "Result", undefined);
    this.at = addMove(this.game, this.at, move);
    if (isPersons) this.change(!wasDragged);
    else this.amend(true);
  }

  /** Keys pass through a side on the way to another, and what the engine did meanwhile goes. */
  private changeSides(): void {
    if (this.position && this.game.items.length) this.sign(this.position);
    if (this.beforeBrowsing) {
      this.kept.game = structuredClone(this.beforeBrowsing);
      this.at = endOf(this.game);
      this.pause = BROWSING_MS;
    }
    this.seat(this.sides.selectedIndex);
  }

  private seat(side: number): void {
    this.kept.side = side;
    if (side !== BOTH && this.turns) this.kept.flipped = side === 1;
    this.amend();
  }

  /** A game played here keeps its own date, and the names of who really played it. */
  private signed({ players }: Position, mover?: number): Game {
    const game = { ...this.game };
    if (game.isImported) return game;
    const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
    const names = players.map((name, player) => [name, this.isPerson(player) ? "Player" : "Bough"]);
    for (const [name = "", value] of [["Event", "Casual game"], ["Date", date], ...names])
      if (!tagOf(game, name) || name === players[mover ?? -1]) setTag(game, name, value);
    return game;
  }

  private sign(position: Position, mover?: number): void {
    this.game.tags = this.signed(position, mover).tags;
  }

  protected tagsToExport(position: Position): [string, string][] {
    return this.signed(position).tags;
  }

  /** By the rules, or else by what the game's tag says. */
  private endingIn({ ending, results }: Position): Ending | undefined {
    const result = tagOf(this.game, "Result");
    if (this.at !== endOf(this.game)) return undefined;
    if (ending || result === undefined) return ending;
    const lead = (text: string): number =>
      Math.sign(text.charCodeAt(0) - text.charCodeAt(text.indexOf("-") + 1));
    const winner = results.findIndex((each) => lead(each) === lead(result)) - 1;
    return { winner, rule: this.kept.resigned ? "resignation" : null };
  }

  private goesOn(position: Position): boolean {
    return this.at === endOf(this.game) && !this.endingIn(position);
  }

  private isPerson(player: number): boolean {
    return this.kept.side === BOTH || this.kept.side === player;
  }

  protected mayMove(position: Position): boolean {
    return this.goesOn(position) && this.isPerson(position.mover);
  }

  protected shown(position: Position): void {
    this.turns = position.turns;
    if (this.kept.side === null) {
      this.seat(position.mover);
      return;
    }
    if (!this.game.isImported || this.isPlayedOn) this.noteResult(position);
    const isEnginesTurn = this.goesOn(position) && !this.isPerson(position.mover);
    const ending = this.endingIn(position);
    setChoices(this.sides, [...position.players, "Both"], this.kept.side);
    this.status.classList.toggle("ended", Boolean(ending));
    this.status.textContent = ending
      ? `${describeEnding(ending, position)} ${position.results[ending.winner + 1] ?? ""}`
      : this.lastMoveText(position) + this.prompt(position, isEnginesTurn);
    this.hintButton.disabled = this.resignButton.disabled = !this.goesOn(position);
    this.hintButton.textContent = isEnginesTurn ? "Move now" : "Hint";
    if (isEnginesTurn) this.reply(this.pause);
    this.pause = PAUSE_MS;
  }

  private prompt(position: Position, isEnginesTurn: boolean): string {
    const player = position.players[position.mover] ?? "";
    const aim = this.at ? "" : (rulesNamed(this.game.rules).aim ?? "");
    if (this.at !== endOf(this.game)) return "Go to the last move to play on.";
    if (isEnginesTurn) return "Bough is thinking…";
    return `${this.kept.side === BOTH ? `${player} to move.` : `Your move, as ${player}.`} ${aim}`;
  }

  private reply(pause: number): void {
    this.isHurried = false;
    this.activity.ask({
      state: "working",
      ask: async (isCurrent) => {
        await new Promise<void>((end) => setTimeout((this.endPause = end), pause));
        const milliseconds = this.isHurried ? 50 : THINKING_MS;
        return isCurrent()
          ? think(this.game, this.at, { level: this.kept.level, lines: 1, milliseconds })
          : undefined;
      },
      show: (line) => {
        if (line?.moves[0]) this.play(line.moves[0]);
      },
    });
  }

  private moveNow(): void {
    this.isHurried = true;
    this.endPause();
    thinker.hurry();
  }

  private hint(): void {
    this.activity.ask({
      state: "working",
      ask: () => think(this.game, this.at, { level: 10, lines: 1, milliseconds: HINT_MS }),
      show: ({ moves }) => {
        this.board.pointOut(moves.slice(0, 1));
        this.status.textContent = `Hint: ${moves[0]?.text ?? ""}.`;
      },
    });
  }

  private resign(): void {
    if (!this.position) return;
    const winner = 1 - (this.kept.side === BOTH ? this.position.mover : (this.kept.side ?? 0));
    this.sign(this.position);
    this.kept.resigned = true;
    setTag(this.game, "Result", this.position.results[winner + 1]);
    this.change();
  }
}
