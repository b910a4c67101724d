import type { GameRecord } from "betza";
import { button, byId, fill, html } from "../dom";
import type { Store } from "../state";
import { movesInView } from "./query";

/** The numbered moves, through which the user can go without losing any. */
export class MoveList {
  private readonly list = byId("line");

  constructor(private readonly store: Store) {
    byId("earlier").onclick = () => this.view(movesInView(store.state.game).length - 1);
    byId("later").onclick = () => this.view(movesInView(store.state.game).length + 1);
  }

  show(record: GameRecord | null): void {
    const { game } = this.store.state;
    const [moves, seen] = [record?.moves ?? [], movesInView(game).length];
    const hadFocus = this.list.contains(document.activeElement);
    const item = ({ number, side, text, san }: GameRecord["moves"][number], at: number): Node => {
      const isFirst = moves[at - 1]?.number !== number;
      const attributes = {
        class: "link",
        title: text,
        "aria-current": at + 1 === seen ? "step" : undefined,
      };
      const label = isFirst && html("span", {}, `${number}${side === 0 ? "." : "…"} `);
      return html(
        "li",
        {},
        label,
        button(attributes, () => this.view(at + 1), san),
      );
    };
    fill(this.list, moves.map(item));
    byId<HTMLButtonElement>("earlier").disabled = seen === 0;
    byId<HTMLButtonElement>("later").disabled = seen === game.moves.length;
    // `scrollIntoView` would scroll the page too.
    const current = this.list.querySelector<HTMLElement>("[aria-current]");
    this.list.scrollTop = current
      ? current.offsetTop + current.offsetHeight - this.list.clientHeight
      : 0;
    if (hadFocus) current?.focus({ preventScroll: true });
  }

  private view(ply: number): void {
    this.store.setGame({ ply: ply < this.store.state.game.moves.length ? Math.max(0, ply) : null });
  }
}
