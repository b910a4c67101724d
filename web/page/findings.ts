// Diagnostics as a list, each with its cure.

import type { Diagnostic, Label } from "betza";
import { button, capitalised, fill, html, prose } from "./dom";

/** The text that the diagnostics' ranges are in. */
export interface Mendable {
  reveal(label: Label): void;
  mend(diagnostic: Diagnostic): void;
}

/** The code of the error for a part of the page that did not arrive. */
export const UNLOADED = "not-loaded";
/** The window's event at which such parts are asked for again. */
export const RETRY = "retry";

/** An error that the page has found by itself. */
export function fault(message: string): Diagnostic {
  const start = { file: "", line: 1, column: 1, offset: 0, placed: false };
  const end = { end_line: 1, end_column: 1, end_offset: 0 };
  const rest = { labels: [], notes: [], suggestion: null, hint: null, unplayed: false };
  return { severity: "error", code: "", message, ...start, ...end, ...rest };
}

/** Findings of several runs over one text, each once, and the gravest first. */
export function merged(...lists: Diagnostic[][]): Diagnostic[] {
  const seen = new Set<string>();
  const isNew = ({ severity, code, message, labels }: Diagnostic): boolean => {
    // A note asks for no change, so its further places would only lengthen the list.
    const key = JSON.stringify([code, message, severity !== "note" && labels[0]?.place]);
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const rank = (found: Diagnostic): number => ["error", "warning", "note"].indexOf(found.severity);
  return lists
    .flat()
    .filter(isNew)
    .sort((one, other) => rank(one) - rank(other));
}

export function listFindings(list: HTMLElement, found: Diagnostic[], text?: Mendable): void {
  fill(
    list,
    found.map((diagnostic) => finding(diagnostic, text)),
  );
}

/** What a cure's button says. */
export function cureLabel({ suggestion }: Diagnostic): string {
  const { message = "", replacement } = suggestion ?? {};
  return capitalised(replacement ? `${message}: \`${replacement}\`` : message);
}

function finding(diagnostic: Diagnostic, text?: Mendable): HTMLElement {
  const { severity, code, message, labels, notes } = diagnostic;
  const captions = labels.filter((label) => label.caption).map((label) => label.caption);
  const tag = html("span", { class: "tag" }, severity, code && html("span", {}, code));
  return html(
    "li",
    { class: `finding ${severity}` },
    html("p", { class: "heading" }, tag, labels[0] && place(labels[0], text)),
    html("p", { class: "message" }, ...prose(capitalised(message))),
    ...[...captions, ...notes].map((line) =>
      html("p", { class: "aside" }, ...prose(capitalised(line))),
    ),
    cure(diagnostic, text),
  );
}

function place(label: Label, text?: Mendable): HTMLElement | null {
  if (!label.place) return null;
  const { file, line, column } = label.place;
  if (!label.range) {
    return file.startsWith("<") ? null : html("span", {}, `${file}, line ${line}`);
  }
  const words = file.startsWith("<piece") ? `column ${column}` : `line ${line}:${column}`;
  return text
    ? button({ class: "link" }, () => text.reveal(label), words)
    : html("span", {}, words);
}

function cure(diagnostic: Diagnostic, text?: Mendable): HTMLElement | null {
  if (diagnostic.code === UNLOADED) {
    return button({ class: "cure" }, () => dispatchEvent(new Event(RETRY)), "Try again");
  }
  if (!diagnostic.suggestion) return null;
  const label = prose(cureLabel(diagnostic));
  if (!text || !diagnostic.suggestion.range) return html("p", { class: "aside" }, ...label);
  return button({ class: "cure" }, () => text.mend(diagnostic), ...label);
}
