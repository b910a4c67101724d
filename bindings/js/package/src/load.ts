import init, * as glue from "../wasm/betza.js";

/** The WebAssembly: its address, its bytes, or the compiled module. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

let loaded: glue.InitOutput | undefined;

/** Loads the WebAssembly, by default from beside this file. Await it before any other call. */
export async function load(source?: Source): Promise<void> {
  loaded = await init(source === undefined ? undefined : { module_or_path: source });
}

/** @internal */
export function wasm(): typeof glue {
  if (!loaded) throw new Error("betza is not loaded: await load() first");
  return glue;
}

/** @internal Guards a call that the light module lacks. */
export function heavy(): void {
  if (loaded && !("game_export" in loaded)) {
    throw new Error("this call needs betza.wasm, and light.wasm is loaded");
  }
}
