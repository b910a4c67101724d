// Programs that use the installed package: the manual's, the example, and those written for ffish.js.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Board, readGamePGN } from "betza/board";
import { project, run } from "./project.js";

function script(name: string, text: string, ...args: string[]) {
  writeFileSync(join(project, name), text);
  return run(process.execPath, "--expose-gc", name, ...args);
}

for (const page of ["package/README.md", "../../docs/javascript.md"]) {
  test(`the examples of ${page} print what their comments say`, () => {
    const examples = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.notEqual(examples.length, 0);
    for (const [, example = ""] of examples) {
      const said = [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
      assert.equal(script(example.includes("require(") ? "page.cjs" : "page.js", example), said);
    }
  });
}

test("the bot's games read back to their results", () => {
  const seeded =
    "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2 ** 31;";
  const bot = seeded + readFileSync("examples/random-games.js", "utf8");
  for (const variant of ["crazyhouse", "three-player"]) {
    const records = script("bot.js", bot, variant, "2").split(/(?=\[Event )/);
    assert.equal(records.length, 2);
    for (const record of records) {
      const [game, board] = [readGamePGN(record), new Board(variant)];
      board.pushMoves(game.mainlineMoves());
      assert.deepEqual(
        [game.error, board.result(true), `${board.moveStack().split(" ").length}`],
        [null, game.headers("Result"), game.headers("PlyCount")],
        record,
      );
    }
  }
});

/** What a browser imports, where Node.js would pick its own entry. */
const BROWSER = `import Module, { Board } from "./node_modules/betza/dist/board/index.js";
  import { readFileSync } from "node:fs";
  const bytes = readFileSync("node_modules/betza/wasm/board_bg.wasm");`;

test("it starts as ffish and ffish-es6 do", () => {
  const count = "console.log(new ffish.Board().numberLegalMoves())";
  const address = '"data:application/wasm;base64," + bytes.toString("base64")';
  const programs = [
    `import ffish from "betza/board"; ffish.onRuntimeInitialized = () => ${count}`,
    `import Module from "betza/board"; new Module().then((ffish) => ${count})`,
    `${BROWSER} Module({ wasmBinary: bytes, onRuntimeInitialized: (ffish) => ${count} })`,
    `${BROWSER} const ffish = await Module({ locateFile: () => ${address} }); ${count}`,
  ];
  for (const program of programs) assert.equal(script("start.js", program), "20\n");
  const early = `${BROWSER} try { new Board() } catch (error) { console.log(error.message) }`;
  assert.match(script("start.js", early), /await load\(\) first/);
});

test("boards that are never deleted give their memory back", () => {
  const program = `${BROWSER}
    import init from "./node_modules/betza/wasm/board.js";
    await Module({ wasmBinary: bytes });
    const { memory } = await init();
    const sizes = [memory.buffer.byteLength];
    for (let round = 0; round < 6; round++) {
      for (let count = 0; count < 2000; count++) new Board().legalMoves();
      sizes.push(memory.buffer.byteLength);
      gc();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    console.log(JSON.stringify(sizes));`;
  const sizes: number[] = JSON.parse(script("forget.js", program));
  const growth = (from: number, to: number) => (sizes[to] ?? 0) - (sizes[from] ?? 0);
  assert.ok(growth(1, 6) < growth(0, 1) / 2, `${sizes}`);
});

test("the board's types hold in another project, imported or required", () => {
  const use = `const board = new ffish.Board("shogi");
    export const text: string = board.sanMove("c3c4", ffish.Notation.DEFAULT);
    ffish.onRuntimeInitialized = () => {};
    // @ts-expect-error
    board.push(1);`;
  writeFileSync(join(project, "typed.mts"), `import ffish from "betza/board"; ${use}`);
  writeFileSync(join(project, "typed.cts"), `import ffish = require("betza/board"); ${use}`);
  const flags = ["--strict", "--noEmit", "--module", "nodenext"];
  run(resolve("node_modules/.bin/tsc"), ...flags, "typed.mts", "typed.cts");
});
