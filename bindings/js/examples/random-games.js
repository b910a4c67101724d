// A bot that plays random games against itself, and prints them as PGN.
//
//     node random-games.js [VARIANT] [GAMES]

import { BetzaError, Board } from "betza/board";

/** Random play need never end a game. */
const MOST_PLIES = 600;

/**
 * Plays until the game is over or a result can be claimed, and gives the moves in UCI.
 * @param {Board} board
 */
function playOut(board) {
  const line = [];
  while (line.length < MOST_PLIES && !board.isGameOver(true)) {
    const moves = board.legalMoves().split(" ");
    const move = moves[Math.floor(Math.random() * moves.length)] ?? "";
    board.push(move);
    line.push(move);
  }
  return line;
}

/**
 * One game from the start, in PGN.
 * @param {Board} board
 * @param {number} round
 */
function record(board, round) {
  const line = playOut(board);
  const result = board.result(true);
  board.reset();
  const tags = {
    Event: "Random play",
    Site: "?",
    Date: "????.??.??",
    Round: round,
    White: "Random",
    Black: "Random",
    Result: result,
    Variant: board.variant(),
    PlyCount: line.length,
  };
  const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  // PGN has no mark for the winners among more than two sides.
  const end = ["1-0", "0-1", "1/2-1/2"].includes(result) ? result : "*";
  const moves = `${board.variationSan(line.join(" "))} ${end} `.replace(/(.{1,79}) /g, "$1\n");
  return `${head.join("")}\n${moves}`;
}

const [variant = "chess", games = "1"] = process.argv.slice(2);
try {
  const board = new Board(variant);
  for (let round = 1; round <= Number(games); round++) console.log(record(board, round));
  board.delete();
} catch (error) {
  if (!(error instanceof BetzaError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
