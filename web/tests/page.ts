import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { type BrowserName, launch, type Playground, settled } from "../scripts/browser";

const launched = new Map<BrowserName, Promise<Playground>>();
after(() => Promise.all([...launched.values()].map(async (it) => (await it).close())));

export function playgroundIn(browser: BrowserName) {
  const playground = launched.get(browser) ?? launch(browser);
  launched.set(browser, playground);
  return playground;
}

/** A test on an open page. It fails too if the page throws, or asks another host for anything. */
export function onPage(
  name: string,
  link: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
  browser: BrowserName = "Chromium",
) {
  test(name, async () => {
    const [playground, faults] = [await playgroundIn(browser), [] as string[]];
    const page = await playground.open(link, options, (page) => {
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => {
        // Some tests cut the network.
        if (line.type() === "error" && !line.text().includes("net::ERR_")) faults.push(line.text());
      });
      page.on("request", (request) => {
        const isOwn =
          request.url().startsWith(playground.address) || /^(blob|data):/.test(request.url());
        if (!isOwn) faults.push(request.url());
      });
    });
    try {
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.context().close();
    }
  });
}

export function inBothBrowsers(name: string, link: string, body: (page: Page) => Promise<void>) {
  onPage(name, link, body);
  onPage(`${name}, in Firefox`, link, body, {}, "Firefox");
}

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function typeMove(page: Page, move: string) {
  await page.getByLabel("Move", { exact: true }).fill(move);
  await page.keyboard.press("Enter");
  await settled(page);
}

/** The list of moves, on one line. */
export async function lineOf(page: Page) {
  return (await textOf(page, "#line")).replace(/\s+/g, " ").trim();
}

export async function textOf(page: Page, selector: string) {
  await settled(page);
  return page.locator(selector).innerText();
}

export function cell(page: Page, name: string) {
  return page.locator(`.holder:visible [data-cell="${name}"]`);
}

export async function click(page: Page, ...cells: string[]) {
  for (const name of cells) {
    await cell(page, name).click();
    await settled(page);
  }
}

export async function drag(page: Page, from: string, to: string) {
  await cell(page, from).dragTo(cell(page, to));
  await settled(page);
}

/** The cells on which something is drawn. */
export function cellsWith(page: Page, selector: string) {
  const drawn = page.locator(`.holder:visible [data-on]${selector}`);
  return drawn.evaluateAll((all) => all.map((one) => one.getAttribute("data-on")).sort());
}

/** Replaces a field's text by way of the clipboard's event, as a user's paste does. */
export async function paste(page: Page, label: string, text: string) {
  const field = page.getByLabel(label);
  await field.press("ControlOrMeta+a");
  await field.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await settled(page);
}

/** Waits for the address, which follows the state after a pause. */
export async function linkWith(page: Page, part: string) {
  await page.waitForURL((address) => address.hash.includes(part));
  return new URL(page.url()).hash;
}
