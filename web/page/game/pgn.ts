import type { Catalogue, GameRecord } from "betza";
import { Lane } from "../compiler/lane";
import { button, byId, copyOnClick, fill, html, saveFile } from "../dom";
import { listFindings, merged } from "../findings";
import { DEFAULTS, type GameState, type Store } from "../state";
import { gameQuery } from "./query";

/** The most games of a file that are offered. */
const LISTED = 500;

/** The dialog that gives the game as PGN, and takes one. */
export class PgnDialog {
  private readonly dialog = byId<HTMLDialogElement>("pgn");
  private readonly text = byId<HTMLTextAreaElement>("pgn-text");
  private readonly lane = new Lane(byId("pgn-body"));
  /** The game on the board. */
  record: GameRecord | null = null;

  constructor(
    private readonly store: Store,
    private readonly catalogue: Catalogue,
  ) {
    byId("open-pgn").onclick = () => this.show(this.record?.pgn ?? "");
    byId("pgn-load").onclick = () => this.read();
    byId("pgn-open").onclick = () => byId("file").click();
    byId("pgn-download").onclick = () => saveFile("game", "pgn", this.text.value);
    copyOnClick(byId("pgn-copy"), () => this.text.value);
    this.dialog.onclose = () => this.dialog.open || this.lane.cancel();
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /** Loads the text of a file. */
  load(text: string): void {
    this.show(text);
    this.read();
  }

  private show(text: string): void {
    this.text.value = text;
    for (const id of ["pgn-findings", "pgn-games"]) fill(byId(id), []);
    if (!this.dialog.open) this.dialog.showModal();
    this.text.select();
  }

  private read(): void {
    const game = this.gameOf(this.text.value);
    const [source] = gameQuery(game, this.catalogue) ?? [];
    if (!source) return;
    this.lane.run("readPgn", [source, this.text.value], ({ value, diagnostics }) => {
      // What is odd in the game's own text is listed under that.
      const found = merged(
        diagnostics.filter(({ file, severity }) => file === "PGN" || severity === "error"),
      );
      const [first, ...others] = value ?? [];
      if (first && others.length === 0 && found.length === 0) {
        this.take(game, first);
        return;
      }
      listFindings(byId("pgn-findings"), found);
      const more =
        others.length >= LISTED &&
        html("li", { class: "aside" }, `Only the first ${LISTED} games are listed.`);
      fill(byId("pgn-games"), [
        ...(value ?? []).slice(0, LISTED).map((it, at) => this.row(game, it, at)),
        more,
      ]);
    });
  }

  /** A record may name another built-in game than the one that is open. */
  private gameOf(pgn: string): GameState {
    const { game } = this.store.state;
    const named = pgn.match(/\[Variant\s+"([^"]*)"/)?.[1]?.toLowerCase();
    const isOther = game.source === null && this.catalogue.games.some(({ name }) => name === named);
    return isOther && named ? { ...DEFAULTS.game, game: named } : game;
  }

  private row(game: GameState, record: GameRecord, at: number): HTMLElement {
    const tags = new Map(record.tags.filter(([, value]) => value !== "?"));
    const players = ["White", "Black"].flatMap((name) => tags.get(name) ?? []).join(" – ");
    const { length } = record.moves;
    const about = html(
      "span",
      { class: "aside" },
      `${length} ${length === 1 ? "move" : "moves"}, ${record.result}`,
    );
    const name = html("span", {}, `Load game ${at + 1}`, players && `: ${players}`);
    return html(
      "li",
      {},
      button({}, () => this.take(game, record), name, about),
    );
  }

  /** The computer would play on at once, so it is sent away. */
  private take(game: GameState, { fen, moves }: GameRecord): void {
    this.dialog.close();
    const line = { fen: fen ?? "", moves: moves.map(({ text }) => text), ply: null };
    this.store.setGame({ ...game, ...line, you: "" }, "step");
  }
}
