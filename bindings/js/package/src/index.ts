import type * as glue from "../wasm/betza.js";
import { answer, written } from "./answer.js";
import { heavy, wasm } from "./load.js";
import type {
  Answer,
  Appraisal,
  Catalogue,
  CheckedGame,
  CheckOptions,
  Comparison,
  Explanation,
  ExportOptions,
  NamedPiece,
  Picture,
  Piece,
  Scene,
  Shown,
} from "./types.js";

export * from "./drawing.js";
export * from "./game.js";
export { load, type Source } from "./load.js";
export type * from "./types.js";

const USUAL_BOARD = "8x8";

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
  heavy();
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

/** A piece's mating power and its estimated value. It may take a second. */
export function appraise(piece: Piece): Answer<Appraisal> {
  heavy();
  return answer(ask(piece).appraise());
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
  heavy();
  return written(ask(piece).export(format, options.lossy ?? false));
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

/** The question frees itself as it is answered, and frees its placing too. */
function ask({ piece, board = USUAL_BOARD, dialect = "diagram" }: Piece): glue.Piece {
  return new (wasm().Piece)(piece, board, dialect);
}

function placing(scene: Scene): glue.Placing {
  const { at, side = "white", unmoved = false, friends = [], foes = [] } = scene;
  return new (wasm().Placing)(at, side, unmoved, friends, foes);
}
