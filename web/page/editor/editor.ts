import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap, setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { Annotation, Compartment, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Diagnostic, Label } from "betza";
import { capitalised } from "../dom";
import { cureLabel, listFindings, type Mendable } from "../findings";

export interface EditorOptions {
  parent: HTMLElement;
  /** Where its diagnostics are listed. */
  findings: HTMLElement;
  /** Its name for a screen reader. */
  label: string;
  extensions: Extension;
  /** Called for the user's changes only. */
  edited(text: string): void;
}

const fromState = Annotation.define<true>();
const undoing = new Compartment();

/** A text with the compiler's diagnostics, underlined in place and listed below. */
export class Editor implements Mendable {
  readonly view: EditorView;
  /** The listed diagnostics, and the text that they are of. */
  private listed: { key: string; doc?: Text } = { key: "[]" };

  constructor(private readonly options: EditorOptions) {
    const extensions = [
      options.extensions,
      undoing.of(history()),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": options.label }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        const isUsers = !transactions.some((change) => change.annotation(fromState));
        if (docChanged && isUsers) options.edited(this.text);
      }),
    ];
    this.view = new EditorView({ parent: options.parent, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo does not go back past this: it would put another text, or none, in this one's place. */
  set text(text: string) {
    if (text === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    const forgetting = {
      changes,
      annotations: fromState.of(true),
      effects: undoing.reconfigure([]),
    };
    const { state } = this.view;
    const set = state.update(forgetting, setDiagnostics(state, []));
    this.view.dispatch([set, set.state.update({ effects: undoing.reconfigure(history()) })]);
  }

  /** Shows the diagnostics of the text as it stands. */
  diagnose(diagnostics: Diagnostic[]): void {
    const [old, key] = [this.listed, JSON.stringify(diagnostics)];
    this.listed = { key, doc: this.view.state.doc };
    // Each dispatch makes the browser lay out the page.
    if (key === old.key && (diagnostics.length === 0 || old.doc === this.listed.doc)) return;
    const underlines = diagnostics.flatMap((diagnostic) => this.underline(diagnostic));
    this.view.dispatch(setDiagnostics(this.view.state, underlines));
    listFindings(this.options.findings, diagnostics, this);
  }

  reveal({ range }: Label): void {
    if (!range || this.isStale) return;
    this.view.dispatch({ selection: { anchor: range[0], head: range[1] }, scrollIntoView: true });
    this.view.focus();
  }

  mend({ suggestion }: Diagnostic): void {
    if (!suggestion?.range || this.isStale) return;
    const [[from, to], insert] = [suggestion.range, suggestion.replacement];
    const selection = { anchor: from + insert.length };
    this.view.dispatch({ changes: { from, to, insert }, selection, scrollIntoView: true });
    this.view.focus();
  }

  private get isStale(): boolean {
    return !this.listed.doc?.eq(this.view.state.doc);
  }

  private underline(diagnostic: Diagnostic): Underline[] {
    const range = diagnostic.labels[0]?.range;
    if (!range || range[1] > this.view.state.doc.length) return [];
    const cure = { name: plain(cureLabel(diagnostic)), apply: () => this.mend(diagnostic) };
    return [
      {
        from: range[0],
        to: range[1],
        severity: diagnostic.severity === "note" ? "info" : diagnostic.severity,
        message: plain(capitalised(diagnostic.message)),
        actions: diagnostic.suggestion?.range ? [cure] : [],
      },
    ];
  }
}

function plain(message: string): string {
  return message.replace(/`([^`]+)`/g, "‘$1’");
}
