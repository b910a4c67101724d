// The editor of a game's text. The colours are a guess from its words; only the compiler reads it.

import {
  bracketMatching,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** The game language's keywords, which the build takes from its grammar. */
declare const KEYWORDS: string[];

const keywords = new Set(KEYWORDS);

/** What the line so far says of the rest of it. */
interface LineState {
  expects: "anything" | "name" | "moves" | "value";
}

const language = StreamLanguage.define<LineState>({
  languageData: { commentTokens: { line: "#" } },
  startState: () => ({ expects: "anything" }),
  token(stream, line) {
    if (stream.sol()) {
      line.expects = "anything";
      // The lines of a variants.ini and of a diagram.
      if (stream.match(/^\[[^\]]*\]\s*$/)) return "heading";
      if (stream.match(/^\s*(\w+(?=\s*=)|[\w' -]+(?=:[^:\s]*:[^:]*:))/)) {
        line.expects = "value";
        return "propertyName";
      }
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^#(?![\da-f]{6}\b).*/i)) return "comment";
    if (line.expects !== "value") return statementToken(stream, line);
    return stream.match(/^[=:]/) ? "punctuation" : stream.match(/^[^=:]+/) ? "string" : null;
  },
});

function statementToken(stream: StringStream, line: LineState): string | null {
  if (stream.match(/^"(\\.|[^"])*"?/)) return "string";
  if (!stream.match(/^[^\s=,;"{}()]+/)) {
    if (stream.next() === "=" && line.expects === "name") line.expects = "moves";
    return "punctuation";
  }
  const word = stream.current();
  if (word === "piece" && stream.column() === stream.indentation()) {
    line.expects = "name";
    return "keyword";
  }
  if (line.expects === "name") return "propertyName";
  if (keywords.has(word)) return "keyword";
  if (/^\d+(x\d+)*$/.test(word)) return "number";
  return line.expects === "moves" && /[A-Z]/.test(word) ? "string" : null;
}

export function sourceField(): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    EditorView.lineWrapping,
    highlightActiveLine(),
    highlightSpecialChars(),
    bracketMatching(),
    language,
    syntaxHighlighting(classHighlighter),
  ];
}
