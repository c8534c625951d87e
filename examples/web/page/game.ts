// A game as a file holds it: a list of moves, notes, and the brackets of variations.
import type { Item, Move, Step } from "./answers";

export interface Game {
  /** Tells a game from one that has replaced it. */
  id?: number;
  rules: string;
  /** null for the usual start. */
  fen: string | null;
  tags: [string, string][];
  items: Item[];
  isImported?: true;
}

export function newGame(rules: string, fen: string | null = null): Game {
  return { id: Math.random(), rules, fen, tags: [], items: [] };
}

export function tagOf(game: Pick<Game, "tags">, name: string): string | undefined {
  const value = game.tags.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  return value === undefined || /^[?.*\s]*$/.test(value) ? undefined : value;
}

/** Each move, with the one before it in its line. */
function parentsIn(game: Game): Map<Step, Step | null> {
  const parents = new Map<Step, Step | null>();
  const outer: (Step | null)[] = [];
  let latest: Step | null = null;
  for (const item of game.items) {
    if (item.kind === "move") {
      parents.set(item, latest);
      latest = item;
    } else if (item.kind === "open") {
      outer.push(latest);
      latest = (latest && parents.get(latest)) ?? null;
    } else if (item.kind === "close") {
      latest = outer.pop() ?? null;
    }
  }
  return parents;
}

export function pathTo(game: Game, at: Step | null): Step[] {
  const parents = parentsIn(game);
  const path: Step[] = [];
  for (let step = at; step; step = parents.get(step) ?? null) path.push(step);
  return path.reverse();
}

/** The moves that follow `at`, its own line's first. */
export function sequels(game: Game, at: Step | null): Step[] {
  return [...parentsIn(game)].filter(([, parent]) => parent === at).map(([step]) => step);
}

/** The last move of the line that `at` is in. */
export function endOfLine(game: Game, at: Step | null): Step | null {
  let end = at;
  for (const [step, parent] of parentsIn(game)) if (parent === end) end = step;
  return end;
}

export function depthChange(item: Item): number {
  return Number(item.kind === "open") - Number(item.kind === "close");
}

export function mainLine(game: Game): Step[] {
  let depth = 0;
  return game.items.filter((item): item is Step => {
    depth += depthChange(item);
    return depth === 0 && item.kind === "move";
  });
}

export function endOf(game: Game): Step | null {
  return mainLine(game).at(-1) ?? null;
}

export function setTag(game: Game, name: string, value: string | undefined): void {
  game.tags = game.tags.filter(([key]) => key.toLowerCase() !== name.toLowerCase());
  if (value) game.tags.push([name, value]);
}

/** The players come in the order of the result's numbers. Italian files name their tags in Italian. */
export function titleOf(game: Pick<Game, "tags">, results: string[]): string {
  const tag = (...names: string[]): string | undefined =>
    names.map((name) => tagOf(game, name)).find(Boolean);
  const players = [tag("White", "Bianco"), tag("Black", "Nero")];
  if (results[1]?.startsWith("0")) players.reverse();
  const names = players.some(Boolean) ? players.map((name) => name ?? "?").join(" – ") : "";
  return [names, tag("Event", "Manifestazione", "Torneo"), tag("Date", "Data"), tag("Result")]
    .filter(Boolean)
    .join(" · ");
}

/** "12. Nf3", or "12… Nf6" where a number is due. `ply` serves in a game without numbers. */
export function numberOf(move: Move, ply: number, isDue: boolean): string {
  const second = move.number ? move.second : ply % 2 === 1;
  const number = move.number || Math.floor(ply / 2) + 1;
  return second ? (isDue ? `${number}…` : "") : `${number}.`;
}
