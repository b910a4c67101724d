// The mouse, a finger and the keyboard on a board.

import type { Point } from "betza";
import { svg } from "../dom";
import type { Board } from "./board";

export interface Handlers {
  /** Where the keyboard's cursor starts. */
  home(): string | undefined;
  /** A cell is pointed at, or none is. */
  point(cell: string | null): void;
  /** A click, a tap, Enter or the space bar. */
  choose(cell: string): void;
  /** Any other key; gives whether it was used. */
  key(key: string, cell: string): boolean;
  canDrag(cell: string): boolean;
  /** A drag has reached another cell. */
  drag(from: string, over: string): void;
  drop?(from: string, to: string | null): void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Controls {
  private readonly ring = svg("path", { class: "cursor" });
  private cursor?: string;
  private pointed: string | null = null;
  private press?: { cell: string; canDrag: boolean; hasLeft: boolean };

  constructor(
    private readonly board: Board,
    private readonly handlers: Handlers,
    label: string,
  ) {
    const { element } = board;
    board.overlay.append(this.ring);
    element.tabIndex = 0;
    element.role = "application";
    element.ariaLabel = label;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.up(event));
    element.addEventListener("pointercancel", () => this.release(this.press?.cell ?? null));
    element.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.point(null);
    });
    // A finger scrolls the page, unless it lands on something to drag.
    const hold = (event: Event): unknown => this.press?.canDrag && event.preventDefault();
    element.addEventListener("touchstart", hold, { passive: false });
    // The click that follows a tap would land on the dialog that the tap has opened.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("blur", () => this.point(null));
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) this.moveCursor(this.cursorCell());
    });
  }

  private down(event: PointerEvent): void {
    const cell = cellUnder(event);
    if (cell === null || event.button !== 0) return;
    this.press = { cell, canDrag: this.handlers.canDrag(cell), hasLeft: false };
    this.board.element.setPointerCapture(event.pointerId);
    this.moveCursor(cell);
  }

  private move(event: PointerEvent): void {
    const cell = cellUnder(event);
    if (cell === this.pointed) return;
    this.point(cell);
    const canGrab = this.press?.canDrag ?? (cell !== null && this.handlers.canDrag(cell));
    this.board.element.classList.toggle("grab", canGrab);
    if (!this.press?.canDrag) return;
    this.press.hasLeft = true;
    if (cell !== null) this.handlers.drag(this.press.cell, cell);
  }

  private up(event: PointerEvent): void {
    const cell = cellUnder(event);
    if (this.press?.cell === cell && !this.press.hasLeft) this.handlers.choose(cell);
    this.release(cell);
  }

  private release(cell: string | null): void {
    if (this.press?.hasLeft) this.handlers.drop?.(this.press.cell, cell);
    this.press = undefined;
  }

  private key(event: KeyboardEvent): void {
    const [cell, arrow] = [this.cursorCell(), ARROWS[event.key]];
    if (cell === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.moveCursor(this.board.geometry?.beside(cell, arrow));
    else if (event.key === "Enter" || event.key === " ") this.handlers.choose(cell);
    else if (!this.handlers.key(event.key, cell)) return;
    event.preventDefault();
  }

  private cursorCell(): string | undefined {
    const tiles = this.board.geometry?.tiles;
    const candidates = [this.cursor, this.handlers.home(), tiles?.keys().next().value];
    return candidates.find((cell) => cell !== undefined && tiles?.has(cell));
  }

  private moveCursor(cell: string | undefined): void {
    this.cursor = cell;
    this.ring.setAttribute("d", this.board.geometry?.outline(cell ?? "") ?? "");
    this.point(cell ?? null);
  }

  private point(cell: string | null): void {
    this.pointed = cell;
    this.handlers.point(cell);
  }
}

export function cellUnder({ clientX, clientY }: PointerEvent): string | null {
  return document.elementFromPoint(clientX, clientY)?.getAttribute("data-cell") ?? null;
}
