// All that a link can hold.

export interface PieceState {
  piece: string;
  board: string;
  dialect: string;
  /** Empty for the most central cell. */
  at: string;
  side: "white" | "black";
  unmoved: boolean;
  friends: string[];
  foes: string[];
  /** The string that it is compared with, if any. */
  compare: string;
}

export interface GameState {
  /** The built-in game that is played unless there is a `source`. */
  game: string;
  source: string | null;
  variant: string;
  ignoreUnplayed: boolean;
  fen: string;
  moves: string[];
  /** How many of the moves are on the board, unless all are. */
  ply: number | null;
  /** The user's side, if the computer plays the others. */
  you: string;
  level: Level;
}

export type Level = "easy" | "medium" | "hard";

export interface State {
  subject: "piece" | "game";
  /** Whether the Export view is open on the subject, in place of the subject's own. */
  exporting: boolean;
  format: string;
  lossy: boolean;
  piece: PieceState;
  game: GameState;
}

/** The formats that are a picture and a rules page. The others are the catalogue's. */
export const SVG = "svg";
export const PAGE = "page";

/** Links leave out these values, so none of them may ever change. */
export const DEFAULTS: State = {
  subject: "piece",
  exporting: false,
  format: SVG,
  lossy: false,
  piece: {
    piece: "[F?R]",
    board: "8x8",
    dialect: "diagram",
    at: "",
    side: "white",
    unmoved: false,
    friends: [],
    foes: [],
    compare: "",
  },
  game: {
    game: "chess",
    source: null,
    variant: "",
    ignoreUnplayed: false,
    fen: "",
    moves: [],
    ply: null,
    you: "",
    level: "medium",
  },
};

/**
 * A `step` goes to something else, and the browser's Back button undoes it. An `edit` changes what
 * is open, within a step. A `branch` is an edit that Back undoes. A `stroke` is an edit by
 * drawing, which may spell the whole string anew and still gives a version of the same piece.
 */
export type Change = "step" | "edit" | "branch" | "stroke";

/** The state, and the one way to change it. */
export class Store {
  constructor(
    public state: State,
    private readonly changed: (before: State, state: State, change: Change) => void,
  ) {}

  set(patch: Partial<State>, change: Change = "edit"): void {
    const before = this.state;
    this.state = { ...before, ...patch };
    this.changed(before, this.state, change);
  }

  setPiece(patch: Partial<PieceState>, change?: Change): void {
    this.set({ piece: { ...this.state.piece, ...patch } }, change);
  }

  setGame(patch: Partial<GameState>, change?: Change): void {
    this.set({ game: { ...this.state.game, ...patch } }, change);
  }
}
