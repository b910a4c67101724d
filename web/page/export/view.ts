import type { Answer, Catalogue } from "betza";
import type { Output } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { byId, copyOnClick, fileName, fill, html, prose } from "../dom";
import { fault, listFindings, merged } from "../findings";
import { gameQuery, unknownGame } from "../game/query";
import { pieceQuery } from "../piece/view";
import { PAGE, type State, type Store, SVG } from "../state";

type Format = Catalogue["formats"][number];

const PICTURE: Format = {
  name: SVG,
  summary: "A picture for a rules page",
  extension: "svg",
  binary: false,
};

const RULES: Format = {
  name: PAGE,
  summary: "A game's whole rules page, as one HTML file",
  extension: "html",
  binary: false,
};

/** The most that is shown of a text, in bytes. Laying out megabytes would stall the page. */
const PREVIEW = 100_000;

/** The Export view: the piece or the game in a format, to copy or download. */
export class ExportView {
  private readonly form = byId<HTMLFormElement>("export-form");
  private readonly lossy = byId<HTMLInputElement>("lossy");
  private readonly download = byId<HTMLAnchorElement>("download");
  private readonly lane = new Lane(byId("output"));
  private readonly formats: Format[];
  private bytes: Uint8Array = new Uint8Array();

  constructor(
    private readonly store: Store,
    private readonly catalogue: Catalogue,
  ) {
    this.formats = [PICTURE, RULES, ...catalogue.formats];
    byId("formats").append(...this.formats.map(formatChoice));
    this.form.onchange = () => {
      const [subject, format] = [this.radios("subject").value, this.radios("format").value];
      store.set({ subject: subject as State["subject"], format, lossy: this.lossy.checked });
    };
    copyOnClick(byId("copy"), () => new TextDecoder().decode(this.bytes));
  }

  render(): void {
    const { subject, format, lossy, piece, game } = this.store.state;
    this.radios("subject").value = subject;
    this.radios("format").value = format;
    this.lossy.checked = lossy;
    fill(byId("export-piece"), [html("code", {}, piece.piece), ` on ${piece.board}`]);
    fill(byId("export-game"), [game.source === null ? game.game : "your own text"]);
    const show = (answer: Answer<Output>): void => this.show(answer, format);
    const query = subject === "game" && gameQuery(game, this.catalogue);
    if (subject === "game" ? !query : format === PAGE) {
      this.lane.cancel();
      const reason = subject === "game" ? unknownGame(game.game) : fault("only a game has a rules page");
      show({ value: null, diagnostics: [reason] });
      return;
    }
    const isNew = query
      ? this.lane.ask("exportGame", [...query, format, lossy], show)
      : this.lane.ask("exportPiece", [pieceQuery(piece), format, lossy], show);
    if (isNew) this.withdraw();
  }

  /** Until the new file is there, there is none to take. */
  private withdraw(): void {
    URL.revokeObjectURL(this.download.href);
    this.download.removeAttribute("href");
    byId<HTMLButtonElement>("copy").disabled = true;
    fill(byId("file-name"), [html("strong", {}, "Writing…")]);
  }

  private radios(name: string): RadioNodeList {
    return this.form.elements.namedItem(name) as RadioNodeList;
  }

  private show({ value: output, diagnostics }: Answer<Output>, name: string): void {
    const format = this.formats.find((format) => format.name === name.toLowerCase());
    listFindings(byId("export-findings"), merged(diagnostics));
    byId<HTMLButtonElement>("copy").disabled = false;
    this.download.hidden = !output;
    byId("copy").hidden = !output || Boolean(format?.binary);
    if (!output || !format) {
      fill(byId("file-name"), [html("strong", {}, "Not written")]);
      fill(byId("preview"), []);
      return;
    }
    this.bytes = output.bytes;
    const type = format === PICTURE ? "image/svg+xml" : "application/octet-stream";
    const address = URL.createObjectURL(new Blob([output.bytes.slice()], { type }));
    const file = fileName(output.name, format.extension);
    [this.download.href, this.download.download] = [address, file];
    const size = `${output.bytes.length.toLocaleString("en")} bytes`;
    fill(byId("file-name"), [
      html("strong", {}, file),
      " ",
      html("span", { class: "aside" }, size),
    ]);
    fill(byId("preview"), preview(output.bytes, format, address));
  }
}

function formatChoice({ name, summary }: Format): HTMLElement {
  const radio = html("input", { type: "radio", name: "format", value: name });
  const about = html("span", { class: "aside" }, ...prose(summary));
  return html("label", { class: "option" }, radio, html("strong", {}, name), about);
}

function preview(bytes: Uint8Array, format: Format, address: string): HTMLElement[] {
  if (format === PICTURE) return [html("img", { src: address, alt: "The picture" })];
  if (format === RULES) {
    return [
      html("iframe", { sandbox: "", title: "The page", srcdoc: new TextDecoder().decode(bytes) }),
    ];
  }
  const note = (text: string): HTMLElement => html("p", { class: "aside" }, text);
  if (format.binary) return [note("This format is binary, so there is nothing to read here.")];
  const text = html("pre", { tabindex: 0 }, new TextDecoder().decode(bytes.subarray(0, PREVIEW)));
  const cut = "Only the beginning is shown. Copy and Download give the whole.";
  return bytes.length > PREVIEW ? [note(cut), text] : [text];
}
