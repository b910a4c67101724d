// From the JSON of the WebAssembly to an answer.

import type { Written } from "../wasm/betza.js";
import type { Answer, Diagnostic, Label, Place, Range, Suggestion } from "./types.js";

/** A finding as the Rust library and the command write it. */
interface Finding extends Omit<Diagnostic, "labels" | "suggestion"> {
  labels: (Place & { message: string })[];
  suggestion: Omit<Suggestion, "range"> | null;
}

/** The places of a finding in the caller's string. */
interface Ranges {
  place: Range | null;
  labels: (Range | null)[];
  suggestion: Range | null;
}

export function answer<T>(json: string): Answer<T> {
  const { value, findings, ranges } = JSON.parse(json);
  const diagnostics = findings.map((finding: Finding, at: number) => ranged(finding, ranges[at]));
  return { value, diagnostics };
}

/** @internal */
export function written(output: Written): Answer<Uint8Array> {
  const { value, diagnostics } = answer<true>(output.answer);
  const bytes = value && output.bytes;
  output.free();
  return { value: bytes, diagnostics };
}

/** A finding about a text that the caller may not have. */
export function unranged(finding: Finding): Diagnostic {
  return ranged(finding, { place: null, labels: [], suggestion: null });
}

function ranged(finding: Finding, ranges: Ranges): Diagnostic {
  const labels = finding.labels.map((it, at) => label(it, it.message, ranges.labels[at] ?? null));
  // A finding lists the places that have a caption, but the one at fault comes first regardless.
  if (finding.placed && !(labels[0] && isSame(labels[0], finding))) {
    labels.unshift(label(finding, "", ranges.place));
  }
  const suggestion = finding.suggestion && { ...finding.suggestion, range: ranges.suggestion };
  return { ...finding, labels, suggestion };
}

function label(at: Place, message: string, range: Range | null): Label {
  const { file, line, column, end_line, end_column, offset, end_offset } = at;
  const place = { file, line, column };
  const rest = { end_line, end_column, offset, end_offset };
  return { message, ...place, ...rest, range, place, caption: message };
}

function isSame(one: Place, other: Place): boolean {
  return (["file", "offset", "end_offset"] as const).every((key) => one[key] === other[key]);
}
