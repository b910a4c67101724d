import type * as glue from "../wasm/betza.js";
import { answer, written } from "./answer.js";
import { heavy, wasm } from "./load.js";
import type {
  Answer,
  Appraisal,
  Arrangement,
  ExportOptions,
  GameOptions,
  GameRecord,
  Line,
  Position,
  SearchLimits,
  Thought,
} from "./types.js";

/** A compiled game. */
export interface Game {
  readonly name: string;
  /** The position at the end of a line, with its legal moves. */
  position(line?: Line): Answer<Position>;
  /** That position as an SVG document. */
  svg(line?: Line): Answer<string>;
  /** The game in one of the catalogue's formats. */
  export(format: string, options?: ExportOptions): Answer<Uint8Array>;
  /** Its rules page: one HTML document, which `compile` reads back as the same game. */
  page(): Answer<string>;
  /** A line's moves with their numbers, and as PGN. After a bad move it has those up to it. */
  record(line?: Line): Answer<GameRecord>;
  /** The same for each game of a PGN text. A record that cannot start is left out, with an error. */
  readPgn(text: string): Answer<GameRecord[]>;
  /** The FEN of some pieces. One that stands as it does at the start keeps its right to castle. */
  arrange(arrangement: Arrangement): Answer<string>;
  /** The best move that a search finds at the end of a line. It blocks, so call it in a worker. */
  think(line?: Line, limits?: SearchLimits): Answer<Thought>;
  /** The mating power and the estimated value of each type. */
  appraise(): Answer<Appraisal[]>;
  /** Gives back its memory now, and not when it is collected. It cannot be used afterwards. */
  free(): void;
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
  const whole = (): glue.Game => {
    heavy();
    return held();
  };
  const value: Game = {
    name,
    position: (line = {}) => answer(held().position(...parts(line))),
    svg: (line = {}) => answer(whole().svg(...parts(line))),
    export: (format, { lossy = false } = {}) => written(whole().export(format, lossy)),
    page: () => answer(whole().page()),
    record: (line = {}) => answer(held().record(...parts(line))),
    readPgn: (text) => answer(whole().read_pgn(text)),
    arrange: (arrangement) => answer(held().arrange(JSON.stringify(arrangement))),
    think: (line = {}, { depth, milliseconds = 1000 } = {}) =>
      answer(whole().think(...parts(line), depth, milliseconds)),
    appraise: () => answer(whole().appraise()),
    free() {
      if (!isFreed) game.free();
      isFreed = true;
    },
  };
  return { value, diagnostics };
}

function parts({
  fen,
  place,
  moves = [],
}: Line): [string | undefined, string | undefined, string[]] {
  return [fen, place, moves];
}
