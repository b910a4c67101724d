// ffish.js starts to load as it is imported, and programs rely on that. Node can finish at once.

import { readFileSync } from "node:fs";
import { loadAtOnce } from "./load.js";

export * from "./index.js";
export { default } from "./index.js";

loadAtOnce(readFileSync(new URL("../../wasm/board_bg.wasm", import.meta.url)));
