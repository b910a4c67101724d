// What the page can ask of a worker.

import type { Answer, Game, GameOptions, Line, Picture, Piece, Scene, Shown } from "betza";
import * as betza from "betza";
import { SVG } from "../state";

export interface GameText extends GameOptions {
  text: string;
}

/** A piece's moves; or, for a string with a fault, its scene alone. */
export type Sight = Shown | { picture: Picture };

export interface Output {
  name: string;
  bytes: Uint8Array;
}

export const jobs = {
  catalogue: (): Answer<betza.Catalogue> => ({ value: betza.catalogue(), diagnostics: [] }),
  pieces: betza.pieces,
  explain: betza.explain,
  compare: betza.compare,
  check: betza.check,
  decode: betza.decode,

  show(query: Piece & Scene): Answer<Sight> {
    const shown = betza.show(query);
    if (shown.value) return shown;
    const scene = betza.scene(query);
    const picture = scene.value ?? betza.scene({ board: query.board }).value;
    const diagnostics = [...shown.diagnostics, ...scene.diagnostics];
    return { value: picture && { picture }, diagnostics };
  },

  position(source: GameText, line: Line): Answer<betza.Position> {
    return withGame(source, (game) => game.position(line));
  },

  exportPiece(query: Piece & Scene, format: string, lossy: boolean): Answer<Output> {
    const output = format === SVG ? betza.svg(query) : betza.exportPiece(query, format, { lossy });
    return file("piece", output);
  },

  exportGame(source: GameText, line: Line, format: string, lossy: boolean): Answer<Output> {
    return withGame(source, (game) =>
      file(game.name, format === SVG ? game.svg(line) : game.export(format, { lossy })),
    );
  },
};

export type Jobs = typeof jobs;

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
