// A piece in words.

import type { Explanation, Mark } from "betza";
import { button, byId, capitalised, fill, html } from "../dom";
import { termKey } from "../editor/string";
import { DEFAULTS, type PieceState, type Store } from "../state";
import type { Sight } from "./jobs";

type Asked = Pick<PieceState, "piece" | "dialect">;

const ROLES: Record<string, string> = { mover: "the piece", friend: "a friend", foe: "a foe" };

/** `asked` is what it explains, which the store may have left behind. */
export function drawExplanation(explanation: Explanation | null, asked: Asked, store: Store): void {
  if (!explanation) {
    fill(byId("explanation"), []);
    return;
  }
  const { names, moves, terms, facts } = explanation;
  const [name = "Its moves", ...others] = names;
  const aliases =
    others.length > 0 && html("span", { class: "aside" }, `also ${others.join(", ")}`);
  fill(byId("explanation"), [
    html("h2", {}, capitalised(name), " ", aliases),
    html("ul", { class: "sentences" }, ...moves.map((line) => html("li", {}, line))),
    terms.length > 1 && html("h3", {}, "Terms"),
    terms.length > 1 && html("ul", { class: "terms" }, ...terms.map(term)),
    html("h3", {}, "Facts"),
    html("dl", { class: "facts" }, ...factRows(facts), ...spellings(explanation, asked, store)),
  ]);
}

export function factRows(facts: Explanation["facts"]): HTMLElement[] {
  return facts.flatMap(({ name, text }) => [html("dt", {}, name), html("dd", {}, text)]);
}

/** What stands on a cell, and how the piece gets there. */
export function describeCell(sight: Sight, cell: string): string {
  const { figures, symbols, marks } = sight.picture;
  const standing = ROLES[figures.find((figure) => figure.cell === cell)?.role ?? ""];
  const caption = symbols.find((symbol) => symbol.cell === cell)?.caption;
  const ending = marks.filter((mark) => mark.to === cell);
  const mark = ending.find(({ playable }) => playable) ?? ending[0];
  const parts = [standing, caption, ...(mark ? details(mark) : [])].filter(Boolean);
  return `\`${cell}\` ${parts.join("; ") || "empty"}`;
}

function details({ paths: [path = [], ...others], victims, unload, playable }: Mark): string[] {
  const more = others.length ? ", or another way" : "";
  return [
    path.length ? `by way of ${path.map(({ cell }) => cell).join(" ")}${more}` : "",
    victims.length ? `takes ${victims.join(" ")}` : "",
    unload ? `puts its victim on ${unload}` : "",
    playable ? "" : "if a foe stood here",
  ];
}

function term({ text, range, meaning }: Explanation["terms"][number]): HTMLElement {
  const attributes = { tabindex: 0, "data-term": range ? termKey(range) : undefined };
  return html("li", attributes, html("code", {}, text), html("span", {}, meaning));
}

function spellings(explanation: Explanation, asked: Asked, store: Store): HTMLElement[] {
  const [{ short, brackets }, { dialect }] = [explanation.spellings, asked];
  // The string of a name is in the usual dialect, whichever is chosen.
  const read = dialect === DEFAULTS.piece.dialect ? explanation.notation : "";
  const others = new Set([read, short ?? "", brackets ?? ""]);
  for (const known of ["", asked.piece]) others.delete(known);
  const choice = (piece: string): HTMLElement =>
    button(
      { class: "link" },
      () => store.setPiece({ piece, dialect }, "step"),
      html("code", {}, piece),
    );
  if (others.size === 0) return [];
  return [html("dt", {}, "Also spelt"), html("dd", { class: "row" }, ...[...others].map(choice))];
}
