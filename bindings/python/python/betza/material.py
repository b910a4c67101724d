"""When a side has too little to win, as python-chess judges it, in the game language.

The library's chess judges as Fairy-Stockfish does, and these variants of it not at all. The lines
stay out of the library because a game that extends one of these would inherit them.
"""

_DARK = """
zone dark           = (files a c e g & ranks 1 3 5 7) (files b d f h & ranks 2 4 6 8)
zone dark for black = (files a c e g & ranks 1 3 5 7) (files b d f h & ranks 2 4 6 8)
"""

_CHESS = """
# A foe's piece must hem the king in. A queen there could take the knight, and a queen or a rook
# could block the bishop.
condition knight  = has no B and not has 2 N and enemy has no P N B R
condition colour  = the board has no B in dark or the board has no B in outside dark
condition bishops = the board has no P N and colour
cannot win if has no P R Q and (has no N B or knight or bishops)
"""

_ANTICHESS = """
# A side cannot lose a bishop that no foe can reach.
condition on-dark  = has any piece in dark and enemy has no any piece in dark
condition on-light = has any piece in outside dark and enemy has no any piece in outside dark
cannot win if the board has no P N R Q K and (on-dark or on-light)

# Of two lone knights, only one can ever take the other.
condition duel = has N and enemy has N and not the board has 3 any piece
cannot win if duel and to move and (on-dark or on-light)
cannot win if duel and not to move and not on-dark and not on-light

cannot win if has any piece and enemy has no any piece
"""

_ATOMIC = """
# Against a bare king nothing explodes, so it takes enough to mate.
condition weak = has no P Q and (not has 2 N B R or has no B R and not has 3 N)
# Nor does anything if all else is bishops that cannot meet.
condition on-dark  = has no B in outside dark and enemy has no B in dark
condition on-light = has no B in dark and enemy has no B in outside dark
condition apart    = the board has no P N R Q and enemy has B and (on-dark or on-light)
cannot win if enemy has K and (has no P N B R Q or weak and enemy has no P N B R Q or apart)
"""

_CRAZYHOUSE = """
# Nothing leaves the game, so only a position that is set up can have this little.
condition bare = not has 2 any piece including hand
condition weak = not has 3 any piece including hand and has no P R Q N~ B~ R~ Q~ including hand
cannot win if bare and enemy weak or weak and enemy bare
"""

_THREE_CHECK = """
# Any piece can give check.
cannot win if has no P N B R Q
"""

_LINES = {
    "chess": _CHESS,
    "chess960": _CHESS,
    "antichess": _ANTICHESS,
    "atomic": _ATOMIC,
    "crazyhouse": _CRAZYHOUSE,
    "three-check": _THREE_CHECK,
}


def judged(name: str) -> bytes | None:
    """The text of a built-in game with those lines, if python-chess has any for it."""
    head = f"game {name} extends {name}\nwithout insufficient\n{_DARK}"
    return (head + _LINES[name]).encode() if name in _LINES else None
