// The board of every game. A picture shows it, and unseen buttons over it serve keys and screen readers.
import type { Move, Position } from "./answers";
import { ARROWS, box, button, html, prefersStillness, svg } from "./dom";
import { Geometry, type Point } from "./geometry";
import type { Drawing } from "./notes";
import { Picking, type Way } from "./picking";
import { drawPiece } from "./pieces";
import type { Rules } from "./rules";
import { drawArrow, drawCircle, drawEdges, drawMark, drawNames, drawSquares } from "./scenery";

export interface Scene {
  position: Position;
  look: Rules["look"];
  flipped: boolean;
  /** Whether a person may move. */
  open: boolean;
  last: Move | null;
  drawings: Drawing[];
  /** Whether the last move is shown being made. */
  slides: boolean;
}

const HOP_MS = 170;

function placing({ x, y }: Point): string {
  return `translate(${x - 50}px, ${y - 50}px)`;
}

export class Board {
  private readonly picture = svg("svg", { "aria-hidden": "true" });
  private readonly arrows = svg("g");
  private readonly grid = html("div", { role: "grid", "aria-label": "Board" });
  private readonly surface = box("board", this.picture, this.grid);
  private readonly chooser = html("dialog", { class: "chooser", "aria-label": "Choose the move" });
  readonly element = box("board-frame", this.surface, this.chooser);

  private scene: Scene | undefined;
  private geometry: Geometry | undefined;
  private picking = new Picking([]);
  private cells = new Map<number, HTMLButtonElement>();
  private pieces = new Map<number, SVGGElement>();
  private press: { square: number; lifts: boolean; wasHeld: boolean } | undefined;

  constructor(private readonly onMove: (move: Move, wasDragged: boolean) => void) {
    this.surface.onpointerdown = this.onPress.bind(this);
    this.surface.onpointermove = this.onDrag.bind(this);
    this.surface.onpointerup = this.onRelease.bind(this);
    this.surface.onpointercancel = this.letGo.bind(this);
    this.grid.onkeydown = this.onKey.bind(this);
    // A finger that lifts no piece may scroll the page.
    this.surface.addEventListener(
      "touchstart",
      (event) => {
        if (this.press?.lifts && event.cancelable) event.preventDefault();
      },
      { passive: false },
    );
    // A pointer must neither take the focus, nor click on a chooser that has just opened under it.
    for (const name of ["mousedown", "touchend"]) {
      this.surface.addEventListener(name, (event) => {
        if (event.cancelable) event.preventDefault();
      });
    }
  }

  show(scene: Scene): void {
    const shape = (s?: Scene): string =>
      [s?.position.width, s?.position.height, s?.position.hexagonal, s?.flipped].join();
    const isReshaped = shape(scene) !== shape(this.scene);
    this.scene = scene;
    this.geometry = new Geometry(scene.position, scene.flipped);
    this.picking = new Picking(scene.open ? scene.position.moves : []);
    this.chooser.close();
    this.arrows.replaceChildren();
    if (isReshaped) this.layOutCells(this.geometry);
    this.letGo();
    if (scene.slides && !prefersStillness()) this.slide(this.geometry, scene.last);
  }

  /** Takes no more moves until the next scene. */
  close(): void {
    this.picking = new Picking([]);
  }

  /** The first is the best. */
  pointOut(moves: Move[]): void {
    const g = this.geometry;
    if (g)
      this.arrows.replaceChildren(
        ...moves
          .map((move, i) =>
            drawArrow(g, move.gestures[0]?.squares ?? [], i ? "arrow" : "arrow best"),
          )
          .reverse(),
      );
  }

  private layOutCells(g: Geometry): void {
    const { width, height } = g.position;
    this.picture.setAttribute("viewBox", `0 0 ${g.width} ${g.height}`);
    this.element.style.setProperty("--shape", String(g.width / g.height));
    this.element.style.setProperty("--units", String(g.width));
    this.cells = new Map();
    const row = (_: unknown, down: number): Element => {
      const cells = Array.from({ length: width }, (_, across) =>
        this.makeCell(g, g.squareAt(across, down) ?? 0),
      );
      return html("div", { role: "row" }, ...cells);
    };
    this.grid.replaceChildren(...Array.from({ length: height }, row));
    this.cells.get(g.squareAt(width >> 1, height - 2) ?? 0)?.setAttribute("tabindex", "0");
  }

  private makeCell(g: Geometry, square: number): Element {
    const cell = html("button", { type: "button", role: "gridcell", tabindex: -1 });
    const { x, y } = g.centreOf(square);
    cell.style.left = `${(100 * x) / g.width}%`;
    cell.style.top = `${(100 * y) / g.height}%`;
    cell.style.width = `${1e4 / g.width}%`;
    cell.onclick = (event): void => {
      if (event.detail === 0) this.choose(square, false);
    };
    this.cells.set(square, cell);
    return cell;
  }

  private draw(): void {
    const [g, scene] = [this.geometry, this.scene];
    if (!g || !scene) return;
    this.placePieces(g, scene);
    this.picture.replaceChildren(
      ...(scene.look === "hex" ? drawEdges(g) : []),
      ...drawSquares(g),
      ...(scene.last?.gestures[0]?.squares ?? []).map((square) => drawMark(g, square, "last")),
      ...this.picking.path.map((square) => drawMark(g, square, "chosen")),
      ...scene.position.squares.flatMap((_, square) => this.drawOffer(g, square)),
      ...this.pieces.values(),
      ...drawNames(g),
      ...scene.drawings.flatMap((drawing) => this.drawNote(g, drawing)),
      this.arrows,
    );
    this.surface.className = `board ${scene.look}`;
    for (const [square, cell] of this.cells) this.describe(g, square, cell);
  }

  private drawNote(g: Geometry, { colour, squares }: Drawing): SVGElement[] {
    const found = squares.map((name) =>
      g.position.squares.findIndex((_, square) => g.nameOf(square) === name),
    );
    return found.length && !found.includes(-1)
      ? [drawArrow(g, found, `arrow drawn ${colour}`)]
      : [];
  }

  private drawOffer(g: Geometry, square: number): SVGElement[] {
    const { piece, inDanger } = g.position.squares[square] ?? {};
    const isHolding = this.picking.path.length > 0;
    if (isHolding && this.picking.leadsTo(square)) {
      return [
        piece ? drawCircle(g, square, "target taken", 45) : drawCircle(g, square, "target", 15),
      ];
    }
    if (inDanger) return [drawCircle(g, square, "danger", 46)];
    const isDue = !isHolding && this.picking.mustCapture() && this.picking.canLift(square);
    return isDue ? [drawMark(g, square, "chosen")] : [];
  }

  /** A piece that is part of the way through a capture stands where it has got to. */
  private placePieces(g: Geometry, { position, look }: Scene): void {
    const { path } = this.picking;
    const victims = this.picking.victims();
    this.pieces = new Map();
    for (const [square, { piece, owner }] of position.squares.entries()) {
      if (!piece) continue;
      const drawing = drawPiece(look, piece, owner);
      const at = square === path[0] ? (path.at(-1) ?? square) : square;
      drawing.style.transform = placing(g.centreOf(at));
      drawing.classList.toggle("jumped", victims.includes(square));
      this.pieces.set(at, drawing);
    }
  }

  private describe(g: Geometry, square: number, cell: HTMLElement): void {
    const { path } = this.picking;
    const { unused, inDanger } = g.position.squares[square] ?? {};
    const origin = square === path.at(-1) ? path[0] : square === path[0] ? undefined : square;
    const { piece, owner = 0 } = g.position.squares[origin ?? -1] ?? {};
    const isTarget = this.picking.path.length > 0 && this.picking.leadsTo(square);
    cell.ariaSelected = String(this.picking.path.includes(square));
    cell.ariaLabel = [
      unused ? "unused" : g.nameOf(square),
      piece && `${g.position.players[owner] ?? ""} ${piece}`,
      inDanger && "in check",
      this.picking.victims().includes(square) && "jumped",
      isTarget && "legal move",
    ]
      .filter(Boolean)
      .join(", ");
  }

  private slide(g: Geometry, move: Move | null): void {
    const { squares = [], victims = [] } = move?.gestures[0] ?? {};
    const piece = this.pieces.get(squares.at(-1) ?? -1);
    if (!piece || (squares.length !== 2 && victims.length === 0)) return;
    this.arrows.before(piece);
    const frames = squares.map((square) => ({ transform: placing(g.centreOf(square)) }));
    piece.animate(frames, { duration: HOP_MS * (squares.length - 1), easing: "ease-out" });
  }

  private choose(square: number, wasDragged: boolean): void {
    const [way, ...others] = this.picking.choose(square);
    if (way && others.length === 0) {
      this.onMove(way.move, wasDragged);
      return;
    }
    this.draw();
    if (way) this.offerChoice([way, ...others]);
  }

  private offerChoice(ways: Way[]): void {
    const option = ({ choice, move }: Way): Element => {
      const drawing = choice && drawPiece(this.scene?.look ?? "stones", choice, move.player);
      const pick = (): void => {
        this.chooser.close();
        this.onMove(move, false);
      };
      return button(
        drawing ? svg("svg", { viewBox: "0 0 100 100" }, drawing) : move.text,
        pick,
        choice ?? move.text,
      );
    };
    this.chooser.replaceChildren(
      ...ways.map(option),
      html("form", { method: "dialog" }, html("button", {}, "Cancel")),
    );
    this.chooser.showModal();
  }

  private pointOf(event: PointerEvent): Point {
    const { left, top, width } = this.surface.getBoundingClientRect();
    const scale = (this.geometry?.width ?? 0) / width;
    return { x: (event.clientX - left) * scale, y: (event.clientY - top) * scale };
  }

  private onPress(event: PointerEvent): void {
    const square = this.geometry?.squareNear(this.pointOf(event));
    if (square === undefined || event.button !== 0 || !event.isPrimary) return;
    const wasHeld = this.picking.path.at(-1) === square;
    const isTarget = this.picking.path.length > 0 && this.picking.leadsTo(square);
    const lifts = wasHeld || (!isTarget && this.picking.canLift(square));
    if (lifts && !wasHeld) this.choose(square, false);
    this.press = { square, lifts, wasHeld };
    this.surface.setPointerCapture(event.pointerId);
  }

  private onDrag(event: PointerEvent): void {
    const piece = this.press?.lifts && this.pieces.get(this.press.square);
    if (!piece || !event.isPrimary) return;
    this.arrows.before(piece);
    piece.style.transform = placing(this.pointOf(event));
  }

  private onRelease(event: PointerEvent): void {
    const press = this.press;
    const square = this.geometry?.squareNear(this.pointOf(event));
    if (!press || !event.isPrimary) return;
    const isTap = square === press.square && (press.wasHeld || !press.lifts);
    const isDrop =
      press.lifts &&
      square !== undefined &&
      square !== press.square &&
      this.picking.leadsTo(square);
    this.press = undefined;
    if (square !== undefined && (isTap || isDrop)) this.choose(square, isDrop);
    else this.draw();
  }

  private letGo(): void {
    this.press = undefined;
    this.picking.path = [];
    this.draw();
  }

  private onKey(event: KeyboardEvent): void {
    const [from, cell] = [...this.cells].find(([, each]) => each === event.target) ?? [];
    const way = ARROWS[event.key];
    if (event.key === "Escape") this.letGo();
    if (!way || from === undefined || !this.geometry) return;
    event.preventDefault();
    const { column, row } = this.geometry.placeOf(from);
    const next = this.cells.get(this.geometry.squareAt(column + way[0], row + way[1]) ?? from);
    cell?.setAttribute("tabindex", "-1");
    next?.setAttribute("tabindex", "0");
    next?.focus();
  }
}
