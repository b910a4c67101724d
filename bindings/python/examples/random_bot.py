"""Plays random games of any variant, and writes them as PGN.

python random_bot.py xiangqi --games 3 --seed 1 > games.pgn
"""

import argparse
import random
import sys
from pathlib import Path

import betza


def play(game: betza.Game, dice: random.Random, most_plies: int) -> betza.Board:
    """One game between bots that take whatever they can."""
    board = betza.Board(game)
    while board.ply() < most_plies and not board.is_game_over(claim_draw=True):
        moves = list(board.legal_moves)
        captures = [move for move in moves if board.is_capture(move)]
        board.push(dice.choice(captures or moves))
    return board


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays random games, and writes them as PGN.")
    parser.add_argument("game", nargs="?", default="chess", help="a built-in game, or a file")
    parser.add_argument("--games", type=int, default=1, help="how many to play")
    parser.add_argument("--plies", type=int, default=600, help="where to break a game off")
    parser.add_argument("--seed", type=int, help="plays the same games again")
    options = parser.parse_args()
    try:
        is_file = Path(options.game).is_file()
        game = betza.Game.from_file(options.game) if is_file else betza.Game(options.game)
    except betza.Error as error:
        sys.exit(str(error))
    dice = random.Random(options.seed)
    for number in range(1, options.games + 1):
        board = play(game, dice, options.plies)
        print(board.pgn({"Event": "Random games", "Round": str(number)}, claim_draw=True))


if __name__ == "__main__":
    main()
