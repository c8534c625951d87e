// Changes to a game's moves and variations.
import type { Item, Move, Step } from "./answers";
import { depthChange, endOf, type Game, sequels, setTag, tagOf } from "./game";

const [OPEN, CLOSE]: [Item, Item] = [{ kind: "open" }, { kind: "close" }];

/** The first index from `first` on that ends the line, or with `atMove` holds its next move. */
function scanOn(items: Item[], first: number, atMove: boolean): number {
  let depth = 0;
  const length = items.slice(first).findIndex((item) => {
    depth += depthChange(item);
    return depth < 0 || (atMove && depth === 0 && item.kind === "move");
  });
  return length < 0 ? items.length : first + length;
}

/** The last index before `end` that opens the line, or with `atMove` holds a move of it; or -1. */
function scanBack(items: Item[], end: number, atMove: boolean): number {
  let depth = 0;
  return items.slice(0, end).findLastIndex((item) => {
    depth -= depthChange(item);
    return depth < 0 || (atMove && depth === 0 && item.kind === "move");
  });
}

/** The index after a move's notes and variations. */
function indexAfter({ items }: Game, step: Step | null): number {
  return scanOn(items, step ? items.indexOf(step) + 1 : 0, true);
}

/** Makes a change. The result goes if the main line ends elsewhere then. */
function edit(game: Game, change: () => void): void {
  const end = endOf(game);
  change();
  if (endOf(game) !== end) setTag(game, "Result", undefined);
}

/** Plays a move after `at`. Where another one follows already, it begins a variation. */
export function addMove(game: Game, at: Step | null, move: Move): Step {
  const known = sequels(game, at);
  const same = known.find((step) => step.value === move.value);
  if (same) return same;
  const step: Step = { ...move, kind: "move" };
  game.items.splice(
    indexAfter(game, known[0] ?? at),
    0,
    ...(known[0] ? [OPEN, step, CLOSE] : [step]),
  );
  return step;
}

/** As addMove, but a game that is imported or over keeps its end. A variation can go on from there
 * only by making the last move again. */
export function tryMove(game: Game, at: Step | null, move: Move): Step {
  if (!at || at !== endOf(game) || !(game.isImported ?? tagOf(game, "Result")))
    return addMove(game, at, move);
  const after = game.items.slice(game.items.indexOf(at) + 1);
  let again = after.find(
    (item, i): item is Step =>
      item.kind === "move" && item.value === at.value && after[i - 1]?.kind === "open",
  );
  if (!again) game.items.splice(indexAfter(game, at), 0, OPEN, (again = { ...at }), CLOSE);
  return addMove(game, again, move);
}

export function isInVariation({ items }: Game, step: Step): boolean {
  return scanBack(items, items.indexOf(step), false) >= 0;
}

function splitNotes(items: Item[]): { notes: Item[]; variations: Item[] } {
  const parts = { notes: [] as Item[], variations: [] as Item[] };
  let depth = 0;
  for (const item of items) {
    (depth || item.kind === "open" ? parts.variations : parts.notes).push(item);
    depth += depthChange(item);
  }
  return parts;
}

/** Lets the variation that a move is in change places with the line that it leaves. */
export function promote(game: Game, step: Step): void {
  const { items } = game;
  const open = scanBack(items, items.indexOf(step), false);
  const close = scanOn(items, open + 1, false);
  const first = scanOn(items, open + 1, true);
  const second = scanOn(items, first + 1, true);
  const old = scanBack(items, open, true);
  const [next, end] = [scanOn(items, old + 1, true), scanOn(items, old, false)];
  const { notes, variations } = splitNotes([
    ...items.slice(old + 1, open),
    ...items.slice(close + 1, next),
  ]);
  const oldLine = [...items.slice(old, old + 1), ...notes, ...items.slice(next, end)];
  const isRepeat = next === end && (items[old] as Step).value === (items[first] as Step).value;
  edit(game, () => {
    game.items = [
      ...items.slice(0, old),
      ...items.slice(open + 1, first + 1),
      ...(isRepeat ? notes : []),
      ...items.slice(first + 1, second),
      ...(isRepeat ? [] : [OPEN, ...oldLine, CLOSE]),
      ...variations,
      ...items.slice(second, close),
      ...items.slice(end),
    ];
  });
}

/** Removes a move and the rest of its line. Another move from the same position takes its place. */
export function deleteFrom(game: Game, step: Step): void {
  edit(game, () => {
    const isOther = (item: Item): item is Step => item.kind === "move";
    const other = game.items
      .slice(game.items.indexOf(step) + 1, indexAfter(game, step))
      .find(isOther);
    if (other && other.value !== step.value) promote(game, other);
    const { items } = game;
    const index = items.indexOf(step);
    const [before, end] = [scanBack(items, index, true), scanOn(items, index, false)];
    if (items[before]?.kind === "open") items.splice(before, end + 1 - before);
    else items.splice(index, end - index);
  });
}
