import type { Catalogue, Diagnostic, Line } from "betza";
import type { GameText } from "../compiler/jobs";
import { fault } from "../findings";
import type { GameState } from "../state";

export type Query = [GameText, Line];

/** What the compiler is asked about a state's game; nothing if a link names an unknown one. */
export function gameQuery(state: GameState, { games }: Catalogue): Query | null {
  const { source, variant, ignoreUnplayed, fen } = state;
  const text = source ?? games.find(({ name }) => name === state.game.toLowerCase())?.source;
  if (text === undefined) return null;
  // The editor holds line ends as LF, and ranges must be of its text.
  const game = {
    text: text.replace(/\r\n?/g, "\n"),
    variant: variant || undefined,
    ignoreUnplayed,
  };
  return [game, { fen: fen || undefined, moves: movesInView(state) }];
}

/** The moves that lead to the position on the board. */
export function movesInView({ moves, ply }: GameState): string[] {
  return moves.slice(0, ply ?? undefined);
}

export function unknownGame(name: string): Diagnostic {
  return fault(`\`${name}\` is not a built-in game`);
}
