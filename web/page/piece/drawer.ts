import type { Answer, Click, Edit, Piece, Redrawn } from "betza";
import { Lane } from "../compiler/lane";
import { button, byId, capitalised, fill, html } from "../dom";
import { type Change, DEFAULTS, type PieceState, type Store } from "../state";
import { Palette } from "./palette";
import { isSameCell } from "./scene";

interface Surroundings {
  /** The cell on which the piece is drawn. */
  home(): string | undefined;
  /** Its news, its hint or its sketch has changed. */
  changed(): void;
}

type Spelling = Required<Pick<Piece, "piece" | "dialect">>;

const OUTCOMES = { added: "Added", narrowed: "Cut down to that", removed: "Taken away" };

/** The Draw mode: turns clicks on the board into changes of the string, which is all its state. */
export class Drawer {
  readonly label =
    "Board. Arrow keys move the cursor; Enter draws a move or takes it away; 1 to 6 pick the tool.";
  /** What the last click did. */
  news = "";
  /** The piece's cell and those of an unfinished path, or none. */
  sketch: string[] = [];
  private readonly modes = byId<HTMLFormElement>("piece-modes");
  private readonly palette = new Palette();
  private readonly lane = new Lane(this.palette.form);
  /** Each edit starts from the string that the one before gives, so quick clicks wait here. */
  private waiting: Edit[] = [];
  private isBusy = false;
  /** The strings that Undo goes back to, while the store has the one that was `drawn` last. */
  private earlier: Spelling[] = [];
  private drawn?: Spelling;
  private board = "";

  constructor(
    private readonly store: Store,
    private readonly view: Surroundings,
  ) {
    this.modes.onchange = () => this.turn(this.isOn);
    this.palette.form.onchange = ({ target }) => {
      if ((target as HTMLInputElement).name === "pen") this.sketch = [];
      this.say("");
    };
    byId("path-end").onclick = () => this.endPath("leap");
    byId("path-ride").onclick = () => this.endPath("ride");
    byId("path-cancel").onclick = () => this.endPath(null);
    byId("undraw").onclick = () => this.undo();
    byId("start-empty").onclick = () => this.startEmpty();
    byId("piece-board").addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
      if (this.isOn && key === "z" && (ctrlKey || metaKey) && !shiftKey) this.undo();
    });
    const start = (): void => {
      this.turn(true);
      this.startEmpty();
    };
    byId("examples").append("or", button({ class: "link own" }, start, "draw your own"));
  }

  get isOn(): boolean {
    return this.mode.value === "draw";
  }

  get hint(): string {
    return this.sketch.length > 0 ? "Click the next cell, or:" : this.palette.hint;
  }

  render(): void {
    const { piece, dialect, board, at } = this.store.state.piece;
    if (piece !== this.drawn?.piece || dialect !== this.drawn.dialect || board !== this.board) {
      // The piece has come from elsewhere.
      [this.drawn, this.board, this.earlier, this.news] = [{ piece, dialect }, board, [], ""];
      this.stop();
    }
    if (at && !isSameCell(at, this.sketch[0] ?? at)) this.sketch = [];
    this.showButtons();
    if (!this.isOn || this.isBusy) return;
    this.lane.ask("drawing", [{ piece, board, dialect }], ({ value }) =>
      this.listKept(value?.kept ?? []),
    );
  }

  choose(cell: string): void {
    const [{ pen }, at] = [this.palette, this.view.home()];
    if (!at) return;
    if (cell === at) {
      this.sketch = [];
      this.say("This is the piece. Click the cells that it may go to, or drag it.");
    } else if (pen !== "path") {
      this.click(pen, [at, cell]);
    } else if (cell === this.sketch.at(-1)) {
      this.endPath("leap");
    } else {
      // A click on an earlier cell goes back to it.
      const before = this.sketch.length > 0 ? this.sketch : [at];
      const index = before.indexOf(cell);
      this.sketch = [...(index < 0 ? before : before.slice(0, index)), cell];
      this.say("");
    }
  }

  key(key: string, cell: string): boolean {
    const at = this.view.home();
    if ((key === "Delete" || key === "Backspace") && at) this.click("erase", [at, cell]);
    else if (key === "s" && this.sketch.length > 0) this.endPath("ride");
    else if (key === "Escape" || this.palette.pick(key)) this.endPath(null);
    else return false;
    return true;
  }

  /** Gives the caption back to the cell that is pointed at. */
  hush(): void {
    this.news = "";
  }

  private get mode(): RadioNodeList {
    return this.modes.elements.namedItem("mode") as RadioNodeList;
  }

  private turn(isOn: boolean): void {
    this.mode.value = isOn ? "draw" : "place";
    byId("piece-view").classList.toggle("drawing", isOn);
    [this.palette.form.hidden, byId("tools").hidden] = [!isOn, isOn];
    this.endPath(null);
    this.render();
    if (isOn) this.palette.form.scrollIntoView({ block: "nearest" });
  }

  private say(news: string): void {
    this.news = news;
    this.showButtons();
    this.view.changed();
  }

  private showButtons(): void {
    const [ends, undo] = [byId("path-ends"), byId<HTMLButtonElement>("undraw")];
    [ends.hidden, undo.disabled] = [this.sketch.length === 0, this.earlier.length === 0];
  }

  private endPath(tool: "leap" | "ride" | null): void {
    // Its button is about to be hidden, and the keyboard would lose its place.
    if (byId("path-ends").contains(document.activeElement)) {
      byId("piece-board").querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
    }
    if (tool) this.click(tool, this.sketch);
    this.sketch = [];
    this.say("");
  }

  private click(tool: Click["tool"], [at = "", ...cells]: string[]): void {
    this.edit({ tool, at, cells, side: this.store.state.piece.side, ...this.palette.choices });
  }

  private edit(edit: Edit): void {
    this.waiting.push(edit);
    if (!this.isBusy) this.next();
  }

  private next(): void {
    const [edit, { piece, board, dialect }] = [this.waiting.shift(), this.store.state.piece];
    this.isBusy = edit !== undefined;
    if (!edit) {
      this.render();
      return;
    }
    this.lane.run("redraw", [{ piece, board, dialect }, edit], (answer) => {
      // After a cut of the network the lane may answer again, when the piece is another.
      if (piece !== this.store.state.piece.piece) return;
      this.say(this.apply(edit, answer));
      this.next();
    });
  }

  /** Puts an edit's string in the store, and gives the news. */
  private apply(edit: Edit, { value, diagnostics }: Answer<Redrawn>): string {
    if (!value) {
      const { code, message = "" } = diagnostics.find(({ severity }) => severity === "error") ?? {};
      const cure =
        code === "bad-offset" || !diagnostics[0]?.placed ? "" : " Mend the string, or start empty.";
      return `Not drawn: ${message}.${cure}`;
    }
    if (value.change === "nothing") {
      return `No drawn move ends there${value.kept.length > 0 ? "; kept terms are listed below" : ""}.`;
    }
    const { dialect } = this.store.state.piece;
    // A first move is seen only on a piece that has not moved.
    const patch = edit.tool !== "discard" && edit.firstMove ? { unmoved: true } : {};
    // Back returns to the piece that a run of clicks began with.
    this.set(value.string, this.earlier.length === 0 ? "branch" : "stroke", patch);
    const string = value.string ? `the string is \`${value.string}\`` : "the piece has no moves";
    const turned =
      dialect === DEFAULTS.piece.dialect ? "" : `, in the ${DEFAULTS.piece.dialect} dialect`;
    return `${OUTCOMES[value.change]}. ${capitalised(string)}${turned}.`;
  }

  private set(piece: string, change: Change, patch: Partial<PieceState> = {}): void {
    if (this.drawn) this.earlier.push(this.drawn);
    this.drawn = { piece, dialect: DEFAULTS.piece.dialect };
    this.store.setPiece({ ...this.drawn, ...patch }, change);
  }

  private startEmpty(): void {
    this.stop();
    if (this.store.state.piece.piece) this.set("", "step");
    this.say("");
  }

  private undo(): void {
    const last = this.earlier.pop();
    if (!last) return;
    this.stop();
    this.drawn = last;
    this.store.setPiece(last, "stroke");
    this.say("");
  }

  private stop(): void {
    if (this.isBusy) this.lane.cancel();
    [this.waiting, this.isBusy, this.sketch] = [[], false, []];
  }

  private listKept(terms: string[]): void {
    const chip = (term: string): HTMLElement => {
      const discard = (): void => this.edit({ tool: "discard", term });
      return button({ "aria-label": `Remove ${term}` }, discard, html("code", {}, term), " ×");
    };
    fill(
      byId("kept"),
      terms.length > 0 ? ["Kept, as it cannot be drawn:", ...terms.map(chip)] : [],
    );
  }
}
