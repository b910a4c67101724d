import assert from "node:assert/strict";
import { test } from "node:test";
import { firstDownload } from "../scripts/download";
import { playgroundIn } from "./page";

test("the first picture needs at most 1.5 MB gzipped", async () => {
  for (const link of ["", "#game=chess"]) {
    const sizes = await firstDownload(await playgroundIn("Chromium"), link);
    assert.ok(sizes.has("light.wasm") && sizes.has("main.js"));
    assert.ok([...sizes.values()].reduce((sum, size) => sum + size) <= 1_500_000, `${[...sizes]}`);
  }
});
