// Where a board's squares lie in its picture, in which a square is 100 wide.
import type { Position } from "./answers";

export interface Point {
  x: number;
  y: number;
}

const HEX_RISE = 50 * Math.sqrt(3);
const HEX_MARGIN = 70;

export class Geometry {
  readonly width: number;
  readonly height: number;

  constructor(
    readonly position: Position,
    readonly flipped: boolean,
  ) {
    const { width, height, hexagonal } = position;
    this.width = 100 * width + (hexagonal ? 50 * (height - 1) + 2 * HEX_MARGIN : 0);
    this.height = hexagonal ? HEX_RISE * (height - 1) + 116 + 2 * HEX_MARGIN : 100 * height;
  }

  /** Rows and columns are the screen's, from the top left. */
  squareAt(column: number, row: number): number | undefined {
    const { width, height } = this.position;
    if (column < 0 || column >= width || row < 0 || row >= height) return undefined;
    const square = (height - 1 - row) * width + column;
    return this.flipped ? width * height - 1 - square : square;
  }

  placeOf(square: number): { column: number; row: number } {
    const { width, height } = this.position;
    const seen = this.flipped ? width * height - 1 - square : square;
    return { column: seen % width, row: height - 1 - Math.floor(seen / width) };
  }

  centreAt(column: number, row: number): Point {
    return this.position.hexagonal
      ? { x: HEX_MARGIN + 50 + 100 * column + 50 * row, y: HEX_MARGIN + 58 + HEX_RISE * row }
      : { x: 50 + 100 * column, y: 50 + 100 * row };
  }

  centreOf(square: number): Point {
    const { column, row } = this.placeOf(square);
    return this.centreAt(column, row);
  }

  squareNear({ x, y }: Point): number | undefined {
    const distances = this.position.squares.map((_, square) => {
      const centre = this.centreOf(square);
      return Math.hypot(centre.x - x, centre.y - y);
    });
    const least = Math.min(...distances);
    return least <= (this.position.hexagonal ? 58 : 71) ? distances.indexOf(least) : undefined;
  }

  outlineOf(square: number): string {
    const { x, y } = this.centreOf(square);
    return this.position.hexagonal
      ? `M${x} ${y - 57.7}l50 28.9v57.7l-50 28.9l-50-28.9v-57.7z`
      : `M${x - 50} ${y - 50}h100v100h-100z`;
  }

  fileName(square: number): string {
    const file = square % this.position.width;
    return this.position.numbersFiles ? String(file + 1) : String.fromCharCode(97 + file);
  }

  rankName(square: number): string {
    return this.position.numbersFiles ? "" : String(Math.floor(square / this.position.width) + 1);
  }

  nameOf(square: number): string {
    const own = this.position.squares[square]?.name ?? "";
    return own || this.fileName(square) + this.rankName(square);
  }
}
