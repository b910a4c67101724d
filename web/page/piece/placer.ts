import { figure, icon } from "../board/drawings";
import { byId } from "../dom";
import type { Store } from "../state";
import { EYE, glyph } from "./icons";
import { isSameCell } from "./scene";

const TOOLS = ["mover", "friend", "foe"] as const;
type Tool = (typeof TOOLS)[number];

const FINGER = matchMedia("(hover: none)");

/** Turns what the user does on the board into changes of the scene. */
export class Placer {
  readonly label =
    "Board. Arrow keys move the cursor; 1, 2 and 3 put the piece, a friend or a foe.";
  private readonly tools = byId<HTMLFormElement>("tools");

  /** `home` gives the cell on which the piece is drawn. */
  constructor(
    private readonly store: Store,
    private readonly home: () => string | undefined,
  ) {
    for (const role of TOOLS) {
      const drawing = figure({ role, side: Number(role === "foe") });
      this.tools.querySelector(`[value=${role}]`)?.after(icon(drawing, role === "mover" ? 22 : 18));
    }
    this.tools.querySelector("[value=look]")?.after(glyph(EYE));
    byId("clear").addEventListener("click", () =>
      store.setPiece({ friends: [], foes: [] }, "step"),
    );
  }

  get hint(): string {
    return FINGER.matches
      ? "Drag the piece. Look shows the path of a move."
      : "Drag the piece, or point at a move.";
  }

  choose(cell: string): void {
    const tool = new FormData(this.tools).get("tool") as Tool | "look";
    if (tool !== "look") this.place(tool, cell);
  }

  key(key: string, cell: string): boolean {
    const tool = key === "Delete" || key === "Backspace" ? null : TOOLS[Number(key) - 1];
    if (tool !== undefined) this.place(tool, cell);
    return tool !== undefined;
  }

  drag(over: string): void {
    const { friends, foes } = this.store.state.piece;
    if (![...friends, ...foes].some((cell) => isSameCell(cell, over))) this.place("mover", over);
  }

  /** Puts a figure on a cell, or takes it away if one like it is there. */
  private place(tool: Tool | null, cell: string): void {
    const state = this.store.state.piece;
    const at = tool === "mover" ? cell : state.at || (this.home() ?? "");
    if (tool !== "mover" && isSameCell(cell, at)) return;
    const toggled = (cells: string[], kind: Tool): string[] => {
      const others = cells.filter((other) => !isSameCell(other, cell));
      return tool === kind && others.length === cells.length ? [...cells, cell] : others;
    };
    const [friends, foes] = [toggled(state.friends, "friend"), toggled(state.foes, "foe")];
    this.store.setPiece({ at, friends, foes });
  }
}
