import type { Diagnostic, Move, Position } from "betza";
import { artwork, icon, lettered } from "../board/drawings";
import type { Played } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { byId, capitalised, fill, html } from "../dom";
import type { Store } from "../state";
import { Chooser } from "./chooser";
import { MoveList } from "./line";
import { Opponent } from "./opponent";
import { movesInView, type Query } from "./query";
import { Table } from "./table";
import { colourOf, status } from "./words";

/** The game in play: how it stands, the ways to make a move, and taking moves back. */
export class Play {
  private readonly table = new Table((moves, position) => this.offer(moves, position));
  private readonly chooser = new Chooser(({ text }) => this.play(text));
  private readonly typed = byId<HTMLInputElement>("move");
  private readonly fen = byId<HTMLInputElement>("fen");
  private readonly reader = new Lane(byId("move-form"));
  private readonly list: MoveList;
  private readonly opponent: Opponent;
  private played: Played | null = null;
  private query: Query | null = null;
  private legal: Move[] = [];

  constructor(private readonly store: Store) {
    [this.list, this.opponent] = [new MoveList(store), new Opponent(store)];
    byId("undo").onclick = () => this.undo();
    byId("restart").onclick = () => store.setGame({ moves: [], ply: null }, "step");
    byId("usual-start").onclick = () => this.startFrom("");
    byId("pass").onclick = () => this.play(this.legal.find(({ to }) => to === null)?.text);
    this.typed.oninput = () => this.typed.setCustomValidity("");
    onSubmit(this.typed, (text) => this.playTyped(text));
    onSubmit(this.fen, (fen) => this.startFrom(fen));
  }

  /** The position in view is no longer that of the state. */
  expire(): void {
    this.query = null;
    this.opponent.stop();
    this.reader.cancel();
  }

  show(played: Played | null, query: Query | null): void {
    const { moves, fen, you } = this.store.state.game;
    const position = played?.position ?? null;
    [this.played, this.query] = [played, query];
    const isThinking = this.opponent.follow(position, query);
    this.legal = position && !isThinking ? position.moves : [];
    this.chooser.close();
    this.table.show(position && { ...position, moves: this.legal }, you);
    showStatus(position, isThinking);
    this.list.show(played?.record ?? null);
    byId<HTMLButtonElement>("undo").disabled = this.undone() === null;
    byId<HTMLButtonElement>("restart").disabled = moves.length === 0;
    byId<HTMLButtonElement>("open-setup").disabled = !position;
    byId("usual-start").hidden = !fen;
    byId("pass").hidden = !this.legal.some(({ to }) => to === null);
    this.fen.value = position?.fen ?? fen;
    this.typed.placeholder = this.legal[0]?.san ?? "";
    byId("legal-count").textContent = position ? `${position.moves.length} legal` : "";
    fill(
      byId("legal-moves"),
      this.legal.map(({ text, san }) => html("option", { value: text }, san)),
    );
  }

  private startFrom(fen: string): void {
    this.store.setGame({ fen, moves: [], ply: null }, "step");
  }

  /** How many moves are left once the user's last is taken back, if there is one. */
  private undone(): number | null {
    const [{ position, record } = {} as Partial<Played>, seen] = [
      this.played ?? undefined,
      movesInView(this.store.state.game),
    ];
    const isOwn = (_: string, at: number): boolean =>
      !position || !this.opponent.plays(position, record?.moves[at]?.side ?? 0);
    const last = seen.findLastIndex(isOwn);
    return last < 0 ? null : last;
  }

  private undo(): void {
    const { moves, ply } = this.store.state.game;
    const left = moves.slice(0, this.undone() ?? undefined);
    this.store.setGame({ moves: left, ply: null }, ply === null ? "edit" : "step");
  }

  private play(text: string | undefined): void {
    // While an answer is awaited, the position in view is not the one that the move would follow.
    if (text !== undefined && this.query) this.goOn([...movesInView(this.store.state.game), text]);
  }

  /** A move that leaves the line drops the rest of it, to which Back returns. */
  private goOn(line: string[]): void {
    const { moves, ply } = this.store.state.game;
    const follows = line.length < moves.length && line.every((move, at) => move === moves[at]);
    if (follows) this.store.setGame({ ply: line.length });
    else this.store.setGame({ moves: line, ply: null }, ply === null ? "edit" : "step");
  }

  /** The compiler reads it, so it may be in any notation, and may be several moves. */
  private playTyped(text: string): void {
    if (!this.query || !text) return;
    if (this.legal.length === 0) {
      this.refuse(
        this.played?.position?.moves.length
          ? "The computer is to move."
          : "There is no move to make.",
      );
      return;
    }
    const [source, { fen, moves = [] }] = this.query;
    this.reader.run(
      "record",
      [source, { fen, moves: [...moves, text] }],
      ({ value, diagnostics }) => {
        const error = diagnostics.find(({ severity }) => severity === "error");
        if (error || !value || value.moves.length <= moves.length) {
          this.refuse(error ? reason(error) : "This is not a move.");
          return;
        }
        if (this.typed.value.trim() === text) this.typed.value = "";
        this.goOn(value.moves.map((move) => move.text));
      },
    );
  }

  private refuse(reason: string): void {
    this.typed.setCustomValidity(reason);
    this.typed.reportValidity();
  }

  private offer(moves: Move[], position: Position): void {
    if (moves.length === 1) this.play(moves[0]?.text);
    else this.chooser.ask(moves, position);
  }
}

function showStatus(position: Position | null, isThinking: boolean): void {
  const isOver = position?.moves.length === 0;
  const disc =
    position && !isOver && icon(artwork(lettered(""), colourOf(position, position.turn)), 21);
  const words = position ? html("strong", {}, status(position, isThinking)) : "No game";
  fill(byId("status"), [disc, words]);
  byId("status").classList.toggle("over", isOver);
}

function reason({ message, suggestion }: Diagnostic): string {
  const cure = suggestion && `${suggestion.message}: ${suggestion.replacement}`;
  return [message, cure]
    .map((part) => (part ? `${capitalised(part)}.` : ""))
    .join(" ")
    .trim();
}

function onSubmit(field: HTMLInputElement, use: (text: string) => void): void {
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    use(field.value.trim());
  });
}
