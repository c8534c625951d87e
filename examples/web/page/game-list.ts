// The games of the file that was last opened. It stays at hand, and a small one outlasts a reload.
import { type Alert, box, button, html, icon, setChoices } from "./dom";
import { type Game, titleOf } from "./game";
import { listGames, readGame, type Reading } from "./reading";
import { type Store, storeOf } from "./store";

const LARGEST_KEPT = 500_000;

interface KeptFile {
  base64: string;
  program: string;
  variant?: string;
}

export class GameList {
  private readonly list = html("select", { "aria-label": "The file's games" });
  readonly element = box(
    "game-list",
    button(icon("back"), this.move.bind(this, -1), "The game before"),
    this.list,
    button(icon("forward"), this.move.bind(this, 1), "The next game"),
  );
  private file: { bytes: Uint8Array; reading: Reading } | undefined;
  private readonly kept: Store<KeptFile | false>;
  private readonly chosen: Store<number>;

  constructor(
    name: string,
    private readonly alert: Alert,
    private readonly onLoad: (game: Game, notes: string) => void,
  ) {
    this.kept = storeOf<KeptFile | false>(`${name}-file`, false);
    this.chosen = storeOf(`${name}-file-game`, 0);
    this.element.hidden = true;
    this.list.onchange = this.move.bind(this, 0);
  }

  /** Lists the file that was kept, unless one is open. */
  async restore(): Promise<void> {
    const kept = this.kept.value;
    if (!kept || this.file) return;
    const bytes = Uint8Array.from(atob(kept.base64), (letter) => letter.charCodeAt(0));
    const reading = await listGames(bytes, kept.program, kept.variant);
    this.show((this.file ??= { bytes, reading }).reading, this.chosen.value);
  }

  /** Loads the first game that can be read, and lists all if there are several. */
  async open(bytes: Uint8Array, reading: Reading): Promise<void> {
    const first = Math.max(
      reading.games.findIndex((game) => "tags" in game),
      0,
    );
    const { game, notes } = await readGame(bytes, reading, first);
    if (reading.games.length > 1) {
      const { program, variant } = reading;
      const letters = (): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      this.kept.amend(
        bytes.length <= LARGEST_KEPT && { base64: btoa(letters()), program, variant },
      );
      this.chosen.amend(first);
      this.file = { bytes, reading };
      this.show(reading, first);
    }
    this.onLoad(game, notes);
  }

  private show({ games }: Reading, chosen: number): void {
    const titles = games.map(
      (game, i) => `${i + 1}. ${"tags" in game ? titleOf(game, game.results) : "cannot be read"}`,
    );
    setChoices(this.list, titles, chosen);
    this.element.hidden = false;
  }

  private move(steps: number): void {
    const [file, index] = [this.file, this.list.selectedIndex + steps];
    if (!file || index < 0 || index >= this.list.length) return;
    this.chosen.amend((this.list.selectedIndex = index));
    this.alert.attempt(async () => {
      const { game, notes } = await readGame(file.bytes, file.reading, index);
      if (file === this.file && index === this.list.selectedIndex) this.onLoad(game, notes);
    });
  }
}
