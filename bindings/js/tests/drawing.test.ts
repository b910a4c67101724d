// From drawn moves to a string, and back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Answer, type Click, drawing, load, redraw, spell } from "betza";

await load();

const codes = ({ diagnostics }: Answer<unknown>) => diagnostics.map(({ code }) => code);

test("strokes are spelt, and a string is taken apart", () => {
  assert.equal(spell("0,1:move 1,1:capture", { symmetry: "mirror" }).value?.string, "fmWfcF");
  assert.equal(spell("1,3", { board: "hex6" }).value?.string, "(1,3)");
  assert.deepEqual(drawing({ piece: "cannon" }).value, {
    string: "mRcpR",
    strokes: ["0,1..:move"],
    kept: ["cpR"],
  });
  const [fault] = spell("1,2 x").diagnostics;
  assert.deepEqual([fault?.code, fault?.column], ["bad-offset", 5]);
});

test("each tool changes the string", () => {
  const cases: [string, Omit<Click, "at">, string, string][] = [
    ["", { tool: "leap", cells: ["e6"] }, "added", "N"],
    ["N", { tool: "lame", cells: ["e6"] }, "narrowed", "nN"],
    ["", { tool: "slide", cells: ["f8"], mode: "quiet" }, "added", "mNN"],
    ["Q", { tool: "slide-to", cells: ["d7"] }, "narrowed", "R3B"],
    ["", { tool: "ride", cells: ["d6"], firstMove: true }, "added", "iDD"],
    ["F", { tool: "ride", cells: ["e5", "e6"] }, "added", "[F?R]"],
    ["", { tool: "leap", cells: ["c3"], side: "black", symmetry: "none" }, "added", "frF"],
    ["K", { tool: "erase", cells: ["e5"] }, "removed", "W"],
    ["gQ", { tool: "erase", cells: ["e5"] }, "nothing", "gQ"],
  ];
  for (const [piece, click, change, string] of cases) {
    const { value } = redraw({ piece }, { at: "d4", ...click });
    assert.deepEqual([value?.change, value?.string], [change, string]);
  }
  assert.equal(redraw({ piece: "mRcpR" }, { tool: "discard", term: "cpR" }).value?.string, "mR");
});

test("a faulty edit is named", () => {
  const edit = (piece: string, click: object) =>
    codes(redraw({ piece }, { tool: "leap", at: "d4", cells: ["d5"], ...click }));
  assert.deepEqual(edit("P", {}), ["unknown-atom"]);
  assert.deepEqual(edit("N", { cells: ["z9"] }), ["unknown-cell"]);
  assert.deepEqual(edit("N", { cells: [] }), ["bad-offset"]);
  for (const click of [{ tool: "hop" }, { mode: "x" }, { symmetry: "x" }, { side: "red" }]) {
    assert.deepEqual(edit("N", click), ["bad-argument"]);
  }
  assert.deepEqual(edit("N", { tool: "slide", cells: ["d5", "d6"] }), ["bad-argument"]);
});
