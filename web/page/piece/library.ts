import type { NamedPiece } from "betza";
import { Lane } from "../compiler/lane";
import { button, byId, fill, html } from "../dom";
import { listFindings } from "../findings";
import { DEFAULTS, type Store } from "../state";

/** The dialog that lists the library's pieces. */
export class Library {
  private readonly dialog = byId<HTMLDialogElement>("library");
  private readonly search = byId<HTMLInputElement>("library-search");
  private readonly lane = new Lane(this.dialog);
  /** Null until they have come. */
  private pieces: NamedPiece[] | null = null;

  constructor(private readonly store: Store) {
    byId("open-library").onclick = () => this.open();
    this.search.oninput = () => this.list();
    this.search.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      byId("library-pieces").querySelector("button")?.click();
    };
  }

  private open(): void {
    this.dialog.showModal();
    this.search.select();
    this.pieces = null;
    this.list();
    listFindings(byId("library-findings"), []);
    this.lane.run("pieces", [this.store.state.piece.board], ({ value, diagnostics }) => {
      this.pieces = value;
      this.list();
      listFindings(byId("library-findings"), diagnostics);
    });
  }

  private list(): void {
    const rows = matching(this.pieces ?? [], this.search.value).map((piece) => this.row(piece));
    const none = html("li", { class: "aside" }, "The library has no such piece for this board.");
    fill(byId("library-pieces"), this.pieces && rows.length === 0 ? [none] : rows);
  }

  private row({ name, aliases, notation, description }: NamedPiece): HTMLElement {
    const choose = (): void => {
      this.dialog.close();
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
