// Whole games: the computer, the list of moves, PGN, and set-ups.

import assert from "node:assert/strict";
import { settled } from "../scripts/browser";
import {
  cell,
  cellsWith,
  click,
  drag,
  inBothBrowsers,
  lineOf,
  linkWith,
  onPage,
  press,
  textOf,
  typeMove,
} from "./page";

inBothBrowsers(
  "the computer answers, and Undo takes back both moves",
  "#game=chess",
  async (page) => {
    await page.getByLabel("You play").selectOption("white");
    await click(page, "e2", "e4");
    assert.match(await lineOf(page), /^1\. e4 \S+$/);
    assert.equal(await textOf(page, "#status"), "White to move");
    await press(page, "Undo");
    assert.equal(await lineOf(page), "");
  },
);

onPage(
  "the computer mates, and the reason is told",
  "#game=chess&moves=f2-f3,e7-e5&you=white",
  async (page) => {
    await click(page, "g2", "g4");
    assert.equal(await lineOf(page), "1. f3 e5 2. g4 Qh4#");
    assert.equal(await textOf(page, "#status.over"), "0-1: black wins (checkmate)");
  },
);

onPage(
  "the computer plays every other side",
  "#game=three-player&you=red&level=easy",
  async (page) => {
    await page.locator("#line li").nth(1).waitFor();
    assert.equal(await textOf(page, "#status"), "Red to move");
  },
);

onPage(
  "the computer's pieces are not the user's, and it can be stopped",
  "#game=chess&level=hard",
  async (page) => {
    await page.getByLabel("You play").selectOption("black");
    await page.getByText("White is thinking").waitFor();
    await cell(page, "e2").click();
    assert.deepEqual(await cellsWith(page, ":has(.sign)"), []);
    await page.getByLabel("You play").selectOption("");
    assert.equal(await textOf(page, "#status"), "White to move");
    assert.equal(await lineOf(page), "");
  },
);

onPage("a link's unknown side is named", "#game=chess&you=green", async (page) => {
  assert.match(await textOf(page, "#opponent-findings"), /green is not a side/);
});

inBothBrowsers(
  "moves are typed in any notation, and listed in SAN",
  "#game=chess",
  async (page) => {
    for (const move of ["e2e4", "e7-e5", "Ng1-f3", "nc6", "3. Bb5 a6", "0-0"])
      await typeMove(page, move);
    assert.equal(await lineOf(page), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O");
    await typeMove(page, "Nf5");
    const field = page.getByLabel("Move", { exact: true });
    assert.match(
      await field.evaluate((it: HTMLInputElement) => it.validationMessage),
      /not a legal move/,
    );
    assert.equal(await field.inputValue(), "Nf5");
  },
);

onPage(
  "an earlier position is seen without losing the moves",
  "#game=chess&moves=e2-e4,e7-e5,g1-f3",
  async (page) => {
    await press(page, "e4");
    assert.equal(await textOf(page, "#line [aria-current]"), "e4");
    assert.equal(await textOf(page, "#status"), "Black to move");
    await click(page, "e7", "e5");
    assert.equal(await lineOf(page), "1. e4 e5 2. Nf3");
    await press(page, "One move earlier");
    await click(page, "c7", "c5");
    assert.equal(await lineOf(page), "1. e4 c5");
    await linkWith(page, "c7-c5");
    await page.goBack();
    await page.getByRole("button", { name: "Nf3" }).waitFor();
  },
);

const SHUFFLE = Array(20).fill("g1-f3,g8-f6,f3-g1,f6-g8").join();

onPage("the list keeps the last move in view", `#game=chess&moves=${SHUFFLE}`, async (page) => {
  await typeMove(page, "e4");
  const [list, last] = [
    await page.locator("#line").boundingBox(),
    await page.locator("#line [aria-current]").boundingBox(),
  ];
  assert.ok(
    list && last && last.y >= list.y - 1 && last.y + last.height <= list.y + list.height + 1,
  );
  assert.match(await lineOf(page), /41\. e4$/);
});

inBothBrowsers(
  "a game goes out and comes in as PGN",
  "#game=minishogi&moves=e1-e4,e5-e4",
  async (page) => {
    await press(page, "PGN");
    const pgn = await page.getByLabel("The game in PGN").inputValue();
    assert.match(pgn, /\[Variant "minishogi"\]\n\n1\. Rxe4\+ Kxe4 \*/);
    await press(page, "Close");
    await page.locator("#built-in").selectOption("chess");
    await press(page, "PGN");
    await page.getByLabel("The game in PGN").fill(pgn);
    await press(page, "Load");
    assert.equal(await lineOf(page), "1. Rxe4+ Kxe4");
    assert.equal(await page.locator("#built-in").inputValue(), "minishogi");
  },
);

onPage("a file's games are offered, and its bad move is named", "#game=chess", async (page) => {
  const text = '[White "<b>Ann</b>"]\r\n\r\n1. d4 {solid} d5 1/2-1/2\r\n\r\n1. e4 e5 2. Ke3 *\r\n';
  await page
    .locator("#file")
    .setInputFiles({ name: "two.PGN", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByRole("button", { name: "Load game 2" }).waitFor();
  assert.match(await textOf(page, "#pgn-findings"), /line 5[\s\S]*not a legal move/);
  await page.getByRole("button", { name: "Load game 1: <b>Ann</b>" }).click();
  assert.equal(await lineOf(page), "1. d4 d5");
});

inBothBrowsers(
  "a set-up is made by dragging, and becomes the game's",
  "#game=chess",
  async (page) => {
    await press(page, "Set up");
    await drag(page, "b1", "c4");
    await cell(page, "h8").dragTo(page.locator("#setup-caption"));
    await page.getByRole("button", { name: "black queen" }).dragTo(cell(page, "a5"));
    await press(page, "white pawn");
    await click(page, "h3", "h2");
    await page.getByLabel("To move").selectOption("Black");
    await settled(page);
    const fen = "rnbqkbn1/pppppppp/8/q7/2N5/7P/PPPPPPP1/R1BQKBNR b KQq - 0 1";
    await linkWith(page, fen.replaceAll(" ", "%20"));
    await press(page, "Write into the text");
    assert.equal(await page.getByLabel("FEN").inputValue(), fen);
    assert.ok(await page.locator("#usual-start").isHidden());
    assert.ok((await textOf(page, "#source .cm-content")).includes(`setup "${fen}"`));
  },
);

onPage("each piece's mating power and value are told", "#game=chess", async (page) => {
  await page.getByLabel("Mating power and value").first().check();
  const rook = await textOf(page, "#cast li:has([data-figure=rook])");
  assert.match(rook, /Mate: .*16[\s\S]*Value: \d\.\d pawns/);
});
