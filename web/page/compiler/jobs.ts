// What the page can ask of a worker.

import type {
  Answer,
  Arrangement,
  Game,
  GameOptions,
  GameRecord,
  Line,
  Piece,
  Position,
  Scene,
  SearchLimits,
} from "betza";
import * as betza from "betza";
import { pieceJobs } from "../piece/jobs";
import { PAGE, SVG } from "../state";

export interface GameText extends GameOptions {
  text: string;
}

/** A line's record, and the position after some of its moves. Null where a move is not legal. */
export interface Played {
  position: Position | null;
  record: GameRecord;
}

export interface Output {
  name: string;
  bytes: Uint8Array;
}

/** The jobs that need no more than the light module. */
const light = {
  ...pieceJobs,
  catalogue: (): Answer<betza.Catalogue> => ({ value: betza.catalogue(), diagnostics: [] }),
  check: betza.check,
  decode: betza.decode,

  play(source: GameText, line: Line, ply: number | null): Answer<Played> {
    return withGame(source, (game) => {
      const seen = game.position({ ...line, moves: line.moves?.slice(0, ply ?? undefined) });
      const { value: record, diagnostics } = game.record(line);
      // A bad move is named by its number, which only the position's finding has.
      const isSound = seen.diagnostics.length === 0;
      return {
        value: record && { position: seen.value, record },
        diagnostics: isSound ? diagnostics : seen.diagnostics,
      };
    });
  },

  record: (source: GameText, line: Line): Answer<GameRecord> =>
    withGame(source, (game) => game.record(line)),

  arrange: (source: GameText, arrangement: Arrangement): Answer<string> =>
    withGame(source, (game) => game.arrange(arrangement)),
};

/**
 * The jobs that need the whole module. That is a second download, so none of them may run until
 * the user has asked for it, as by opening a `<details>`.
 */
const heavy = {
  /** Its `facts` are rows like those of an explanation. */
  worth: betza.appraise,

  worths: (source: GameText): Answer<betza.Appraisal[]> =>
    withGame(source, (game) => game.appraise()),

  think: (source: GameText, line: Line, limits: SearchLimits): Answer<betza.Thought> =>
    withGame(source, (game) => game.think(line, limits)),

  readPgn: (source: GameText, text: string): Answer<GameRecord[]> =>
    withGame(source, (game) => game.readPgn(text)),

  exportPiece(query: Piece & Scene, format: string, lossy: boolean): Answer<Output> {
    const output = format === SVG ? betza.svg(query) : betza.exportPiece(query, format, { lossy });
    return file("piece", output);
  },

  exportGame(source: GameText, line: Line, format: string, lossy: boolean): Answer<Output> {
    return withGame(source, (game) => {
      if (format === PAGE) return file(game.name, game.page());
      return file(game.name, format === SVG ? game.svg(line) : game.export(format, { lossy }));
    });
  },
};

export const jobs = { ...light, ...heavy };

export type Jobs = typeof jobs;
export type HeavyJob = keyof typeof heavy;

/** The last game, which is kept so that a move does not compile it again. */
let kept: { key: string; compiled: Answer<Game> } | undefined;

function withGame<T>(source: GameText, use: (game: Game) => Answer<T>): Answer<T> {
  const key = JSON.stringify(source);
  if (kept?.key !== key) {
    kept?.compiled.value?.free();
    kept = { key, compiled: betza.compile(source.text, source) };
  }
  const { value: game, diagnostics } = kept.compiled;
  if (!game) return { value: null, diagnostics };
  const answer = use(game);
  return { value: answer.value, diagnostics: [...diagnostics, ...answer.diagnostics] };
}

function file(name: string, { value, diagnostics }: Answer<string | Uint8Array>): Answer<Output> {
  const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
  return { value: bytes && { name, bytes }, diagnostics };
}
