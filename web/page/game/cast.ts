import type { Appraisal, CheckedGame, Position } from "betza";
import { icon } from "../board/drawings";
import type { GameText } from "../compiler/jobs";
import { Lane } from "../compiler/lane";
import { byId, fill, html } from "../dom";
import { listFindings } from "../findings";
import { drawPiece } from "./words";

/** The game's pieces in words and, once the user asks, with their mating power and value. */
export class Cast {
  private readonly wanted = byId<HTMLInputElement>("appraise");
  private readonly lane = new Lane(byId("cast-heading"));
  private pieces: CheckedGame["pieces"] = [];
  private game: [GameText, Position] | null = null;
  private appraisals: Appraisal[] = [];

  constructor() {
    this.wanted.onchange = () => this.show(this.pieces, this.game);
  }

  show(pieces: CheckedGame["pieces"], game: [GameText, Position] | null): void {
    [this.pieces, this.game] = [pieces, game];
    const isNew =
      !game ||
      !this.wanted.checked ||
      this.lane.ask("worths", [game[0]], ({ value, diagnostics }) => {
        this.appraisals = value ?? [];
        listFindings(byId("worth-findings"), value ? [] : diagnostics);
        this.draw();
      });
    if (!game || !this.wanted.checked) this.lane.cancel();
    if (isNew) {
      this.appraisals = [];
      fill(byId("worth-findings"), []);
    }
    this.draw();
  }

  private draw(): void {
    const position = this.game?.[1];
    const row = ({ id, name, notation, meaning }: CheckedGame["pieces"][number]): HTMLElement => {
      const type =
        position?.types.findIndex((other) => other.id === id && other.name === name) ?? -1;
      const facts = this.appraisals[type]?.facts ?? [];
      return html(
        "li",
        {},
        position && type >= 0 ? icon(drawPiece(position, type, 0), 22) : html("span"),
        html(
          "span",
          {},
          html("strong", {}, id),
          ` ${name} `,
          notation && html("code", {}, notation),
        ),
        html("span", { class: "aside" }, meaning),
        ...facts.map((fact) =>
          html("span", { class: "aside" }, html("strong", {}, `${fact.name}: `), fact.text),
        ),
      );
    };
    byId("cast-heading").hidden = this.pieces.length === 0;
    fill(byId("cast"), this.pieces.map(row));
  }
}
