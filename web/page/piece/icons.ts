// The pictures on the Piece view's tools, each within 12 units of (0,0).

import { icon } from "../board/drawings";
import { svg } from "../dom";

/** Path data: what is stroked, and what is filled. */
export type Glyph = [lines: string, solids: string];

function dot(x: number, y: number, radius = 2): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** The piece, and some of a knight's leaps from it. */
function leaps(...ends: [number, number][]): Glyph {
  const at = ends.map(([x, y]): [number, number] => [4.6 * x, -4.6 * y]);
  return [at.map((end) => `M0 0L${end}`).join(""), at.map(([x, y]) => dot(x, y, 2.2)).join("")];
}

export const EYE: Glyph = ["M-10 0Q0-12 10 0Q0 12-10 0Z", dot(0, 0, 3)];

export const GLYPHS: Record<string, Record<string, Glyph>> = {
  mode: {
    place: ["M-7 9H7M-5 9Q-1 3-2-2H2Q1 3 5 9", dot(0, -5.5, 4)],
    draw: ["M-9 9L-7.5 3L5-9.5L9.5-5L-3 7.5ZM2-6.5L6.5-2", ""],
  },
  pen: {
    leap: ["M-8 6Q-2-19 7 1", `${dot(-8, 7, 2.5)}M8 2.5L12 6.5L8 10.5L4 6.5Z`],
    slide: ["M-8 8L9-9M2-9H9V-2", dot(-8, 8, 2.5) + dot(-2, 2)],
    "slide-to": ["M-8 8L5-5M1-9L9-1", dot(-8, 8, 2.5) + dot(-2, 2)],
    lame: ["M-8 0H-4M-3.5-3.5H2.5V3.5H-3.5Z", `${dot(-9.5, 0, 2.5)}M8.5-4L12.5 0L8.5 4L4.5 0Z`],
    path: ["M-6 9V-1L5-8", dot(-6, 9, 2.5) + dot(-6, -1) + dot(6, -8.5, 3)],
    erase: ["M-4 9L-10 3L2-9L10-1L0 9ZM-4.5-2.5L3.5 5.5M0 9H10", ""],
  },
  symmetry: {
    all: leaps([1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]),
    mirror: leaps([1, 2], [-1, 2]),
    axes: leaps([1, 2], [-1, 2], [1, -2], [-1, -2]),
    rotate: leaps([1, 2], [2, -1], [-1, -2], [-2, 1]),
    none: leaps([1, 2]),
  },
};

export function glyph([lines, solids]: Glyph): SVGElement {
  const parts = [svg("path", { d: lines }), svg("path", { class: "solid", d: solids })];
  return icon(svg("g", { class: "tool-glyph" }, ...parts), 12);
}
