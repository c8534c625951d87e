// Games and positions, in and out. Nothing changes until the library has accepted one.
import type { Position } from "./answers";
import { box, button, form, html, labelled, textField } from "./dom";
import { type Game, newGame } from "./game";
import type { GameList } from "./game-list";
import { type Reading, readingsOf } from "./reading";
import { positionAt, type Rules, rulesNamed, writeGame } from "./rules";
import { TextDialog } from "./text-dialog";

/** How a lone position begins. */
const [CHESS_FEN, CHECKERS_FEN] = [/^(\w+\/){7}.*$/, /^[WB]:.*$/];

export class GameFiles {
  private readonly dialog = new TextDialog(this.read.bind(this));
  private readonly fen = textField();
  private readonly question = box("row");
  private readonly fenForm = form(
    () => {
      this.dialog.alert.attempt(() => this.readPosition(this.fen.value.trim()));
    },
    labelled("FEN", this.fen),
    html("button", {}, "Set up"),
  );
  private rules: Rules = rulesNamed("");
  private hasFiles = false;
  readonly element = this.dialog.element;

  constructor(
    private readonly list: GameList,
    private readonly onSetUp: (game: Game) => void,
  ) {
    this.dialog.extras.append(this.question, this.fenForm);
  }

  /** `tags` are the game's own, with any that it has yet to be given. */
  async open(game: Game, position: Position, tags: [string, string][]): Promise<void> {
    const { extension, fen } = position;
    this.rules = rulesNamed(game.rules);
    this.hasFiles = extension !== null;
    this.fen.value = fen ?? "";
    this.question.replaceChildren();
    this.dialog.open(
      "Import and export",
      extension?.toUpperCase() ?? `PGN or PDN; ${this.rules.title} has no files of its own`,
      extension ? await writeGame(game, tags) : "",
      `${game.rules}.${extension ?? "txt"}`,
    );
  }

  /** A position is of the present game, unless it is plainly another's. */
  private async readPosition(text: string): Promise<void> {
    if (CHECKERS_FEN.test(text) && this.rules.program !== "checkers")
      return this.read(new TextEncoder().encode(`[FEN "${text}"] *`));
    const isUsersGame = this.rules.look === "stones";
    const rules = CHESS_FEN.test(text) && !isUsersGame ? "chess" : this.rules.name;
    const { fen } = await positionAt(newGame(rules, text), null);
    this.element.close();
    this.onSetUp(newGame(rules, fen));
  }

  private async read(bytes: Uint8Array): Promise<void> {
    const text = new TextDecoder().decode(bytes.subarray(0, 1000)).trim();
    if (CHESS_FEN.test(text) || CHECKERS_FEN.test(text)) return this.readPosition(text);
    this.question.replaceChildren();
    const readings = await readingsOf(bytes, this.hasFiles ? this.rules : undefined);
    if (readings[0] && readings.length === 1) return this.load(bytes, readings[0]);
    const offer = (reading: Reading): Element =>
      button(rulesNamed(reading.variant).title, () => {
        this.dialog.alert.attempt(() => this.load(bytes, reading));
      });
    this.question.append(
      html("p", { class: "question" }, "The file fits several variants. Which is it?"),
      ...readings.map(offer),
    );
    this.question.querySelector("button")?.focus();
  }

  private async load(bytes: Uint8Array, reading: Reading): Promise<void> {
    await this.list.open(bytes, reading);
    this.element.close();
  }
}
