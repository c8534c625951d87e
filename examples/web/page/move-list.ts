// A game's moves, notes and variations, as running text.
import type { Step } from "./answers";
import { button, html } from "./dom";
import { type Game, numberOf } from "./game";
import { commentOf, glyphOf } from "./notes";

export class MoveList {
  readonly element = html("div", {
    class: "moves",
    role: "group",
    tabindex: -1,
    "aria-label": "Moves",
  });
  private buttons = new Map<Step, HTMLElement>();

  constructor(private readonly onChoose: (step: Step) => void) {}

  show(game: Game, at: Step | null): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.fill(game);
    const current = at && this.buttons.get(at);
    const { scrollTop, clientHeight } = this.element;
    const top = current?.offsetTop ?? 0;
    if (top < scrollTop || top > scrollTop + clientHeight - 32)
      this.element.scrollTop = top - clientHeight / 2;
    if (hadFocus) (current ?? this.element).focus({ preventScroll: true });
    if (!current) return;
    current.ariaCurrent = "step";
    current.tabIndex = 0;
  }

  private fill(game: Game): void {
    const root = html("div");
    const outer: { parent: HTMLElement; ply: number }[] = [];
    let [parent, ply, isDue]: [HTMLElement, number, boolean] = [root, 0, true];
    this.buttons = new Map();
    for (const item of game.items) {
      if (item.kind === "move") {
        parent.append(this.makeMove(item, numberOf(item, ply++, isDue)), " ");
      } else if (item.kind === "glyph") {
        parent.lastElementChild?.append(glyphOf(item.value));
      } else if (item.kind === "comment") {
        parent.append(...commentOf(item.text).flatMap((part) => [part, " "]));
      } else if (item.kind === "open") {
        outer.push({ parent, ply: ply-- });
        parent = parent.appendChild(html("span", { class: "variation" }));
      } else {
        ({ parent, ply } = outer.pop() ?? { parent, ply });
      }
      isDue = item.kind !== "move" && item.kind !== "glyph";
    }
    this.element.replaceChildren(root);
  }

  private makeMove(step: Step, number: string): HTMLElement {
    const element = button(step.text, () => {
      this.onChoose(step);
    });
    if (number) element.prepend(html("span", { class: "number" }, `${number} `));
    element.tabIndex = -1;
    this.buttons.set(step, element);
    return element;
  }
}
