// From drawn moves to the shortest string, and back.

import { answer } from "./answer.js";
import { wasm } from "./load.js";
import type { Answer, Mode, Piece } from "./types.js";

/** Which images of a move a piece has: all, left and right, front and back too, its turns, or none. */
export type Symmetry = "all" | "mirror" | "axes" | "rotate" | "none";

/** A piece as it can be drawn. */
export interface Drawing {
  /** The shortest string that was found, in the `diagram` dialect. */
  string: string;
  /** Its moves in the short form, such as `1,2` or `0,1..:move`. */
  strokes: string[];
  /** The terms that no strokes can stand for, such as hops. They end the string as they are. */
  kept: string[];
}

/** A move that is clicked on or off. */
export interface Click {
  /**
   * `leap` lands on each of the cells in turn, and `ride` then goes on repeating its last leap.
   * The others take one cell: `lame` is a leap that can be blocked, `slide` goes toward the cell
   * and on, `slide-to` goes as far as it, and `erase` takes away every move to it.
   */
  tool: "leap" | "ride" | "lame" | "slide" | "slide-to" | "erase";
  /** The piece's cell. */
  at: string;
  cells: string[];
  /** Default `white`. */
  side?: "white" | "black";
  /** Default `either`. */
  mode?: Mode;
  /** Whether only a piece that has not moved may make it. */
  firstMove?: boolean;
  /** Default `all`. */
  symmetry?: Symmetry;
}

/** A click, or the removal of a kept term. */
export type Edit = Click | { tool: "discard"; term: string };

export interface Redrawn extends Drawing {
  /** A click adds what the piece lacks, narrows what it has more of, and removes what it has. */
  change: "added" | "narrowed" | "removed" | "nothing";
}

/** The shortest string for strokes in their short form, with blanks between them. */
export function spell(
  strokes: string,
  { board = "8x8", symmetry = "all" }: { board?: string; symmetry?: Symmetry } = {},
): Answer<Drawing> {
  return answer(wasm().spell(strokes, board, symmetry));
}

/** The strokes of a piece, and the terms that cannot be drawn. */
export function drawing(piece: Piece): Answer<Drawing> {
  return answer(redrawn(piece));
}

/** A piece after an edit. */
export function redraw(piece: Piece, edit: Edit): Answer<Redrawn> {
  const click: Partial<Click> = edit.tool === "discard" ? {} : edit;
  const { side = "white", mode = "either", firstMove = false, symmetry = "all" } = click;
  const items = edit.tool === "discard" ? [edit.term] : [edit.at, ...edit.cells];
  return answer(redrawn(piece, [edit.tool, items, side, mode, firstMove, symmetry]));
}

type Words = ConstructorParameters<ReturnType<typeof wasm>["Edit"]>;

function redrawn({ piece, board = "8x8", dialect = "diagram" }: Piece, edit?: Words): string {
  const glue = wasm();
  return new glue.Piece(piece, board, dialect).redraw(edit && new glue.Edit(...edit));
}
