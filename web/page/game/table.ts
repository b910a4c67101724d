import type { Move, Position } from "betza";
import { Board } from "../board/board";
import { Controls, type Handlers } from "../board/controls";
import { inCorner, onCell, sign, tint } from "../board/drawings";
import { byId, fill, prose } from "../dom";
import { type Dropper, drawHands, markPicked } from "./hands";
import { drawPiece, pieceName } from "./words";

/** A piece on a cell, a type to drop, or moves that differ in where they place a further piece. */
type Selection = { from: string } | { drop: number } | { placing: Move[] };

/** The board and the hands, on which the user picks one of the legal moves. */
export class Table implements Handlers {
  private readonly board = new Board(byId("game-board"));
  private position: Position | null = null;
  private selection: Selection | null = null;
  private pointed: string | null = null;
  private turned = false;
  /** The user's side, for which the board was last turned. */
  private seat = "";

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
  show(position: Position | null, seat: string): void {
    [this.position, this.selection] = [position, null];
    byId("table").classList.toggle("stale", !position);
    if (position && seat !== this.seat) {
      [this.seat, this.turned] = [
        seat,
        position.sides.length === 2 && position.sides[1]?.name === seat,
      ];
    }
    if (position) drawHands(position, this.dropper());
    this.draw();
    this.point(
      position?.picture.tiles.some(({ name }) => name === this.pointed) ? this.pointed : null,
    );
  }

  home(): string | undefined {
    return this.position?.moves.find(({ from }) => from)?.from ?? undefined;
  }

  point(cell: string | null): void {
    this.pointed = cell;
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
    const sites = new Set(moves.flatMap(({ placed }) => placed?.cell ?? []));
    if (sites.size > 1) this.select({ placing: moves });
    else if (this.position && moves.length > 0) this.offer(moves, this.position);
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
    if ("placing" in selection) return selection.placing;
    return position.moves.filter((move) =>
      "from" in selection ? move.from === selection.from : move.drop === selection.drop,
    );
  }

  private movesTo(cell: string | null): Move[] {
    return this.selectedMoves().filter((move) => this.target(move) === cell);
  }

  /** The moves that wait for the cell of their further piece. */
  private placing(): Move[] {
    return this.selection && "placing" in this.selection ? this.selection.placing : [];
  }

  /** The cell to click for a move. One that places nothing is chosen by its last cell again. */
  private target({ to, placed }: Move): string | null {
    return this.placing().length > 0 && placed ? placed.cell : to;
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
    const [begun] = this.placing();
    const tinted = {
      last: [position.last?.from, position.last?.to],
      victim: royals.map(({ cell }) => cell),
      end: [this.selection && "from" in this.selection ? this.selection.from : begun?.to],
    };
    board.draw("ground", Object.entries(tinted).flatMap(tints));
    // A move that has been begun is shown as made.
    const pieces = position.pieces
      .filter(({ cell }) => !begun?.captures.includes(cell))
      .map(({ cell, type, side }) => {
        const at = (cell === begun?.from && begun.to) || cell;
        return onCell(geometry, at, drawPiece(position, type, side));
      });
    const targets = new Map(this.selectedMoves().map((move) => [this.target(move) ?? "", move]));
    const signs = [...targets].map(([cell, { captures }]) => {
      const drawing = sign({
        sign: "path",
        mode: captures.length && !begun ? "capture" : "either",
        initial: false,
      });
      return onCell(geometry, cell, this.pieceOn(cell) ? inCorner(drawing) : drawing);
    });
    board.draw("pieces", [...pieces, ...signs]);
    markPicked(this.selection && "drop" in this.selection ? this.selection.drop : null);
  }

  private dropper(): Dropper {
    return {
      toggle: (type) => {
        this.select(this.selectedMoves()[0]?.drop === type ? null : { drop: type });
        this.board.element.focus({ preventScroll: true });
      },
      lift: (type) => this.select({ drop: type }),
      drop: (cell) =>
        cell !== null && this.movesTo(cell).length > 0 ? this.choose(cell) : this.select(null),
    };
  }
}
