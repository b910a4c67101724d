import * as glue from "../../wasm/board.js";
import { Notation } from "./enums.js";
import { ask, type BetzaError, hasCode } from "./error.js";
import { known } from "./load.js";
import { options, proper } from "./variants.js";

/** `true` for the first side and `false` for the second, or any side's name. */
export type Side = boolean | string;

/**
 * A position, with the moves since it was set up. Lists of moves and cells are strings with spaces
 * between the items. Bad input throws a {@link BetzaError}, but for a move that is not legal.
 */
export class Board {
  /** Why the last call that took moves refused one, or null if it did not. Not in ffish.js. */
  error: BetzaError | null = null;

  #board: glue.Board | null;
  readonly #variant: string;
  readonly #is960: boolean;

  /** A variant or a built-in game, at its start or at a FEN. */
  constructor(variant = "chess", fen = "", is960 = false) {
    this.#variant = proper(variant);
    this.#is960 = Boolean(is960);
    const variants = known();
    this.#board = ask(() => new glue.Board(variants, this.#variant, this.#is960));
    try {
      this.#setUp(fen === "" ? undefined : fen);
    } catch (error) {
      this.delete();
      throw error;
    }
  }

  /** Gives back its memory now, and not when it is collected. It cannot be used afterwards. */
  delete(): void {
    this.#board?.free();
    this.#board = null;
  }

  isDeleted(): boolean {
    return this.#board === null;
  }

  variant(): string {
    return this.#variant;
  }

  is960(): boolean {
    return this.#is960;
  }

  /** The legal moves in UCI. */
  legalMoves(): string {
    return ask(() => this.held.legal_moves());
  }

  /** The legal moves in SAN, in the order of {@link legalMoves}. */
  legalMovesSan(): string {
    return ask(() => this.held.legal_moves_san());
  }

  numberLegalMoves(): number {
    return ask(() => this.held.count_moves());
  }

  /** Plays a move in UCI, and tells whether it was legal. */
  push(uciMove: string): boolean {
    return this.#unlessIllegal(() => this.held.play_uci(uciMove), false) !== false;
  }

  /** Plays a move in a notation, and tells whether it was legal. */
  pushSan(sanMove: string, notation = Notation.SAN): boolean {
    return this.#unlessIllegal(() => this.held.play(sanMove, notation), false) !== false;
  }

  /** Plays moves in UCI. It passes over those that are not legal, and keeps the first error. */
  pushMoves(uciMoves: string): void {
    this.#pushEach(uciMoves, (move) => this.push(move));
  }

  /** As {@link pushMoves}, in a notation. */
  pushSanMoves(sanMoves: string, notation = Notation.SAN): void {
    this.#pushEach(sanMoves, (move) => this.pushSan(move, notation));
  }

  /** Takes back the last move. It throws if there is none. */
  pop(): void {
    ask(() => this.held.undo());
  }

  /** The moves since the position was set up, in UCI. */
  moveStack(): string {
    return ask(() => this.held.played());
  }

  /** Goes to the variant's start. */
  reset(): void {
    this.#setUp(undefined);
  }

  /** Goes to a position. If the FEN is bad, it throws and the board stays as it was. */
  setFen(fen: string): void {
    this.#setUp(String(fen));
  }

  /**
   * @param showPromoted Whether each promoted pawn has a `~`.
   * @param countStarted The ply at which a player began to count, in makruk and its kin.
   */
  fen(showPromoted = false, countStarted = 0): string {
    return this.held.fen(Boolean(showPromoted), countStarted);
  }

  /** A move's text in a notation, or `""` if it is not legal. */
  sanMove(uciMove: string, notation = Notation.SAN): string {
    return this.#unlessIllegal(() => this.held.write(uciMove, notation), "");
  }

  /** The text of a line, or `""` if a move is not legal. The board stays as it was. */
  variationSan(uciMoves: string, notation = Notation.SAN, moveNumbers = true): string {
    const board = this.held;
    let played = 0;
    const write = (move: string) => {
      const dots = board.turn() === 0 ? ". " : played === 0 && "...";
      const text = (moveNumbers && dots ? board.number() + dots : "") + board.write(move, notation);
      board.play_uci(move);
      played++;
      return text;
    };
    try {
      return this.#unlessIllegal(() => words(uciMoves).map(write).join(" "), "");
    } finally {
      while (played-- > 0) board.undo();
    }
  }

  /** Whether a move in UCI is legal and captures. */
  isCapture(uciMove: string): boolean {
    return this.#unlessIllegal(() => this.held.is_capture(uciMove), false);
  }

  /** Whether the first side is to move. */
  turn(): boolean {
    return this.held.turn() === 0;
  }

  /** The names of the sides, in the order of play. Not in ffish.js. */
  sides(): string[] {
    return this.held.sides();
  }

  /** The name of the side to move. Not in ffish.js. */
  sideToMove(): string {
    return this.sides()[this.held.turn()] as string;
  }

  fullmoveNumber(): number {
    return this.held.number();
  }

  halfmoveClock(): number {
    return this.held.clock();
  }

  /** The plies since the start of the game, as the move's number tells them. */
  gamePly(): number {
    return this.held.ply();
  }

  /** Whether a side has too little to win. */
  hasInsufficientMaterial(side: Side): boolean {
    return ask(() => this.held.is_insufficient(this.#number(side)));
  }

  /** Whether every side has. */
  isInsufficientMaterial(): boolean {
    return ask(() => this.held.is_insufficient());
  }

  /** Whether there is no move or too little material, or with `claimDraw` a result to claim. */
  isGameOver(claimDraw = false): boolean {
    return this.#winners(claimDraw) !== undefined;
  }

  /** `1-0`, `0-1`, `1/2-1/2` or `*`. Among more sides, a win is the winners' names joined by `+`. */
  result(claimDraw = false): string {
    const winners = this.#winners(claimDraw);
    if (!winners?.length) return winners ? "1/2-1/2" : "*";
    const sides = this.sides();
    if (sides.length === 2 && winners.length === 1) return winners[0] === 0 ? "1-0" : "0-1";
    return Array.from(winners, (side) => sides[side]).join("+");
  }

  isCheck(): boolean {
    return this.held.is_check();
  }

  /** The cells of the pieces that are in check. */
  checkedPieces(): string {
    return this.held.checked_cells();
  }

  /** Whether the kings face each other, in janggi. */
  isBikjang(): boolean {
    return this.held.is_bikjang();
  }

  /** A small letter for each piece in a side's hand. */
  pocket(side: Side): string {
    return ask(() => this.held.hand(this.#number(side))).toLowerCase();
  }

  /** The board in letters and dots. */
  toString(): string {
    return this.held.plain();
  }

  /** The board in a frame, with the hands, the FEN, the key and the pieces that give check. */
  toVerboseString(): string {
    return this.held.framed();
  }

  /** @internal */
  get held(): glue.Board {
    if (!this.#board) throw new Error("the board is deleted");
    return this.#board;
  }

  #setUp(fen: string | undefined): void {
    ask(() => this.held.set_up(fen));
    this.held.set_tsume(options.isTsume);
  }

  #number(side: Side): number {
    return typeof side === "string" ? this.held.side(side) : Number(!side);
  }

  #winners(claims: boolean): Uint8Array | undefined {
    return ask(() => this.held.winners(Boolean(claims)));
  }

  #unlessIllegal<T, U>(call: () => T, refusal: U): T | U {
    this.error = null;
    try {
      return ask(call);
    } catch (thrown) {
      if (!hasCode(thrown, "bad-move", "not-a-move")) throw thrown;
      this.error = thrown;
      return refusal;
    }
  }

  #pushEach(moves: string, push: (move: string) => void): void {
    let first: BetzaError | null = null;
    for (const move of words(moves)) {
      push(move);
      first ??= this.error;
    }
    this.error = first;
  }
}

function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
