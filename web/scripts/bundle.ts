// Makes dist/ from page/ and the package. It runs in web/.

import { readFileSync } from "node:fs";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

/** The words of the game language's grammar, with their optional plurals. */
async function keywords(): Promise<string[]> {
  const grammar = await readFile("../dsl/src/language/grammar.pest", "utf8");
  const words = [...grammar.matchAll(/\^"([a-z-]{2,})"( ~ \^"s"\?)?/g)];
  return [
    ...new Set(words.flatMap(([, word = "", plural]) => (plural ? [word, `${word}s`] : word))),
  ];
}

/** index.html, with the markup of each view in its place. */
function page(): string {
  const read = (file: string): string => readFileSync(`page/${file}`, "utf8");
  return read("index.html").replace(/<!-- include (\S+) -->/g, (_, file: string) => read(file));
}

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    main: "page/main.ts",
    worker: "page/compiler/worker.ts",
    style: "page/style/index.css",
  },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  define: { KEYWORDS: JSON.stringify(await keywords()) },
});
await writeFile("dist/index.html", page());
await copyFile("page/icon.svg", "dist/icon.svg");
await copyFile("../bindings/js/package/wasm/betza_bg.wasm", "dist/betza.wasm");
await copyFile("../bindings/js/package/wasm/betza_light.wasm", "dist/light.wasm");
