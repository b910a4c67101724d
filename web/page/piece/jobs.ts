// What the Piece view can ask of a worker.

import type { Answer, Picture, Piece, Scene, Shown } from "betza";
import * as betza from "betza";

/** A piece's moves; or, for a string with a fault, its scene alone. */
export type Sight = Shown | { picture: Picture };

export const pieceJobs = {
  pieces: betza.pieces,
  explain: betza.explain,
  compare: betza.compare,

  show(query: Piece & Scene): Answer<Sight> {
    const shown = betza.show(query);
    if (shown.value) return shown;
    const scene = betza.scene(query);
    const picture = scene.value ?? betza.scene({ board: query.board }).value;
    const diagnostics = [...shown.diagnostics, ...scene.diagnostics];
    return { value: picture && { picture }, diagnostics };
  },
};
