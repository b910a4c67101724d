import type { Click, Mode, Symmetry } from "betza";
import { icon, sign } from "../board/drawings";
import { byId } from "../dom";
import { GLYPHS, glyph } from "./icons";

/** What each tool does, in the order of the keys 1 to 6. */
const PENS = {
  leap: "Click a cell, and the piece leaps there, over anything. Click again to take that away.",
  slide: "Click a cell, and the piece slides that way until something blocks it.",
  "slide-to": "Click a cell, and the piece slides that way, but no farther.",
  lame: "Click a cell, and the piece leaps there unless the way is blocked.",
  path: "Click the cells of a bent path in turn. The piece must find them empty.",
  erase: "Click a cell to take away the moves to it.",
};

export type Pen = keyof typeof PENS;

/** The choices of the Draw mode. */
export class Palette {
  readonly form = byId<HTMLFormElement>("palette");

  constructor() {
    const radio = (name: string, value: string): Element | null =>
      byId("piece-view").querySelector(`[name=${name}][value=${value}]`);
    for (const [name, glyphs] of Object.entries(GLYPHS)) {
      for (const [value, drawing] of Object.entries(glyphs)) {
        radio(name, value)?.after(glyph(drawing));
      }
    }
    for (const mode of ["either", "quiet", "capture"] as const) {
      radio("does", mode)?.after(icon(sign({ sign: "path", mode, initial: false }), 12));
    }
  }

  get pen(): Pen {
    return this.group("pen").value as Pen;
  }

  get hint(): string {
    return PENS[this.pen];
  }

  get choices(): Required<Pick<Click, "mode" | "symmetry" | "firstMove">> {
    return {
      mode: this.group("does").value as Mode,
      symmetry: this.group("symmetry").value as Symmetry,
      firstMove: new FormData(this.form).has("first"),
    };
  }

  /** Picks the tool that a key stands for, and tells whether there is one. */
  pick(key: string): boolean {
    const pen = Object.keys(PENS)[Number(key) - 1];
    if (pen) this.group("pen").value = pen;
    return pen !== undefined;
  }

  private group(name: string): RadioNodeList {
    return this.form.elements.namedItem(name) as RadioNodeList;
  }
}
