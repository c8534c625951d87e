// The pieces, each drawn in a square of 100 by 100.
import { svg } from "./dom";
import type { Rules } from "./rules";

function circle(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
}

const FOOT = "M25 87h50v-7a6 6 0 0 0-6-6H31a6 6 0 0 0-6 6z";
const PEARLS = [circle(17, 31, 5), circle(35, 20, 5), circle(65, 20, 5), circle(83, 31, 5)];

/** The solid parts from the back, and then the lines on them. */
type Drawing = [string[], string];

const FIGURES: Partial<Record<string, Drawing>> = {
  pawn: [
    [
      "M43 50c0 10-3 18-9 24h32c-6-6-9-14-9-24z",
      circle(50, 33, 12),
      "M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
      FOOT,
    ],
    "",
  ],
  knight: [
    [
      "M32 74c0-12 12-17 15-28-4 3-8 4-12 6-2 2-4 6-8 6s-10-4-10-9c0-3 9-13 12-19 2-4 5-7 9-8l1-10 9 8c18 0 28 19 23 54z",
      FOOT,
    ],
    "M36 34l1.5-1.5M24 49h.1M56 29c7 6 9 20 8 36",
  ],
  bishop: [
    [
      "M50 20C38 29 32 38 32 47c0 7 4 12 9 15l-6 12h30l-6-12c5-3 9-8 9-15 0-9-6-18-18-27z",
      circle(50, 15, 5),
      FOOT,
    ],
    "M57 35l-8 13M43 62h14",
  ],
  rook: [
    ["M27 17h11v9h6v-9h12v9h6v-9h11v18l-8 7v22l4 10H31l4-10V42l-8-7z", FOOT],
    "M38 42h24M38 64h24",
  ],
  queen: [
    [
      "M31 74L17 33l18 19V22l11 27 4-33 4 33 11-27v30l18-19-14 41z",
      ...PEARLS,
      circle(50, 14, 5),
      FOOT,
    ],
    "M34 66h32",
  ],
  king: [
    [
      "M47 7h6v6h6v6h-6v12h-6V19h-6v-6h6z",
      "M32 74c0-10-14-15-14-28s17-17 24-7c0-7 3-11 8-11s8 4 8 11c7-10 24-6 24 7S68 64 68 74z",
      FOOT,
    ],
    "M43 44l4 14M57 44l-4 14M35 66h30",
  ],
};

const DISC = ["M11 47v7a39 35 0 0 0 78 0v-7z", "M11 47a39 35 0 1 0 78 0a39 35 0 1 0-78 0z"];
const DISCS: Partial<Record<string, Drawing>> = {
  man: [DISC, "M24 47a26 23 0 1 0 52 0a26 23 0 1 0-52 0z"],
  king: [DISC, "M34 60l-5-24 13 10 8-16 8 16 13-10-5 24z"],
};

const STONE: Drawing = [[circle(50, 50, 36)], ""];

/** A piece that has no drawing is a stone with its initial. */
export function drawPiece(look: Rules["look"], name: string, owner: number): SVGGElement {
  const known = (look === "figures" ? FIGURES : look === "discs" ? DISCS : {})[name];
  const [solids, lines] = known ?? STONE;
  const initial = known || name === "stone" ? "" : name.charAt(0).toUpperCase();
  return svg(
    "g",
    { class: `piece ${look} owner-${owner} ${known ? name : ""}` },
    ...solids.map((d) => svg("path", { d })),
    svg("path", { class: "lines", d: lines }),
    svg("text", { x: 50, y: 52 }, initial),
  );
}
