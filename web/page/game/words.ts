// A position and its moves in words and glyphs.

import type { Move, Position } from "betza";
import { token } from "../board/drawings";
import { capitalised } from "../dom";

/** The variation selector keeps phones from drawing the pawn as an emoji. */
const GLYPHS = new Map([
  ["king", "♚"],
  ["queen", "♛"],
  ["rook", "♜"],
  ["bishop", "♝"],
  ["knight", "♞"],
  ["pawn", "♟\ufe0e"],
]);

/** A piece. Glyphs are for games that have the whole set: shogi's knight is not chess's. */
export function drawPiece({ types }: Position, type: number, side: number): SVGElement {
  const names = types.map(({ name }) => name.toLowerCase());
  const hasSet = [...GLYPHS.keys()].every((name) => names.includes(name));
  const glyph = hasSet ? GLYPHS.get(names[type] ?? "") : undefined;
  return token(glyph ?? types[type]?.id ?? "", side, glyph !== undefined);
}

export function pieceName({ sides, types }: Position, type: number, side: number): string {
  return `${sides[side]?.name} ${types[type]?.name}`;
}

export function status({ sides, turn, check, moves }: Position): string {
  const [name, remaining] = [capitalised(sides[turn]?.name ?? ""), sides.filter(({ out }) => !out)];
  if (moves.length > 0) return `${name} to move${check ? ", in check" : ""}`;
  if (sides.length > 1 && remaining.length === 1)
    return `${capitalised(remaining[0]?.name ?? "")} wins`;
  return check ? `${name} is checkmated` : `${name} has no legal move`;
}

/** What sets a move apart from others between the same cells. */
export function choiceLabel(position: Position, move: Move): string {
  const { promotion, captures, second, to } = move;
  const elsewhere = captures.filter((cell) => cell !== to);
  const where = promotion?.cell === to ? "" : ` on ${promotion?.cell}`;
  const parts = [
    promotion && `${position.types[promotion.type]?.name}${where}`,
    elsewhere.length > 0 && `take ${elsewhere.join(" ")}`,
    second && `with ${second.from} to ${second.to}`,
  ];
  return capitalised(parts.filter(Boolean).join(", ") || "just move");
}
