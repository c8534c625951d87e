// A game as a file holds it: a list of moves, notes, and the brackets of variations.
import type { Item, Move, Step } from "./answers";

export interface Game {
  rules: string;
  /** null for the usual start. */
  fen: string | null;
  tags: [string, string][];
  items: Item[];
  isImported?: true;
}

export function newGame(rules: string, fen: string | null = null): Game {
  return { rules, fen, tags: [], items: [] };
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

function depthChange(item: Item): number {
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

/** The index after a move's notes and variations. */
function indexAfter(game: Game, step: Step | null): number {
  const first = step ? game.items.indexOf(step) + 1 : 0;
  let depth = 0;
  const length = game.items.slice(first).findIndex((item) => {
    depth += depthChange(item);
    return depth < 0 || (depth === 0 && item.kind === "move");
  });
  return length < 0 ? game.items.length : first + length;
}

export function setResult(game: Game, result: string | undefined): void {
  game.tags = game.tags.filter(([name]) => name.toLowerCase() !== "result");
  if (result) game.tags.push(["Result", result]);
}

/** Whether `game` has all the moves and notes of `other`. */
export function includes(game: Game, other: Game): boolean {
  const isSame = (item: Item, i: number): boolean =>
    JSON.stringify(item) === JSON.stringify(game.items[i]);
  return other.items.every(isSame) && (other.items.length === 0 || other.fen === game.fen);
}

/** Plays a move after `at`. Where another one follows already, it begins a variation. */
export function addMove(game: Game, at: Step | null, move: Move): Step {
  const known = sequels(game, at);
  const same = known.find((step) => step.value === move.value);
  if (same) return same;
  const step: Step = { ...move, kind: "move" };
  if (at === endOf(game)) setResult(game, undefined);
  const items: Item[] = known[0] ? [{ kind: "open" }, step, { kind: "close" }] : [step];
  game.items.splice(indexAfter(game, known[0] ?? at), 0, ...items);
  return step;
}

/** Takes back a move of the main line, and all after it. */
export function cutFrom(game: Game, step: Step): void {
  game.items.length = game.items.indexOf(step);
  setResult(game, undefined);
}

/** "12. Nf3", or "12… Nf6" where a number is due. `ply` serves in a game without numbers. */
export function numberOf(move: Move, ply: number, isDue: boolean): string {
  const second = move.number ? move.second : ply % 2 === 1;
  const number = move.number || Math.floor(ply / 2) + 1;
  return second ? (isDue ? `${number}…` : "") : `${number}.`;
}
