import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { settled } from "../scripts/browser";
import { onPage, textOf } from "./page";

async function download(page: Page, format: string) {
  await page.locator(`[name=format][value="${format}"]`).check();
  await settled(page);
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const file = await saved;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

onPage("a game is downloaded in every format", "#game=shatranj", async (page) => {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("Lossy").check();
  const signs = {
    svg: /^<svg /,
    ir: /shatranj/,
    json: /^\{/,
    tables: /shatranj/,
    c: /#include <stdint.h>/,
    "fairy-stockfish": /^\[betzashatranj/m,
    sjaak: /^Variant: /m,
    "fairy-max": /^Game: /m,
    xboard: /^piece /m,
    diagram: /^files=8/m,
    betza: /^game /m,
  };
  assert.deepEqual(await page.locator("#formats strong").allInnerTexts(), Object.keys(signs));
  for (const [format, sign] of Object.entries(signs)) {
    const { name, text } = await download(page, format);
    assert.match(name, /^shatranj\.\w+$/);
    assert.match(text, sign);
  }
});

onPage(
  "a piece's export is copied",
  "#piece=[F?R]&export=json",
  async (page) => {
    await page.getByRole("button", { name: "Copy", exact: true }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, (await download(page, "json")).text);
    assert.match(copied, /"h8"/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

onPage(
  "an inexact export is refused, unless lossy",
  "#piece=[F?R]&export=fairy-stockfish",
  async (page) => {
    assert.equal(await textOf(page, "#file-name"), "Not written");
    assert.ok(await page.locator("#export-findings .error").count());
    assert.ok(await page.locator("#download").isHidden());
    await page.getByLabel("Lossy").check();
    assert.match(await textOf(page, "#preview"), /^\[betza/m);
    assert.ok(await page.locator("#export-findings .warning").count());
  },
);
