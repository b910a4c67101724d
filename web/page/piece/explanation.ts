// A piece in words.

import type { Explanation, Mark } from "betza";
import { button, byId, capitalised, fill, html } from "../dom";
import { termKey } from "../editor/string";
import type { Store } from "../state";
import type { Sight } from "./jobs";

const ROLES: Record<string, string> = { mover: "the piece", friend: "a friend", foe: "a foe" };

export function drawExplanation(explanation: Explanation | null, store: Store): void {
  if (!explanation) {
    fill(byId("explanation"), []);
    return;
  }
  const { names, moves, terms, facts } = explanation;
  const [name = "Its moves", ...others] = names;
  const aliases =
    others.length > 0 && html("span", { class: "aside" }, `also ${others.join(", ")}`);
  const rows = facts.flatMap(({ name, text }) => [html("dt", {}, name), html("dd", {}, text)]);
  fill(byId("explanation"), [
    html("h2", {}, capitalised(name), " ", aliases),
    html("ul", { class: "sentences" }, ...moves.map((line) => html("li", {}, line))),
    terms.length > 1 && html("h3", {}, "Terms"),
    terms.length > 1 && html("ul", { class: "terms" }, ...terms.map(term)),
    html("h3", {}, "Facts"),
    html("dl", { class: "facts" }, ...rows, ...spellings(explanation, store)),
  ]);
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

function spellings(explanation: Explanation, store: Store): HTMLElement[] {
  const { short, brackets } = explanation.spellings;
  const others = new Set([explanation.notation, short ?? "", brackets ?? ""]);
  for (const known of ["", store.state.piece.piece]) others.delete(known);
  const choice = (piece: string): HTMLElement =>
    button({ class: "link" }, () => store.setPiece({ piece }, "step"), html("code", {}, piece));
  if (others.size === 0) return [];
  return [html("dt", {}, "Also spelt"), html("dd", { class: "row" }, ...[...others].map(choice))];
}
