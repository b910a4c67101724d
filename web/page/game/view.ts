import type { Catalogue, CheckedGame, Diagnostic } from "betza";
import type { Played } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { byId, capitalised, fill, html, prose } from "../dom";
import { Editor } from "../editor/editor";
import { sourceField } from "../editor/source";
import { merged } from "../findings";
import { MOST_BYTES } from "../packing";
import { DEFAULTS, type GameState, type Store } from "../state";
import { isReplaced } from "../text";
import { Cast } from "./cast";
import { PgnDialog } from "./pgn";
import { Play } from "./play";
import { gameQuery, type Query, unknownGame } from "./query";
import { Setup } from "./setup";
import { Waiver } from "./waiver";
import { offerLetters } from "./words";

/** The Game view: a text, and the game that it defines. */
export class GameView {
  private readonly picker = byId<HTMLSelectElement>("built-in");
  private readonly variant = byId<HTMLSelectElement>("variant");
  /** Play has a worker to itself, so that it never waits for `expect` lines. */
  private readonly positions = new Lane(byId("game-board"));
  private readonly checks = new Lane(byId("cast"), this.positions);
  private readonly files = new Lane(byId("source"));
  private readonly cast = new Cast();
  private readonly editor: Editor;
  private readonly play: Play;
  private readonly setup: Setup;
  private readonly pgn: PgnDialog;
  private readonly waiver: Waiver;
  private games: CheckedGame[] = [];
  private findings: Record<"play" | "check", Diagnostic[]> = { play: [], check: [] };
  /** The answer for the state as it stands, if that has come. */
  private answer?: [Played | null, Query];
  private shown?: GameState;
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
    [this.play, this.setup] = [new Play(store), new Setup(store)];
    [this.pgn, this.waiver] = [new PgnDialog(store, catalogue), new Waiver(store)];
    this.picker.append(...catalogue.games.map(({ name }) => html("option", {}, name)));
    this.picker.onchange = () =>
      store.setGame({ ...DEFAULTS.game, game: this.picker.value }, "step");
    this.variant.onchange = () => {
      const { game, source } = store.state.game;
      store.setGame({ ...DEFAULTS.game, game, source, variant: this.variant.value }, "step");
    };
    const file = byId<HTMLInputElement>("file");
    byId("open-file").onclick = () => file.click();
    file.onchange = async () => {
      await this.open(file.files?.[0]);
      file.value = "";
    };
    byId("open-setup").onclick = () => {
      const [played, query] = this.answer ?? [];
      if (played?.position && query)
        this.setup.open(query[0], played.position, this.chosen()?.kind === "language");
    };
    offerLetters(() => this.showAnswer());
  }

  render(): void {
    const state = this.store.state.game;
    if (state === this.shown) return;
    this.shown = state;
    this.picker.value = state.source === null ? state.game.toLowerCase() : "";
    this.setup.render();
    const query = gameQuery(state, this.catalogue);
    if (!query) {
      this.showUnknown(state.game);
      return;
    }
    const [source, { fen }] = query;
    if (source.text !== this.editor.text) this.wasEdited = false;
    this.editor.text = source.text;
    const isNew = this.positions.ask(
      "play",
      [source, { fen, moves: state.moves }, state.ply],
      ({ value, diagnostics }) => {
        [this.answer, this.findings.play] = [[value, query], diagnostics];
        this.diagnose();
        this.showAnswer();
        this.waiver.review(this.findings.play, this.wasEdited);
      },
    );
    if (isNew) {
      [this.answer, this.findings.play] = [undefined, []];
      this.play.expire();
    } else {
      this.showAnswer();
    }
    const isOtherText = this.checks.ask("check", [source.text], ({ value, diagnostics }) => {
      [this.games, this.findings.check] = [value ?? [], diagnostics];
      this.diagnose();
      this.showGames();
      this.chooseVariant();
    });
    if (isOtherText) this.findings.check = [];
  }

  private edited(text: string): void {
    const { source, moves } = this.store.state.game;
    const isOther = isReplaced(
      gameQuery(this.store.state.game, this.catalogue)?.[0].text ?? "",
      text,
    );
    this.wasEdited = true;
    // The moves may not be legal any more. Back returns to them, and to a text that is replaced.
    const change = source === null || isOther || moves.length > 0 ? "branch" : "edit";
    const forgotten = isOther ? { fen: "", ignoreUnplayed: false } : {};
    this.store.setGame({ source: text, moves: [], ply: null, ...forgotten }, change);
  }

  private async open(file: File | undefined): Promise<void> {
    if (!file) return;
    // One byte past the limit is enough for the compiler to name it.
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    this.files.run("decode", [bytes], ({ value: text, diagnostics }) => {
      if (text === null) this.editor.diagnose(diagnostics);
      else if (this.pgn.isOpen || /\.pgn$/i.test(file.name)) this.pgn.load(text);
      else this.store.setGame({ ...DEFAULTS.game, source: text }, "step");
    });
  }

  private showAnswer(): void {
    if (!this.answer) return;
    this.pgn.record = this.answer[0]?.record ?? null;
    this.play.show(...this.answer);
    this.showGames();
  }

  private showUnknown(name: string): void {
    this.positions.cancel();
    this.checks.cancel();
    [this.editor.text, this.games, this.answer] = ["", [], undefined];
    this.play.show(null, null);
    this.showGames();
    this.findings = { play: [unknownGame(name)], check: [] };
    this.diagnose();
    this.waiver.review([], false);
  }

  private diagnose(): void {
    // Where the text has several games, the page has its own way to choose one.
    const play = this.findings.play.filter(
      ({ code }) => code !== "which-variant" || this.store.state.game.variant,
    );
    this.editor.diagnose(merged(play, this.findings.check));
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

  private chosen(): CheckedGame | undefined {
    return this.games[Math.max(0, this.variantNames().indexOf(this.store.state.game.variant))];
  }

  private showGames(): void {
    const [names, [played, query] = []] = [this.variantNames(), this.answer];
    fill(
      this.variant,
      names.map((name) => html("option", {}, name)),
    );
    this.variant.value = this.store.state.game.variant;
    byId("variant-field").hidden = names.length < 2;
    this.cast.show(
      this.chosen()?.pieces ?? [],
      played?.position && query ? [query[0], played.position] : null,
    );
  }
}
