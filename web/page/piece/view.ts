import type { Catalogue, Diagnostic, Explanation, Mark, Piece, Scene, Shown } from "betza";
import { Board } from "../board/board";
import { Controls } from "../board/controls";
import { drawMoves, legend } from "../board/moves";
import { Lane } from "../compiler/lane";
import { byId, fill, html, prose } from "../dom";
import { Editor } from "../editor/editor";
import { markTerms, stringField, termKey } from "../editor/string";
import { merged } from "../findings";
import type { PieceState, Store } from "../state";
import { Comparer } from "./compare";
import { describeCell, drawExplanation } from "./explanation";
import type { Sight } from "./jobs";
import { Placer } from "./placer";
import { Settings } from "./settings";

/** What the compiler is asked about a state's piece. */
export function pieceQuery(state: PieceState): Piece & Scene {
  const { piece, board, dialect, at, side, unmoved, friends, foes } = state;
  return { piece, board, dialect, at: at || undefined, side, unmoved, friends, foes };
}

/** The Piece view: a string, its moves on a board, and what it means. */
export class PieceView {
  private readonly board = new Board(byId("piece-board"));
  /** The picture has a worker to itself, so that it never waits for the facts. */
  private readonly pictures = new Lane(byId("piece-board"));
  private readonly words = new Lane(byId("explanation"), this.pictures);
  private readonly editor: Editor;
  private readonly settings: Settings;
  private readonly comparer: Comparer;
  private sight: Sight | null = null;
  private explanation: Explanation | null = null;
  private findings: Record<"picture" | "words", Diagnostic[]> = { picture: [], words: [] };
  private pointed: { cell?: string | null; term?: string | null } = {};
  private asked = "";

  constructor(
    private readonly store: Store,
    catalogue: Catalogue,
  ) {
    this.editor = new Editor({
      parent: byId("piece-string"),
      findings: byId("piece-findings"),
      label: "Betza string",
      extensions: stringField("A string or a name"),
      edited: (piece) => store.setPiece({ piece }),
    });
    this.settings = new Settings(store, catalogue);
    this.comparer = new Comparer(store);
    const placer = new Placer(store, {
      mover: () => this.sight?.picture.figures.find(({ role }) => role === "mover")?.cell,
      point: (cell) => this.point({ cell }),
    });
    const label = "Board. Arrow keys move the cursor; 1, 2 and 3 put the piece, a friend or a foe.";
    new Controls(this.board, placer, label);
    for (const holder of [byId("piece-string"), byId("explanation")]) this.watchTerms(holder);
  }

  render(): void {
    const state = this.store.state.piece;
    const { piece, board, dialect } = state;
    this.editor.text = piece;
    this.settings.render();
    this.comparer.render();
    const asked = JSON.stringify([piece, board, dialect]);
    if (asked !== this.asked) this.findings = { picture: [], words: [] };
    this.asked = asked;
    this.pictures.ask("show", [pieceQuery(state)], ({ value, diagnostics }) => {
      [this.sight, this.findings.picture] = [value, diagnostics];
      this.showSight();
    });
    this.words.ask("explain", [{ piece, board, dialect }], ({ value, diagnostics }) => {
      [this.explanation, this.findings.words] = [value, diagnostics];
      this.diagnose();
      this.lightField();
      drawExplanation(value, this.store);
      this.lightList();
    });
  }

  private get shown(): Shown | null {
    return this.sight && "count" in this.sight ? this.sight : null;
  }

  /** The editor goes first, here and elsewhere: it has all earlier changes laid out at once. */
  private showSight(): void {
    this.diagnose();
    this.draw();
    const [picture, count] = [this.sight?.picture, this.shown?.count];
    const mover = picture?.figures.find(({ role }) => role === "mover");
    const words = count === undefined ? "No piece" : `${count} ${count === 1 ? "move" : "moves"}`;
    fill(byId("count"), [html("strong", {}, words), this.shown && ` from ${mover?.cell}`]);
    const notes = picture?.notes.map((note) => html("li", {}, note)) ?? [];
    fill(byId("legend"), picture ? [...legend(picture), ...notes] : []);
  }

  private diagnose(): void {
    const { picture, words } = this.findings;
    // An empty field is no mistake, whatever the lints say.
    this.editor.diagnose(merged(picture, this.editor.text.trim() ? words : []));
  }

  private watchTerms(holder: HTMLElement): void {
    const enter = ({ target }: Event): void => {
      const term = (target as Element).closest("[data-term]")?.getAttribute("data-term");
      if (term !== this.pointed.term) this.point({ term });
    };
    for (const type of ["pointermove", "pointerdown", "focusin"])
      holder.addEventListener(type, enter);
    for (const type of ["mouseleave", "focusout"]) {
      holder.addEventListener(type, () => this.pointed.term && this.point({}));
    }
  }

  private point(pointed: PieceView["pointed"]): void {
    this.pointed = pointed;
    this.draw();
  }

  /** The marks of the term that is pointed at, or those that end on the cell. */
  private litMarks(): Mark[] | null {
    const [{ cell, term }, marks] = [this.pointed, this.sight?.picture.marks ?? []];
    if (term) return marks.filter((mark) => mark.terms.map(termKey).includes(term));
    const ending = marks.filter((mark) => mark.to === cell);
    return ending.length ? ending : null;
  }

  private draw(): void {
    const { cell } = this.pointed;
    this.lightField();
    this.lightList();
    if (this.sight) drawMoves(this.board, this.sight.picture, this.litMarks());
    else this.board.clear();
    const caption = cell && this.sight ? describeCell(this.sight, cell) : "";
    fill(byId("piece-caption"), prose(caption));
  }

  /** The term that is pointed at, or those that give the moves to the cell. */
  private litTerms(): Set<string> {
    const { term } = this.pointed;
    return new Set(term ? [term] : this.litMarks()?.flatMap((mark) => mark.terms.map(termKey)));
  }

  private lightList(): void {
    const lit = this.litTerms();
    for (const row of byId("explanation").querySelectorAll("[data-term]")) {
      row.classList.toggle("lit", lit.has(row.getAttribute("data-term") ?? ""));
    }
  }

  private lightField(): void {
    // The terms of a name's string are not in the field.
    const terms = this.explanation?.notation === this.editor.text ? this.explanation.terms : [];
    const ranges = terms.flatMap(({ range }) => (range ? [range] : []));
    markTerms(this.editor.view, ranges, this.litTerms());
  }
}
