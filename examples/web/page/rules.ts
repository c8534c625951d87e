// The games on offer, and the questions that their programs answer.
import type { FilePart, Item, Line, Position, Step } from "./answers";
import type { Game } from "./game";
import { pathTo } from "./game";
import { last, quick, type Runner } from "./runner";

/** Users' own, from the build. */
declare const MORE_GAMES: string[];

export interface Rules {
  name: string;
  title: string;
  program: string;
  look: "figures" | "discs" | "stones" | "hex";
  players?: [string, string];
  aim?: string;
}

function checkers(name: string, title: string): Rules {
  return { name, title, program: "checkers", look: "discs" };
}

const CHESS: Rules = { name: "chess", title: "Chess", program: "chess", look: "figures" };

export const ALL_RULES: Rules[] = [
  CHESS,
  checkers("english", "English checkers"),
  checkers("international", "International draughts"),
  checkers("russian", "Russian draughts"),
  checkers("brazilian", "Brazilian draughts"),
  checkers("pool", "Pool checkers"),
  checkers("italian", "Italian draughts"),
  {
    name: "hex",
    title: "Hex",
    program: "hex",
    look: "hex",
    players: ["Red", "Blue"],
    aim: "Red joins top and bottom, and Blue left and right.",
  },
  ...MORE_GAMES.map((name): Rules => ({ name, title: name, program: name, look: "stones" })),
];

export function rulesNamed(name: unknown): Rules {
  return ALL_RULES.find((rules) => rules.name === name) ?? CHESS;
}

/** The program and the options that name the position after `at`. */
function reach(game: Game, at: Step | null, typed = ""): [string, string[]] {
  const { name, program } = rulesNamed(game.rules);
  const path = pathTo(game, at);
  const restart = path.findLastIndex((step) => step.fen);
  const fen = path[restart]?.fen ?? game.fen;
  const moves = path.slice(restart + 1).map((step) => step.id);
  const options = [`--moves=${[...moves, typed].join(" ")}`];
  if (name !== program) options.push(`--variant=${name}`);
  if (fen !== null) options.push(`--fen=${fen}`);
  return [program, options];
}

export async function positionAt(game: Game, at: Step | null, typed = ""): Promise<Position> {
  const [program, options] = reach(game, at, typed);
  const position = last(await quick.ask<Position>(program, ["page-view", ...options]));
  return { ...position, players: rulesNamed(game.rules).players ?? position.players };
}

export interface Search {
  level: number;
  lines: number;
  milliseconds: number;
  onLine?: (line: Line) => void;
}

/** Gives the best line. */
export async function think(
  runner: Runner,
  game: Game,
  at: Step | null,
  search: Search,
): Promise<Line> {
  const [program, options] = reach(game, at);
  const seed = search.lines > 1 ? 0 : Math.floor(Math.random() * 2 ** 32);
  const numbers = [search.level, search.lines, search.milliseconds, seed].map(String);
  return last(await runner.ask<Line>(program, ["page-think", ...options, ...numbers], search));
}

/** A file that does not name its variant is tried as the present one, and then as any. */
export async function readGames(rules: Rules, input: Uint8Array): Promise<FilePart[]> {
  const notes: FilePart[] = [];
  const onNote = (note: string): void => {
    notes.push({ note: note.replace(/^note: |; --variant.*/g, "") });
  };
  const read = (...variant: string[]): Promise<FilePart[]> =>
    quick.ask<FilePart>(rules.program, ["page-read", ...variant], { input, onNote });
  const failures = (parts: FilePart[]): number => parts.filter((part) => "error" in part).length;
  const named = await read(rules.name);
  if (failures(named) === 0 || rules.name === rules.program) return named;
  const guessed = await read();
  return failures(guessed) < failures(named) ? [...guessed, ...notes] : named;
}

function wordsOf(item: Item): string[] {
  return [item.kind, "value" in item ? String(item.value) : "0", "text" in item ? item.text : ""];
}

export async function writeGame(game: Game, tags: [string, string][]): Promise<string> {
  const [program, options] = reach(game, null);
  const words = [...tags.flatMap((tag) => ["tag", ...tag]), ...game.items.flatMap(wordsOf)];
  return (await quick.run(program, ["page-write", ...options, "--", ...words])).join("\n");
}
