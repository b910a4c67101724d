// A position and its moves in words and figures.

import type { Move, Position } from "betza";
import { artwork, lettered } from "../board/drawings";
import { byId, capitalised } from "../dom";
import { withStorage } from "../storage";

const KEY = "betza-letters";
const COLOURS = ["white", "black", "red", "blue", "yellow", "green", "purple", "cyan"];

/** The box by which pieces bear their IDs in place of their figures. */
export function offerLetters(changed: () => void): void {
  const box = byId<HTMLInputElement>("letters");
  box.checked = withStorage((storage) => storage.getItem(KEY)) === "true";
  box.onchange = () => {
    withStorage((storage) => storage.setItem(KEY, String(box.checked)));
    changed();
  };
}

export function drawPiece(position: Position, type: number, side: number): SVGElement {
  const { id = "", neutral, artwork: own } = position.types[type] ?? {};
  const drawing = own && !byId<HTMLInputElement>("letters").checked ? own : lettered(id);
  return artwork(drawing, neutral ? "grey" : colourOf(position, side));
}

export function colourOf({ picture }: Position, side: number): string {
  const piece = picture.figures.find((it) => it.side === side && it.role !== "neutral");
  return piece?.colour ?? COLOURS[side] ?? "grey";
}

export function pieceName({ sides, types }: Position, type: number, side: number): string {
  const { name = "", neutral } = types[type] ?? {};
  return neutral ? name : `${sides[side]?.name} ${name}`;
}

export function status(
  { sides, turn, check, standing, verdict }: Position,
  isThinking: boolean,
): string {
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
