import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { PHONE, settled } from "../scripts/browser";
import {
  cell,
  cellsWith,
  click,
  drag,
  inBothBrowsers,
  lineOf,
  linkWith,
  onPage,
  paste,
  press,
  textOf,
  typeMove,
} from "./page";

const TEXT = "The game's text";

onPage("a hex game's move is played and undone", "#game=glinski", async (page) => {
  await click(page, "e4");
  assert.deepEqual(await cellsWith(page, ":has(.sign)"), ["e5", "e6"]);
  await click(page, "e6");
  assert.equal(await textOf(page, "#status"), "Black to move");
  assert.equal(await linkWith(page, "moves"), "#game=glinski&moves=e4-e6");
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await textOf(page, "#status"), "White to move");
});

inBothBrowsers("a move is dragged, typed or keyed", "#game=chess&moves=f2-f3", async (page) => {
  await drag(page, "e7", "e5");
  await page.getByLabel("Move", { exact: true }).fill("G2-G4");
  await page.keyboard.press("Enter");
  await settled(page);
  await page.locator("#game-board .board").focus();
  const keys = "Up Up Up Left Enter Down Down Down Down Right Right Right Right Enter";
  for (const key of keys.split(" "))
    await page.keyboard.press(key === "Enter" ? key : `Arrow${key}`);
  assert.equal(await textOf(page, "#status"), "0-1: black wins (checkmate)");
});

inBothBrowsers(
  "a promotion is chosen",
  "#game=chess&fen=7k/P7/8/8/8/8/8/K7%20w%20-%20-",
  async (page) => {
    await click(page, "a7", "a8");
    assert.equal(await page.locator("#choices button").count(), 4);
    await page.getByRole("button", { name: "Rook" }).click();
    assert.equal(await textOf(page, "#status"), "Black to move, in check");
    assert.match(await page.getByLabel("FEN").inputValue(), /^R6k\//);
  },
);

onPage(
  "a tap leaves the choice of promotion open",
  "#game=shogi&moves=c3-c4,g7-g6",
  async (page) => {
    for (const name of ["b2", "g7"]) await cell(page, name).tap();
    await page.getByRole("button", { name: "Dragon-horse" }).tap();
    await linkWith(page, "b2-g7%3D%2BB");
  },
  PHONE,
);

onPage("a piece is dropped", "#game=shogi&moves=c3-c4,g7-g6,b2-h8=+B,g9-h8", async (page) => {
  await page.locator("#hands button:enabled").click();
  await click(page, "e5");
  assert.match(await lineOf(page), /3\. B@e5$/);
  assert.equal(await page.locator("#hands .hand").count(), 1);
});

onPage("a move in SAN is typed, and a claim shown", "#game=chess", async (page) => {
  for (const move of "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")) await typeMove(page, move);
  assert.match(await textOf(page, "#status"), /^White to move\. A draw can be claimed/);
});

onPage("a duck is placed by a third click, and is no side's", "#game=duck", async (page) => {
  await click(page, "e2", "e4", "e2");
  assert.match((await page.locator("#line button").getAttribute("title")) ?? "", /^e2-e4,.@e2$/);
  assert.deepEqual(await cellsWith(page, ":has(.grey)"), ["e2"]);
});

onPage("a piece is gated in", "#game=seirawan", async (page) => {
  await click(page, "g1", "f3");
  await page.getByRole("button", { name: "Hawk to g1" }).click();
  assert.equal(await lineOf(page), "1. Nf3/H");
});

onPage("each side of every built-in game can move", "#game=chess", async (page) => {
  const games = await page.locator("#built-in option:enabled").allInnerTexts();
  assert.ok(games.includes("three-player") && games.length >= 37);
  for (const game of games) {
    await page.locator("#built-in").selectOption(game);
    const turns = new Set<string>();
    for (let ply = 0; ply < 3; ply += 1) {
      turns.add(await textOf(page, "#status"));
      const move = (await page.locator("#legal-moves option").first().getAttribute("value")) ?? "";
      const [from = "", to = ""] = move.split(/[-=,@]/, 2);
      if (move.startsWith(`${from}@`)) await page.locator("#hands button:enabled").first().click();
      else await click(page, from);
      const [free] = move.includes("-") ? [] : await cellsWith(page, ":has(.sign)");
      await click(page, free ?? to, ...(move.match(/,[^,]*@(\w+)/)?.slice(1) ?? []));
      if (await page.locator("#chooser").isVisible()) await page.keyboard.press("Enter");
    }
    await settled(page);
    assert.equal(await page.locator("#line li").count(), 3, game);
    assert.equal(turns.size, /3p|-player/.test(game) ? 3 : 2, game);
    assert.equal(await page.locator("#game-findings .error").count(), 0, game);
  }
});

onPage("a pasted Ultra Grand Cavalier plays, and is shared", "#game=chess", async (page) => {
  const diagram = await readFile("../examples/diagrams/ultra-grand-cavalier.txt", "utf8");
  await paste(page, TEXT, diagram.replaceAll("\n", "\r\n"));
  assert.equal(await textOf(page, "#legal-count"), "191 legal");
  assert.match(await textOf(page, "#cast"), /cannon/i);
  await linkWith(page, "#source=");
  await page.reload();
  await page.getByText("191 legal").waitFor();
});

onPage("a variants.ini offers its sections", "#game=chess", async (page) => {
  await paste(page, TEXT, "[plain:chess]\n\n[horses:chess]\ncustomPiece1 = n:NN\n");
  assert.equal(await textOf(page, "#legal-count"), "20 legal");
  await page.locator("#variant").selectOption("horses");
  assert.equal(await textOf(page, "#legal-count"), "24 legal");
});

onPage("a rule that is not played stops play until it is waived", "#game=chess", async (page) => {
  await paste(page, TEXT, "[blast:chess]\nblastOnCapture = true\n");
  assert.equal(await textOf(page, "#status"), "No game");
  await page.getByLabel("Go on without").check();
  assert.equal(await textOf(page, "#status"), "White to move");
  assert.match(await textOf(page, "#game-findings .warning"), /blastOnCapture/);
  await page.getByLabel(TEXT).pressSequentially("#");
  assert.equal(await textOf(page, "#status"), "White to move");
  await paste(
    page,
    TEXT,
    "[other:shatranj]\nblastOnCapture = true\n# The next text, with the same rule.\n".replace(
      "true",
      "true ",
    ),
  );
  assert.equal(await textOf(page, "#status"), "No game");
  assert.equal(await page.getByLabel("Go on without").isChecked(), false);
});

onPage("a fault in the source is underlined and mended", "#game=chess", async (page) => {
  await paste(page, TEXT, "# 🐴 é\ngame mine extends chess\npiece N knight = NP\n");
  assert.equal(await textOf(page, "#source .cm-lintRange-error"), "P");
  assert.equal(await page.locator("#source .tok-keyword").first().innerText(), "game");
  await page.locator("#game-findings .error .cure").click();
  assert.equal(await textOf(page, "#status"), "White to move");
});

onPage("a file is opened in its own encoding", "#game=chess", async (page) => {
  const buffer = Buffer.from('\ufeffgame "<b>é</b>" extends shatranj\r\n', "utf16le");
  await page.locator("#file").setInputFiles({ name: "mine.betza", mimeType: "text/plain", buffer });
  await page.getByText("16 legal").waitFor();
  assert.match(await textOf(page, "#source .cm-content"), /^game "<b>é<\/b>"/);
});

onPage("a link's illegal move is named", "#game=chess&moves=e2-e4,e2-e4", async (page) => {
  assert.match(await textOf(page, "#game-findings"), /Move 2, e2-e4/);
  assert.match(await textOf(page, "#obstacle"), /^Move 2, e2-e4/);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await textOf(page, "#status"), "Black to move");
  assert.ok(await page.locator("#obstacle").isHidden());
});

inBothBrowsers("pieces have figures, or letters on request", "#game=capablanca", async (page) => {
  const figure = (at: string) => page.locator(`#game-board [data-on="${at}"] .figure`);
  const fill = (at: string) =>
    figure(at)
      .locator(".body")
      .first()
      .evaluate((it) => getComputedStyle(it).fill);
  assert.equal(await figure("b1").getAttribute("data-figure"), "knight");
  assert.equal(await page.locator("#game-board .figure text").count(), 0);
  await press(page, "Switch between light and dark");
  assert.deepEqual([await fill("a1"), await fill("a8")], ["rgb(255, 255, 255)", "rgb(59, 55, 50)"]);
  await page.getByLabel("Letters").check();
  assert.equal(await figure("b1").textContent(), "N");
});

onPage("glued edges are marked", "#piece=R&board=8x8", async (page) => {
  for (const [board, seams] of [
    ["8x8:cylinder", 2],
    ["8x8:torus", 4],
    ["8x8", 0],
  ] as const) {
    await page.locator("#board-shape").selectOption(board);
    await settled(page);
    assert.equal(await page.locator("#piece-board .seam").count(), seams);
  }
});

onPage("the line under the board is of the new position", "#game=chess", async (page) => {
  await click(page, "e2", "e4");
  assert.equal(await textOf(page, "#game-caption"), "e4 white pawn");
});

const ENDING = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

onPage("Restart keeps an entered FEN, and Reset drops it", "#game=chess", async (page) => {
  await page.getByLabel("FEN").fill(ENDING);
  await page.keyboard.press("Enter");
  await settled(page);
  await typeMove(page, "Ra7");
  await press(page, "Restart");
  assert.equal(await page.getByLabel("FEN").inputValue(), ENDING);
  await press(page, "Reset");
  assert.equal(await textOf(page, "#legal-count"), "20 legal");
});

onPage("a note that holds for many lines is listed once", "#game=chess68", async (page) => {
  const notes = (await textOf(page, "#game-findings")).match(/not verified/g);
  assert.equal(notes?.length, 1);
});

onPage("no two parts of the page share an ID", "#game=chess", async (page) => {
  const ids = await page.locator("[id]").evaluateAll((all) => all.map((it) => it.id));
  assert.deepEqual(ids, [...new Set(ids)]);
});
