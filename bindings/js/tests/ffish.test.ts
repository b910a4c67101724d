// `betza/board` against ffish.js, method by method. BETZA_CASES multiplies the random games.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as betza from "betza/board";
import type { Board } from "ffish";
import { ffish, picker, words } from "./rival.js";

const GAMES = Number(process.env.BETZA_CASES ?? 1);
/** A game stops at so many plies, or once its positions have had so many moves. */
const [PLIES, MOVES] = [80, 3000];

type Library = typeof ffish;
type Either = Omit<Board, never>;
type Question = (board: Either, library: Library) => unknown;

const ours = betza as unknown as Library;
const names = (enumeration: object) => Object.keys(enumeration).filter((it) => /^[A-Z]/.test(it));
// ffish.js never works out which notation `DEFAULT` stands for, and writes `Pe4`.
const NOTATIONS = names(ffish.Notation).slice(1) as (keyof Library["Notation"])[];

/** The same position in both libraries. */
class Pair {
  readonly theirs: Either;
  readonly ours: Either;

  constructor(...args: [variant: string, fen: string, is960: boolean]) {
    this.theirs = new ffish.Board(...args);
    this.ours = new ours.Board(...args);
  }

  agree(question: Question, about = "") {
    const [found, wanted] = [question(this.ours, ours), question(this.theirs, ffish)];
    if (found === wanted) return;
    const where = `${this.theirs.fen()}, after ${this.theirs.moveStack()}`;
    assert.deepEqual(
      found,
      wanted,
      JSON.stringify({ ask: `${question}`, about, found, wanted, where }),
    );
  }
}

const EVERY_PLY: Question[] = [
  (it) => it.fen(),
  (it) => words(it.legalMoves()).sort().join(),
  (it) => it.numberLegalMoves(),
  (it) => it.turn(),
  (it) => [it.fullmoveNumber(), it.halfmoveClock(), it.gamePly()],
  (it) => [it.isCheck(), it.checkedPieces(), it.isBikjang()],
  (it) => [it.hasInsufficientMaterial(true), it.hasInsufficientMaterial(false)],
  (it) => it.isInsufficientMaterial(),
  (it) => [it.isGameOver(), it.isGameOver(true), it.result(), it.result(true)],
  (it) => [it.pocket(true), it.pocket(false)],
];

const NOW_AND_THEN: Question[] = [
  (it) => {
    const san = words(it.legalMovesSan());
    const pairs = words(it.legalMoves()).map((uci, at) => `${uci} ${san[at]}`);
    return pairs.sort().join();
  },
  (it) => it.fen(true),
  (it) => [it.fen(false, -1), it.fen(false, it.gamePly())],
  (it) => it.moveStack(),
  (it) => it.toString(),
  // Each library has keys of its own, and ours does not list the pieces that are chased.
  (it) => it.toVerboseString().replace(/\nKey: [0-9A-F]{16}|\nChased: .*/g, ""),
  (it, library) => library.validateFen(it.fen(), it.variant(), it.is960()),
  (it) => [it.push("a1a1a"), it.pushSan("Zz9"), it.sanMove("z9"), it.variationSan("z9"), it.fen()],
];

function playOut(variant: string, fen: string, is960: boolean, seed: number) {
  const [pair, pick] = [new Pair(variant, fen, is960), picker(`${variant}${fen}${seed}`)];
  const files = words(pair.theirs.toString().split("\n")[0] ?? "").length;
  // Thai has names for eight files. In WXF, ffish.js takes a drop to come from some square.
  const fitting = (moves: string[]) =>
    NOTATIONS.filter((it) => files <= 8 || !it.startsWith("THAI")).filter(
      (it) => it !== "XIANGQI_WXF" || !moves.join().includes("@"),
    );
  pair.agree((it) => [it.variant(), it.is960()]);
  for (let ply = 0, listed = 0; ; ply++) {
    for (const question of EVERY_PLY) pair.agree(question);
    const moves = words(pair.theirs.legalMoves()).sort();
    listed += moves.length;
    const isLast = ply === PLIES || listed > MOVES || moves.length === 0;
    if (isLast || ply % 40 === 20) for (const question of NOW_AND_THEN) pair.agree(question);
    if (isLast) break;
    const move = pick(moves);
    const notation = pick(fitting([move]));
    pair.agree((it) => [it.isCapture(move), it.sanMove(move)], move);
    pair.agree((it, { Notation }) => it.sanMove(move, Notation[notation]), `${move} ${notation}`);
    pair.agree((it) => it.push(move), move);
  }
  const last = words(pair.theirs.moveStack()).slice(-4);
  replay(pair, last, pick(fitting(last)));
  pair.theirs.delete();
  pair.ours.delete();
}

/** Goes back over the end of a game, and through it again in each way. */
function replay(pair: Pair, last: string[], notation: (typeof NOTATIONS)[number]) {
  const [line, end] = [last.join(" "), pair.theirs.fen()];
  const back = (board: Either) => {
    for (const _ of last) board.pop();
    return board.fen();
  };
  pair.agree(back);
  pair.agree((it) => it.variationSan(line), line);
  pair.agree((it, { Notation }) => it.variationSan(line, Notation[notation], false), notation);
  const san = pair.theirs.variationSan(line, ffish.Notation.SAN, false);
  pair.agree((it) => [it.pushSanMoves(san), it.moveStack(), back(it)], san);
  pair.agree((it) => [it.pushMoves(line), it.fen()], line);
  pair.agree((it) => [it.setFen(end), it.fen(), it.moveStack(), it.numberLegalMoves()], end);
  pair.agree((it) => [it.reset(), it.fen()]);
}

for (const variant of words(ffish.variants())) {
  test(`${variant} is played alike`, () => {
    assert.equal(ours.capturesToHand(variant), ffish.capturesToHand(variant));
    for (let seed = 0; seed < GAMES; seed++) playOut(variant, "", false, seed);
  });
}

test("each variant has the same start", () => {
  const starts = (library: Library) => words(ffish.variants()).map((it) => library.startingFen(it));
  assert.deepEqual(starts(ours), starts(ffish));
});

test("Chess960 is played alike, and so are endings that random games seldom reach", () => {
  const starts: [string, string, boolean][] = [
    ["chess", "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAea - 0 1", true],
    ["chess", "8/8/4k3/8/8/2KB4/8/5n2 w - - 95 80", false],
    ["chess", "8/8/4k3/8/8/2K5/3r4/8 w - - 0 80", false],
    ["crazyhouse", "r3k3/1P4P1/8/8/8/8/1p4p1/4K2R[Nn] w Kq - 0 30", false],
    ["makruk", "8/8/3k4/8/2m5/8/3K4/R6R w - - 0 50", false],
    ["janggi", "9/3k5/9/9/9/9/9/9/4K4/R8 w - - 0 40", false],
  ];
  for (const start of starts) for (let seed = 0; seed < GAMES; seed++) playOut(...start, seed);
});

test("a variant that has been loaded is played alike", () => {
  const config = "[camels:chess]\ncustomPiece1 = n:C\npromotionPieceTypes = nq\n";
  for (const library of [ffish, ours]) library.loadVariantConfig(config);
  const known = new Set(words(ours.variants()));
  assert.deepEqual(
    words(ffish.variants()).filter((it) => !known.has(it)),
    [],
  );
  playOut("camels", "", false, 0);
});

test("every name of ffish.js is there", () => {
  for (const kind of ["Board", "Game"] as const) {
    const methods = Object.keys((ffish[kind] as unknown as typeof Object).prototype);
    assert.ok(methods.length > 2);
    for (const method of methods)
      assert.ok(method in (ours[kind] as unknown as typeof Object).prototype, method);
  }
  for (const kind of ["Notation", "Termination"] as const) {
    const theirs = ffish[kind] as unknown as Record<string, { value: number }>;
    const numbered = names(theirs).map((name) => [name, theirs[name]?.value]);
    assert.deepEqual(Object.entries(ours[kind]).slice(-numbered.length), numbered);
  }
});

test("damaged FENs get the same verdicts", () => {
  const pick = picker("damage");
  for (const variant of ["chess", "crazyhouse", "3check", "shogi", "xiangqi", "makruk"]) {
    const sound = [...ffish.startingFen(variant)];
    for (let round = 0; round < 100 * GAMES; round++) {
      const fen = sound.with(pick([...sound.keys()]), pick(["", ..."kKpx1/ -w"])).join("");
      // For a right on a file that the board lacks, ffish.js reads past the end of the rank.
      if (/[pwx]/.test(fen.split(" ")[2] ?? "")) continue;
      assert.equal(ours.validateFen(fen, variant), ffish.validateFen(fen, variant), fen);
    }
  }
});

test("PGN is read alike", () => {
  const records = [
    '[White "A"]\n[Black "B"]\n\n1. e4 {best} e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3!? $1 Nc6\n3. Bb5 *',
    '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 P@e4 4. Nxd5 1-0',
    '[Variant "Chess960"]\n[FEN "rk2r3/8/8/8/8/8/8/RK2R3 w EAea - 0 1"]\n\n1. O-O-O Kb7 *',
    '[Variant "Xiangqi"]\n\n1. Che3 Hg8 *',
    '[Variant "Standard"]\n\n1. e4 e4 e5 *',
    "1. d4 Nf6",
  ];
  for (const record of records) {
    const [found, wanted] = [ours, ffish].map((library) => {
      const game = library.readGamePGN(record);
      const keys = [...words(game.headerKeys()).sort(), "Absent"];
      return [game.mainlineMoves(), keys.map((key) => [key, game.headers(key)]), game.delete()];
    });
    assert.notEqual(wanted?.[0], "");
    assert.deepEqual(found, wanted);
  }
});
