// A map of square cells, numbered row by row, that may be painted by pointer or by keys.
import { ARROWS, box, html, svg } from "./dom";

/** Each layer is a class in the style sheet, with its cells. Later ones lie on top. */
export interface Painting {
  width: number;
  height: number;
  squares: Record<string, number[]>;
  route: number[];
  dots: Record<string, number[]>;
}

export interface Painter {
  /** `begins` is true for the first cell of a stroke. */
  paint(cell: number, begins: boolean): void;
  describe(cell: number): string;
}

export class Tiles {
  private readonly picture = svg("svg");
  private readonly cursorMark = svg("rect", { class: "cursor", width: 1, height: 1 });
  private readonly voice = html("span", { class: "unseen", role: "status" });
  readonly element = box("tiles", this.picture, this.voice);
  private width = 1;
  private height = 1;
  private cursor = { x: 0, y: 0 };

  constructor(label: string, painter?: Painter) {
    this.picture.role = painter ? "application" : "img";
    this.picture.ariaLabel = painter ? `${label}. The arrow keys move, and Space paints.` : label;
    if (painter) this.listen(painter);
  }

  draw({ width, height, squares, route, dots }: Painting): void {
    [this.width, this.height] = [width, height];
    const corner = (cell: number): string => `${cell % width} ${Math.floor(cell / width)}`;
    const layers = (cells: Record<string, number[]>, kind: string, shape: string): Element[] =>
      Object.entries(cells).map(([name, list]) =>
        svg("path", {
          class: `${kind} ${name}`,
          d: list.map((cell) => `M${corner(cell)}${shape}`).join(""),
        }),
      );
    const lines = [
      ...Array.from({ length: width }, (_, x) => `M${x} 0v${height}`),
      ...Array.from({ length: height }, (_, y) => `M0 ${y}h${width}`),
    ];
    this.picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.picture.replaceChildren(
      svg("path", { class: "rule", d: lines.join("") }),
      ...layers(squares, "tile", "h1v1h-1z"),
      svg("polyline", {
        class: "route",
        points: route.map(corner).join(" "),
        transform: "translate(.5 .5)",
      }),
      ...layers(dots, "dot", "m.5 .5h0"),
      this.cursorMark,
    );
  }

  private listen(painter: Painter): void {
    // A finger paints by tapping, so that a swipe scrolls, unless it is asked to draw.
    const draws = html("input", { type: "checkbox" });
    draws.onchange = (): unknown => this.picture.classList.toggle("draws", draws.checked);
    this.element.append(html("label", { class: "check for-touch" }, draws, "Paint by dragging"));
    const onlyTaps = (event: PointerEvent): boolean =>
      event.pointerType === "touch" && !draws.checked;
    this.picture.tabIndex = 0;
    this.picture.onpointerup = (event): void => {
      if (onlyTaps(event)) painter.paint(this.moveCursor(...this.placeOf(event)), true);
    };
    this.picture.onpointerdown = (event): void => {
      if (event.button !== 0 || onlyTaps(event)) return;
      this.picture.setPointerCapture(event.pointerId);
      painter.paint(this.moveCursor(...this.placeOf(event)), true);
    };
    this.picture.onpointermove = (event): void => {
      if (this.picture.hasPointerCapture(event.pointerId) && !onlyTaps(event))
        this.strokeTo(...this.placeOf(event), painter);
    };
    this.picture.onkeydown = (event): void => {
      const paints = event.key === " " || event.key === "Enter";
      const way = paints ? ([0, 0] as const) : ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const cell = this.moveCursor(this.cursor.x + way[0], this.cursor.y + way[1]);
      if (paints) painter.paint(cell, true);
      this.voice.textContent = `Row ${this.cursor.y + 1}, column ${this.cursor.x + 1}: ${painter.describe(cell)}`;
    };
  }

  /** A quick hand skips cells, and the stroke fills them in. */
  private strokeTo(x: number, y: number, painter: Painter): void {
    const from = this.cursor;
    const steps = Math.max(Math.abs(x - from.x), Math.abs(y - from.y));
    for (let i = 1; i <= steps; i++) {
      const between = (a: number, b: number): number => Math.round(a + ((b - a) * i) / steps);
      painter.paint(this.moveCursor(between(from.x, x), between(from.y, y)), false);
    }
  }

  private placeOf({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width } = this.picture.getBoundingClientRect();
    return [
      Math.floor(((clientX - left) * this.width) / width),
      Math.floor(((clientY - top) * this.width) / width),
    ];
  }

  private moveCursor(x: number, y: number): number {
    this.cursor = {
      x: Math.max(0, Math.min(x, this.width - 1)),
      y: Math.max(0, Math.min(y, this.height - 1)),
    };
    this.cursorMark.setAttribute("transform", `translate(${this.cursor.x} ${this.cursor.y})`);
    return this.cursor.y * this.width + this.cursor.x;
  }
}

/** The numbers of the cells that hold `value`. */
export function cellsWith<T>(cells: T[], value: T): number[] {
  return cells.flatMap((held, cell) => (held === value ? [cell] : []));
}
