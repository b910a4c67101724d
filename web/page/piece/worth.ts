import type { Piece } from "betza";
import { Lane } from "../compiler/lane";
import { byId, fill, html } from "../dom";
import { listFindings } from "../findings";
import { factRows } from "./explanation";

/** A piece's mating power and value. They take a second download, so they wait to be asked for. */
export class Worth {
  private readonly panel = byId<HTMLDetailsElement>("piece-worth");
  private readonly facts = byId("piece-worth-facts");
  private readonly findings = byId("piece-worth-findings");
  private readonly lane = new Lane(this.facts);
  private piece: Piece | null = null;

  constructor() {
    // `toggle` comes a moment late, in which the panel would be open and say nothing.
    new MutationObserver(() => this.ask()).observe(this.panel, { attributeFilter: ["open"] });
  }

  /** The piece has changed, and is not explained yet. */
  forget(): void {
    this.piece = null;
    this.lane.cancel();
    fill(this.facts, [html("p", { class: "aside" }, "Working them out…")]);
    listFindings(this.findings, []);
  }

  /** The piece has been explained; or there is none. */
  offer(piece: Piece | null): void {
    this.piece = piece;
    this.panel.hidden = !piece;
    this.ask();
  }

  private ask(): void {
    if (!this.piece || !this.panel.open) return;
    this.lane.ask("worth", [this.piece], ({ value, diagnostics }) => {
      const none = html("p", { class: "aside" }, "Neither can be told quickly for this piece.");
      const rows = factRows(value?.facts ?? []);
      fill(this.facts, [rows.length > 0 ? html("dl", { class: "facts" }, ...rows) : value && none]);
      listFindings(this.findings, value ? [] : diagnostics);
    });
  }
}
