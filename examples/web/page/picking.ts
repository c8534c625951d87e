// Narrows the legal moves down, as a person chooses one square after another.
import type { Gesture, Move } from "./answers";

export interface Way extends Gesture {
  move: Move;
}

export class Picking {
  /** The squares chosen so far. */
  path: number[] = [];
  private readonly ways: Way[];

  constructor(moves: Move[]) {
    this.ways = moves.flatMap((move) => move.gestures.map((gesture) => ({ ...gesture, move })));
  }

  private following(path: number[]): Way[] {
    return this.ways.filter((way) => path.every((square, i) => way.squares[i] === square));
  }

  /** A capture's last square may stand for the rest of it. */
  private endingAt(square: number): Way[] {
    return this.path.length
      ? this.following(this.path).filter((way) => way.squares.at(-1) === square)
      : [];
  }

  leadsTo(square: number): boolean {
    return this.following([...this.path, square]).length + this.endingAt(square).length > 0;
  }

  /** Whether a piece there has a move. */
  canLift(square: number): boolean {
    return this.following([square]).some((way) => way.squares.length > 1);
  }

  /** Whether every move is a capture, so that the player must be shown which pieces may move. */
  mustCapture(): boolean {
    return this.ways.every((way) => way.victims.length > 0);
  }

  /** Those that the hops so far have jumped. */
  victims(): number[] {
    return this.following(this.path)[0]?.victims.slice(0, Math.max(0, this.path.length - 1)) ?? [];
  }

  /** Gives the moves that this square completes: several if there is a choice, and mostly none. */
  choose(square: number): Way[] {
    if (!this.leadsTo(square)) {
      this.path = square !== this.path.at(-1) && this.canLift(square) ? [square] : [];
      return [];
    }
    const path = [...this.path, square];
    const ways = this.following(path);
    const whole = ways.length
      ? ways.filter((way) => way.squares.length === path.length)
      : this.endingAt(square);
    this.path = whole.length ? [] : path;
    return whole.filter((way, i) => whole.findIndex((other) => other.move === way.move) === i);
  }
}
