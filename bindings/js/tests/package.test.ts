// The package as its users get it: packed, and installed in a project of their own.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type {
  Answer,
  CellSymbol,
  CheckedGame,
  Diagnostic,
  Figure,
  Label,
  Mark,
  Picture,
  Suggestion,
  Tile,
} from "betza";
import { project, run } from "./project.js";

const MODULE = "package/wasm/betza_bg.wasm";
const LIGHT = "package/wasm/betza_light.wasm";

writeFileSync(join(project, "entry.js"), 'export * from "betza";');
const betza: typeof import("betza") = await import(pathToFileURL(join(project, "entry.js")).href);
await betza.load();

test("its types hold in another project", () => {
  const text = `import { show } from "betza";
    export const count: number | undefined = show({ piece: "N" }).value?.count;
    // @ts-expect-error
    show({ piece: 1 });`;
  writeFileSync(join(project, "typed.ts"), text);
  run(resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
});

test("the light WebAssembly is under 1.5 MB gzipped, and the whole under 2 MB", () => {
  const [light, whole] = [LIGHT, MODULE].map((file) => gzipSync(readFileSync(file)).length);
  assert.ok(light && whole && light < 1_500_000 && whole < 2_000_000, `${light}, ${whole}`);
});

test("the light module answers, and names what it lacks", () => {
  const text = `import { readFileSync } from "node:fs";
    import { createRequire } from "node:module";
    import * as betza from "betza";
    await betza.load(readFileSync(createRequire(import.meta.url).resolve("betza/light.wasm")));
    const game = betza.compile("chess").value;
    console.log(game.record({ moves: ["g1f3"] }).value.moves[0].san);
    const piece = { piece: "N" };
    for (const call of [game.appraise, game.export, game.page, game.readPgn, game.svg, game.think, betza.appraise, betza.exportPiece, betza.svg]) {
      try { call(piece); } catch (error) { console.log(error.message); }
    }`;
  writeFileSync(join(project, "light.js"), text);
  const refusals = Array(9).fill("this call needs betza.wasm, and light.wasm is loaded");
  assert.deepEqual(run("node", "light.js").trim().split("\n"), ["Nf3", ...refusals]);
});

test("a game is recorded, read back, searched, arranged and appraised", () => {
  const game = betza.compile("chess").value;
  assert.ok(game);
  const line = { fen: "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 7", moves: ["g8h8"] };
  const record = game.record(line).value;
  assert.deepEqual(record?.moves, [{ number: 7, side: 1, text: "g8-h8", san: "Kh8" }]);
  const [read] = game.readPgn(record.pgn).value ?? [];
  assert.deepEqual([read?.fen, read?.moves], [line.fen, record.moves]);
  assert.equal(game.readPgn("1. e5").diagnostics[0]?.code, "bad-move");

  const { move, score } = game.think(line, { depth: 3, milliseconds: 60_000 }).value ?? {};
  assert.deepEqual([move, score], ["a1-a8", { win: 1 }]);
  assert.equal(game.think({ ...line, moves: ["Kh8", "Ra8"] }).value?.move, null);

  const pieces = game.position().value?.pieces.filter(({ cell }) => /^[eh][18]$/.test(cell)) ?? [];
  assert.equal(game.arrange({ pieces, turn: 1 }).value, "4k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
  const king = { cell: "e1", side: 0, type: 5 };
  for (const bad of [
    { cell: "z9" },
    { cell: "e1" },
    { cell: "a1", type: 99 },
    { cell: null, side: 9 },
  ]) {
    const refused = game.arrange({ pieces: [king, { ...king, ...bad }], turn: 0 });
    assert.equal(refused.diagnostics[0]?.code, "bad-argument", JSON.stringify(bad));
  }

  assert.equal(game.appraise().value?.[3]?.mating?.longest, 16);
  assert.equal(betza.appraise({ piece: "N" }).value?.mating?.mate, "impossible");
  assert.equal(betza.compile(game.page().value ?? "").value?.position().value?.moves.length, 20);
});

test("ranges are indices of the caller's string", () => {
  const text = "\ufeff# 🐴 é\r\ngame mine extends chess\r\npiece N knight = NP\r\n";
  const [fault] = betza.compile(text).diagnostics;
  assert.equal(text.slice(...(fault?.labels[0]?.range ?? [])), "P");
  const piece = "W\u00a0fF";
  const terms = betza
    .explain({ piece })
    .value?.terms.map(({ range }) => piece.slice(...(range ?? [])));
  assert.deepEqual(terms, ["W", "fF"]);
});

test("bad arguments are diagnostics", () => {
  const chess = betza.compile("game mine extends chess").value;
  const answers = {
    "unknown-board": betza.show({ piece: "N", board: "8y8" }),
    "unknown-cell": betza.show({ piece: "N", foes: ["z9"] }),
    "bad-scene": betza.show({ piece: "N", at: "a1", friends: ["a1"] }),
    "bad-argument": betza.exportPiece({ piece: "N" }, "pdf"),
    "bad-fen": chess?.position({ fen: "9/8" }),
    "bad-move": chess?.position({ moves: ["e2-e5"] }),
    "not-text": betza.decode(new Uint8Array([0xff, 0xfe, 0])),
  };
  for (const [code, answer] of Object.entries(answers)) {
    assert.deepEqual(
      [answer?.value, answer?.diagnostics.map((found) => found.code)],
      [null, [code]],
    );
  }
});

test("a built-in game is compiled and checked by its name", () => {
  assert.equal(betza.compile("xiangqi").value?.position().value?.moves.length, 44);
  assert.equal(betza.check("minishogi").value?.[0]?.name, "minishogi");
  assert.equal(betza.compile("xianqi").value, null);
});

test("a shuffled game starts from the deal that is asked for", () => {
  const start = (deal: number) => betza.compile("chess960", { deal }).value?.position().value?.fen;
  assert.match(start(0) ?? "", /^bbqnnrkr\//);
  assert.match(start(518) ?? "", /^rnbqkbnr\//);
  assert.equal(betza.compile("chess960", { deal: 960 }).diagnostics[0]?.code, "bad-deal");
  assert.throws(() => start(-1), /whole number/);
});

test("a position is given as a list of pieces", () => {
  const chess = betza.compile("chess").value;
  const line = { place: "K b7, Q a7, k h1, black to move", moves: ["Kg2"] };
  assert.match(chess?.position(line).value?.fen ?? "", /^8\/QK6\/8\/8\/8\/8\/6k1\/8 w /);
  assert.equal(chess?.svg({ place: "K z9" }).value, null);
});

test("files are decoded as editors save them", () => {
  const text = "É – “E”\n";
  const marked = Buffer.from(`\ufeff${text}`, "utf16le");
  const files = [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    marked,
    Buffer.from(marked).swap16(),
    Buffer.from("\xc9 \x96 \x93E\x94\r\n", "latin1"),
  ];
  for (const bytes of files) assert.equal(betza.decode(bytes).value, text);
});

test("a mistake in the calling code throws", () => {
  const early = 'import("betza").then((it) => it.pieces()).catch((it) => console.log(it.message))';
  assert.match(run(process.execPath, "-e", early), /await load\(\) first/);
  assert.throws(() => betza.show({ piece: 1 as never }), /expected a string/);
  assert.throws(() => betza.show({ piece: "N", foes: "a1" as never }), /expected an array/);
  const chess = betza.compile("game mine extends chess").value;
  chess?.free();
  chess?.free();
  assert.throws(() => chess?.position(), /is freed/);
  const [fault] = betza.show({ piece: "N", side: "Black" as never }).diagnostics;
  assert.equal(fault?.code, "bad-argument");
});

test("findings name options, and not the command's flags", () => {
  const sections = Array.from({ length: 1025 }, (_, at) => `[v${at}:chess]\n`).join("");
  const answers = [
    [
      betza.compile("[a:chess]\n[b:chess]\n"),
      /^the text has 2 sections,.*,the `variant` option picks one$/,
    ],
    [betza.check(sections), /the `variant` option/],
    [betza.exportPiece({ piece: "[F?R]" }, "fairy-stockfish"), /the `lossy` option/],
    [betza.show({ piece: "N", board: "--lossy" }), /^`--lossy` is not a board/],
  ] as const;
  for (const [{ diagnostics }, words] of answers) {
    assert.match(diagnostics.flatMap(({ message, notes }) => [message, ...notes]).join(), words);
  }
  assert.equal(betza.check(sections, { variant: "v7" }).value?.[0]?.name, "v7");
  const flags = readFileSync(MODULE, "latin1").match(/`--[a-z][a-z-]+/g) ?? [];
  // `--piece` is in a comment of the library's, and in no finding.
  const others = flags.filter((flag) => flag !== "`--piece");
  assert.deepEqual(others, []);
});

test("an option is data too", () => {
  const answers = [
    betza.compile("[a:chess]\n[b:chess]\n"),
    betza.exportPiece({ piece: "[F?R]" }, "fairy-stockfish"),
    betza.compile("[blast:chess]\nblastOnCapture = true"),
  ];
  const options = answers.map(({ diagnostics }) => diagnostics.at(-1)?.hint?.option);
  assert.deepEqual(options, ["variant", "lossy", "ignore-unplayed"]);
});

test("the place at fault is the first label, once, with or without a caption", () => {
  const labels = (text: string) =>
    betza
      .compile(text)
      .diagnostics[0]?.labels.map(({ place, caption }) => [place?.line, !!caption]);
  assert.deepEqual(labels("game g extends chess\npiece R = rokk"), [[2, false]]);
  assert.deepEqual(labels("game g extends chess\npiece R = [F?R"), [[2, true]]);
  const twice = labels("game g extends chess\npiece X one = W\npiece Y one = F");
  assert.deepEqual(twice, [
    [3, false],
    [2, true],
  ]);
});

test("only the caller's own string has ranges", () => {
  const ranges = ({ diagnostics }: Answer<unknown>) =>
    diagnostics.map(({ labels }) => labels[0]?.range);
  assert.deepEqual(ranges(betza.compare({ piece: "NP" }, "NP")), [[1, 2], null]);
  assert.deepEqual(ranges(betza.exportPiece({ piece: "griffon" }, "fairy-stockfish")), [null]);
  assert.deepEqual(ranges(betza.show({ piece: "NB", at: "z9" })), [null]);
});

test("a line names its illegal move, and its last move keeps what it captured", () => {
  const chess = betza.compile("game mine extends chess").value;
  const moves = ["e2-e4", "d7-d5", "e4-d5"];
  assert.deepEqual(chess?.position({ moves }).value?.last?.captures, ["d5"]);
  const [fault] = chess?.position({ moves: [...moves, "d7-d5", "a2-a3"] }).diagnostics ?? [];
  assert.match(fault?.message ?? "", /^move 4, `d7-d5`: /);
});

test("a position says how the game stands, after moves in any notation", () => {
  const chess = betza.compile("game mine extends chess").value;
  const mate = chess?.position({ moves: ["f3", "e7e5", "g2-g4", "Qd8-h4"] }).value;
  assert.deepEqual([mate?.standing.result, mate?.standing.reason], ["0-1", "checkmate"]);
  assert.deepEqual([mate?.last?.uci, mate?.last?.san], ["d8h4", "Qh4#"]);
  assert.equal(chess?.position({ moves: ["hello"] }).diagnostics[0]?.code, "not-a-move");
});

test("a dialect without brackets has its one spelling in both styles", () => {
  const spelt = (dialect: string) => betza.explain({ piece: "FyafsF", dialect }).value?.spellings;
  assert.deepEqual(spelt("diagram"), { short: "FyafsF", brackets: "[F?R]" });
  assert.deepEqual(spelt("xboard"), { short: "FyafsF", brackets: "FyafsF" });
});

test("generated Rust is not offered", () => {
  assert.ok(betza.catalogue().formats.every(({ name }) => name !== "rust"));
  assert.equal(betza.exportPiece({ piece: "N" }, "rust").diagnostics[0]?.code, "bad-argument");
});

// The library writes its JSON for the command too, and knows nothing of these types.
function has<T extends object>(value: T | null | undefined, ...fields: (keyof T)[]): void {
  assert.deepEqual(Object.keys(value ?? {}).sort(), fields.sort());
}

test("a diagnostic has the fields of its types", () => {
  const [fault] = betza.show({ piece: "rokk" }).diagnostics;
  const start = ["file", "line", "column", "offset"] as const;
  const place = [...start, "end_line", "end_column", "end_offset"] as const;
  const parts = ["labels", "notes", "suggestion", "hint"] as const;
  has<Diagnostic>(fault, "severity", "code", "message", "placed", "unplayed", ...parts, ...place);
  has<Label>(fault?.labels[0], "range", "place", "caption", "message", ...place);
  has<Suggestion>(fault?.suggestion, "range", "message", "replacement", ...place);
});

test("a checked game and a difference have the fields of their types", () => {
  has<CheckedGame>(betza.check("[a:chess]").value?.[0], "kind", "name", "place", "pieces");
  const comparison = betza.compare({ piece: "R" }, "R6").value;
  assert.ok(comparison?.verdict === "differ");
  has(comparison, "verdict", "reason", "picture", "only", "position", "move", "smallest");
  has(comparison.position, "at", "side", "unmoved", "friends", "foes", "royals", "passed");
  has(comparison.move, "to", "victims", "en_passant", "unload", "relay", "trail", "borrows");
});

test("a picture has the fields of its types", () => {
  const picture = betza.show({ piece: "R" }).value?.picture;
  const lists = ["tiles", "labels", "figures", "marks", "symbols", "seams", "notes"] as const;
  has<Picture>(picture, "title", "size", "has_layout", ...lists);
  has<Tile>(picture?.tiles[0], "name", "corners", "centre", "shade", "level");
  has<Figure>(picture?.figures[0], "cell", "role", "side", "id", "kind", "colour");
  has<CellSymbol>(picture?.symbols[0], "cell", "sign", "mode", "initial", "caption");
  const effects = ["victims", "en_passant", "unload", "relay"] as const;
  const manner = ["playable", "mode", "gait", "initial"] as const;
  has<Mark>(picture?.marks[0], "to", "paths", "terms", ...effects, ...manner);
});

// Sizes are 32 bits wide here, which no other test of the compiler tries.
test("every built-in game meets its own expect lines", () => {
  for (const { name, source } of betza.catalogue().games) {
    const { value, diagnostics } = betza.check(source);
    assert.equal(value?.[0]?.name, name);
    assert.deepEqual(
      diagnostics.filter(({ severity }) => severity === "error"),
      [],
    );
  }
});

test("input past a limit is refused, and the module lives on", () => {
  const queries = [
    { piece: "(".repeat(4000) },
    { piece: "N".repeat(5000) },
    { piece: "W99999999999" },
    { piece: "N", board: "65536x65536" },
    { piece: "N", board: "hex4294967297" },
  ];
  for (const query of queries)
    assert.equal(betza.show(query).value, null, query.piece.slice(0, 20));
  assert.equal(betza.show({ piece: "N" }).value?.count, 8);
});
