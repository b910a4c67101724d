// A field of one line for a Betza string, whose terms can be pointed at.

import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from "@codemirror/view";
import type { Range } from "betza";

type Term = { range: Range; isLit: boolean };

const setTerms = StateEffect.define<Term[]>();

const terms = StateField.define<Term[]>({
  create: () => [],
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setTerms))?.value ?? (change.docChanged ? [] : old),
  provide: (field) => EditorView.outerDecorations.from(field, decorations),
});

/** A pasted line break becomes a blank. */
const oneLine = EditorState.transactionFilter.of((change) => {
  const breaks = [...change.newDoc.toString().matchAll(/\n/g)];
  const changes = breaks.map(({ index }) => ({ from: index, to: index + 1, insert: " " }));
  return changes.length ? [change, { changes, sequential: true }] : change;
});

export function stringField(hint: string): Extension {
  const enter = keymap.of([{ key: "Enter", run: () => true, shift: () => true }]);
  return [terms, oneLine, enter, placeholder(hint), EditorView.lineWrapping];
}

/** What a term is known by, in the field and elsewhere on the page. */
export function termKey(range: Range): string {
  return range.join("-");
}

/** Gives each term an element with its key, and lights some. */
export function markTerms(view: EditorView, ranges: Range[], lit: ReadonlySet<string>): void {
  const wanted = ranges
    .filter(([from, to]) => from < to && to <= view.state.doc.length)
    .map((range) => ({ range, isLit: lit.has(termKey(range)) }));
  const isShown = JSON.stringify(wanted) === JSON.stringify(view.state.field(terms));
  if (!isShown) view.dispatch({ effects: setTerms.of(wanted) });
}

function decorations(terms: Term[]): DecorationSet {
  const marks = terms.map(({ range, isLit }) => {
    const look = {
      class: isLit ? "term lit" : "term",
      attributes: { "data-term": termKey(range) },
    };
    return Decoration.mark(look).range(...range);
  });
  return Decoration.set(marks, true);
}
