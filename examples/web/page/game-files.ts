// Games and positions, in and out. Nothing changes until the library has accepted one.
import type { FilePart, Position, Transcript } from "./answers";
import { box, button, form, html, labelled, setChoices, textField } from "./dom";
import { type Game, newGame, tagOf } from "./game";
import { positionAt, readGames, rulesNamed, writeGame } from "./rules";
import { TextDialog } from "./text-dialog";

/** How a lone position begins, in chess and in checkers. */
const FEN = /^((\w+\/){7}|[WB]:).*$/;

export function titleOf(game: Pick<Game, "tags">): string {
  const players = [tagOf(game, "White"), tagOf(game, "Black")].filter(Boolean).join(" – ");
  return [players, ...["Event", "Date", "Result"].map((name) => tagOf(game, name))]
    .filter(Boolean)
    .join(" · ");
}

export class GameFiles {
  private readonly dialog = new TextDialog(this.read.bind(this));
  private readonly fen = textField();
  private readonly listing = box("row");
  private rules = "";
  readonly element = this.dialog.element;

  constructor(private readonly onLoad: (game: Game, notes: string) => void) {
    const setUp = (): void => {
      this.dialog.alert.attempt(() => this.setUp(this.fen.value));
    };
    this.dialog.extras.append(
      this.listing,
      form(setUp, labelled("FEN", this.fen), html("button", {}, "Set up")),
    );
  }

  /** `usualTags` are for a game that was played here. */
  async open(game: Game, position: Position, usualTags: [string, string][]): Promise<void> {
    const tags = game.isImported ? game.tags : [...usualTags, ...game.tags];
    const extension = position.extension ?? "";
    this.rules = game.rules;
    this.fen.value = position.fen ?? "";
    this.listing.replaceChildren();
    this.dialog.open(
      "Import and export",
      extension.toUpperCase(),
      await writeGame(game, tags),
      `${game.rules}.${extension}`,
    );
  }

  private async setUp(text: string): Promise<void> {
    const { fen } = await positionAt(newGame(this.rules, text), null);
    this.element.close();
    this.onLoad(newGame(this.rules, fen), "");
  }

  private async read(bytes: Uint8Array): Promise<void> {
    const text = new TextDecoder().decode(bytes.subarray(0, 1000)).trim();
    if (FEN.test(text)) return this.setUp(text);
    const parts = await readGames(rulesNamed(this.rules), bytes);
    const notes = parts
      .flatMap((part) => ("note" in part ? [part.note] : []))
      .slice(-3)
      .join(" · ");
    const games = parts.filter((part) => !("note" in part));
    this.listing.replaceChildren();
    if (games.length <= 1) {
      this.load(games[0], notes);
      return;
    }
    const list = html("select");
    const describe = (part: FilePart): string =>
      "tags" in part ? titleOf(part) : "cannot be read";
    setChoices(
      list,
      games.map((part, i) => `${i + 1}. ${describe(part)}`),
      0,
    );
    const loadChosen = (): void => {
      this.load(games[list.selectedIndex], notes);
    };
    this.listing.append(
      labelled(`Choose one of ${games.length} games`, list),
      button("Load game", loadChosen),
    );
    this.dialog.alert.say(notes);
    list.focus();
  }

  private load(part: FilePart | undefined, notes: string): void {
    if (!part || !("items" in part)) {
      this.dialog.alert.say(
        part && "error" in part ? part.error : `there is no game in it${notes && `: ${notes}`}`,
      );
      return;
    }
    const { variant, fen, tags, items }: Transcript = part;
    this.element.close();
    this.onLoad({ rules: variant ?? this.rules, fen, tags, items, isImported: true }, notes);
  }
}
