import type { Mark } from "betza";
import { Board } from "../board/board";
import { drawMoves, type Pictured } from "../board/moves";
import { byId } from "../dom";

/** How much of the board may be off the screen, in pixels. */
const SLACK = 16;

/** A small copy of the board, for a lit term from which the real one has scrolled away. */
export class Peek {
  private readonly panel = byId("peek");
  private readonly board = new Board(this.panel);
  private row: Element | null = null;

  constructor(private readonly original: HTMLElement) {
    addEventListener("scroll", () => this.place(), { passive: true });
  }

  show(row: Element | null, picture: Pictured | null, lit: Mark[] | null): void {
    this.row = picture ? row : null;
    this.place();
    if (row && picture) drawMoves(this.board, picture, lit);
  }

  private place(): void {
    const row = this.row?.getBoundingClientRect();
    const board = row && this.original.getBoundingClientRect();
    const isAway = board && (board.top < -SLACK || board.bottom > innerHeight + SLACK);
    const isWanted = Boolean(isAway && row.bottom > 0 && row.top < innerHeight);
    if (this.panel.hidden === isWanted) this.panel.hidden = !isWanted;
    if (!row) return;
    // It keeps to the side of the term that has more room.
    const [above, below] = [row.top, innerHeight - row.bottom];
    this.panel.classList.toggle("low", below > above);
    this.panel.style.setProperty("--room", `${Math.max(above, below)}px`);
  }
}
