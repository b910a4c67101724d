import type { Catalogue, NamedPiece } from "betza";
import { Lane } from "../compiler/lane";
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

/** The fields around the string: board, dialect, side, examples and the library. */
export class Settings {
  private readonly shape = byId<HTMLSelectElement>("board-shape");
  private readonly board = byId<HTMLInputElement>("board-name");
  private readonly dialect = byId<HTMLSelectElement>("dialect");
  private readonly black = byId<HTMLInputElement>("black");
  private readonly unmoved = byId<HTMLInputElement>("unmoved");
  private readonly library = byId<HTMLDialogElement>("library");
  private readonly search = byId<HTMLInputElement>("library-search");
  private readonly lane = new Lane(this.library);
  private pieces: NamedPiece[] = [];

  constructor(
    private readonly store: Store,
    { dialects }: Catalogue,
  ) {
    fill(
      this.dialect,
      dialects.map(({ name }) => html("option", {}, name)),
    );
    // The cells of one board need not be on another.
    const setBoard = (board: string): Partial<PieceState> => ({
      board,
      at: "",
      friends: [],
      foes: [],
    });
    this.shape.onchange = () => store.setPiece(setBoard(this.shape.value), "step");
    this.board.oninput = () => store.setPiece(setBoard(this.board.value));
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
    byId("open-library").onclick = () => this.openLibrary();
    this.search.oninput = () => this.listPieces();
    this.search.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      byId("library-pieces").querySelector("button")?.click();
    };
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

  private openLibrary(): void {
    this.library.showModal();
    this.search.select();
    this.lane.ask("pieces", [this.store.state.piece.board], ({ value }) => {
      this.pieces = value ?? [];
      this.listPieces();
    });
  }

  private listPieces(): void {
    const found = matching(this.pieces, this.search.value);
    const none = html("li", { class: "aside" }, "The library has no such piece for this board.");
    fill(byId("library-pieces"), found.length ? found.map((piece) => this.row(piece)) : [none]);
  }

  private row({ name, aliases, notation, description }: NamedPiece): HTMLElement {
    const choose = (): void => {
      this.library.close();
      // The library's strings are in the usual dialect.
      this.store.setPiece({ piece: notation, dialect: DEFAULTS.piece.dialect }, "step");
    };
    const others =
      aliases.length > 0 && html("span", { class: "aside" }, `, ${aliases.join(", ")}`);
    const names = html("span", {}, html("strong", {}, name), others);
    const about = html("span", { class: "aside about" }, description);
    return html("li", {}, button({}, choose, names, html("code", {}, notation), about));
  }
}

/** The pieces with a name that holds the words: whole names first, and then their beginnings. */
function matching(pieces: NamedPiece[], words: string): NamedPiece[] {
  const key = (name: string): string => name.toLowerCase().replace(/[\s()'-]/g, "");
  const wanted = key(words);
  const tests = [
    (name: string) => name === wanted,
    (name: string) => name.startsWith(wanted),
    (name: string) => name.includes(wanted),
  ];
  const found = tests.flatMap((test) =>
    pieces.filter(({ name, aliases }) => [name, ...aliases].map(key).some(test)),
  );
  return [...new Set(found)];
}
