// Making elements. Text only ever goes in as text.
import { storeOf } from "./store";

type Attributes = Record<string, string | number>;
type Child = Node | string;

/** One of the page's tabs. */
export interface View {
  readonly element: HTMLElement;
  readonly history: { undoButton: HTMLButtonElement; redoButton: HTMLButtonElement };
  enter(): void;
  leave(): void;
}

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function box(name: string, ...children: Child[]): HTMLDivElement {
  return html("div", { class: name }, ...children);
}

export function button(text: Child, action: () => unknown, label = ""): HTMLButtonElement {
  const element = html("button", { type: "button" }, text);
  if (label) element.title = element.ariaLabel = label;
  element.onclick = action;
  return element;
}

const ICONS = {
  first: "M4 3h2v10H4zM13 3v10L6 8z",
  back: "M10 3l1.4 1.4L7.8 8l3.6 3.6L10 13L5 8z",
  forward: "M6 3L4.6 4.4L8.2 8l-3.6 3.6L6 13l5-5z",
  last: "M10 3h2v10h-2zM3 3v10l7-5z",
  play: "M5 3v10l8-5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  theme: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 1.5a5.5 5.5 0 0 1 0 11z",
};

export function icon(name: keyof typeof ICONS): SVGSVGElement {
  const path = svg("path", { d: ICONS[name], "fill-rule": "evenodd" });
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, path);
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  control.ariaLabel = text;
  return html("label", {}, html("span", {}, text), control);
}

export function setChoices(select: HTMLSelectElement, texts: string[], chosen: number): void {
  if (
    select.length !== texts.length ||
    texts.some((text, i) => select.options[i]?.textContent !== text)
  ) {
    const options = document.createDocumentFragment();
    for (const text of texts) options.append(html("option", {}, text));
    select.replaceChildren(options);
  }
  select.selectedIndex = chosen;
}

/** A row of radio buttons, whose choice is kept under its name. */
export function choices(
  name: string,
  texts: string[],
  onChoose: () => void,
): { element: Element; index: () => number } {
  const kept = storeOf(`choice:${name}`, 0);
  let chosen = kept.value;
  const labels = texts.map((text, index) => {
    const input = html("input", { type: "radio", name });
    input.checked = index === chosen;
    input.onchange = (): void => {
      kept.amend((chosen = index));
      onChoose();
    };
    return html("label", {}, input, html("span", {}, text));
  });
  const element = html(
    "div",
    { class: "choices", role: "radiogroup", "aria-label": name },
    ...labels,
  );
  return { element, index: () => chosen };
}

/** A field that acts on Enter. */
export function form(action: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = html("form", { class: "row" }, ...children);
  element.onsubmit = (event): void => {
    event.preventDefault();
    action();
  };
  return element;
}

export function textField(attributes: Attributes = {}): HTMLInputElement {
  return html("input", {
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
}

export function fillTable(table: HTMLTableElement, heads: string[], rows: string[][]): void {
  const row = ([name = "", ...cells]: string[]): Element =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((c) => html("td", {}, c)));
  table.replaceChildren(
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
    html("tbody", {}, ...rows.map(row)),
  );
}

/** Shows why an action failed. */
export class Alert {
  readonly element = html("p", { class: "alert", role: "alert" });

  say(message: string): void {
    this.element.textContent = message;
  }

  attempt(action: () => Promise<unknown>): void {
    this.say("");
    this.watch(action());
  }

  watch(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      this.say((error as Error).message);
    });
  }
}

export function count(number: number): string {
  return number.toLocaleString("en");
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The way that an arrow key points on the screen. */
export const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
