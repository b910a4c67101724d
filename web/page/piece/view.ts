import type { Catalogue, Diagnostic, Explanation, Mark, Piece, Scene, Shown } from "betza";
import { Board } from "../board/board";
import { Controls, type Handlers } from "../board/controls";
import { drawMoves, drawSketch, legend } from "../board/moves";
import { Lane } from "../compiler/lane";
import { byId, fill, html, prose } from "../dom";
import { Editor } from "../editor/editor";
import { markTerms, stringField, termKey } from "../editor/string";
import { merged } from "../findings";
import type { PieceState, Store } from "../state";
import { Comparer } from "./compare";
import { Drawer } from "./drawer";
import { describeCell, drawExplanation } from "./explanation";
import type { Sight } from "./jobs";
import { Library } from "./library";
import { Peek } from "./peek";
import { Placer } from "./placer";
import { Settings } from "./settings";
import { Worth } from "./worth";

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
  private readonly placer: Placer;
  private readonly drawer: Drawer;
  private readonly worth = new Worth();
  private readonly peek = new Peek(byId("piece-board"));
  private sight: Sight | null = null;
  private explanation: Explanation | null = null;
  private findings: Record<"picture" | "words", Diagnostic[]> = { picture: [], words: [] };
  /** A cell, or a term with the element by which it is pointed at. */
  private pointed: { cell?: string | null; term?: string | null; by?: Element | null } = {};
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
    new Library(store);
    const home = (): string | undefined => this.home;
    const placer = new Placer(store, home);
    const drawer = new Drawer(store, { home, changed: () => this.draw() });
    [this.placer, this.drawer] = [placer, drawer];
    const handlers: Handlers = {
      home,
      point: (cell) => this.point({ cell }),
      choose: (cell) => this.mode.choose(cell),
      key: (key, cell) => this.mode.key(key, cell),
      canDrag: (cell) => cell === this.home,
      drag: (_from, over) => placer.drag(over),
    };
    new Controls(this.board, handlers, placer.label);
    for (const holder of [byId("piece-string"), byId("explanation")]) this.watchTerms(holder);
  }

  render(): void {
    const state = this.store.state.piece;
    const { piece, board, dialect } = state;
    this.editor.text = piece;
    this.settings.render();
    this.comparer.render();
    const asked = JSON.stringify([piece, board, dialect]);
    if (asked !== this.asked) {
      this.findings = { picture: [], words: [] };
      // A term goes by its place in the string, which now holds another.
      this.pointed = { cell: this.pointed.cell };
      this.worth.forget();
    }
    this.asked = asked;
    this.drawer.render();
    this.pictures.ask("show", [pieceQuery(state)], ({ value, diagnostics }) => {
      [this.sight, this.findings.picture] = [value, diagnostics];
      this.showSight();
    });
    this.words.ask("explain", [{ piece, board, dialect }], ({ value, diagnostics }) => {
      [this.explanation, this.findings.words] = [value, diagnostics];
      this.diagnose();
      this.lightField();
      drawExplanation(value, { piece, dialect }, this.store);
      this.lightList();
      this.worth.offer(value && piece.trim() ? { piece, board, dialect } : null);
    });
  }

  /** What has the board's clicks and keys. */
  private get mode(): Placer | Drawer {
    return this.drawer.isOn ? this.drawer : this.placer;
  }

  private get home(): string | undefined {
    return this.sight?.picture.figures.find(({ role }) => role === "mover")?.cell;
  }

  private get shown(): Shown | null {
    return this.sight && "count" in this.sight ? this.sight : null;
  }

  /** The editor goes first, here and elsewhere: it has all earlier changes laid out at once. */
  private showSight(): void {
    this.diagnose();
    this.draw();
    const [picture, count] = [this.sight?.picture, this.shown?.count];
    const words = count === undefined ? "No piece" : `${count} ${count === 1 ? "move" : "moves"}`;
    fill(byId("count"), [html("strong", {}, words), this.shown && ` from ${this.home}`]);
    const notes = picture?.notes.map((note) => html("li", {}, note)) ?? [];
    fill(byId("legend"), picture ? [...legend(picture), ...notes] : []);
  }

  private diagnose(): void {
    const { picture, words } = this.findings;
    // An empty field is no mistake, whatever the lints say.
    this.editor.diagnose(merged(picture, this.editor.text.trim() ? words : []));
  }

  private watchTerms(holder: HTMLElement): void {
    const enter = (event: Event): void => {
      // A finger that comes down may be about to scroll.
      if (event.type === "pointermove" && (event as PointerEvent).pointerType === "touch") return;
      const by = (event.target as Element).closest("[data-term]");
      const term = by?.getAttribute("data-term");
      if (term !== this.pointed.term) this.point({ term, by });
    };
    for (const type of ["pointermove", "click", "focusin"]) holder.addEventListener(type, enter);
    for (const type of ["mouseleave", "focusout"]) {
      holder.addEventListener(type, () => this.pointed.term && this.point({}));
    }
  }

  private point(pointed: PieceView["pointed"]): void {
    if (pointed.cell && pointed.cell !== this.pointed.cell && this.hasCursor) this.drawer.hush();
    this.pointed = pointed;
    this.draw();
  }

  /** Whether the keyboard is on the board. */
  private get hasCursor(): boolean {
    return this.board.element.matches(":focus-visible");
  }

  /** The marks of the term that is pointed at, or those that end on the cell. */
  private litMarks(): Mark[] | null {
    const [{ cell, term }, marks] = [this.pointed, this.sight?.picture.marks ?? []];
    if (term) return marks.filter((mark) => mark.terms.map(termKey).includes(term));
    // One who draws needs to see the whole piece.
    if (this.drawer.isOn) return null;
    const ending = marks.filter((mark) => mark.to === cell);
    return ending.length ? ending : null;
  }

  private draw(): void {
    const [{ cell, by }, { drawer, sight }] = [this.pointed, this];
    this.lightField();
    this.lightList();
    if (sight) drawMoves(this.board, sight, this.litMarks());
    else this.board.clear();
    drawSketch(this.board, drawer.sketch);
    this.peek.show(by?.closest(".terms li") ?? null, sight, this.litMarks());
    const described =
      cell && sight && (!drawer.isOn || this.hasCursor) && describeCell(sight, cell);
    fill(byId("piece-caption"), prose(drawer.news || described || ""));
    byId("piece-caption").dataset.hint = this.mode.hint;
    this.board.element.ariaLabel = this.mode.label;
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
