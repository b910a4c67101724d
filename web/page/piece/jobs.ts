// What the Piece view can ask of a worker.

import type { Answer, Picture, Piece, Scene, Shown } from "betza";
import * as betza from "betza";
import { usable } from "./scene";

/** A piece's moves; or, for a string with a fault, its scene alone. */
export type Sight = Shown | { picture: Picture };

export const pieceJobs = {
  pieces: betza.pieces,
  explain: betza.explain,
  compare: betza.compare,
  drawing: betza.drawing,
  redraw: betza.redraw,

  show(query: Piece & Scene): Answer<Sight> {
    const shown = betza.show(query);
    if (shown.value) return shown;
    const bare = betza.scene({ board: query.board }).value;
    if (!bare) return shown;
    const [scene, warnings] = usable(query, bare);
    const retried = warnings.length > 0 ? betza.show({ ...query, ...scene }) : shown;
    const picture = retried.value ? null : betza.scene({ ...query, ...scene }).value;
    return {
      value: retried.value ?? { picture: picture ?? bare },
      diagnostics: [...retried.diagnostics, ...warnings],
    };
  },
};
