// The entry `betza/board`, with each of the ways in which ffish.js and ffish-es6 are started.

import * as api from "./api.js";

export type { Diagnostic } from "../types.js";
export * from "./api.js";
export type { Side } from "./board.js";

/** The entry's functions, classes and enums as one object. */
export type FairyStockfish = typeof api;

/** Emscripten's options. Those that are not named here have no effect. */
export interface ModuleOptions {
  /** Gives the address of the WebAssembly from its name, `board.wasm`. The prefix is empty. */
  locateFile?: (file: string, prefix: string) => string;
  /** The WebAssembly's bytes. */
  wasmBinary?: BufferSource;
  onRuntimeInitialized?: (loaded: FairyStockfish) => void;
  [other: string]: unknown;
}

/** Call it as that of ffish-es6, or give it a callback as one does to ffish. */
export interface Loader extends FairyStockfish {
  (options?: ModuleOptions): Promise<FairyStockfish>;
  new (options?: ModuleOptions): Promise<FairyStockfish>;
  onRuntimeInitialized?: (loaded: FairyStockfish) => void;
}

// An async function could not be called with `new`.
function start(options: ModuleOptions = {}): Promise<FairyStockfish> {
  return api.load(options.wasmBinary ?? options.locateFile?.("board.wasm", "")).then(() => {
    options.onRuntimeInitialized?.(api);
    return api;
  });
}

export const Module = Object.defineProperty(Object.assign(start, api), "onRuntimeInitialized", {
  set: (onRuntimeInitialized) => start({ onRuntimeInitialized }),
}) as Loader;

export default Module;
