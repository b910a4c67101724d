import type { Arrangement, Position } from "betza";
import { Board } from "../board/board";
import { makeCarriable } from "../board/carry";
import { Controls, type Handlers } from "../board/controls";
import { icon, onCell, tint } from "../board/drawings";
import type { GameText } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { button, byId, capitalised, fill, html, prose } from "../dom";
import { listFindings } from "../findings";
import type { GameState, Store } from "../state";
import { drawPiece, pieceName } from "./words";

/** A `setup` statement of the game language: a FEN, or a block whose comments may hold braces. */
const STATEMENT = /^[ \t]*setup\b(?:[ \t]*"[^"\n]*"|[^{\n]*\{(?:#.*|[^#}])*\}).*\n?/im;

type Man = { side: number; type: number };

/** What a click does: it puts a man of the palette, or moves the one that was picked on a cell. */
type Hold = { man: Man } | { from: string } | null;

/** Makes a position by dragging. Each change goes to the state as a FEN, so none can be lost. */
export class Setup implements Handlers {
  private readonly board = new Board(byId("setup-board"));
  private readonly turn = byId<HTMLSelectElement>("setup-turn");
  private readonly lane = new Lane(byId("setup-findings"));
  private pieces: Arrangement["pieces"] = [];
  private hold: Hold = null;
  /** `state` is the last one that it has set. Any other closes it. */
  private opened?: { source: GameText; position: Position; state: GameState };

  constructor(private readonly store: Store) {
    const label =
      "Set-up board. Arrow keys move the cursor; Enter picks or puts a piece, and Delete removes it.";
    new Controls(this.board, this, label);
    this.turn.onchange = () => this.change(this.pieces);
    byId("setup-clear").onclick = () => this.change([]);
    byId("setup-done").onclick = () => this.done();
    byId("setup-write").onclick = () => this.write();
  }

  /** Only a text in the game language can be given a line with the set-up. */
  open(source: GameText, position: Position, canWrite: boolean): void {
    const held = position.sides.flatMap(({ hand }, side) =>
      hand.flatMap(({ type, count }) =>
        Array.from({ length: count }, () => ({ cell: null, side, type })),
      ),
    );
    [this.pieces, this.hold] = [[...position.pieces, ...held], null];
    this.store.setGame({ fen: position.fen, moves: [], ply: null, you: "" }, "step");
    this.opened = { source, position, state: this.store.state.game };
    fill(
      this.turn,
      position.sides.map(({ name }) => html("option", {}, capitalised(name))),
    );
    this.turn.selectedIndex = position.turn;
    [byId("playing").hidden, byId("setup").hidden, byId("setup-write").hidden] = [
      true,
      false,
      !canWrite,
    ];
    fill(byId("setup-findings"), []);
    this.drawPalette(position);
    this.draw();
    this.board.element.focus({ preventScroll: true });
  }

  /** Closes it if the user has gone on to something else. */
  render(): void {
    if (this.opened && this.opened.state !== this.store.state.game) this.close();
  }

  home(): string | undefined {
    return this.pieces[0]?.cell ?? undefined;
  }

  point(cell: string | null): void {
    const [position, man] = [this.opened?.position, this.on(cell)];
    const name = position && man ? pieceName(position, man.type, man.side) : "empty";
    fill(byId("setup-caption"), cell ? prose(`\`${cell}\` ${name}`) : []);
  }

  choose(cell: string): void {
    const [{ hold }, there] = [this, this.on(cell)];
    if (hold && "man" in hold) this.put(cell, isSame(there, hold.man) ? undefined : hold.man);
    else if (hold) this.drop(hold.from, cell);
    else this.take(there ? { from: cell } : null);
    this.point(cell);
  }

  key(key: string, cell: string): boolean {
    if (key === "Escape") this.take(null);
    else if (key === "Delete" || key === "Backspace") this.put(cell, undefined);
    else return false;
    return true;
  }

  canDrag(cell: string): boolean {
    return this.on(cell) !== undefined;
  }

  drag(from: string, over: string): void {
    const [{ geometry }, man] = [this.board, this.on(from)];
    this.take({ from });
    if (!geometry || !man || !this.opened) return;
    this.board.draw("top", [onCell(geometry, over, drawMan(this.opened.position, man))]);
  }

  drop(from: string, to: string | null): void {
    const man = this.on(from);
    this.board.draw("top", []);
    this.hold = null;
    this.pieces = this.pieces.filter((other) => other !== man);
    if (to === null) this.change(this.pieces);
    else this.put(to, man);
  }

  private on(cell: string | null): Man | undefined {
    return cell === null ? undefined : this.pieces.find((man) => man.cell === cell);
  }

  private take(hold: Hold): void {
    this.hold = hold;
    this.draw();
  }

  private put(cell: string, man: Man | undefined): void {
    const others = this.pieces.filter((other) => other.cell !== cell);
    this.change(man ? [...others, { ...man, cell }] : others);
  }

  private change(pieces: Arrangement["pieces"]): void {
    const { opened } = this;
    if (!opened) return;
    this.pieces = pieces;
    this.draw();
    const arrangement = { pieces, turn: this.turn.selectedIndex };
    this.lane.run("arrange", [opened.source, arrangement], ({ value: fen, diagnostics }) => {
      listFindings(byId("setup-findings"), fen === null ? diagnostics : []);
      if (fen === null) return;
      opened.state = { ...opened.state, fen };
      this.store.set({ game: opened.state });
    });
  }

  /** The set-ups of one text add up, so the line takes the place of them all. */
  private write(): void {
    const [before = "", ...after] = this.opened?.source.text.split(STATEMENT) ?? [];
    const line = `setup ${JSON.stringify(this.store.state.game.fen)}`;
    const source = `${before.trimEnd()}\n\n${line}\n${after.join("")}`;
    this.store.setGame({ source, fen: "" }, "branch");
  }

  private done(): void {
    this.close();
    byId("open-setup").focus();
  }

  private close(): void {
    this.opened = undefined;
    this.lane.cancel();
    this.board.clear();
    [byId("playing").hidden, byId("setup").hidden] = [false, true];
  }

  private draw(): void {
    if (!this.opened) return;
    const [{ position }, { hold }] = [this.opened, this];
    const geometry = this.board.lay(position.picture);
    this.board.draw("ground", [hold && "from" in hold && tint(geometry, hold.from, "end")]);
    this.board.draw(
      "pieces",
      this.pieces.map(
        (man) => man.cell !== null && onCell(geometry, man.cell, drawMan(position, man)),
      ),
    );
    const held = hold && "man" in hold && `${hold.man.side} ${hold.man.type}`;
    for (const choice of byId("setup-men").querySelectorAll("button")) {
      choice.ariaPressed = String(choice.dataset.man === held);
    }
  }

  private drawPalette(position: Position): void {
    const choice = (man: Man): HTMLElement => {
      const name = pieceName(position, man.type, man.side);
      const toggle = (): void =>
        this.take(this.hold && "man" in this.hold && isSame(this.hold.man, man) ? null : { man });
      const attributes = { "aria-label": name, title: name, "data-man": `${man.side} ${man.type}` };
      const element = button(attributes, toggle, icon(drawMan(position, man), 22));
      makeCarriable(element, {
        lift: () => this.take(null),
        drop: (cell) => cell !== null && this.put(cell, man),
      });
      return element;
    };
    const row = (_: unknown, side: number): HTMLElement => {
      const men = position.types.flatMap(({ neutral }, type) =>
        neutral && side > 0 ? [] : { side, type },
      );
      return html("div", { class: "hand" }, ...men.map(choice));
    };
    fill(byId("setup-men"), position.sides.map(row));
  }
}

function isSame(one: Man | undefined, other: Man): boolean {
  return one?.side === other.side && one.type === other.type;
}

function drawMan(position: Position, { type, side }: Man): SVGElement {
  return drawPiece(position, type, side);
}
