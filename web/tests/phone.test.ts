import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { PHONE, settled } from "../scripts/browser";
import { cell, lineOf, onPage, textOf, typeMove } from "./page";

async function middle(element: Locator) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Playwright's own touches are only taps. */
async function swipe(page: Page, from: Locator, to: Locator) {
  const [session, start, end] = [
    await page.context().newCDPSession(page),
    await middle(from),
    await middle(to),
  ];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  for (const share of [0.3, 0.6, 1]) {
    const point = {
      x: start.x + share * (end.x - start.x),
      y: start.y + share * (end.y - start.y),
    };
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settled(page);
}

onPage(
  "a double tap chooses no promotion",
  "#game=chess&fen=7k/3P4/8/8/8/8/8/K7%20w%20-%20-",
  async (page) => {
    await cell(page, "d7").tap();
    const { x, y } = await middle(cell(page, "d8"));
    // The page's timers stand still, so the second tap is in time however slow the machine is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.touchscreen.tap(x, y);
    await page.touchscreen.tap(x, y);
    await page.clock.resume();
    assert.equal(await lineOf(page), "");
    await page.getByRole("button", { name: "Queen" }).tap();
    assert.equal(await lineOf(page), "1. d8=Q+");
  },
  PHONE,
);

onPage(
  "the board and buttons stay put as the status grows",
  "#game=chess",
  async (page) => {
    const tops = () =>
      page
        .locator("#game-board, #undo, #move")
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top + scrollY));
    const before = await tops();
    await typeMove(page, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert.match(await textOf(page, "#status"), /A draw can be claimed/);
    assert.deepEqual(await tops(), before);
  },
  PHONE,
);

onPage(
  "a piece in hand is dragged by a finger",
  "#game=shogi&moves=c3-c4,g7-g6,b2-h8=+B,g9-h8",
  async (page) => {
    const held = page.locator("#hands button:enabled");
    await held.scrollIntoViewIfNeeded();
    await swipe(page, held, cell(page, "e5"));
    assert.match(await lineOf(page), /B@e5$/);
  },
  PHONE,
);

onPage(
  "a cube's cells are large enough to tap, and none is hidden",
  "#piece=N&board=5x5x5",
  async (page) => {
    const boxes = await page
      .locator("#piece-board .tile")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.equal(new Set(boxes.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`)).size, 125);
    assert.ok(boxes.every(({ width, right }) => width >= 24 && right <= 375));
  },
  PHONE,
);
