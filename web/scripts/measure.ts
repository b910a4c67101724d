// Prints the gzipped sizes of dist/, and how soon the page answers a keystroke on 14x14.

import type { Page } from "playwright-core";
import { launch, settled } from "./browser";
import { firstDownload, gzippedSize } from "./download";

/** Typed a key at a time: riders, hoppers and pieces of several legs. */
const STRINGS = ["QN", "[F?R]", "mRcpR", "NB2afyasfF", "fmWfceFifmnD", "zBqN", "KaK", "(a)N"];
const ROUNDS = 5;

/** The milliseconds from a key's press to the frame after the one that shows each answer. */
async function press(page: Page, key: string): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    let start = 0;
    addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), { once: true });
    const answered = (id: string): Promise<number> =>
      new Promise((resolve) => {
        const panel = document.getElementById(id) as HTMLElement;
        const painted = (): unknown => setTimeout(() => resolve(performance.now() - start));
        const observer = new MutationObserver(() => {
          if (panel.ariaBusy === "true") return;
          observer.disconnect();
          requestAnimationFrame(painted);
        });
        observer.observe(panel, { attributeFilter: ["aria-busy"] });
      });
    return { times: Promise.all([answered("piece-board"), answered("explanation")]) };
  });
  await page.keyboard.press(key);
  return watch.evaluate(({ times }) => times);
}

function summary(times: number[]): string {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share: number): string =>
    `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`;
  return `median ${at(0.5)}, 95th percentile ${at(0.95)}, slowest ${at(1)}, of ${times.length} keys`;
}

/** Times each key of each string. `prepare` runs before each string. */
async function type(page: Page, prepare: () => Promise<void>): Promise<void> {
  const times: number[][] = [];
  for (const text of Array.from({ length: ROUNDS }, () => STRINGS).flat()) {
    await page.getByLabel("Betza string").fill("");
    await settled(page);
    await prepare();
    for (const key of text) times.push(await press(page, key));
  }
  console.log(`  moves and errors: ${summary(times.map(([moves = 0]) => moves))}`);
  console.log(`  explanation and facts: ${summary(times.map(([, words = 0]) => words))}`);
}

/** Gives the computer a move that takes it longer than the typing, and returns to the field. */
async function setThinking(page: Page): Promise<void> {
  await page.locator("#game-tab").click();
  await page.locator("#you").selectOption("");
  await settled(page);
  if (await page.locator("#restart").isEnabled()) await page.locator("#restart").click();
  await settled(page);
  await page.locator("#you").selectOption("black");
  await page.locator("#piece-tab").click();
  await page.getByLabel("Betza string").focus();
  await page.waitForTimeout(600);
  await page.locator("#level[aria-busy=true]").waitFor({ state: "attached" });
}

const kilobytes = (size: number): string => `${Math.round(size / 1000)} kB gzipped`;
const playground = await launch();
const first = await firstDownload(playground, "");
for (const [file, size] of first) console.log(`${file}: ${kilobytes(size)}`);
console.log(`the first picture: ${kilobytes([...first.values()].reduce((sum, it) => sum + it))}`);
console.log(`betza.wasm, on request: ${kilobytes(gzippedSize("betza.wasm"))}`);

const page = await playground.open("#game=ultra-grand-cavalier&level=hard");
await page.goto(`${playground.address}#piece=W&board=14x14`);
console.log("keys");
await type(page, async () => {});
console.log("keys while the computer thinks");
await type(page, () => setThinking(page));
await playground.close();
