/** What a call gives. */
export interface Answer<T> {
  /** Null if an error stood in the way. */
  value: T | null;
  /** Every error, warning and note, in the order of the text. */
  diagnostics: Diagnostic[];
}

/** A part of a string, as `String.slice` takes it. */
export type Range = [from: number, to: number];

/** A stretch of a text, as in the command's JSON. To slice a string, use a {@link Range}. */
export interface Place {
  /** The caller's text is `<text>` or `<piece>`, and a field such as `fen` is `<fen>`. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
  /** Of the place after its last character. */
  end_line: number;
  end_column: number;
  /** In bytes of UTF-8. Those of a game count in the text as `decode` gives it. */
  offset: number;
  end_offset: number;
}

/** One finding about an input. It has every field of the command's JSON. */
export interface Diagnostic extends Place {
  severity: "error" | "warning" | "note";
  /** A stable name, such as `unknown-atom`. */
  code: string;
  /** One line. Quoted input stands in backticks. */
  message: string;
  /** Whether it points at a place. If not, it is about an input as a whole, and stands at 1, 1. */
  placed: boolean;
  /** The place at fault, and then any that explain it. */
  labels: Label[];
  notes: string[];
  /** The cure, where there is one. */
  suggestion: Suggestion | null;
  /** The option that gets past it, where there is one. */
  hint: Hint | null;
  /** Whether it names a rule that changes play and that betza does not play. */
  unplayed: boolean;
}

/** An edit that mends a fault. */
export interface Suggestion extends Place {
  message: string;
  range: Range | null;
  replacement: string;
}

/** An option that gets past a fault. */
export interface Hint {
  /** `variant`, `lossy`, `deal` or `ignore-unplayed`. Later releases may add more. */
  option: string;
  /** What it does, as the rest of a sentence that begins with its name: "picks one". */
  effect: string;
}

/** A place that a diagnostic points at. */
export interface Label extends Place {
  /** Null if the place is not in the caller's text, but in a field or in the library. */
  range: Range | null;
  /** From 1. The caller's text is the file `<text>` or `<piece>`. */
  place: { file: string; line: number; column: number } | null;
  caption: string;
  /** The caption, by its name in the command's JSON. */
  message: string;
}

/** A string on a board. */
export interface Piece {
  /** A Betza string, or the name of one of the library's pieces. */
  piece: string;
  /** `12x8`, `hex6`, `5x5x5`, or a rectangle with `:cylinder`, `:torus` or `:mobius`. Default `8x8`. */
  board?: string;
  /** `diagram` (the default), `xboard` or `fairy-stockfish`. */
  dialect?: string;
}

/** Where a piece stands, and what stands around it. */
export interface Scene {
  /** The piece's cell. Default: the most central one that is free. */
  at?: string;
  /** Default `white`. */
  side?: "white" | "black";
  /** Whether it has its initial moves. */
  unmoved?: boolean;
  friends?: string[];
  foes?: string[];
}

/** A piece's moves in a scene. */
export interface Shown {
  /** The string that was read: the library's, if a name was given. Terms are parts of it. */
  notation: string;
  /** How many moves it has. */
  count: number;
  artwork: Artwork;
  picture: Picture;
}

/** A piece in words. */
export interface Explanation {
  /** The string that was read: the library's, if a name was given. Terms are parts of it. */
  notation: string;
  /** The library's names for a piece with the same moves, the usual one first. */
  names: string[];
  /** Its moves in words, a line for each kind. */
  moves: string[];
  terms: { text: string; range: Range | null; meaning: string }[];
  /** For people to read. Empty, with a warning, if they pass a limit. */
  facts: { name: string; text: string }[];
  /** Its canonical spellings, where it has them. */
  spellings: { short: string | null; brackets: string | null };
}

/** Whether two strings are the same piece in every position of a board. */
export type Comparison =
  | { verdict: "equal" | "undecided" }
  | ({ verdict: "differ"; reason: string; picture: Picture | null } & Difference);

/** Something that only one of two pieces can do: a power, or else a move in a position. */
export interface Difference {
  only: "first" | "second";
  power?: "castling" | "imitation" | "drop";
  /** `passed` are the cells that a foe has just passed. */
  position?: Required<Scene> & { royals: string[]; passed: string[] };
  move?: Pick<Mark, "to" | "victims" | "en_passant" | "unload" | "relay"> & {
    /** A cell on which the piece may then be taken en passant. */
    trail: string | null;
    /** Whether it borrows the moves of the friend on its last cell. */
    borrows: boolean;
  };
  /** Whether it is proved that no position with fewer pieces will do. */
  smallest?: boolean;
}

/** `x` to the right and `y` down, with neighbouring cells one unit apart. */
export type Point = [x: number, y: number];

/**
 * A board with pieces and moves on it, as data. Cells go by name. The fields are spelt as in the
 * command's JSON, so that one program can draw both.
 */
export interface Picture {
  title: string;
  size: Point;
  /** Whether the board has a layout of its own, and so no labels beside it. */
  has_layout: boolean;
  tiles: Tile[];
  labels: { text: string; centre: Point }[];
  figures: Figure[];
  marks: Mark[];
  symbols: CellSymbol[];
  seams: Seam[];
  /** What a picture cannot show, a line each. */
  notes: string[];
}

/** A glued edge. The two of a pair are glued start to start. */
export interface Seam {
  line: Point[];
  /** 0 if it joins the first file to the last, and 1 for the ranks. */
  pair: number;
}

/** How a type of piece is drawn, around (0,0) in a cell of 48 units. */
export interface Artwork {
  /** A figure such as `knight`, a pair such as `camel + rook`, `emblem` or `letters`. */
  name: string;
  /**
   * SVG paths, from the back. A `body` has the side's colour and a dark outline. A `line` is
   * stroked and `ink` is filled in a colour that contrasts with it. A `mark` is red.
   */
  strokes: { path: string; paint: "body" | "line" | "ink" | "mark"; transform: string | null }[];
  /** The text to write over them, if it is drawn as letters. */
  letters: string | null;
}

/** A cell. */
export interface Tile {
  name: string;
  corners: Point[];
  centre: Point;
  /** Its colour, from 0 for the darkest. */
  shade: number;
  /** Its level on a cubic board, from 0. */
  level: number;
}

/** A piece on a cell. */
export interface Figure {
  cell: string;
  /** `passed` is no piece, but a cell that a foe has just passed. */
  role: "mover" | "friend" | "foe" | "royal" | "passed" | "piece" | "neutral";
  side: number;
  /** Its type's ID, if it has a type. */
  id: string;
  /** The number of its type, if it has a type or is the `mover`. */
  kind: number | null;
  /** The name of its side's colour, or `grey` if it is neutral. */
  colour: string;
}

/** What a move may do on its last cell. */
export type Mode = "either" | "quiet" | "capture";

/** A move, or a capture that would be possible if a foe stood on an empty cell. */
export interface Mark {
  to: string;
  /** The pieces that it captures elsewhere. */
  victims: string[];
  en_passant: boolean;
  /** Where it puts its last victim. */
  unload: string | null;
  /** The friend that makes the move in the piece's place. */
  relay: string | null;
  /** Whether it can be made in this scene. */
  playable: boolean;
  mode: Mode;
  gait: "step" | "leap" | "path" | "hop";
  /** Whether only a piece that has not moved can make it. */
  initial: boolean;
  /** Some of its shortest paths, each as the cells before the last. */
  paths: { cell: string; passage: "clear" | "screen" | "victim" }[][];
  /** The terms that give it. */
  terms: Range[];
}

/** What to draw on a cell: the sign of the plainest move to it, or over it. */
export interface CellSymbol {
  cell: string;
  sign: "path" | "leap" | "hop" | "clear" | "victim";
  mode: Mode | null;
  initial: boolean;
  /** Its line in a legend. */
  caption: string;
}

export interface GameOptions {
  /** Which game of the text: a section of a variants.ini, or a diagram's name or number. */
  variant?: string;
  /** Go on without the rules of a diagram or variants.ini that betza does not play. */
  ignoreUnplayed?: boolean;
  /** Start a shuffled game from the set-up with this number: 0 to 959 in chess960. */
  deal?: number;
}

/** Moves from a FEN, from a list of pieces, or from the start. */
export interface Line {
  fen?: string;
  /** In place of `fen`, a list such as `K b7, Q a7, k h1, black to move`. */
  place?: string;
  /** One move each: in our own form, UCI, SAN or long algebraic. */
  moves?: string[];
}

/** A position. Sides and piece types go by their indices in `sides` and `types`. */
export interface Position {
  fen: string;
  /** The side to move. */
  turn: number;
  /** Whether that side is in check. */
  check: boolean;
  standing: Standing;
  /** The same in a sentence, which is empty if there is no result and nothing to claim. */
  verdict: string;
  /** A side is `out` once it has lost. */
  sides: { name: string; out: boolean; hand: { type: number; count: number }[] }[];
  types: PieceType[];
  pieces: { cell: string; side: number; type: number }[];
  /** The legal moves. */
  moves: Move[];
  /** The last move of the line. */
  last: Move | null;
  picture: Picture;
}

/** How a game stands. */
export interface Standing {
  /** `1-0`, `0-1`, `1/2-1/2`, or `*` while there are moves; among more sides, the winners. */
  result: string;
  /** The result that could be claimed, as by repetition. */
  claim: string | null;
  /** The reason for the result, or else for the claim. */
  reason: string | null;
  /** The names of the sides that have too little to win. */
  insufficient: string[];
}

export interface PieceType {
  id: string;
  name: string;
  royal: boolean;
  /** Whether its pieces are no side's, as a wall is. They are listed as side 0's. */
  neutral: boolean;
  artwork: Artwork;
}

export interface Move {
  /** Its text in a {@link Line}, such as `e7-e8=Q`. */
  text: string;
  uci: string;
  san: string;
  /** Null for a drop or a pass. */
  from: string | null;
  /** Null for a pass. */
  to: string | null;
  /** The type that is dropped from the hand. */
  drop: number | null;
  /** The cell of the piece that promotes, which may be another than the mover, and its new type. */
  promotion: { cell: string; type: number } | null;
  /** A further piece that it puts on the board, such as a wall or one that is gated in. */
  placed: { cell: string; type: number } | null;
  /** The cells of the pieces that it captures. */
  captures: string[];
  /** The way of a castling partner, a swapped friend or an unloaded piece. */
  second: { from: string; to: string } | null;
}

/** The main line of a game. */
export interface GameRecord {
  /** The names and values of its PGN tags, if it was read. */
  tags: [name: string, value: string][];
  /** Where it starts, unless that is the game's start. */
  fen: string | null;
  /** `number` is that of the round, and `text` is as in a {@link Move}. */
  moves: { number: number; side: number; text: string; san: string }[];
  /** The result on the board, or else the one that its PGN gives. */
  result: string;
  pgn: string;
}

/** Pieces, and the side to move. */
export interface Arrangement {
  /** One without a cell is in its side's hand. */
  pieces: { cell: string | null; side: number; type: number }[];
  turn: number;
}

/** A search ends at the first of these that it meets. */
export interface SearchLimits {
  /** In plies. Default: no limit. */
  depth?: number;
  /** Default 1000. */
  milliseconds?: number;
}

/** What a search has found. */
export interface Thought {
  /** The text of the best move. Null if the game is over. */
  move: string | null;
  /** For the side to move: hundredths of a pawn, or the plies to the end. */
  score: { lead: number } | { win: number } | { loss: number };
  /** The plies to which every move was searched. */
  depth: number;
  nodes: number;
}

/** What can be said at once of a piece's strength. */
export interface Appraisal {
  /** Its value in pawns of chess, from its mobility. A royal or a neutral piece has none. */
  estimate: number | null;
  /** It and its king against a bare king, as in the command's JSON. Null if that is slow to solve. */
  mating: { mate: string; positions: number; wins: number; longest: number } | null;
  /** The same for people to read. */
  facts: { name: string; text: string }[];
}

export interface CheckOptions {
  /** The one game of the text to check, as in {@link GameOptions}. Default: all. */
  variant?: string;
}

/** A game of a text, with its pieces in words. */
export interface CheckedGame {
  /** The game language, an Interactive Diagram definition, or a section of a variants.ini. */
  kind: "language" | "diagram" | "section";
  name: string;
  /** Where it begins. */
  place: Place | null;
  pieces: { id: string; name: string; notation: string; meaning: string }[];
}

export interface ExportOptions {
  /** Write the nearest thing where the format cannot be exact, and warn of what is lost. */
  lossy?: boolean;
}

/** What is built in. */
export interface Catalogue {
  games: { name: string; summary: string; source: string }[];
  formats: { name: string; summary: string; extension: string; binary: boolean }[];
  dialects: { name: string; program: string }[];
}

/** A piece of the library. */
export interface NamedPiece {
  name: string;
  aliases: string[];
  notation: string;
  description: string;
}
