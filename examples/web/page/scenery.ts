// The parts of a board's picture that are not pieces.
import { svg } from "./dom";
import type { Geometry } from "./geometry";

export function drawSquares(g: Geometry): SVGElement[] {
  return g.position.squares.map((square, index) =>
    svg("path", { class: square.dark ? "square dark" : "square", d: g.outlineOf(index) }),
  );
}

/** The sides that each player of Hex must join. */
export function drawEdges(g: Geometry): SVGElement[] {
  const [low, right, bottom] = [-0.8, g.position.width - 0.2, g.position.height - 0.2];
  const corners = [
    g.centreAt(low, low),
    g.centreAt(right, low),
    g.centreAt(right, bottom),
    g.centreAt(low, bottom),
  ];
  const middle = g.centreAt((low + right) / 2, (low + bottom) / 2);
  return corners.map((corner, side) => {
    const points = [middle, corner, corners[(side + 1) % 4] ?? corner];
    return svg("polygon", {
      class: `edge owner-${side % 2}`,
      points: points.map(({ x, y }) => `${x},${y}`).join(" "),
    });
  });
}

export function drawNames(g: Geometry): SVGElement[] {
  const { squares, hexagonal, height } = g.position;
  const areNamed = squares.some((square) => square.name);
  return squares.flatMap((square, index) => {
    const { column, row } = g.placeOf(index);
    const { x, y } = g.centreOf(index);
    const style = hexagonal
      ? "name outside"
      : areNamed
        ? "name numbered"
        : square.dark
          ? "name on-dark"
          : "name";
    const name = (text: string, across: number, down: number): SVGElement =>
      svg("text", { class: style, x: x + across, y: y + down }, text);
    if (areNamed) return square.name ? [name(square.name, -31, -34)] : [];
    return [
      ...(row === height - 1
        ? [hexagonal ? name(g.fileName(index), 44, 88) : name(g.fileName(index), 39, 36)]
        : []),
      ...(column === 0
        ? [hexagonal ? name(g.rankName(index), -100, 8) : name(g.rankName(index), -39, -35)]
        : []),
    ];
  });
}

export function drawMark(g: Geometry, square: number, style: string): SVGElement {
  return svg("path", { class: style, d: g.outlineOf(square) });
}

export function drawCircle(g: Geometry, square: number, style: string, radius: number): SVGElement {
  const { x, y } = g.centreOf(square);
  return svg("circle", { class: style, cx: x, cy: y, r: radius });
}

/** An arrow along squares, or a ring if there is only one. */
export function drawArrow(g: Geometry, squares: number[], style: string): SVGElement {
  const points = squares.map((square) => g.centreOf(square));
  const [tip, before] = [points.pop(), points.at(-1)];
  if (!tip || !before) return drawCircle(g, squares[0] ?? 0, style, 30);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  points.push({ x: tip.x - 34 * Math.cos(angle), y: tip.y - 34 * Math.sin(angle) });
  return svg(
    "g",
    { class: style },
    svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    svg("path", {
      d: "M6 0l-42-26v52z",
      transform: `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}
