// What playing and analysing share: a game, the place in it, its board and its moves.
import { Activity } from "./activity";
import type { Ending, Move, Position, Step } from "./answers";
import { Board } from "./board";
import { box, button, form, html, icon, labelled, setChoices, textField, type View } from "./dom";
import { endOf, endOfLine, type Game, newGame, pathTo, sequels, setTag, tagOf } from "./game";
import { GameFiles } from "./game-files";
import { GameList } from "./game-list";
import { History, type Undoable } from "./history";
import { MoveList } from "./move-list";
import { drawingsAt } from "./notes";
import { ALL_RULES, positionAt, rulesNamed } from "./rules";
import { thinker } from "./runner";
import { type Cause, onStoreChange, type Store, storeOf } from "./store";

export function describeEnding({ winner, rule }: Ending, position: Position): string {
  const outcome = winner < 0 ? "Draw" : `${position.players[winner] ?? ""} wins`;
  return rule ? `${outcome} by ${rule}.` : `${outcome}.`;
}

/** `Kept` is what the view stores for each kind of game. */
export abstract class Table<Kept extends { game: Game; flipped?: boolean }> implements View {
  protected kept: Kept;
  protected store: Store<Kept>;
  protected at: Step | null = null;
  /** Undefined while it is being asked for. */
  protected position: Position | undefined;
  private isActive = false;
  private rulesOnBoard = "";

  readonly element = html("section", { class: "table" });
  /** The controls that need a game on the board. */
  protected readonly controls = [html("fieldset"), html("fieldset")] as const;
  protected readonly activity = new Activity(this.element, [...this.controls]);
  protected readonly alert = this.activity.alert;
  readonly history = new History(() => this.undoable());
  protected readonly board = new Board(this.play.bind(this));
  protected readonly status = html("p", { class: "status", role: "status" });
  protected readonly moveList = new MoveList(this.goTo.bind(this));
  private readonly rulesList = html("select");
  protected readonly rulesField = labelled("Game", this.rulesList);
  private readonly typed = textField({ "aria-label": "Type a move", placeholder: "Type a move" });
  protected readonly gameList: GameList;
  private readonly files: GameFiles;
  protected readonly filesButton = button("Import / export", () => {
    this.alert.attempt(async () => {
      const { game, at } = this;
      const position = await positionAt(game, at);
      await this.files.open(game, position, this.tagsToExport(position));
    });
  });
  protected readonly flipButton = button("Flip", () => {
    this.kept.flipped = !this.kept.flipped;
    this.amend();
  });
  protected readonly steering = box(
    "steering",
    button(icon("first"), this.step.bind(this, "Home"), "To the start"),
    button(icon("back"), this.step.bind(this, "ArrowLeft"), "One move back"),
    button(icon("forward"), this.step.bind(this, "ArrowRight"), "One move on"),
    button(icon("last"), this.step.bind(this, "End"), "To the end"),
    form(() => {
      this.alert.attempt(this.playTyped.bind(this));
    }, this.typed),
  );

  /** `name` begins the keys under which its games are kept. */
  constructor(
    private readonly name: string,
    private readonly keptFor: (game: Game) => Kept,
  ) {
    this.store = this.storeFor(rulesNamed(storeOf(name, "").value).name);
    this.kept = this.store.value;
    this.gameList = new GameList(name, this.alert, (game, notes) => {
      this.adopt(game);
      this.alert.say(notes);
    });
    this.files = new GameFiles(this.gameList, this.adopt.bind(this));
    this.element.append(this.files.element);
    onStoreChange((store, cause) => {
      if (store === this.store && cause !== "edit") this.load(cause);
    });
    setChoices(
      this.rulesList,
      ALL_RULES.map((rules) => rules.title),
      0,
    );
    this.rulesList.onchange = (): void => {
      this.chooseRules(ALL_RULES[this.rulesList.selectedIndex]?.name ?? "");
      this.load();
    };
    addEventListener("keydown", (event) => {
      const isTaken =
        event.defaultPrevented ||
        event.altKey ||
        (event.target as Element).closest("input:not([type=checkbox]), select, dialog");
      if (this.isActive && this.activity.isLoaded && !isTaken && this.step(event.key))
        event.preventDefault();
    });
  }

  protected get game(): Game {
    return this.kept.game;
  }

  /** Called when `kept` has come from the store, to set `at`. `before` is what it replaces. */
  protected abstract loaded(before: Kept, cause?: Cause): void;
  protected abstract play(move: Move, wasDragged?: boolean): void;
  protected abstract mayMove(position: Position): boolean;
  /** Called once the board shows the position. */
  protected abstract shown(position: Position): void;
  protected abstract tagsToExport(position: Position): [string, string][];
  protected abstract goTo(at: Step | null, slides?: boolean): void;

  protected undoable(): Undoable {
    return this.store;
  }

  enter(): void {
    this.isActive = true;
    this.load();
    this.alert.watch(this.gameList.restore());
  }

  leave(): void {
    this.halt();
    this.isActive = false;
  }

  /** Replaces the game of its kind, in a step that can be undone. */
  adopt(game: Game, settings: Partial<Kept> = {}): void {
    this.chooseRules(game.rules);
    this.store.change({ ...this.keptFor(game), ...this.keepsOver(this.store.value), ...settings });
    this.load();
    scrollTo(0, 0);
  }

  /** The settings that a new game takes over from the old. */
  protected abstract keepsOver(old: Kept): Partial<Kept>;

  private storeFor(rules: string): Store<Kept> {
    return storeOf(`${this.name}:${rules}`, this.keptFor({ ...newGame(rules), id: undefined }));
  }

  private chooseRules(name: string): void {
    storeOf(this.name, "").amend(name);
    this.store = this.storeFor(name);
  }

  private load(cause?: Cause): void {
    const before = this.kept;
    this.kept = this.store.value;
    this.alert.say("");
    this.loaded(before, cause);
    this.show();
  }

  /** Keeps a change to the game as a step that can be undone, and shows it. */
  protected change(slides = false): void {
    this.store.change(this.kept);
    this.alert.say("");
    this.show(slides);
  }

  /** The same for what is no step of its own. */
  protected amend(slides = false): void {
    this.store.amend(this.kept);
    this.show(slides);
  }

  private halt(): void {
    this.activity.cancel();
    if (this.isActive) thinker.stop("gently");
  }

  protected show(slides = false): void {
    const { game, at } = this;
    const rules = rulesNamed(game.rules);
    this.halt();
    this.position = undefined;
    this.board.close();
    this.rulesList.selectedIndex = ALL_RULES.indexOf(rules);
    this.history.refresh();
    if (!this.isActive) return;
    const isNew = rules.name !== this.rulesOnBoard;
    if (isNew) this.status.textContent = this.rulesOnBoard = "";
    this.activity.ask({
      state: isNew ? "loading" : "working",
      waiting: isNew ? `Loading ${rules.title}…` : "",
      ask: () => positionAt(game, at),
      show: (position) => {
        this.rulesOnBoard = rules.name;
        this.draw(position, slides);
      },
    });
  }

  private draw(position: Position, slides: boolean): void {
    const canFlip = position.turns || position.hexagonal;
    this.position = position;
    this.flipButton.hidden = !canFlip;
    this.board.show({
      position,
      look: rulesNamed(this.game.rules).look,
      flipped: canFlip && Boolean(this.kept.flipped),
      open: this.mayMove(position),
      last: this.at,
      drawings: drawingsAt(this.game, this.at),
      slides,
    });
    this.moveList.show(this.game, this.at);
    this.shown(position);
  }

  /** Gives a game its result once the rules have ended it. */
  protected noteResult({ ending, results }: Position): void {
    const result = ending && results[ending.winner + 1];
    if (!result || this.at !== endOf(this.game) || tagOf(this.game, "Result")) return;
    setTag(this.game, "Result", result);
    this.store.amend(this.kept);
  }

  /** For a screen reader, and for whoever looked away. */
  protected lastMoveText(position: Position): string {
    return this.at ? `${position.players[this.at.player] ?? ""} played ${this.at.text}. ` : "";
  }

  private step(key: string): boolean {
    const before = pathTo(this.game, this.at).at(-2) ?? null;
    const others = this.at ? sequels(this.game, before) : [];
    const place = others.findIndex((step) => step === this.at);
    const targets: Partial<Record<string, Step | null>> = {
      Home: null,
      ArrowLeft: before,
      ArrowRight: sequels(this.game, this.at)[0] ?? this.at,
      ArrowUp: others[place - 1],
      ArrowDown: others[place + 1],
      End: endOfLine(this.game, this.at),
    };
    const target = targets[key];
    if (target !== undefined && target !== this.at) this.goTo(target, key === "ArrowRight");
    return target !== undefined;
  }

  /** What is typed too early stays in the field. */
  private async playTyped(): Promise<void> {
    const [before, text] = [this.position, this.typed.value.replace(/[\s,]/g, "")];
    if (!text || !before || !this.mayMove(before)) return;
    const { last, fen } = await positionAt(this.game, this.at, text);
    if (before !== this.position || !last || (fen !== null && fen === before.fen)) return;
    this.typed.value = "";
    this.play(last);
  }
}
