// Prints the gzipped sizes of dist/, and how soon the page answers a keystroke on 14x14.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { launch, settled } from "./browser";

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

for (const file of ["betza.wasm", "main.js", "worker.js", "style.css"]) {
  const size = gzipSync(await readFile(`dist/${file}`)).length;
  console.log(`${file}: ${Math.round(size / 1000)} kB gzipped`);
}

const playground = await launch();
const page = await playground.open("#piece=W&board=14x14");
const times: number[][] = [];
for (const text of Array.from({ length: ROUNDS }, () => STRINGS).flat()) {
  await page.getByLabel("Betza string").fill("");
  await settled(page);
  for (const key of text) times.push(await press(page, key));
}
console.log(`moves and errors: ${summary(times.map(([moves = 0]) => moves))}`);
console.log(`explanation and facts: ${summary(times.map(([, words = 0]) => words))}`);
await playground.close();
