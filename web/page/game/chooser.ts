import type { Move, Position } from "betza";
import { icon } from "../board/drawings";
import { button, byId, fill, html } from "../dom";
import { choiceLabel, drawPiece } from "./words";

/** How long after it opens the dialog takes no click, which would be a double tap's second. */
const DEAFNESS = 450;

/** Asks which of several moves between the same cells is meant. */
export class Chooser {
  private readonly dialog = byId<HTMLDialogElement>("chooser");
  private timer?: number;

  constructor(private readonly chosen: (move: Move) => void) {}

  ask(moves: Move[], position: Position): void {
    fill(
      byId("choices"),
      moves.map((move) => this.choice(move, position)),
    );
    this.dialog.classList.add("opening");
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.dialog.classList.remove("opening"), DEAFNESS);
    this.dialog.showModal();
    byId("choices").querySelector("button")?.focus();
  }

  close(): void {
    this.dialog.close();
  }

  private choice(move: Move, position: Position): HTMLElement {
    const mover = position.pieces.find(({ cell }) => cell === move.from);
    const type = move.promotion?.type ?? move.placed?.type ?? move.drop ?? mover?.type ?? 0;
    const choose = (): void => {
      this.close();
      this.chosen(move);
    };
    const picture = icon(drawPiece(position, type, position.turn), 22);
    const label = [html("span", {}, choiceLabel(position, move)), html("code", {}, move.san)];
    return html("li", {}, button({}, choose, picture, ...label));
  }
}
