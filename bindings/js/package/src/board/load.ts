// The WebAssembly, and the one set of variants that it holds.

import init, { initSync, Variants } from "../../wasm/board.js";
import type { Source } from "../index.js";

let held: Variants | undefined;
let loading: Promise<unknown> | undefined;

/** Loads the WebAssembly, by default from beside this file. Node.js has done so on import. */
export async function load(source?: Source): Promise<void> {
  if (held) return;
  loading ??= init(source === undefined ? undefined : { module_or_path: source });
  try {
    await loading;
  } finally {
    loading = undefined;
  }
  held ??= new Variants();
}

/** @internal */
export function loadAtOnce(bytes: BufferSource): void {
  initSync({ module: bytes });
  held ??= new Variants();
}

/** @internal */
export function known(): Variants {
  if (!held) throw new Error("betza/board is not loaded: await load() first");
  return held;
}
