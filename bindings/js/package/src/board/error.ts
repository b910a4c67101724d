import { unranged } from "../answer.js";
import type { Diagnostic } from "../types.js";

/** Bad input. Its message is the diagnostics as the command prints them. */
export class BetzaError extends Error {
  override name = "BetzaError";
  /** They have no ranges. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(report: string) {
    const { message, findings } = JSON.parse(report);
    super(message);
    this.diagnostics = findings.map(unranged);
  }
}

/** Makes a call to the WebAssembly, which throws its faults as JSON. */
export function ask<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new BetzaError(thrown) : thrown;
  }
}

/** Whether something that was thrown is an error with one of some codes. */
export function hasCode(thrown: unknown, ...codes: string[]): thrown is BetzaError {
  return thrown instanceof BetzaError && thrown.diagnostics.some((it) => codes.includes(it.code));
}
