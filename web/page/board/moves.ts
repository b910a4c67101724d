// A piece's moves on a board: its signs, its paths, and their legend.

import type { Artwork, Figure, Mark, Picture } from "betza";
import { html, svg } from "../dom";
import type { Board } from "./board";
import { artwork, figure, icon, inCorner, onCell, sign, tint } from "./drawings";
import { type Geometry, UNIT } from "./geometry";

/** The most marks whose paths are drawn unasked. More would hide the board. */
const MOST_TRACED = 400;

/** The cells that paths go on to from each cell. Many paths share a step, which is drawn once. */
type Steps = Map<string, Set<string>>;

/** A picture, and how its mover looks if that is known. */
export interface Pictured {
  picture: Picture;
  artwork?: Artwork;
}

/** Draws a picture. If some marks are `lit`, the others fade. */
export function drawMoves(board: Board, pictured: Pictured, lit: Mark[] | null): void {
  const { picture, artwork: looks } = pictured;
  const geometry = board.lay(picture);
  const taken = new Set(picture.figures.map(({ cell }) => cell));
  const bright = lit && new Set(lit.flatMap((mark) => [mark.to, ...mark.victims]));
  const signs = picture.symbols.map((symbol) => {
    const drawing = taken.has(symbol.cell) ? inCorner(sign(symbol)) : sign(symbol);
    const placed = onCell(geometry, symbol.cell, drawing);
    placed.classList.add(!bright ? "plain" : bright.has(symbol.cell) ? "lit" : "faded");
    return placed;
  });
  const drawn = (one: Figure): SVGElement =>
    looks && one.role === "mover" ? artwork(looks, `mover side-${one.side}`) : figure(one);
  const figures = picture.figures.map((one) => onCell(geometry, one.cell, drawn(one)));
  board.draw("ground", lit ? tints(geometry, lit) : []);
  board.draw("lines", lines(geometry, picture, lit));
  board.draw("pieces", [...figures, ...signs]);
}

export function legend(picture: Picture): HTMLElement[] {
  const symbols = new Map(picture.symbols.map((symbol) => [symbol.caption, symbol]));
  return [...symbols]
    .sort(([one], [other]) => other.localeCompare(one))
    .map(([caption, symbol]) => html("li", {}, icon(sign(symbol), 16), caption));
}

function tints(geometry: Geometry, marks: Mark[]): SVGElement[] {
  const kinds = new Map<string, string>();
  for (const { cell, passage } of marks.flatMap((mark) => mark.paths.flat())) {
    kinds.set(cell, passage);
  }
  for (const mark of marks) kinds.set(mark.to, "end");
  return [...kinds].map(([cell, kind]) => tint(geometry, cell, kind));
}

function lines(geometry: Geometry, picture: Picture, lit: Mark[] | null): SVGElement[] {
  const mover = picture.figures.find(({ role }) => role === "mover")?.cell;
  const marks = lit ?? (picture.marks.length > MOST_TRACED ? [] : picture.marks);
  const [walks, leaps]: [Steps, Steps] = [new Map(), new Map()];
  for (const mark of marks) {
    for (const path of mark.paths) {
      const steps = path.length === 0 && mark.gait !== "step" ? leaps : walks;
      let from = mark.relay ?? mover ?? mark.to;
      for (const to of [...path.map(({ cell }) => cell), mark.to]) {
        steps.set(from, (steps.get(from) ?? new Set<string>()).add(to));
        from = to;
      }
    }
  }
  // A leap passes no cell, so its line is drawn only when it is pointed at.
  if (!lit) return [route(geometry, "", walks)];
  return [route(geometry, "lit", walks), route(geometry, "lit leap", leaps)];
}

function route(geometry: Geometry, kind: string, steps: Steps): SVGElement {
  let d = "";
  for (const [from, targets] of steps) {
    for (const to of targets) {
      const isDrawnBack = from > to && steps.get(to)?.has(from);
      if (isDrawnBack || geometry.areApart(from, to)) continue;
      d += `M${geometry.centre(from)}L${geometry.centre(to)}`;
    }
  }
  return svg("path", { class: `route ${kind}`, d });
}

/** Draws a path that is not yet a move: the piece's cell, and those that have been clicked. */
export function drawSketch(board: Board, cells: string[]): void {
  const { geometry } = board;
  board.draw("top", geometry && cells.length > 1 ? sketch(geometry, cells) : []);
}

function sketch(geometry: Geometry, cells: string[]): SVGElement[] {
  const [[x, y] = [0, 0], ...later] = cells.map((cell) => geometry.centre(cell));
  // The line lies over the pieces, so it starts at the rim of its own.
  const [dx, dy] = [(later[0]?.[0] ?? x) - x, (later[0]?.[1] ?? y) - y];
  const share = (0.46 * UNIT) / Math.hypot(dx, dy);
  const d = `M${x + share * dx},${y + share * dy}L${later.join("L")}`;
  const stop = (cell: string, at: number): SVGElement => {
    const number = svg("text", {}, String(at + 1));
    return onCell(geometry, cell, svg("g", { class: "stop" }, svg("circle", { r: 11 }), number));
  };
  return [svg("path", { class: "route sketch", d }), ...cells.slice(1).map(stop)];
}
