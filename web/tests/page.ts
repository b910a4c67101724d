import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launch, type Playground, settled } from "../scripts/browser";

let playground: Playground;
before(async () => {
  playground = await launch();
});
after(() => playground.close());

/** A test on an open page. It fails too if the page throws, or asks another host for anything. */
export function onPage(
  name: string,
  link: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, async () => {
    const faults: string[] = [];
    const page = await playground.open(link, options, (page) => {
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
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
      await page.close();
    }
  });
}

export async function textOf(page: Page, selector: string) {
  await settled(page);
  return page.locator(selector).innerText();
}

export function cell(page: Page, name: string) {
  return page.locator(`.view:not([hidden]) .holder [data-cell="${name}"]`);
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
  const drawn = page.locator(`.view:not([hidden]) .holder [data-on]${selector}`);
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
