import type { Catalogue, CheckedGame, Diagnostic, Line } from "betza";
import type { GameText } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { byId, capitalised, fill, html, prose } from "../dom";
import { Editor } from "../editor/editor";
import { sourceField } from "../editor/source";
import { fault, merged } from "../findings";
import { MOST_BYTES } from "../packing";
import { DEFAULTS, type GameState, type Store } from "../state";
import { Play } from "./play";

/** What the compiler is asked about a state's game; nothing if a link names an unknown one. */
export function gameQuery(state: GameState, { games }: Catalogue): [GameText, Line] | null {
  const { source, variant, ignoreUnplayed, fen, moves } = state;
  const text = source ?? games.find(({ name }) => name === state.game.toLowerCase())?.source;
  if (text === undefined) return null;
  // The editor holds line ends as LF, and ranges must be of its text.
  const game = {
    text: text.replace(/\r\n?/g, "\n"),
    variant: variant || undefined,
    ignoreUnplayed,
  };
  return [game, { fen: fen || undefined, moves }];
}

export function unknownGame(name: string): Diagnostic {
  return fault(`\`${name}\` is not a built-in game`);
}

/** The Game view: a text, and the game that it defines. */
export class GameView {
  private readonly picker = byId<HTMLSelectElement>("built-in");
  private readonly variant = byId<HTMLSelectElement>("variant");
  private readonly ignore = byId<HTMLInputElement>("ignore-unplayed");
  /** Play has a worker to itself, so that it never waits for `expect` lines. */
  private readonly positions = new Lane(byId("game-board"));
  private readonly checks = new Lane(byId("cast"));
  private readonly files = new Lane(byId("source"));
  private readonly editor: Editor;
  private readonly play: Play;
  private games: CheckedGame[] = [];
  private findings: Record<"play" | "check", Diagnostic[]> = { play: [], check: [] };
  /** The text that the findings are of. */
  private checked = "";
  private wasEdited = false;

  constructor(
    private readonly store: Store,
    private readonly catalogue: Catalogue,
  ) {
    this.editor = new Editor({
      parent: byId("source"),
      findings: byId("game-findings"),
      label: "The game's text",
      extensions: sourceField(),
      edited: (text) => this.edited(text),
    });
    this.play = new Play(store);
    this.picker.append(...catalogue.games.map(({ name }) => html("option", {}, name)));
    this.picker.onchange = () =>
      store.setGame({ ...DEFAULTS.game, game: this.picker.value }, "step");
    this.variant.onchange = () =>
      store.setGame({ variant: this.variant.value, fen: "", moves: [] }, "step");
    this.ignore.onchange = () => store.setGame({ ignoreUnplayed: this.ignore.checked });
    const file = byId<HTMLInputElement>("file");
    byId("open-file").onclick = () => file.click();
    file.onchange = async () => {
      await this.open(file.files?.[0]);
      file.value = "";
    };
  }

  render(): void {
    const state = this.store.state.game;
    this.picker.value = state.source === null ? state.game.toLowerCase() : "";
    this.ignore.checked = state.ignoreUnplayed;
    const query = gameQuery(state, this.catalogue);
    if (!query) {
      this.showUnknown(state.game);
      return;
    }
    const [{ text }] = query;
    if (text !== this.checked) this.findings = { play: [], check: [] };
    if (text !== this.editor.text) this.wasEdited = false;
    [this.editor.text, this.checked] = [text, text];
    this.showGames();
    this.positions.ask("play", [...query, null], ({ value, diagnostics }) => {
      this.findings.play = diagnostics;
      this.play.show(value?.position ?? null);
      this.diagnose();
    });
    this.checks.ask("check", [text], ({ value, diagnostics }) => {
      [this.games, this.findings.check] = [value ?? [], diagnostics];
      this.diagnose();
      this.showGames();
      this.chooseVariant();
    });
  }

  private edited(source: string): void {
    const { moves, fen } = this.store.state.game;
    this.wasEdited = true;
    // The moves may not be legal any more. Back returns to them.
    this.store.setGame({ source, moves: [], fen: "" }, moves.length || fen ? "step" : "edit");
  }

  private async open(file: File | undefined): Promise<void> {
    if (!file) return;
    // One byte past the limit is enough for the compiler to name it.
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    this.files.run("decode", [bytes], ({ value: source, diagnostics }) => {
      if (source === null) this.editor.diagnose(diagnostics);
      else this.store.setGame({ ...DEFAULTS.game, source }, "step");
    });
  }

  private showUnknown(name: string): void {
    this.positions.cancel();
    this.checks.cancel();
    [this.editor.text, this.games] = ["", []];
    this.play.show(null);
    this.showGames();
    this.findings = { play: [unknownGame(name)], check: [] };
    this.diagnose();
  }

  private diagnose(): void {
    // Where the text has several games, the page has its own way to choose one.
    const play = this.findings.play.filter(
      ({ code }) => code !== "which-variant" || this.store.state.game.variant,
    );
    this.editor.diagnose(merged(play, this.findings.check));
    byId("unplayed").hidden = !play.some(({ unplayed }) => unplayed);
    // The list may be out of sight, so the board says why it cannot be played on.
    const obstacle = play.find(({ severity }) => severity === "error");
    fill(byId("obstacle"), prose(capitalised(obstacle?.message ?? "")));
    byId("obstacle").hidden = !obstacle;
  }

  /** Keeps the chosen game among those of the text, once the user has changed the text. */
  private chooseVariant(): void {
    const [names, { variant }] = [this.variantNames(), this.store.state.game];
    const isLost = this.wasEdited && names.length > 0 && !names.includes(variant);
    const wanted = variant && !isLost ? variant : names.length > 1 ? names[0] : "";
    if (wanted !== variant) this.store.setGame({ variant: wanted });
  }

  /** Diagrams of one page may share a name, and then go by number. */
  private variantNames(): string[] {
    const names = this.games.map(({ name }) => name);
    return names.map((name, at) => (names.indexOf(name) === at ? name : String(at + 1)));
  }

  private showGames(): void {
    const [names, { variant }] = [this.variantNames(), this.store.state.game];
    fill(
      this.variant,
      names.map((name) => html("option", {}, name)),
    );
    this.variant.value = variant;
    byId("variant-field").hidden = names.length < 2;
    const pieces = this.games[Math.max(0, names.indexOf(variant))]?.pieces ?? [];
    fill(byId("cast"), pieces.length ? [html("h3", {}, "Pieces"), cast(pieces)] : []);
  }
}

function cast(pieces: CheckedGame["pieces"]): HTMLElement {
  const row = ({ id, name, notation, meaning }: CheckedGame["pieces"][number]): HTMLElement =>
    html(
      "li",
      {},
      html("strong", {}, id),
      html("span", {}, name, " ", notation && html("code", {}, notation)),
      html("span", { class: "aside" }, meaning),
    );
  return html("ul", { class: "cast" }, ...pieces.map(row));
}
