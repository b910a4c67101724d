// `require("betza/board")`. As with ffish.js, the object is empty until its callback is called.

import type { FairyStockfish } from "./index.js" with { "resolution-mode": "import" };

const ffish = {} as FairyStockfish & { onRuntimeInitialized?: (loaded: FairyStockfish) => void };

import("./node.js").then(async ({ Module }) => {
  Object.assign(ffish, await Module());
  ffish.onRuntimeInitialized?.(ffish);
});

export = ffish;
