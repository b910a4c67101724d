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
  assert.equal(await page.locator(".finding.error:visible").count(), 0);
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

onPage("the piece has its figure, or an emblem", "#piece=N&at=d4", async (page) => {
  const figure = () => page.locator("#piece-board .mover").getAttribute("data-figure");
  assert.equal(await figure(), "knight");
  await page.goto(page.url().replace("piece=N", "piece=fmWbD"));
  await settled(page);
  assert.equal(await figure(), "emblem");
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

onPage("a string that is retyped under the mouse has no faded move", GRIFFON, async (page) => {
  await page.locator("#piece-string .term").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("WN");
  assert.equal(await textOf(page, "#count"), "12 moves from d4");
  assert.deepEqual(await cellsWith(page, ".faded"), []);
});

onPage(
  "a name is also spelt in the chosen dialect",
  "#piece=mao&dialect=fairy-stockfish",
  async (page) => {
    assert.deepEqual(await page.locator(".facts button").allInnerTexts(), ["nN"]);
    await page.locator(".facts button").click();
    assert.match(await textOf(page, "#explanation h2"), /^Mao/);
  },
);

onPage(
  "a scene outlasts the typing of a size",
  "#piece=R&at=d4&friends=d5&foes=f4,h8",
  async (page) => {
    await page.getByLabel("Size").press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("6");
    assert.equal(await textOf(page, "#count"), "8 moves from d4");
    assert.match(await textOf(page, "#piece-findings"), /h8 is not a cell/);
    await page.getByLabel("Size").fill("9x9");
    await settled(page);
    assert.deepEqual(await cellsWith(page, ":has(.friend, .foe)"), ["d5", "f4", "h8"]);
  },
);

onPage(
  "a link's bad cells are named, and the rest stands",
  "#piece=R&at=c4&friends=z9,c5&foes=C5,E4",
  async (page) => {
    assert.equal(await textOf(page, "#count"), "7 moves from c4");
    assert.deepEqual(await page.locator("#piece-findings .message").allInnerTexts(), [
      "z9 is not a cell of the board, so the friend there is left out",
      "A friend is on C5 already, so the foe there is left out",
    ]);
  },
);

onPage(
  "mating power and value are worked out once they are asked for",
  "#piece=R",
  async (page) => {
    assert.doesNotMatch(await textOf(page, "#piece-view .details"), /pawns/);
    await page.locator("#piece-worth summary").click();
    const rook = await textOf(page, "#piece-worth");
    assert.match(rook, /forced with its king, within 16 moves.*pawns/s);
    await page.getByLabel(STRING).fill("N");
    const knight = await textOf(page, "#piece-worth");
    assert.match(knight, /pawns/);
    assert.doesNotMatch(knight, /forced with its king/);
  },
);

onPage("the library tells of a cut network, and is asked again", GRIFFON, async (page) => {
  // The lane hears of a script that did not come by this event.
  await page.evaluate(`globalThis.Sound = Worker; Worker = class {
    postMessage() { this.onerror(); }
    terminate() {}
  }; null`);
  await page.getByRole("button", { name: "Library" }).click();
  assert.match(await textOf(page, "#library"), /could not be loaded/);
  assert.doesNotMatch(await textOf(page, "#library"), /no such piece/);
  await page.evaluate("Worker = Sound; null");
  await page.locator("#library").getByRole("button", { name: "Try again" }).click();
  assert.match(await textOf(page, "#library-pieces"), /wazir/);
  assert.equal(await textOf(page, "#library-findings"), "");
});

onPage(
  "a phone shows a move's path, and a lit term's moves, and nothing jumps",
  "#piece=WfDmRcpRfcafmFafsafW&at=d4",
  async (page) => {
    const top = () =>
      page.locator("#tools").evaluate((it) => it.getBoundingClientRect().top + scrollY);
    const before = await top();
    await page.getByRole("radio", { name: "Look" }).tap();
    await cell(page, "f7").tap();
    assert.match(await textOf(page, "#piece-caption"), /by way of d5 e6$/);
    assert.deepEqual(await cellsWith(page, ".lit"), ["f7"]);
    assert.deepEqual(await cellsWith(page, ":has(.foe)"), []);
    assert.equal(await top(), before);
    const row = page.locator(".terms li", { hasText: "afsafW" });
    await row.tap();
    const [peek, term] = [await page.locator("#peek").boundingBox(), await row.boundingBox()];
    assert.ok(peek && term && peek.y >= 0 && peek.y + peek.height <= 740);
    assert.ok(peek.y + peek.height <= term.y || term.y + term.height <= peek.y);
    assert.equal(await page.locator("#peek [data-on].lit").count(), 8);
    await page.getByText("Facts").tap();
    assert.ok(await page.locator("#peek").isHidden());
  },
  PHONE,
);
