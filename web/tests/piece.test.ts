import assert from "node:assert/strict";
import { PHONE, settled } from "../scripts/browser";
import { cell, cellsWith, click, drag, linkWith, onPage, paste, textOf } from "./page";

const GRIFFON = "#piece=[F?R]&board=8x8&at=d4";
const STRING = "Betza string";

onPage("a shared link opens on its piece", GRIFFON, async (page) => {
  assert.equal(await textOf(page, "#count"), "24 moves from d4");
  assert.match(await textOf(page, "#explanation h2"), /^Griffon/);
  assert.match(await textOf(page, ".facts"), /up to 24 squares/);
});

onPage("each keystroke shows its moves", "#piece=&at=d4", async (page) => {
  for (const [key, count] of [
    ["N", 8],
    ["R", 22],
    ["2", 16],
  ] as const) {
    await page.getByLabel(STRING).press(key);
    assert.equal(await textOf(page, "#count"), `${count} moves from d4`);
  }
  assert.equal(await linkWith(page, "NR2"), "#piece=NR2&at=d4");
});

onPage("an error is underlined, and its cure mends it", "#piece=NP&at=d4", async (page) => {
  assert.equal(await textOf(page, "#piece-string .cm-lintRange-error"), "P");
  assert.equal(await textOf(page, "#count"), "No piece");
  await page.locator("#piece-findings .cure").click();
  assert.equal(await textOf(page, "#count"), "9 moves from d4");
  assert.equal(await page.locator(".finding.error").count(), 0);
});

onPage("a scene's fault is named, whatever the string", "#piece=NP&at=z9&size=9", async (page) => {
  const tags = page.locator("#piece-findings .tag span");
  assert.deepEqual(await tags.allInnerTexts(), ["unknown-atom", "unknown-cell"]);
  await page.getByLabel(STRING).fill("");
  await settled(page);
  assert.deepEqual(await tags.allInnerTexts(), ["unknown-cell"]);
  assert.match(await textOf(page, "#notices"), /size is not used/);
  await page.getByRole("button", { name: "griffon" }).click();
  await settled(page);
  assert.equal(await page.locator(".finding.warning:visible, .finding.error:visible").count(), 0);
});

onPage("a blocker closes a path, and opens a hop", "#piece=mRcpR&at=d4", async (page) => {
  assert.equal(await textOf(page, "#count"), "14 moves from d4");
  await click(page, "d8");
  await page.getByRole("radio", { name: "Friend" }).check();
  await click(page, "d5");
  assert.equal(await textOf(page, "#count"), "11 moves from d4");
  assert.deepEqual(await cellsWith(page, ":has(.sign.hop)"), ["d6", "d7", "d8"]);
  await click(page, "d5");
  assert.equal(await textOf(page, "#count"), "13 moves from d4");
});

onPage("the piece can be dragged", "#piece=N&at=d4", async (page) => {
  await drag(page, "d4", "a1");
  assert.equal(await textOf(page, "#count"), "2 moves from a1");
  assert.deepEqual(await cellsWith(page, ":has(.foe)"), []);
});

onPage("a term lights its moves, and a move its path", "#piece=fWafsW&at=a1", async (page) => {
  await page.locator("#piece-string .term", { hasText: "afsW" }).hover();
  assert.deepEqual(await cellsWith(page, ".lit"), ["b3", "c2"]);
  await page.locator(".terms li", { hasText: "fW" }).focus();
  assert.deepEqual(await cellsWith(page, ".lit"), ["a2"]);
  await cell(page, "c2").hover();
  assert.match(await textOf(page, "#piece-caption"), /^c2 .* by way of b1$/);
  assert.equal(await textOf(page, "#piece-string .term.lit"), "afsW");
});

onPage("the board and the dialect can be chosen", "#piece=R&at=a1", async (page) => {
  for (const [board, count] of [
    ["hex6", 30],
    ["5x5x5", 12],
    ["8x8:torus", 14],
  ] as const) {
    await page.locator("#board-shape").selectOption(board);
    assert.match(await textOf(page, "#count"), new RegExp(`^${count} moves`));
  }
  await page.getByLabel("Size").fill("8x");
  assert.match(await textOf(page, "#piece-findings"), /8x is not a board/);
  await page.getByLabel("Size").fill("8x8");
  await paste(page, STRING, "[F?R]");
  await page.getByLabel("Dialect").selectOption("fairy-stockfish");
  assert.equal(await textOf(page, "#count"), "18 moves from d4");
  assert.ok(await page.locator("#piece-findings .warning").count());
});

onPage("the library is searched by name", GRIFFON, async (page) => {
  await page.getByRole("button", { name: "Library" }).click();
  await page.getByLabel("Search by name").fill("Zebra");
  await settled(page);
  await page.keyboard.press("Enter");
  assert.match(await textOf(page, "#explanation h2"), /^Zebra/);
  await linkWith(page, "piece=Z");
  await page.goBack();
  await page.getByText("24 moves").waitFor();
});

onPage("two strings are compared", `${GRIFFON}&compare=FyafsF`, async (page) => {
  assert.match(await textOf(page, "#verdict"), /^The same piece/);
  await paste(page, "String to compare with", "[F?R]\nN");
  assert.match(await textOf(page, "#verdict"), /^They differ.* only \[F\?R\] N/);
  assert.ok(await page.locator("#witness .mover").isVisible());
});

onPage("the keyboard places pieces", "#piece=R&at=d4", async (page) => {
  await page.getByLabel("Black").focus();
  for (const key of ["Tab", "ArrowUp", "2", "ArrowDown", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await linkWith(page, "foes"), "#piece=R&at=d4&friends=d5&foes=e4");
  assert.equal(await textOf(page, "#count"), "7 moves from d4");
});

onPage("a worker that never answers is replaced", "#piece=N&at=d4", async (page) => {
  for (const worker of page.workers()) {
    await worker.evaluate("onmessage = () => { for (;;); }; null");
  }
  await page.getByLabel(STRING).press("End");
  await page.keyboard.type("WF");
  await page.getByText("16 moves from d4").waitFor();
  // The explanation's worker was asked only now, and hangs in its turn.
  await page.keyboard.type("D");
  assert.equal(await textOf(page, "#count"), "20 moves from d4");
  assert.equal(await page.locator(".terms li").count(), 4);
});

onPage("a link's markup stays text", "#piece=<img%20src=x>&board=<i>&compare=<b>", async (page) => {
  assert.equal(await textOf(page, "#piece-string"), "<img src=x>");
  assert.match(await textOf(page, "#piece-findings"), /<i> is not a board/);
  assert.equal(await page.locator("main :is(img[src=x], b, i)").count(), 0);
});

onPage(
  "every view fits a phone, and takes taps",
  GRIFFON,
  async (page) => {
    await cell(page, "e5").tap();
    assert.equal(await textOf(page, "#count"), "18 moves from d4");
    for (const name of ["Game", "Export", "Piece"]) {
      await page.getByRole("button", { name, exact: true }).tap();
      await settled(page);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375, name);
    }
  },
  PHONE,
);

onPage(
  "the colours follow the system, or the button",
  GRIFFON,
  async (page) => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    assert.equal(await background(), "rgb(22, 24, 27)");
    await page.getByLabel("Switch between light and dark").click();
    await page.reload();
    assert.equal(await background(), "rgb(247, 245, 240)");
  },
  { colorScheme: "dark" },
);
