// What ffish.js tells of its variants, and its options.

import { version } from "../../wasm/board.js";
import type { Diagnostic } from "../types.js";
import { ask, BetzaError } from "./error.js";
import { known } from "./load.js";

/** The one option of the engine's that changes an answer. */
export const options = { isTsume: false };

/** The name of a variant, which for chess may be given in other ways. */
export function proper(variant: string): string {
  return ["", "standard", "Standard"].includes(variant) ? "chess" : variant;
}

/** The name and release of this package. */
export function info(): string {
  known();
  return `betza ${version()}`;
}

/** Fairy-Stockfish's variants and the games that have been loaded, with spaces between them. */
export function variants(): string {
  return known().names().join(" ");
}

/** The built-in games of betza that a {@link Board} takes besides. Not in ffish.js. */
export function games(): string[] {
  return known().games();
}

/**
 * Adds the sections of a variants.ini, or the game of a `.betza` text, a diagram or an export, and
 * gives the warnings. A name that is taken keeps its variant. The faults of a section are thrown
 * when it is first used.
 */
export function loadVariantConfig(config: string | Uint8Array): Diagnostic[] {
  const bytes = typeof config === "string" ? new TextEncoder().encode(config) : config;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("expected a string or bytes");
  return new BetzaError(ask(() => known().load(bytes))).diagnostics;
}

/** A variant's start. */
export function startingFen(variant: string): string {
  return ask(() => known().start_fen(proper(variant)));
}

/** Whether a captured piece goes to a hand. */
export function capturesToHand(variant: string): boolean {
  return ask(() => known().captures_to_hand(proper(variant)));
}

/** 1 for a sound FEN, and otherwise Fairy-Stockfish's number for its first fault. */
export function validateFen(fen: string, variant = "chess", chess960 = false): number {
  return ask(() => known().validate(fen, proper(variant), Boolean(chess960)));
}

/** `TsumeMode` holds for positions that are set up afterwards. No other option has any effect. */
export function setOption<T>(name: string, value: T): void {
  if (name.toLowerCase() === "tsumemode") options.isTsume = String(value) === "true";
}

/** As {@link setOption}. */
export const setOptionInt: (name: string, value: number) => void = setOption;

/** As {@link setOption}. */
export const setOptionBool: (name: string, value: boolean) => void = setOption;
