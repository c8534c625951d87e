// Finds out which game and variant a file holds, by letting each program read it.
import type { BadGame, Transcript } from "./answers";
import type { Game } from "./game";
import { ALL_RULES, type Rules } from "./rules";
import { quick } from "./runner";

/** One way to read a file. Without a variant, each game is read as the one that fits it best. */
export interface Reading {
  program: string;
  variant?: string;
  games: (Transcript | BadGame)[];
}

const PROGRAMS = ["chess", "checkers"];

export async function listGames(
  input: Uint8Array,
  program: string,
  variant?: string,
): Promise<Reading & { isAmbiguous: boolean }> {
  let isAmbiguous = false;
  const games = await quick.ask<Transcript | BadGame>(
    program,
    ["page-read", "0", ...(variant ? [variant] : [])],
    {
      input,
      onNote: () => (isAmbiguous = true),
    },
  );
  return { program, variant, games, isAmbiguous };
}

function failuresIn({ games }: Reading): number {
  return games.filter((game) => "error" in game).length;
}

/** Moves say most. Of two programs that read nothing, the one that got further knows the format. */
function meritOf({ games }: Reading): number {
  const merits = games.map((game) =>
    "error" in game ? (game.line + game.column / 1e4) / 1e12 : game.hasMoves ? 2 : 1,
  );
  return merits.reduce((sum, merit) => sum + merit, 0);
}

/** The variants in which a whole file reads best, the likeliest first. */
async function variantsOf(input: Uint8Array, guessed: Reading): Promise<Reading[]> {
  const likeliest = guessed.games.find((game) => "variant" in game)?.variant;
  const variants = ALL_RULES.filter(({ program }) => program === guessed.program).map(
    ({ name }) => name,
  );
  variants.sort((a, b) => Number(b === likeliest) - Number(a === likeliest));
  const all = await Promise.all(
    variants.map((variant) => listGames(input, guessed.program, variant)),
  );
  const fewest = Math.min(...all.map(failuresIn));
  const isMixed = fewest > failuresIn(guessed) + guessed.games.length / 10;
  return isMixed ? [guessed] : all.filter((reading) => failuresIn(reading) === fewest);
}

/** There are several only where the file cannot decide. `present` is tried first, if it has files. */
export async function readingsOf(
  input: Uint8Array,
  present: Rules | undefined,
): Promise<Reading[]> {
  const [first = "", ...others] = new Set([...(present ? [present.program] : []), ...PROGRAMS]);
  let best = await listGames(input, first);
  for (const program of others) {
    if (meritOf(best) > best.games.length && failuresIn(best) === 0) break;
    const reading = await listGames(input, program);
    best = meritOf(reading) > meritOf(best) ? reading : best;
  }
  return best.isAmbiguous ? variantsOf(input, best) : [best];
}

/** Fails with what is wrong with the game. */
export async function readGame(
  input: Uint8Array,
  { program, variant }: Reading,
  index: number,
): Promise<{ game: Game; notes: string }> {
  const args = ["page-read", String(index + 1), ...(variant ? [variant] : [])];
  const parts = await quick.ask<Transcript | BadGame | { note: string }>(program, args, { input });
  const notes = parts
    .flatMap((part) => ("note" in part ? [part.note] : []))
    .slice(-3)
    .join(" · ");
  const found = parts.at(-1);
  if (!found || "note" in found) throw new Error(`there is no game in it${notes && `: ${notes}`}`);
  if ("error" in found) throw new Error(found.error);
  const { fen, tags, items } = found;
  return {
    game: {
      id: Math.random(),
      rules: found.variant ?? program,
      fen,
      tags,
      items,
      isImported: true,
    },
    notes,
  };
}
