import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { ready, settled } from "../scripts/browser";
import { inBothBrowsers, onPage, press, textOf } from "./page";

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
    page: /^<!doctype html>/i,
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

inBothBrowsers(
  "a rules page is shown before it is taken",
  "#game=chess68&export=page",
  async (page) => {
    assert.match(await textOf(page, "#file-name"), /^chess68\.html/);
    const shown = page.frameLocator("#preview iframe");
    assert.match(await shown.locator("body").innerText(), /princess/i);
  },
);

onPage(
  "no file is offered while the next is worked out",
  "#game=chess&export=json",
  async (page) => {
    const offered = await page
      .locator('[name=format][value="c"]')
      .evaluate((radio: HTMLElement) => {
        radio.click();
        return [document.querySelector("#download[href]"), document.querySelector("#copy:enabled")];
      });
    assert.deepEqual(offered, [null, null]);
    assert.equal((await download(page, "c")).name, "chess.h");
  },
);

onPage("an export comes after a cut of the network", "#game=chess", async (page) => {
  for (const cut of ["**/betza.wasm", "**/worker.js"]) {
    await page.reload();
    await ready(page);
    await page.context().route(cut, (route) => route.abort());
    await press(page, "Export");
    assert.match(await textOf(page, "#export-findings"), /could not be loaded/);
    await page.context().unroute(cut);
    await press(page, "Try again");
    assert.match(await textOf(page, "#file-name"), /^chess\.svg/);
    await press(page, "Game");
  }
});
