// Nothing that the user writes is lost.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pack } from "../page/packing";
import { ready, settled } from "../scripts/browser";
import { click, inBothBrowsers, linkWith, onPage, press, textOf } from "./page";

const TEXT = "The game's text";
const MINE = "game mine extends chess\n";
const LINK = `#source=${await pack(MINE)}`;

async function append(page: Page, keys: string, field = TEXT) {
  await page.getByLabel(field).press("ControlOrMeta+End");
  await page.keyboard.type(keys);
}

const source = (page: Page) => textOf(page, "#source .cm-content");

/** The name and the second line of each row of the list. */
async function listed(page: Page, kind: "games" | "pieces") {
  await press(page, "My work");
  const rows = await page
    .locator(`#own-${kind} li > button:first-child`)
    .evaluateAll((all) =>
      all.map((row) => `${row.firstChild?.textContent}: ${row.lastChild?.textContent}`),
    );
  await press(page, "Close");
  return rows;
}

inBothBrowsers("a typed game survives Back and a reload", "#game=shatranj", async (page) => {
  await append(page, "piece Z zebra = Z");
  await linkWith(page, "#source=");
  await page.goBack();
  await linkWith(page, "#game=shatranj");
  await page.reload();
  await ready(page);
  assert.deepEqual(await listed(page, "games"), ["shatranj: piece Z zebra = Z"]);
  await press(page, "My work");
  await page.locator("#own-games button").first().click();
  assert.match(await source(page), /piece Z zebra = Z$/);
});

inBothBrowsers("a reload at once keeps the last keys", LINK, async (page) => {
  // The address never catches up, as it does not in the moment after a key.
  await page.evaluate(() => Object.assign(history, { replaceState() {} }));
  await append(page, "# last");
  await page.reload();
  await ready(page);
  assert.match(await source(page), /# last$/);
});

inBothBrowsers("Undo does not empty the editor of an opened link", LINK, async (page) => {
  await append(page, "#");
  for (let times = 0; times < 3; times += 1) await page.keyboard.press("ControlOrMeta+z");
  assert.equal((await source(page)).trim(), MINE.trim());
  await page.locator("#built-in").selectOption("xiangqi");
  await page.getByLabel(TEXT).press("ControlOrMeta+z");
  assert.match(await source(page), /game xiangqi/);
});

onPage("picking a built-in game keeps one's text, and says so", LINK, async (page) => {
  await page.locator("#built-in").selectOption("shogi");
  assert.match(await textOf(page, "#notices"), /mine is kept in My work/);
  await press(page, "Open it again");
  assert.equal((await source(page)).trim(), MINE.trim());
});

inBothBrowsers("two tabs never write over each other", LINK, async (page) => {
  await append(page, "# a");
  await linkWith(page, await pack(`${MINE}# a`));
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  await append(other, "b");
  await page.bringToFront();
  await page.waitForFunction(() => Object.values(localStorage).join().includes("# ab"));
  await append(page, "c");
  assert.deepEqual(await listed(page, "games"), ["mine: # ac", "mine: # ab"]);
});

onPage("a piece that is typed over or rubbed out stays in the list", "", async (page) => {
  const field = page.getByLabel("Betza string");
  await field.press("ControlOrMeta+a");
  await page.keyboard.type("fmWfcF");
  await field.press("ControlOrMeta+a");
  await page.keyboard.type("NB2");
  for (let times = 0; times < 3; times += 1) await page.keyboard.press("Backspace");
  await page.keyboard.type("mRcpR");
  await settled(page);
  assert.deepEqual(await listed(page, "pieces"), [
    "mRcpR: on 8x8",
    "NB2: on 8x8",
    "fmWfcF: on 8x8",
  ]);
});

onPage(
  "a drawing is one piece of the list, however it is respelt",
  "#piece=N&at=d4",
  async (page) => {
    await press(page, "draw your own");
    await click(page, "d5", "e5", "e6");
    assert.deepEqual(await listed(page, "pieces"), ["KN: on 8x8"]);
  },
);

onPage("a deletion from the list can be undone", LINK, async (page) => {
  await append(page, "# <b>");
  await press(page, "My work");
  await press(page, "Delete mine");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await press(page, "Restore mine");
  const saved = page.waitForEvent("download");
  await press(page, "Download mine");
  assert.equal((await saved).suggestedFilename(), "mine.betza");
  await press(page, "Close");
  assert.deepEqual(await listed(page, "games"), ["mine: # <b>"]);
});

// People's browsers hold these. Add to the list, and change none.
const STORED = {
  "betza-work:1-1": `{"version":1,"saved":1,"subject":"piece","piece":{"piece":"NN","board":"hex6"}}`,
  "betza-work:1-2": `{"version":1,"saved":2,"subject":"game","line":"x","tag":7,"game":{"source":"game old extends chess","moves":["e2-e4"]}}`,
};
const UNREADABLE = { "betza-work:2-1": "{", "betza-work:2-2": `{"version":9}` };

onPage(
  "what an earlier release stored opens, and a later one's is left alone",
  "",
  async (page) => {
    await page.evaluate((items) => Object.assign(localStorage, items) && null, {
      ...STORED,
      ...UNREADABLE,
    });
    assert.deepEqual(await listed(page, "pieces"), ["NN: on hex6"]);
    await press(page, "My work");
    await page.locator("#own-games button").first().click();
    assert.equal(await textOf(page, "#status"), "Black to move");
    await append(page, " #");
    const stored = await page.evaluate(() => ({ ...localStorage }));
    assert.deepEqual({ ...stored, ...UNREADABLE }, stored);
    assert.match(stored["betza-work:1-2"], /"tag":7.*chess #/);
  },
);

onPage("a full storage is told of", LINK, async (page) => {
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        for (;;) localStorage.setItem(`${size} ${localStorage.length}`, "x".repeat(size));
      } catch {}
    }
  });
  await append(page, "#");
  assert.ok(await page.locator("#unsaved").isVisible());
  await page.evaluate(() => localStorage.clear());
  await append(page, "#");
  assert.ok(await page.locator("#unsaved").isHidden());
});
