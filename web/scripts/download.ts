import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Playground } from "./browser";

export function gzippedSize(file: string): number {
  return gzipSync(readFileSync(`dist/${file}`)).length;
}

/** The gzipped size of each file that a link loads, until it has all its answers. */
export async function firstDownload(
  playground: Playground,
  link: string,
): Promise<Map<string, number>> {
  const files = new Set(["icon.svg"]);
  const note = (address: string): unknown =>
    files.add(address.slice(playground.address.length).replace(/#.*/, "") || "index.html");
  const page = await playground.open(link, {}, (page) =>
    page.context().on("request", (request) => note(request.url())),
  );
  await page.context().close();
  return new Map([...files].map((file) => [file, gzippedSize(file)]));
}
