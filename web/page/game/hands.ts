import type { Position } from "betza";
import { makeCarriable } from "../board/carry";
import { icon } from "../board/drawings";
import { button, byId, capitalised, fill, html } from "../dom";
import { drawPiece, pieceName } from "./words";

export interface Dropper {
  /** A type in hand is picked up, or put down if it was. */
  toggle(type: number): void;
  lift(type: number): void;
  drop(cell: string | null): void;
}

export function drawHands(position: Position, dropper: Dropper): void {
  const hands = position.sides.map(({ name, hand }, side) => {
    // Some types are dropped without being in a hand.
    const drops = side === position.turn ? position.moves.flatMap(({ drop }) => drop ?? []) : [];
    const free = [...new Set(drops)].filter((drop) => !hand.some(({ type }) => type === drop));
    const held = [...hand, ...free.map((type) => ({ type, count: 1 }))].map(({ type, count }) => {
      const attributes = {
        "aria-label": `${pieceName(position, type, side)} in hand, ${count}`,
        "data-type": type,
        disabled: drops.includes(type) ? undefined : "",
      };
      const picture = icon(drawPiece(position, type, side), 22);
      const piece = button(
        attributes,
        () => dropper.toggle(type),
        picture,
        count > 1 && `${count}`,
      );
      if (drops.includes(type))
        makeCarriable(piece, { lift: () => dropper.lift(type), drop: dropper.drop });
      return piece;
    });
    const owner = html("span", { class: "aside" }, `${capitalised(name)} holds`);
    return held.length > 0 && html("div", { class: "hand" }, owner, ...held);
  });
  fill(byId("hands"), hands);
}

/** The buttons stay, since one may be under a finger. */
export function markPicked(type: number | null): void {
  for (const piece of byId("hands").querySelectorAll("button")) {
    piece.ariaPressed = String(!piece.disabled && piece.dataset.type === String(type));
  }
}
