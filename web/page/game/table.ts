import type { Move, Position } from "betza";
import { Board } from "../board/board";
import { Controls, type Handlers } from "../board/controls";
import { icon, inCorner, onCell, sign, tint } from "../board/drawings";
import { button, byId, capitalised, fill, html, prose } from "../dom";
import { drawPiece, pieceName } from "./words";

/** A piece on a cell, or a type in the hand of the side to move. */
type Selection = { from: string } | { drop: number };

/** The board and the hands, on which the user picks one of the legal moves. */
export class Table implements Handlers {
  private readonly board = new Board(byId("game-board"));
  private position: Position | null = null;
  private selection: Selection | null = null;
  private turned = false;

  /** `offer` gets the legal moves that fit the user's clicks: one, or several to choose from. */
  constructor(private readonly offer: (moves: Move[], position: Position) => void) {
    const label = "Board. Arrow keys move the cursor; Enter picks a piece, and then its target.";
    new Controls(this.board, this, label);
    byId("turn-board").onclick = () => {
      this.turned = !this.turned;
      this.draw();
    };
  }

  /** Without a position, the last one stays in view and cannot be played on. */
  show(position: Position | null): void {
    [this.position, this.selection] = [position, null];
    byId("table").classList.toggle("stale", !position);
    this.draw();
  }

  home(): string | undefined {
    return this.position?.moves.find(({ from }) => from)?.from ?? undefined;
  }

  point(cell: string | null): void {
    const [position, piece] = [this.position, this.pieceOn(cell)];
    const parts = [
      position && piece ? pieceName(position, piece.type, piece.side) : "empty",
      this.isSelected(cell) && "picked",
      this.movesTo(cell).length > 0 && "a legal target",
    ];
    fill(
      byId("game-caption"),
      cell ? prose(`\`${cell}\` ${parts.filter(Boolean).join(", ")}`) : [],
    );
  }

  choose(cell: string): void {
    const moves = this.movesTo(cell);
    const isOwn = this.pieceOn(cell)?.side === this.position?.turn || this.canDrag(cell);
    if (this.position && moves.length > 0) this.offer(moves, this.position);
    else this.select(isOwn && !this.isSelected(cell) ? { from: cell } : null);
    this.point(cell);
  }

  key(key: string): boolean {
    if (key === "Escape") this.select(null);
    return key === "Escape";
  }

  canDrag(cell: string): boolean {
    return this.position?.moves.some(({ from }) => from === cell) ?? false;
  }

  drag(from: string, over: string): void {
    if (!this.isSelected(from)) this.select({ from });
    const [{ geometry }, piece] = [this.board, this.pieceOn(from)];
    if (!geometry || !piece || !this.position) return;
    this.board.draw("top", [
      onCell(geometry, over, drawPiece(this.position, piece.type, piece.side)),
    ]);
  }

  drop(from: string, to: string | null): void {
    this.board.draw("top", []);
    if (to !== null && to !== from && this.movesTo(to).length > 0) this.choose(to);
  }

  private select(selection: Selection | null): void {
    this.selection = selection;
    this.draw();
  }

  private pieceOn(cell: string | null): Position["pieces"][number] | undefined {
    return this.position?.pieces.find((piece) => piece.cell === cell);
  }

  private isSelected(cell: string | null): boolean {
    return this.selection !== null && "from" in this.selection && this.selection.from === cell;
  }

  private selectedMoves(): Move[] {
    const { selection, position } = this;
    if (!selection || !position) return [];
    return position.moves.filter((move) =>
      "from" in selection ? move.from === selection.from : move.drop === selection.drop,
    );
  }

  private movesTo(cell: string | null): Move[] {
    return this.selectedMoves().filter(({ to }) => to === cell);
  }

  private draw(): void {
    const { position, board } = this;
    if (!position) return;
    const geometry = board.lay(position.picture, this.turned);
    const tints = ([kind, cells]: [string, (string | null | undefined)[]]): SVGElement[] =>
      cells.flatMap((cell) => (cell ? [tint(geometry, cell, kind)] : []));
    const royals = position.pieces.filter(
      ({ side, type }) => position.check && side === position.turn && position.types[type]?.royal,
    );
    const tinted = {
      last: [position.last?.from, position.last?.to],
      victim: royals.map(({ cell }) => cell),
      end: [this.selection && "from" in this.selection ? this.selection.from : null],
    };
    board.draw("ground", Object.entries(tinted).flatMap(tints));
    const pieces = position.pieces.map(({ cell, type, side }) =>
      onCell(geometry, cell, drawPiece(position, type, side)),
    );
    const targets = new Map(this.selectedMoves().map((move) => [move.to ?? "", move]));
    const signs = [...targets].map(([cell, { captures }]) => {
      const drawing = sign({
        sign: "path",
        mode: captures.length ? "capture" : "either",
        initial: false,
      });
      return onCell(geometry, cell, this.pieceOn(cell) ? inCorner(drawing) : drawing);
    });
    board.draw("pieces", [...pieces, ...signs]);
    this.drawHands(position);
  }

  private drawHands(position: Position): void {
    const hands = position.sides.map(({ name, hand }, side) => {
      const held = hand.map(({ type, count }) => this.held(position, side, type, count));
      const owner = html("span", { class: "aside" }, `${capitalised(name)} holds`);
      return held.length > 0 && html("div", { class: "hand" }, owner, ...held);
    });
    fill(byId("hands"), hands);
  }

  private held(position: Position, side: number, type: number, count: number): HTMLElement {
    const canDrop = side === position.turn && position.moves.some(({ drop }) => drop === type);
    const isPicked = canDrop && this.selectedMoves()[0]?.drop === type;
    const pick = (): void => {
      this.select(isPicked ? null : { drop: type });
      this.board.element.focus({ preventScroll: true });
    };
    const attributes = {
      "aria-label": `${pieceName(position, type, side)} in hand, ${count}`,
      "aria-pressed": String(isPicked),
      disabled: canDrop ? undefined : "",
    };
    return button(
      attributes,
      pick,
      icon(drawPiece(position, type, side), 21),
      count > 1 && `${count}`,
    );
  }
}
