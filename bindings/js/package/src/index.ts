import init, * as glue from "../wasm/betza.js";
import { answer } from "./answer.js";
import type {
  Answer,
  Catalogue,
  CheckedGame,
  CheckOptions,
  Comparison,
  Explanation,
  ExportOptions,
  GameOptions,
  Line,
  NamedPiece,
  Picture,
  Piece,
  Position,
  Scene,
  Shown,
} from "./types.js";

export type * from "./types.js";

/** The WebAssembly: its address, its bytes, or the compiled module. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

/** A compiled game. */
export interface Game {
  readonly name: string;
  /** The position at the end of a line, with its legal moves. */
  position(line?: Line): Answer<Position>;
  /** That position as an SVG document. */
  svg(line?: Line): Answer<string>;
  /** The game in one of the catalogue's formats. */
  export(format: string, options?: ExportOptions): Answer<Uint8Array>;
  /** Gives back its memory now, and not when it is collected. It cannot be used afterwards. */
  free(): void;
}

const USUAL_BOARD = "8x8";

let isLoaded = false;

/** Loads the WebAssembly, by default from beside this file. Await it before any other call. */
export async function load(source?: Source): Promise<void> {
  await init(source === undefined ? undefined : { module_or_path: source });
  isLoaded = true;
}

/** The built-in games with their sources, the export formats and the dialects. */
export function catalogue(): Catalogue {
  return JSON.parse(wasm().catalogue());
}

/** The library's pieces for a board. */
export function pieces(board: string = USUAL_BOARD): Answer<NamedPiece[]> {
  return answer(wasm().pieces(board));
}

/** A piece's moves among friends and foes. */
export function show(query: Piece & Scene): Answer<Shown> {
  return answer(ask(query).show(placing(query)));
}

/** The picture that {@link show} gives, as an SVG document with a legend. */
export function svg(query: Piece & Scene): Answer<string> {
  return answer(ask(query).svg(placing(query)));
}

/** A picture of a scene without any moves. */
export function scene(query: Scene & { board?: string }): Answer<Picture> {
  return answer(wasm().scene(query.board ?? USUAL_BOARD, placing(query)));
}

/** A piece's moves in words and its facts. The diagnostics include the lints. */
export function explain(piece: Piece): Answer<Explanation> {
  return answer(ask(piece).explain());
}

/** Whether another string is the same piece. The ranges of the diagnostics are in `other`. */
export function compare(piece: Piece, other: string): Answer<Comparison> {
  return answer(ask({ ...piece, piece: other }).compare(piece.piece));
}

/** A piece in one of the catalogue's formats. */
export function exportPiece(
  piece: Piece,
  format: string,
  options: ExportOptions = {},
): Answer<Uint8Array> {
  return written(ask(piece).export(format, options.lossy ?? false));
}

/**
 * Compiles a `.betza` text, a diagram or a page that holds one, or a variants.ini. The name of a
 * built-in game stands for its text.
 */
export function compile(text: string, options: GameOptions = {}): Answer<Game> {
  const { variant, ignoreUnplayed = false, deal } = options;
  if (deal !== undefined && !(Number.isSafeInteger(deal) && deal >= 0)) {
    throw new RangeError("expected a whole number from 0 for the deal");
  }
  const number = deal === undefined ? undefined : BigInt(deal);
  const game = new (wasm().Game)(text, variant, ignoreUnplayed, number);
  const { value: name, diagnostics } = answer<string>(game.opening());
  if (name === null) {
    game.free();
    return { value: null, diagnostics };
  }
  let isFreed = false;
  const held = (): glue.Game => {
    if (isFreed) throw new Error(`the game ${name} is freed`);
    return game;
  };
  const value: Game = {
    name,
    position: (line = {}) => answer(held().position(line.fen, line.place, line.moves ?? [])),
    svg: (line = {}) => answer(held().svg(line.fen, line.place, line.moves ?? [])),
    export: (format, { lossy = false } = {}) => written(held().export(format, lossy)),
    free() {
      if (!isFreed) game.free();
      isFreed = true;
    },
  };
  return { value, diagnostics };
}

/** Runs the lints and `expect` lines of every game of a text, and lists the games it could read. */
export function check(text: string, options: CheckOptions = {}): Answer<CheckedGame[]> {
  return answer(wasm().check(text, options.variant));
}

/** The text of a file that is saved as UTF-8, UTF-16 or Windows-1252. */
export function decode(bytes: Uint8Array): Answer<string> {
  return answer(wasm().decode(asUtf8(bytes)));
}

/** The host's decoders spare the WebAssembly their tables. What is no text is left as it is. */
function asUtf8(bytes: Uint8Array): Uint8Array {
  const mark = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  for (const encoding of mark ? [mark] : ["utf-8", "windows-1252"]) {
    try {
      // Unless it streams, Node.js takes Windows-1252 for Latin-1.
      const decoder = new TextDecoder(encoding, { fatal: true });
      return new TextEncoder().encode(decoder.decode(bytes, { stream: true }) + decoder.decode());
    } catch {
      // It is not in that encoding.
    }
  }
  return bytes;
}

function wasm(): typeof glue {
  if (!isLoaded) throw new Error("betza is not loaded: await load() first");
  return glue;
}

/** The question frees itself as it is answered, and frees its placing too. */
function ask({ piece, board = USUAL_BOARD, dialect = "diagram" }: Piece): glue.Piece {
  return new (wasm().Piece)(piece, board, dialect);
}

function placing(scene: Scene): glue.Placing {
  const { at, side = "white", unmoved = false, friends = [], foes = [] } = scene;
  return new (wasm().Placing)(at, side, unmoved, friends, foes);
}

function written(output: glue.Written): Answer<Uint8Array> {
  const { value, diagnostics } = answer<true>(output.answer);
  const bytes = value && output.bytes;
  output.free();
  return { value: bytes, diagnostics };
}
