// Dragging a piece onto a board from beside it.

import { html } from "../dom";
import { cellUnder } from "./controls";

/** How far a press may stray and still be a click, in pixels. */
const SLACK = 6;

export interface Carrier {
  lift(): void;
  drop(cell: string | null): void;
}

/** Lets a button's picture be dragged. The button must stay in the page until it is dropped. */
export function makeCarriable(source: HTMLElement, carrier: Carrier): void {
  let [press, ghost]: [PointerEvent?, HTMLElement?] = [];
  let hasCarried = false;
  const release = (cell: string | null): void => {
    ghost?.remove();
    if (ghost) carrier.drop(cell);
    [press, ghost] = [undefined, undefined];
  };
  source.classList.add("carriable");
  source.onpointerdown = (event) => {
    if (event.button !== 0) return;
    [press, hasCarried] = [event, false];
    source.setPointerCapture(event.pointerId);
  };
  source.onpointermove = ({ clientX, clientY }) => {
    if (!press) return;
    if (!ghost) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLACK) return;
      ghost = html("div", { class: "ghost" }, source.querySelector("svg")?.cloneNode(true));
      document.body.append(ghost);
      hasCarried = true;
      carrier.lift();
    }
    ghost.style.translate = `${clientX}px ${clientY}px`;
  };
  source.onpointerup = (event) => release(cellUnder(event));
  source.onpointercancel = () => release(null);
  // A mouse ends a drag with a click on what it has captured.
  const swallow = (event: MouseEvent): unknown =>
    hasCarried && event.detail > 0 && event.stopImmediatePropagation();
  source.addEventListener("click", swallow, { capture: true });
}
