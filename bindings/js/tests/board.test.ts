// What `betza/board` does where ffish.js has no answer.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as compiler from "betza";
import * as betza from "betza/board";
import { BetzaError, Board, Notation } from "betza/board";

const code = (error: unknown) => (error instanceof BetzaError ? error.diagnostics[0]?.code : error);

test("each built-in game has the moves that the other module finds without tables", async () => {
  await compiler.load();
  assert.ok(betza.games().includes("four-player"));
  for (const name of betza.games()) {
    const [board, game] = [new Board(name), compiler.compile(name).value];
    for (let ply = 0; ply < 12 && !board.isGameOver(); ply++) {
      const moves = board.legalMoves().split(" ");
      assert.ok(board.push(moves[(ply * 7) % moves.length] ?? ""), name);
    }
    const position = game?.position({ moves: board.moveStack().split(" ") }).value;
    const listed = (form: "uci" | "san") => position?.moves.map((it) => it[form]).sort();
    assert.equal(board.fen(), position?.fen);
    assert.deepEqual(board.legalMoves().split(" ").sort(), listed("uci"), name);
    assert.deepEqual(board.legalMovesSan().split(" ").sort(), listed("san"), name);
    assert.ok(board.toVerboseString().includes(board.fen()), name);
    board.delete();
    game?.free();
  }
});

test("more than two sides go by their names", () => {
  betza.loadVariantConfig('game race extends three-player\nwin by "race" if has P in a5..d5');
  const board = new Board("race");
  assert.deepEqual(board.sides(), ["white", "black", "red"]);
  board.pushMoves("e2e3 h11h10");
  assert.deepEqual([board.sideToMove(), board.turn(), board.gamePly()], ["red", false, 2]);
  assert.deepEqual([board.pocket("red"), board.hasInsufficientMaterial("red")], ["", false]);
  assert.equal(board.variationSan("a7a6 e3e4 h10h9"), "1...a6 2. e4 h9");
  assert.equal(board.result(), "*");
  board.push("a7a5");
  assert.deepEqual([board.isGameOver(), board.result()], [true, "red"]);
});

test("a game text is played under its name, and so is its export", async () => {
  await compiler.load();
  assert.deepEqual(betza.loadVariantConfig("game mine extends chess\npiece N knight = NC"), []);
  const other = compiler.compile("game stored extends chess\npiece N knight = NC").value;
  betza.loadVariantConfig(other?.export("tables").value ?? "");
  for (const name of ["mine", "stored"]) {
    assert.ok(betza.variants().split(" ").includes(name));
    assert.equal(new Board(name).sanMove("b1c4"), "Nc4");
  }
});

test("bad input throws our diagnostic, and the board lives on", () => {
  const board = new Board();
  const calls: [string, () => unknown][] = [
    ["unknown-game", () => new Board("chss")],
    ["unknown-game", () => betza.startingFen("chss")],
    ["unknown-game", () => betza.capturesToHand("chss")],
    ["unknown-game", () => betza.validateFen("8/8", "chss")],
    ["unknown-game", () => betza.readGamePGN('[Variant "chss"]\n\n1. e4')],
    ["bad-fen", () => new Board("chess", "rubbish")],
    ["bad-fen", () => board.setFen("9/8")],
    ["bad-fen", () => board.setFen("")],
    ["bad-argument", () => board.pop()],
    ["bad-argument", () => board.pocket("green")],
    ["bad-argument", () => board.sanMove("e2e4", 99 as Notation)],
    ["bad-argument", () => board.variationSan("e2e4", 1.5 as Notation)],
    ["unknown-atom", () => betza.loadVariantConfig("game bad extends chess\npiece N knight = NP")],
  ];
  for (const [wanted, call] of calls) assert.throws(call, (it) => code(it) === wanted, `${call}`);
  assert.throws(() => new Board("chss"), /`chess`/);
  assert.throws(() => board.push(1 as never), /expected a string/);
  assert.throws(() => betza.loadVariantConfig(1 as never), /expected a string/);
  assert.equal(board.numberLegalMoves(), 20);
});

test("an illegal move changes nothing, and leaves its diagnostic", () => {
  const board = new Board();
  const refusals = [
    () => board.push("e2e5"),
    () => board.pushSan("Nf6"),
    () => board.sanMove("e2e5"),
    () => board.variationSan("e2e4 e7e5 e4e5"),
    () => board.isCapture("d1d8"),
  ];
  for (const refused of refusals) {
    assert.deepEqual([board.sanMove("e2e4"), board.error], ["e4", null]);
    assert.ok(!refused());
    assert.deepEqual([code(board.error), board.moveStack()], ["bad-move", ""]);
  }
  const cube = new Board("raumschach");
  assert.equal(cube.pushSan("P76", Notation.SHOGI_HOSKING), false);
  assert.match(cube.error?.message ?? "", /no names for the cells/);
  board.pushMoves("e2e4 hello e7e5");
  assert.deepEqual([code(board.error), board.moveStack()], ["not-a-move", "e2e4 e7e5"]);
});

test("a faulty record gives what could be played, and its diagnostic", () => {
  const records = [
    ["1. e4 e5 *", "e2e4 e7e5", null],
    ["1. e4 Ke7 *", "e2e4", "bad-move"],
    ["1. e4 {open e5", "e2e4", "bad-record"],
    ["", "", null],
  ] as const;
  for (const [record, ...wanted] of records) {
    const game = betza.readGamePGN(record);
    assert.deepEqual([game.mainlineMoves(), code(game.error)], wanted);
  }
});

test("the default notation is the variant's own", () => {
  assert.equal(new Board().sanMove("e2e4", Notation.DEFAULT), "e4");
  assert.equal(new Board("shogi").sanMove("c3c4", Notation.DEFAULT), "P-76");
});

test("TsumeMode ends a problem when the king is out of check", () => {
  const moves = () => new Board("shogi", "4k4/9/9/9/9/9/9/9/9[G] b - - 0 1").numberLegalMoves();
  betza.setOptionBool("TsumeMode", true);
  assert.equal(moves(), 0);
  betza.setOption("TsumeMode", "false");
  assert.equal(moves(), 5);
});

test("a deleted board throws", () => {
  const board = new Board();
  board.delete();
  board.delete();
  assert.ok(board.isDeleted());
  assert.throws(() => board.fen(), /is deleted/);
});
