// The real ffish.js, and what is needed to play random games on it and on ours alike.

import { createRequire } from "node:module";
import type { FairyStockfish } from "ffish";

/** It prints each illegal move and each move of a PGN, and would `fetch` its file. */
export const ffish = await new Promise<FairyStockfish>((resolve) => {
  const { fetch, console } = globalThis;
  const quiet = { log() {}, warn() {}, error() {} };
  Object.assign(globalThis, { fetch: undefined, console: quiet });
  const loading = createRequire(import.meta.url)("ffish");
  Object.assign(globalThis, { fetch, console });
  loading.onRuntimeInitialized = () => resolve(loading);
});

// It has no variants until it has made a board.
new ffish.Board().delete();

export function words(list: string): string[] {
  return list === "" ? [] : list.split(" ");
}

/** Picks items at random, in the same way for the same seed. */
export function picker(seed: string): <T>(items: readonly T[]) => T {
  let state = [...seed].reduce((sum, it) => Math.imul(sum, 31) + it.charCodeAt(0), 1);
  return <T>(items: readonly T[]) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)] as T;
  };
}
