// What a file says beside its moves: glyphs, and the commands in comments, such as [%clk 0:03:00].
import type { Step } from "./answers";
import { html } from "./dom";
import { depthChange, type Game } from "./game";

/** By their numbers in the PGN standard. */
const GLYPHS: Partial<Record<number, [string, string]>> = {
  1: ["!", "a good move"],
  2: ["?", "a mistake"],
  3: ["!!", "a brilliant move"],
  4: ["??", "a blunder"],
  5: ["!?", "an interesting move"],
  6: ["?!", "a dubious move"],
  7: ["□", "the only move"],
  8: ["□", "the only move"],
  10: ["=", "level"],
  11: ["=", "level"],
  12: ["=", "level"],
  13: ["∞", "unclear"],
  14: ["+=", "White is a little better"],
  15: ["=+", "Black is a little better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  20: ["+−", "White is winning"],
  21: ["−+", "Black is winning"],
  22: ["⨀", "White is in zugzwang"],
  23: ["⨀", "Black is in zugzwang"],
  32: ["⟳", "White leads in development"],
  33: ["⟳", "Black leads in development"],
  36: ["↑", "White has the initiative"],
  37: ["↑", "Black has the initiative"],
  40: ["→", "White has the attack"],
  41: ["→", "Black has the attack"],
  44: ["=∞", "White has compensation"],
  45: ["=∞", "Black has compensation"],
  132: ["⇆", "White has counterplay"],
  133: ["⇆", "Black has counterplay"],
  138: ["⊕", "White is short of time"],
  139: ["⊕", "Black is short of time"],
  140: ["∆", "with the idea"],
  142: ["⌓", "better is"],
  146: ["N", "a novelty"],
};
const COMMAND = /\[%(\w+)\s+([^\]]*)\]/g;
const MEANINGS: Partial<Record<string, string>> = {
  clk: "time left",
  emt: "time taken",
  eval: "evaluation",
};

/** An arrow between two squares, or a ring on one. Its colour is G, R, B or Y. */
export interface Drawing {
  colour: string;
  squares: string[];
}

export function glyphOf(value: number): Element {
  const [sign, title] = GLYPHS[value] ?? [`$${value}`, `glyph ${value}`];
  return html("span", { class: "glyph", title }, value <= 6 ? sign : ` ${sign}`);
}

function isDrawn(command: string): boolean {
  return command === "cal" || command === "csl";
}

export function commentOf(text: string): Element[] {
  const commands = [...text.matchAll(COMMAND)].filter(([, name = ""]) => !isDrawn(name));
  const words = text.replace(COMMAND, "").trim();
  return [
    ...commands.map(([, name = "", value = ""]) =>
      html(
        "bdi",
        { class: `command ${name === "clk" ? "clock" : ""}`, title: MEANINGS[name] ?? name },
        value,
      ),
    ),
    ...(words ? [html("bdi", { class: "comment" }, words)] : []),
  ];
}

/** What the comments on a move, or before the first, draw on the board. */
export function drawingsAt({ items }: Game, at: Step | null): Drawing[] {
  const drawings: Drawing[] = [];
  let depth = 0;
  for (const item of items.slice(at ? items.indexOf(at) + 1 : 0)) {
    depth += depthChange(item);
    if (depth < 0 || (depth === 0 && item.kind === "move")) break;
    for (const [, name = "", list = ""] of depth === 0 && item.kind === "comment"
      ? item.text.matchAll(COMMAND)
      : [])
      for (const [, colour = "", squares = ""] of isDrawn(name)
        ? list.matchAll(/([GRBY])(\w+)/g)
        : [])
        drawings.push({ colour, squares: squares.match(/[a-z]\d+|\d\d?/g) ?? [] });
  }
  return drawings;
}
