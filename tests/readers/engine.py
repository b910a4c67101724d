"""Plays random games in Fairy-Stockfish, through pyffish.

Usage: engine.py VARIANT GAMES < variants.ini

Prints a line for each position: the move that led to it ("start" for the first of a game), and
then the legal moves.
"""

import random
import sys

import pyffish

PLIES = 100


def play(variant: str, seed: int) -> None:
    dice = random.Random(seed)
    fen = pyffish.start_fen(variant)
    played: list[str] = []
    while len(played) < PLIES:
        legal = sorted(pyffish.legal_moves(variant, fen, played))
        print(played[-1] if played else "start", *legal)
        if not legal:
            return
        # Uniform choices would seldom try the rare kinds of move, whose texts are the longer ones.
        played.append(dice.choices(legal, [len(move) ** 6 for move in legal])[0])


if __name__ == "__main__":
    pyffish.load_variant_config(sys.stdin.read())
    if sys.argv[1] not in pyffish.variants():
        sys.exit(f"the engine has not loaded {sys.argv[1]}")
    for seed in range(int(sys.argv[2])):
        play(sys.argv[1], seed)
