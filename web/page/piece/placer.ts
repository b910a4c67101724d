import type { Handlers } from "../board/controls";
import { figure, icon } from "../board/drawings";
import { byId } from "../dom";
import type { Store } from "../state";

const TOOLS = ["mover", "friend", "foe"] as const;
type Tool = (typeof TOOLS)[number];

interface Surroundings {
  /** The cell on which the piece is drawn. */
  mover(): string | undefined;
  point(cell: string | null): void;
}

/** Turns what the user does on the board into changes of the scene. */
export class Placer implements Handlers {
  private readonly tools = byId<HTMLFormElement>("tools");

  constructor(
    private readonly store: Store,
    private readonly view: Surroundings,
  ) {
    for (const role of TOOLS) {
      const drawing = figure({ role, side: Number(role === "foe") });
      this.tools.querySelector(`[value=${role}]`)?.after(icon(drawing, role === "mover" ? 22 : 18));
    }
    byId("clear").addEventListener("click", () =>
      store.setPiece({ friends: [], foes: [] }, "step"),
    );
  }

  home(): string | undefined {
    return this.view.mover();
  }

  point(cell: string | null): void {
    this.view.point(cell);
  }

  choose(cell: string): void {
    this.place(new FormData(this.tools).get("tool") as Tool, cell);
  }

  key(key: string, cell: string): boolean {
    const tool = key === "Delete" || key === "Backspace" ? null : TOOLS[Number(key) - 1];
    if (tool !== undefined) this.place(tool, cell);
    return tool !== undefined;
  }

  canDrag(cell: string): boolean {
    return cell === this.home();
  }

  drag(_from: string, over: string): void {
    const { friends, foes } = this.store.state.piece;
    if (![...friends, ...foes].some((cell) => isSame(cell, over))) this.place("mover", over);
  }

  /** Puts a figure on a cell, or takes it away if one like it is there. */
  private place(tool: Tool | null, cell: string): void {
    const state = this.store.state.piece;
    const at = tool === "mover" ? cell : state.at || (this.home() ?? "");
    if (tool !== "mover" && isSame(cell, at)) return;
    const toggled = (cells: string[], kind: Tool): string[] => {
      const others = cells.filter((other) => !isSame(other, cell));
      return tool === kind && others.length === cells.length ? [...cells, cell] : others;
    };
    const [friends, foes] = [toggled(state.friends, "friend"), toggled(state.foes, "foe")];
    this.store.setPiece({ at, friends, foes });
  }
}

/** A link may spell a cell in either letter case. */
function isSame(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
