// A position and its moves in words and figures.

import type { Move, Position } from "betza";
import { artwork, token } from "../board/drawings";
import { byId, capitalised } from "../dom";
import { withStorage } from "../storage";

const KEY = "betza-letters";

/** The box by which pieces bear their IDs in place of their figures. */
export function offerLetters(changed: () => void): void {
  const box = byId<HTMLInputElement>("letters");
  box.checked = withStorage((storage) => storage.getItem(KEY)) === "true";
  box.onchange = () => {
    withStorage((storage) => storage.setItem(KEY, String(box.checked)));
    changed();
  };
}

export function drawPiece({ types }: Pick<Position, "types">, type: number, side: number): SVGElement {
  const { id = "", neutral, figure } = types[type] ?? {};
  const owner = neutral ? "none" : side;
  const hasFigure = figure && figure.strokes.length > 0 && !byId<HTMLInputElement>("letters").checked;
  return hasFigure ? artwork(figure, owner) : token(id, owner);
}

export function pieceName({ sides, types }: Position, type: number, side: number): string {
  const { name = "", neutral } = types[type] ?? {};
  return neutral ? name : `${sides[side]?.name} ${name}`;
}

export function status({ sides, turn, check, standing, verdict }: Position, isThinking: boolean): string {
  if (standing.result !== "*") return verdict;
  const name = capitalised(sides[turn]?.name ?? "");
  const toMove = isThinking ? `${name} is thinking` : `${name} to move${check ? ", in check" : ""}`;
  const out = sides.filter(({ out }) => out).map(({ name }) => `; ${name} is out`);
  return [toMove + out.join(""), verdict].filter(Boolean).join(". ");
}

/** What sets a move apart from others between the same cells. */
export function choiceLabel(position: Position, move: Move): string {
  const { promotion, placed, captures, second, to } = move;
  const elsewhere = captures.filter((cell) => cell !== to);
  const where = promotion?.cell === to ? "" : ` on ${promotion?.cell}`;
  const parts = [
    promotion && `${position.types[promotion.type]?.name}${where}`,
    placed && `${position.types[placed.type]?.name} to ${placed.cell}`,
    elsewhere.length > 0 && `take ${elsewhere.join(" ")}`,
    second && `with ${second.from} to ${second.to}`,
  ];
  return capitalised(parts.filter(Boolean).join(", ") || "just move");
}
