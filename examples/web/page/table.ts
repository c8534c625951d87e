// What playing and analysing share: a game, the place in it, its board and its moves.
import type { Ending, Move, Position, Step } from "./answers";
import { Board } from "./board";
import { Alert, box, button, form, html, icon, labelled, setChoices, textField } from "./dom";
import { addMove, endOf, endOfLine, setResult, type Game, newGame, pathTo, sequels } from "./game";
import { GameFiles } from "./game-files";
import { MoveList } from "./move-list";
import { ALL_RULES, positionAt, rulesNamed } from "./rules";
import { Runner } from "./runner";
import { keep, onChangeElsewhere } from "./storage";

export function describeEnding({ winner, rule }: Ending, position: Position): string {
  const outcome = winner < 0 ? "Draw" : `${position.players[winner] ?? ""} wins`;
  return rule ? `${outcome} by ${rule}.` : `${outcome}.`;
}

export abstract class Table {
  protected game = newGame("chess");
  protected at: Step | null = null;
  /** Undefined while it is being asked for. */
  protected position: Position | undefined;
  protected flipped = false;
  protected readonly thinker = new Runner();
  private isActive = false;
  private requests = 0;
  private isFollowing = false;

  readonly element = html("section", { class: "table" });
  protected readonly alert = new Alert();
  protected readonly board = new Board(this.play.bind(this));
  protected readonly status = html("p", { class: "status", role: "status" });
  protected readonly moveList = new MoveList(this.goTo.bind(this));
  private readonly rulesList = html("select");
  protected readonly rulesField = labelled("Game", this.rulesList);
  private readonly typed = textField({ "aria-label": "Type a move", placeholder: "Type a move" });
  private readonly files = new GameFiles((game, notes) => {
    if (this.adopt(game)) this.alert.say(notes);
  });
  protected readonly filesButton = button("Import / export", () => {
    this.alert.attempt(async () => {
      const { game, at } = this;
      const position = await positionAt(game, at);
      await this.files.open(game, position, this.usualTags(position));
    });
  });
  protected readonly flipButton = button("Flip", () => {
    this.flipped = !this.flipped;
    this.show();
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
  constructor(protected readonly name: string) {
    this.element.append(this.files.element);
    onChangeElsewhere((key) => {
      this.isFollowing = true;
      if (key === `${name}:${this.game.rules}`) this.changeRules(this.game.rules);
      this.isFollowing = false;
    });
    this.rulesList.onchange = (): void => {
      this.changeRules(ALL_RULES[this.rulesList.selectedIndex]?.name ?? "");
    };
    addEventListener("keydown", (event) => {
      const isTaken =
        event.defaultPrevented ||
        event.altKey ||
        (event.target as Element).closest("input:not([type=checkbox]), select, dialog");
      if (this.isActive && !isTaken && this.step(event.key)) event.preventDefault();
    });
  }

  /** False if the person would rather keep the game that it replaces. */
  abstract adopt(game: Game): boolean;
  protected abstract changeRules(name: string): void;
  protected abstract whatToKeep(): unknown;
  protected abstract mayMove(position: Position): boolean;
  /** Called once the board shows the position. */
  protected abstract shown(position: Position): void;
  protected abstract usualTags(position: Position): [string, string][];

  enter(): void {
    this.isActive = true;
    this.show();
  }

  leave(): void {
    this.isActive = false;
    this.halt();
  }

  protected halt(): void {
    this.requests++;
    this.thinker.stop();
  }

  /** Runs an action after a pause, unless the position has been left by then. */
  protected soon(milliseconds: number, action: () => void): void {
    const request = this.requests;
    setTimeout(() => {
      if (request === this.requests) action();
    }, milliseconds);
  }

  private save(): void {
    keep(this.name, this.game.rules);
    if (!keep(`${this.name}:${this.game.rules}`, this.whatToKeep()))
      this.alert.say("This browser will not keep the game over a reload.");
  }

  protected goTo(at: Step | null, slides = false): void {
    this.at = at;
    this.alert.say("");
    this.show(slides);
  }

  protected play(move: Move, wasDragged = false): void {
    this.goTo(addMove(this.game, this.at, move), !wasDragged);
  }

  protected show(slides = false): void {
    this.halt();
    this.position = undefined;
    this.board.close();
    if (!this.isFollowing) this.save();
    setChoices(
      this.rulesList,
      ALL_RULES.map((rules) => rules.title),
      ALL_RULES.indexOf(rulesNamed(this.game.rules)),
    );
    if (this.isActive) this.alert.watch(this.fetchAndShow(slides));
  }

  private async fetchAndShow(slides: boolean): Promise<void> {
    const request = this.requests;
    const position = await positionAt(this.game, this.at);
    if (request !== this.requests) return;
    const canFlip = position.turns || position.hexagonal;
    this.position = position;
    this.noteResult(position);
    this.flipButton.hidden = !canFlip;
    this.filesButton.hidden = !position.extension;
    this.typed.readOnly = !this.mayMove(position);
    this.board.show({
      position,
      look: rulesNamed(this.game.rules).look,
      flipped: canFlip && this.flipped,
      open: this.mayMove(position),
      last: this.at,
      slides,
    });
    this.moveList.show(this.game, this.at);
    this.shown(position);
  }

  /** A file's own result stands, until a move is added. */
  private noteResult({ ending, results }: Position): void {
    const hasResult = this.game.tags.some(([name]) => name.toLowerCase() === "result");
    if (!ending || hasResult || this.at !== endOf(this.game)) return;
    setResult(this.game, results[ending.winner + 1]);
    this.save();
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

  private async playTyped(): Promise<void> {
    const [request, text] = [this.requests, this.typed.value.replace(/[\s,]/g, "")];
    if (!text || !this.position || !this.mayMove(this.position)) return;
    const { last, fen } = await positionAt(this.game, this.at, text);
    if (request !== this.requests || !last || (fen !== null && fen === this.position.fen)) return;
    this.typed.value = "";
    this.play(last);
  }
}
