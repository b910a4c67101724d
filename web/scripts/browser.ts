// The built page in headless Chromium, for the tests, the measurements and the screenshots.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "./server";

export interface Playground {
  address: string;
  /** Opens a link in a fresh profile. `prepare` runs before the page loads. */
  open(
    link: string,
    options?: BrowserContextOptions,
    prepare?: (page: Page) => void,
  ): Promise<Page>;
  close(): Promise<void>;
}

export const PHONE: BrowserContextOptions = {
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
};

export async function launch(): Promise<Playground> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu"],
  });
  // The page is served from a folder of the site, as it may be on any host.
  const server = await serve(".", 0);
  const address = `${server.address}dist/`;
  return {
    address,
    async open(link, options, prepare) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
      prepare?.(page);
      await page.goto(address + link);
      await page.waitForSelector(".view:not([hidden])");
      await settled(page);
      return page;
    },
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}

/** Waits until the page has every answer that it asked for. */
export async function settled(page: Page): Promise<void> {
  await page.waitForSelector("[aria-busy=true]", { state: "detached" });
}

function findChromium(): string {
  const name = process.env.CHROMIUM ?? "chromium";
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.map((folder) => resolve(folder, name)).find(existsSync);
  if (!found) throw new Error(`there is no \`${name}\` on the PATH; CHROMIUM names another`);
  return found;
}
