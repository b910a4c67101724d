// A field of one line for a Betza string, whose terms can be pointed at.

import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from "@codemirror/view";
import type { Range } from "betza";

const setTerms = StateEffect.define<DecorationSet>();

const terms = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setTerms))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.outerDecorations.from(field),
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
  const marks = ranges
    .filter(([from, to]) => from < to && to <= view.state.doc.length)
    .map((range) => {
      const key = termKey(range);
      const look = { class: lit.has(key) ? "term lit" : "term", attributes: { "data-term": key } };
      return Decoration.mark(look).range(...range);
    });
  view.dispatch({ effects: setTerms.of(Decoration.set(marks, true)) });
}
