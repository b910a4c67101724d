import type { Position, SearchLimits } from "betza";
import { Lane } from "../compiler/lane";
import { byId, capitalised, fill, html } from "../dom";
import { fault, listFindings } from "../findings";
import type { Level, Store } from "../state";
import type { Query } from "./query";

const LIMITS: Record<Level, SearchLimits> = {
  easy: { depth: 1, milliseconds: 300 },
  medium: { depth: 3, milliseconds: 1000 },
  hard: { milliseconds: 3000 },
};

/** It waits so long, in milliseconds: its move then stands apart, and a typist is not slowed. */
const PAUSE = 300;

/** The computer, which plays every side but the user's. */
export class Opponent {
  private readonly you = byId<HTMLSelectElement>("you");
  private readonly level = byId<HTMLSelectElement>("level");
  private readonly lane = new Lane(this.level);
  private readonly findings = byId("opponent-findings");
  private timer?: number;

  constructor(private readonly store: Store) {
    this.you.onchange = () => store.setGame({ you: this.you.value });
    this.level.onchange = () => store.setGame({ level: this.level.value as Level });
  }

  /** Whether a side is the computer's. */
  plays({ sides }: Position, side: number): boolean {
    const { you } = this.store.state.game;
    return sides.some(({ name }) => name === you) && sides[side]?.name !== you;
  }

  /** The position that it was thinking about is gone. */
  stop(): void {
    clearTimeout(this.timer);
    this.lane.cancel();
  }

  /** Shows the choice of sides, and begins to think if it is to move. Tells whether it is. */
  follow(position: Position | null, query: Query | null): boolean {
    const { you, level, ply } = this.store.state.game;
    this.stop();
    const names = position?.sides.map(({ name }) => name) ?? (you ? [you] : []);
    const option = (name: string): Node =>
      html("option", { value: name }, `${capitalised(name)} v computer`);
    fill(this.you, [html("option", { value: "" }, "Every side"), ...names.map(option)]);
    [this.you.value, this.level.value, this.level.disabled] = [you, level, !you];
    const isKnown = !you || names.includes(you);
    listFindings(this.findings, isKnown ? [] : [fault(`\`${you}\` is not a side of this game`)]);
    if (!query || !position?.moves.length || ply !== null) return false;
    if (!this.plays(position, position.turn)) return false;
    this.level.ariaBusy = "true";
    this.timer = window.setTimeout(() => this.think(query, level), PAUSE);
    return true;
  }

  private think(query: Query, level: Level): void {
    const { game } = this.store.state;
    this.lane.run("think", [...query, LIMITS[level]], ({ value, diagnostics }) => {
      listFindings(this.findings, value ? [] : diagnostics);
      // With another view open, nothing has told it of a change.
      if (value?.move && this.store.state.game === game) {
        this.store.setGame({ moves: [...game.moves, value.move] });
      }
    });
  }
}
