import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE, settled } from "../scripts/browser";
import { cell, cellsWith, click, linkWith, onPage, press, textOf } from "./page";

const string = (page: Page) => textOf(page, "#piece-string");

async function pick(page: Page, ...names: string[]) {
  for (const name of names) await page.getByRole("radio", { name, exact: true }).check();
  await settled(page);
}

onPage("a piece is drawn from nothing, with each tool", "#piece=[F?R]&at=d4", async (page) => {
  await press(page, "draw your own");
  assert.equal(await textOf(page, "#count"), "0 moves from d4");
  assert.equal(await page.locator("#piece-findings .finding").count(), 0);
  for (const [tools, cells, expected] of [
    [[], ["e6"], "N"],
    [["Lame"], ["f5"], "nN"],
    [["Erase"], ["c2"], "A string or a name\n"],
    [["Slide"], ["d7"], "R"],
    [["Up to"], ["d6"], "R2"],
    [["Leap", "Mirror", "Capture only"], ["e5"], "R2fcF"],
    [["Erase", "All ways"], ["d5"], "fcF"],
    [["Leap", "One way", "Move only"], ["d5"], "fmWfcF"],
  ] as const) {
    await pick(page, ...tools);
    await click(page, ...cells);
    assert.equal(await string(page), expected);
  }
  await page.getByLabel("First move only").check();
  await click(page, "d6");
  assert.equal(await textOf(page, "#piece-caption"), "Added. The string is fmWfcFifmD.");
  assert.equal(await textOf(page, "#count"), "2 moves from d4");
  await press(page, "Undo");
  assert.equal(await string(page), "fmWfcF");
  await linkWith(page, "piece=fmWfcF&");
});

onPage("paths are drawn, for Black too, and on a hex board", "#piece=F&at=d4", async (page) => {
  await pick(page, "Draw moves", "Path");
  await click(page, "e5", "e6");
  assert.deepEqual(await cellsWith(page, ":has(.stop)"), ["e5", "e6"]);
  await press(page, "Slide on");
  assert.equal(await string(page), "[F?R]");
  assert.deepEqual(await cellsWith(page, ":has(.stop)"), []);
  await click(page, "e6", "f6", "f6");
  assert.match(await textOf(page, "#piece-caption"), /^Not drawn: .* no such turn/);
  assert.equal(await string(page), "[F?R]");
  await page.getByLabel("Black").check();
  await pick(page, "Leap", "Mirror");
  await click(page, "d3");
  assert.equal(await string(page), "fW[F?R]");
  await page.getByLabel("Black").uncheck();
  await page.locator("#board-shape").selectOption("hex6");
  await press(page, "Start empty");
  await pick(page, "Slide");
  await click(page, "f9", "h4");
  assert.equal(await string(page), "fbsR");
});

onPage(
  "what cannot be drawn is kept, and quick clicks all count",
  "#piece=cannon&at=d4",
  async (page) => {
    await pick(page, "Draw moves");
    assert.match(await textOf(page, "#kept"), /cpR/);
    await page.locator("#piece-board .board").focus();
    // All in one task, so that none has been answered when the next comes.
    await page.locator("#piece-board .board").evaluate((board) => {
      for (const key of ["ArrowUp", "ArrowRight", "Enter", "ArrowUp", "Enter", "ArrowRight", " "]) {
        board.dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
    });
    assert.equal(await string(page), "FNAmRcpR");
    await press(page, "Remove cpR");
    assert.equal(await string(page), "FNAmR");
    await linkWith(page, "FNAmR&");
    await page.goBack();
    await page.locator("#piece-string", { hasText: "cannon" }).waitFor();
  },
);

onPage(
  "the keyboard draws, from another dialect too",
  "#piece=nN&dialect=fairy-stockfish&at=d4",
  async (page) => {
    await page.getByRole("radio", { name: "Place pieces" }).press("ArrowRight");
    const type = async (keys: string) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
      return string(page);
    };
    assert.equal(await type("Tab Tab Tab ArrowUp Enter"), "WafsW");
    assert.match(await textOf(page, "#piece-caption"), /in the diagram dialect/);
    assert.equal(await page.getByLabel("Dialect").inputValue(), "diagram");
    assert.equal(await type("5 Enter ArrowUp ArrowRight Enter s"), "[W?B]");
    assert.equal(await type("Delete"), "W");
    assert.equal(await type("Control+z"), "[W?B]");
    await page.getByLabel("Betza string").fill("NP");
    await click(page, "d5", "d5");
    assert.match(await textOf(page, "#piece-caption"), /P is not an atom. Mend the string/);
    assert.equal(await string(page), "NP");
  },
);

onPage(
  "a finger draws, and neither the board nor the tools move under it",
  "#piece=&at=d4",
  async (page) => {
    await page.getByRole("radio", { name: "Draw moves" }).tap();
    const places = () =>
      page
        .locator("#piece-board, #palette")
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top + scrollY));
    const before = await places();
    const taps = ["One way", "a8", "h7", "b1", "h2", "a6", "Lame", "f5", "Path", "c4", "b5"];
    for (const name of [...taps, "b5", "d4"]) {
      await (name.length > 2 ? page.getByRole("radio", { name }) : cell(page, name)).tap();
      await settled(page);
      assert.deepEqual(await places(), before, name);
    }
    assert.equal(await textOf(page, "#count"), "7 moves from d4");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
  },
  PHONE,
);
