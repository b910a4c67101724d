// The two WebAssembly modules. The light one serves the first picture, and the whole one the rest.

import type { HeavyJob, Jobs } from "./jobs";

export type Module = "light.wasm" | "betza.wasm";

const HEAVY: Record<HeavyJob, true> = {
  worth: true,
  worths: true,
  think: true,
  readPgn: true,
  exportPiece: true,
  exportGame: true,
};

const compiled = new Map<Module, Promise<WebAssembly.Module>>();

export function moduleFor(job: keyof Jobs): Module {
  return job in HEAVY ? "betza.wasm" : "light.wasm";
}

/** Compiled once for all workers. One that fails to come is asked for again the next time. */
export function sharedModule(name: Module): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? download(name);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

/** Streaming would need the host to know the type of the file. */
async function download(name: Module): Promise<WebAssembly.Module> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
