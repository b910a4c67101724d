// Times `betza/board` and ffish.js by turns, on the same random games. An argument sets the rounds.

import assert from "node:assert/strict";
import { Board } from "betza/board";
import type { Board as Theirs } from "ffish";
import { ffish, picker, words } from "../tests/rival.js";

const VARIANTS = ["chess", "xiangqi", "shogi", "crazyhouse"];
const ROUNDS = Number(process.argv[2] ?? 7);
const [GAMES, PLIES] = [20, 100];

type Either = Omit<Board | Theirs, "sanMove"> & { sanMove(move: string): string };

/** What is asked in each position before its move is played. The lengths of the answers must agree. */
const TASKS: Record<string, (board: Either, move: string) => string> = {
  legalMoves: (board) => board.legalMoves(),
  sanMove: (board, move) => board.sanMove(move),
  fen: (board) => board.fen(),
  "all three": (board, move) => board.legalMoves() + board.sanMove(move) + board.fen(),
  legalMovesSan: (board) => board.legalMovesSan(),
  isGameOver: (board) => `${board.isGameOver()}`,
};

/** The moves are picked beforehand, since the two list them in different orders. */
function randomGame(board: Either, seed: string): string[] {
  const pick = picker(seed);
  board.reset();
  for (let ply = 0; ply < PLIES && board.numberLegalMoves() > 0; ply++) {
    board.push(pick(words(board.legalMoves()).sort()));
  }
  return words(board.moveStack());
}

/** The microseconds of CPU time for a position, and the length of all answers. */
function time(board: Either, games: string[][], task: (typeof TASKS)[string]) {
  const start = process.cpuUsage();
  let length = 0;
  for (const game of games) {
    board.reset();
    for (const move of game) length += task(board, move).length + Number(board.push(move));
  }
  const { user, system } = process.cpuUsage(start);
  return { micros: (user + system) / games.flat().length, length };
}

function median(values: number[]): number {
  return values.sort((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}

console.log("| Game | With each move | betza, µs | ffish, µs | Ratio |\n|---|---|---|---|---|");
for (const variant of VARIANTS) {
  const [ours, theirs] = [new Board(variant), new ffish.Board(variant)];
  const games = Array.from({ length: GAMES }, (_, seed) => randomGame(theirs, `${seed}`));
  for (const [name, task] of Object.entries(TASKS)) {
    const turn = () => [time(ours, games, task), time(theirs, games, task)] as const;
    // The first two turns give the host time to optimise.
    const turns = Array.from({ length: 2 + ROUNDS }, turn).slice(2);
    for (const [own, other] of turns) assert.equal(own.length, other.length, `${variant} ${name}`);
    const figures = [
      median(turns.map(([own]) => own.micros)).toFixed(1),
      median(turns.map(([, other]) => other.micros)).toFixed(1),
      median(turns.map(([own, other]) => other.micros / own.micros)).toFixed(2),
    ];
    console.log(`| ${[variant, name, ...figures].join(" | ")} |`);
  }
  ours.delete();
  theirs.delete();
}
