import type { Catalogue } from "betza";
import { button, byId, fill, html, setValue } from "../dom";
import { DEFAULTS, type PieceState, type Store } from "../state";

/** Strings to start from, each in a scene that shows what it does. */
const EXAMPLES: [name: string, Partial<PieceState>][] = [
  ["griffon", { piece: "[F?R]", at: "d4" }],
  ["cannon", { piece: "mRcpR", at: "d4", friends: ["d6"], foes: ["d8", "f4", "h4"] }],
  ["horse", { piece: "afsW", at: "d4", friends: ["d5"] }],
  ["pawn", { piece: "fmWfcFifmnD", at: "e2", unmoved: true, foes: ["d3"] }],
  ["rose", { piece: "qN", board: "14x14" }],
  ["hex", { piece: "N", board: "hex6" }],
];

/** The fields around the string: board, dialect, side and examples. */
export class Settings {
  private readonly shape = byId<HTMLSelectElement>("board-shape");
  private readonly board = byId<HTMLInputElement>("board-name");
  private readonly dialect = byId<HTMLSelectElement>("dialect");
  private readonly black = byId<HTMLInputElement>("black");
  private readonly unmoved = byId<HTMLInputElement>("unmoved");

  constructor(
    private readonly store: Store,
    { dialects }: Catalogue,
  ) {
    fill(
      this.dialect,
      dialects.map(({ name }) => html("option", {}, name)),
    );
    // The cells of one board need not be on another.
    this.shape.onchange = () =>
      store.setPiece({ board: this.shape.value, at: "", friends: [], foes: [] }, "step");
    // A size passes through others as it is typed, so the scene stays.
    this.board.oninput = () => store.setPiece({ board: this.board.value });
    this.dialect.onchange = () => store.setPiece({ dialect: this.dialect.value });
    this.black.onchange = () => store.setPiece({ side: this.black.checked ? "black" : "white" });
    this.unmoved.onchange = () => store.setPiece({ unmoved: this.unmoved.checked });
    const example = ([name, patch]: (typeof EXAMPLES)[number]): HTMLElement =>
      button(
        { class: "link" },
        () => store.setPiece({ ...DEFAULTS.piece, ...patch }, "step"),
        name,
      );
    byId("examples").append(...EXAMPLES.map(example));
  }

  render(): void {
    const { board, dialect, side, unmoved } = this.store.state.piece;
    this.shape.value = board;
    if (this.shape.selectedIndex < 0) this.shape.value = "";
    setValue(this.board, board);
    this.dialect.value = dialect;
    this.black.checked = side === "black";
    this.unmoved.checked = unmoved;
    byId("tools").classList.toggle("black", side === "black");
  }
}
