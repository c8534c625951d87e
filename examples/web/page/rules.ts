// The games on offer, and the questions that their programs answer.
import type { Item, Line, Position, Step } from "./answers";
import type { Game } from "./game";
import { pathTo } from "./game";
import { last, quick, thinker } from "./runner";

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

/** No record can play a null move, so a position begins again after one. */
function wayTo(game: Game, at: Step | null): { fen: string | null; moves: string[] } {
  const path = pathTo(game, at);
  const restart = path.findLastIndex((step) => step.fen);
  return {
    fen: path[restart]?.fen ?? game.fen,
    moves: path.slice(restart + 1).map((step) => step.id),
  };
}

/** The program and the options that name the position after `at`. */
function reach(game: Game, at: Step | null, typed = ""): [string, string[]] {
  const { name, program } = rulesNamed(game.rules);
  const { fen, moves } = wayTo(game, at);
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
export async function think(game: Game, at: Step | null, search: Search): Promise<Line> {
  const { name, program } = rulesNamed(game.rules);
  const { fen, moves } = wayTo(game, at);
  const seed = search.lines > 1 ? 0 : Math.floor(Math.random() * 2 ** 32);
  const request = [
    search.level,
    search.lines,
    search.milliseconds,
    seed,
    fen ?? "",
    moves.join(" "),
    "",
  ];
  const args = ["page-engine", ...(name === program ? [] : [`--variant=${name}`, name])];
  const input = new TextEncoder().encode(request.join("\n"));
  return last(await thinker.ask<Line>(program, args, { ...search, input, isSearch: true }));
}

function wordsOf(item: Item): string[] {
  return [item.kind, "value" in item ? String(item.value) : "0", "text" in item ? item.text : ""];
}

export async function writeGame(game: Game, tags: [string, string][]): Promise<string> {
  const [program, options] = reach(game, null);
  const words = [...tags.flatMap((tag) => ["tag", ...tag]), ...game.items.flatMap(wordsOf)];
  return (await quick.run(program, ["page-write", ...options, "--", ...words])).join("\n");
}
