import { Transcript } from "../../wasm/board.js";
import { Board } from "./board.js";
import { ask, BetzaError } from "./error.js";
import { known } from "./load.js";

/** A game that {@link readGamePGN} has read. */
export class Game {
  /** The first move that was passed over, or the fault of form that ended it. Not in ffish.js. */
  readonly error: BetzaError | null;

  readonly #tags: Map<string, string>;
  readonly #moves: string;

  /** @internal */
  constructor(tags: Map<string, string>, moves: string, error: BetzaError | null) {
    this.#tags = tags;
    this.#moves = moves;
    this.error = error;
  }

  /** The names of its tags in the order of the text, with spaces between them. */
  headerKeys(): string {
    return [...this.#tags.keys()].join(" ");
  }

  /** A tag's value, or `""` if there is no such tag. */
  headers(name: string): string {
    return this.#tags.get(name) ?? "";
  }

  /** The moves of its main line in UCI, with spaces between them. */
  mainlineMoves(): string {
    return this.#moves;
  }

  /** A game holds none of the WebAssembly's memory, so there is nothing to give back. */
  delete(): void {}
}

/** The first game of a PGN text, played by its tags `Variant` and `FEN`. */
export function readGamePGN(pgn: string): Game {
  known();
  const transcript = ask(() => new Transcript(pgn));
  let board: Board | undefined;
  try {
    const tags = new Map<string, string>(JSON.parse(transcript.tags()));
    const [variant, is960] = variantOf(tags.get("Variant") ?? "");
    board = new Board(variant, tags.get("FEN"), is960);
    const line = transcript.main_line(board.held);
    const { moves, fault } = line;
    line.free();
    board.pushSanMoves(moves.join(" "));
    return new Game(tags, board.moveStack(), board.error ?? (fault ? new BetzaError(fault) : null));
  } finally {
    board?.delete();
    transcript.free();
  }
}

/** Sites write `Crazyhouse` or `Atomic960`, but a game that was loaded may have just such a name. */
function variantOf(tag: string): [name: string, is960: boolean] {
  const name = known().names().includes(tag) ? tag : tag.toLowerCase();
  const is960 = name.endsWith("960") && !known().names().includes(name);
  return [is960 ? name.slice(0, -3) : name, is960];
}
