import type { Comparison } from "betza";
import { Board } from "../board/board";
import { drawMoves } from "../board/moves";
import { Lane } from "../compiler/lane";
import { byId, fill, html, prose } from "../dom";
import { Editor } from "../editor/editor";
import { stringField } from "../editor/string";
import type { Store } from "../state";

/** A second string, and whether it is the same piece. */
export class Comparer {
  private readonly lane = new Lane(byId("comparison"));
  private readonly witness = new Board(byId("witness"));
  private readonly editor: Editor;

  constructor(private readonly store: Store) {
    this.editor = new Editor({
      parent: byId("compare-string"),
      findings: byId("compare-findings"),
      label: "String to compare with",
      extensions: stringField("Another string, such as FyafsF"),
      edited: (compare) => store.setPiece({ compare }),
    });
    this.witness.element.ariaHidden = "true";
  }

  render(): void {
    const { piece, board, dialect, compare } = this.store.state.piece;
    this.editor.text = compare;
    if (!compare.trim()) {
      this.lane.cancel();
      this.editor.diagnose([]);
      this.show(null);
      return;
    }
    this.lane.ask("compare", [{ piece, board, dialect }, compare], ({ value, diagnostics }) => {
      // The first string's faults are listed under the first string.
      const own = diagnostics.filter(({ labels: [first] }) => !first || first.range);
      this.editor.diagnose(own);
      this.show(value);
    });
  }

  private show(comparison: Comparison | null): void {
    const picture = comparison?.verdict === "differ" ? comparison.picture : null;
    byId("verdict").className = comparison?.verdict ?? "";
    const [verdict, reason] = comparison ? sentences(comparison) : [];
    fill(
      byId("verdict"),
      verdict ? [html("strong", {}, verdict), " ", ...prose(reason ?? "")] : [],
    );
    byId("witness").hidden = !picture;
    if (picture) drawMoves(this.witness, { picture }, null);
  }
}

function sentences(comparison: Comparison): [verdict: string, reason: string] {
  switch (comparison.verdict) {
    case "equal":
      return ["The same piece.", "No position of this board tells them apart."];
    case "undecided":
      return ["Undecided.", "The comparison passes its limit; a smaller board may settle it."];
    case "differ":
      return ["They differ.", comparison.reason];
  }
}
