// What the programs in ../bridge and lib/shell/page print. Squares are numbered rank by rank from
// the bottom left.

export interface Gesture {
  squares: number[];
  victims: number[];
  choice: string | null;
}

export interface Start {
  variant: string | null;
  fen: string | null;
}

/** Only a null move has a `fen`: that of the position after it. */
export interface Move extends Partial<Start> {
  value: string;
  id: string;
  text: string;
  /** 0 in a game that does not number its moves. */
  number: number;
  second: boolean;
  player: number;
  gestures: Gesture[];
}

export interface Square {
  piece: string | null;
  owner: number;
  name: string;
  dark: boolean;
  unused: boolean;
  inDanger: boolean;
}

/** A `winner` of -1 is a draw. */
export interface Ending {
  winner: number;
  rule: string | null;
}

export interface Position extends Start {
  players: [string, string];
  mover: number;
  extension: string | null;
  width: number;
  height: number;
  turns: boolean;
  hexagonal: boolean;
  numbersFiles: boolean;
  squares: Square[];
  moves: Move[];
  last?: Move;
  /** How files write a draw, and a win for each player. */
  results: string[];
  ending?: Ending;
}

/** `expected` is from -1 to 1. It and `score` are for the first player. */
export interface Line {
  rank: number;
  depth: number;
  nodes: number;
  microseconds: number;
  expected: number;
  score?: number;
  winner?: number;
  distance: number;
  moves: Move[];
}

export type Step = Move & { kind: "move" };
export type Item =
  | Step
  | { kind: "comment"; text: string }
  | { kind: "glyph"; value: number }
  | { kind: "open" | "close" };

/** In a list of games, its `items` are empty. */
export interface Transcript extends Start {
  tags: [string, string][];
  results: string[];
  hasMoves: boolean;
  items: Item[];
}

export interface BadGame {
  error: string;
  line: number;
  column: number;
}

export interface Mine {
  size: number;
  cells: number[];
}

export interface Agent {
  /** Each is a cell times three, plus 0 for exploring it, 1 for a step, or 2 for taking gold. */
  events: number[];
  /** The first of its `steps`. */
  actions: string[];
  steps: number;
  gold: number;
  score: number;
  moves: number;
  explored: number;
  walledIn: number;
  outOfRange: number;
  optimal: boolean;
}

export interface GridSearch {
  expanded: number[];
  cost: number;
  path: number[];
}

/** A bough_trace_event. Scores are for `player`, and are known only on leaving. */
export interface Trace {
  enters: boolean;
  move: number;
  player: number;
  score: number;
  bound: number;
  skipped: number;
  alpha?: number;
  beta?: number;
}
