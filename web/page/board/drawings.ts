// Pieces and signs, each drawn around (0,0). They differ in shape, so none depends on colour.

import type { Artwork, CellSymbol, Figure } from "betza";
import { svg } from "../dom";
import type { Geometry } from "./geometry";

const DISC = "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0";
const STAR = "M0-11.5L2.9-4L10.9-3.6L4.7 1.5L6.8 9.3L0 4.9L-6.8 9.3L-4.7 1.5L-10.9-3.6L-2.9-4Z";
const CROWN = "M-8 6L-9.5-6L-4-1.5L0-9L4-1.5L9.5-6L8 6Z";

const OUTLINES: Record<CellSymbol["sign"], string> = {
  path: "M-8.5 0a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0",
  leap: "M0-11L11 0L0 11L-11 0Z",
  hop: "M0-12L11.5 8L-11.5 8Z",
  clear: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  victim: "M-7-7L7 7M-7 7L7-7",
};

export function sign({ sign, mode, initial }: Omit<CellSymbol, "cell" | "caption">): SVGElement {
  return svg(
    "g",
    { class: `sign ${sign} ${mode ?? ""}` },
    svg("path", { d: OUTLINES[sign] }),
    mode === "capture" && svg("path", { class: "cross", d: "M-3.2-2.7L3.2 3.7M-3.2 3.7L3.2-2.7" }),
    initial && svg("text", { x: 14, y: -10 }, "1"),
  );
}

/** A piece that has no type, but a role. */
export function figure({ role, side }: Pick<Figure, "role" | "side">): SVGElement {
  const emblem = role === "mover" ? STAR : role === "royal" && CROWN;
  return svg(
    "g",
    { class: `figure ${role} side-${side}` },
    role === "mover" && svg("circle", { class: "halo", r: 22 }),
    svg("circle", { r: role === "mover" ? 18.5 : 15 }),
    emblem && svg("path", { d: emblem }),
  );
}

/** A piece that has a type. */
export function artwork({ name, strokes, letters }: Artwork, colour: string): SVGElement {
  const size = Math.min(20, 46 / ([...(letters ?? "")].length + 1));
  return svg(
    "g",
    { class: `figure ${colour}`, "data-figure": name },
    ...strokes.map(({ path, paint, transform }) =>
      svg("path", { class: paint, d: path, transform: transform ?? undefined }),
    ),
    letters && svg("text", { class: "id", "font-size": size }, letters),
  );
}

/** A disc with an ID on it. */
export function lettered(letters: string): Artwork {
  return { name: "letters", strokes: [{ path: DISC, paint: "body", transform: null }], letters };
}

export function onCell(geometry: Geometry, cell: string, drawing: SVGElement): SVGElement {
  return svg("g", { transform: geometry.fit(cell), "data-on": cell }, drawing);
}

/** Moves a sign aside, for a cell that has a piece too. */
export function inCorner(drawing: SVGElement): SVGElement {
  return svg("g", { transform: "translate(13 -13) scale(0.85)" }, drawing);
}

/** Tints or rings a whole cell. */
export function tint(geometry: Geometry, cell: string, kind: string): SVGElement {
  return svg("path", { class: `tint ${kind}`, d: geometry.outline(cell) });
}

/** A drawing by itself, in a line of text. */
export function icon(drawing: SVGElement, radius: number): SVGElement {
  const viewBox = [-radius, -radius, 2 * radius, 2 * radius].join(" ");
  return svg("svg", { class: "icon", viewBox, "aria-hidden": "true" }, drawing);
}
