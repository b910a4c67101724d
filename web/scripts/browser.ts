// The built page in a headless browser, for the tests, the measurements and the screenshots.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Page,
} from "playwright-core";
import { serve } from "./server";

export interface Playground {
  address: string;
  /** Opens a link in a fresh profile. `prepare` runs before the page loads. */
  open(
    link: string,
    options?: BrowserContextOptions,
    prepare?: (page: Page) => unknown,
  ): Promise<Page>;
  close(): Promise<void>;
}

export const PHONE: BrowserContextOptions = {
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
};

/** Playwright drives a stock Firefox by WebDriver BiDi. From 1.65 it asks more than the ESR can do. */
const BROWSERS = {
  Chromium: (): Promise<Browser> =>
    chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args: ["--disable-gpu"] }),
  Firefox: (): Promise<Browser> =>
    firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr") }),
};

export type BrowserName = keyof typeof BROWSERS;

export async function launch(name: BrowserName = "Chromium"): Promise<Playground> {
  const browser = await BROWSERS[name]();
  // The page is served from a folder of the site, as it may be on any host.
  const server = await serve(".", 0);
  const address = `${server.address}dist/`;
  return {
    address,
    async open(link, options, prepare) {
      const profile = await browser.newContext({
        viewport: { width: 1280, height: 860 },
        ...options,
      });
      const page = await profile.newPage();
      await prepare?.(page);
      await page.goto(address + link);
      await ready(page);
      return page;
    },
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}

/** Waits until a page that is loading shows its view. */
export async function ready(page: Page): Promise<void> {
  await page.waitForSelector(".view:not([hidden])");
  await settled(page);
}

/** Waits until the page has every answer that it asked for. */
export async function settled(page: Page): Promise<void> {
  await page.waitForSelector("[aria-busy=true]", { state: "detached" });
}

function find(variable: string, usual: string): string {
  const name = process.env[variable] ?? usual;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.map((folder) => resolve(folder, name)).find(existsSync);
  if (!found) throw new Error(`there is no \`${name}\` on the PATH; ${variable} names another`);
  return found;
}
