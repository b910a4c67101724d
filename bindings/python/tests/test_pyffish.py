"""Holds `betza.pyffish` to the real one, function by function."""

import faulthandler
import os
import random
import re

import pyffish as real
import pytest
from betza import pyffish as ours
from conftest import CASES, PUBLISHED

BUILT_IN = real.variants()
NOTATIONS = [value for name, value in vars(real).items() if name.startswith("NOTATION_")]
# Each call of the engine's takes milliseconds, so it is asked only about some positions.
PLIES, STOPS = 150, 3
# The files' sections share names, so each file's get a prefix of their own.
HEADER = re.compile(r"^\[([^]:\n]+)(?::([^]\n]+))?\]", re.MULTILINE)


def published():
    """The name of each section, and the text that has it."""
    for path in sorted(PUBLISHED.glob("*.ini")):
        text = path.read_text(encoding="utf-8")
        own = {name: f"{path.stem}-{name}" for name, _ in HEADER.findall(text)}

        def renamed(header, own=own):
            name, parent = header.groups()
            parent = parent if parent in BUILT_IN else own.get(parent, parent)
            return f"[{own[name]}:{parent}]" if parent else f"[{own[name]}]"

        config = HEADER.sub(renamed, text)
        yield from (pytest.param(name, config, id=name) for name in own.values())


def same(function, *arguments):
    """The answer of both."""
    expected, got = (getattr(module, function)(*arguments) for module in (real, ours))
    if function == "legal_moves":
        expected, got = sorted(set(expected)), sorted(got)
    # The engine leaves the result of a game that goes on unset.
    if function.endswith("_game_end") and not expected[0]:
        expected = (False, 0)
    # In three notations it looks at the first square of a drop, which has none.
    if (
        function.startswith("get_san")
        and arguments[4:]
        and arguments[4] >= real.NOTATION_XIANGQI_WXF
    ):
        expected, got = (re.sub(r"[^'\[]*@", "@", str(it)) for it in (expected, got))
    # It writes a blank for a pawn that the variant does not have.
    if function == "piece_to_partner" and expected == " ":
        expected = got
    assert got == expected, f"{function}{arguments}"
    return got


def random_game(dice, variant, fen, chess960):
    """Uniform choices would seldom repeat a position, or try the rare kinds of move."""
    moves, shuffles, listed = [], dice.choice([0, 0, 0.7]), 0
    while len(moves) < PLIES and (legal := sorted(ours.legal_moves(variant, fen, moves, chess960))):
        # Games with walls have thousands of moves in a position.
        if (listed := listed + len(legal)) > 100 * PLIES:
            break
        cells = re.findall(r"[a-l]\d+", moves[-2])[:2] if len(moves) > 1 else []
        back = [move for move in legal if re.findall(r"[a-l]\d+", move)[:2] == cells[::-1]]
        legal = back if back and dice.random() < shuffles else legal
        moves.append(dice.choices(legal, [len(move) ** 4 for move in legal])[0])
    return moves


def damaged(dice, fen):
    at = dice.randrange(len(fen))
    fields = fen.split(" ")
    other = dice.choice("KQkqpPx19/ +~*[]-wa")
    return dice.choice(
        [
            fen[:at] + other + fen[at + 1 :],
            fen[:at] + other + fen[at:],
            fen[:at] + fen[at + 1 :],
            " ".join(fields[: dice.randint(1, len(fields))]),
            " ".join([*fields[:2], dice.choice(["K", "Qk", "KQkq", "Ha", "3"]), *fields[3:]]),
        ]
    )


def overruns(fen, start):
    """Whether the engine would leave its buffers: for no board, a file that the board lacks, or a
    piece after a gap that is too long."""

    def rows(text):
        board = re.sub(r"[-+~\]]", " ", re.split(r"[ \[]", text)[0])
        board = re.sub(r"\d+", lambda gap: "." * min(int(gap[0]), 99), board)
        return board.replace(" ", "").split("/")

    files, rights = len(rows(start)[0]), "".join(fen.lower().split(" ")[2:3])
    return (
        fen.startswith(" ")
        or any(it not in "kq" and ord(it) - ord("a") >= files for it in rights if it.isalpha())
        or any(len(row.rstrip(".*")) > files + 1 for row in rows(fen))
    )


def verdicts(texts, variant, chess960):
    """The engine's, by text. Some texts crash it, so it judges in another process."""
    found = {}
    while texts:
        reader, writer = os.pipe()
        if os.fork() == 0:
            faulthandler.disable()
            for text in texts:
                os.write(writer, b"%d " % real.validate_fen(text, variant, chess960))
            os._exit(0)
        os.close(writer)
        with open(reader) as answers:
            numbers = answers.read().split()
        os.wait()
        found |= zip(texts, map(int, numbers), strict=False)
        texts = texts[len(numbers) + 1 :]
    return found


def compare_position(dice, variant, start, moves, chess960):
    line = variant, start, moves
    legal = same("legal_moves", *line, chess960)
    fen = same("get_fen", *line, chess960)
    started = dice.choice([0, -1, len(moves) // 2])
    same("get_fen", *line, chess960, dice.random() < 0.4, True, started)
    same("is_optional_game_end", *line, chess960, started)
    for function in ["gives_check", "is_immediate_game_end", "has_insufficient_material"]:
        same(function, *line, chess960)
    if not legal:
        same("game_result", *line, chess960)
        return
    same("is_capture", *line, dice.choice(legal), chess960)
    same("get_san", variant, fen, dice.choice(legal), chess960, dice.choice(NOTATIONS))
    same("get_fog_fen", fen, variant, chess960)


def compare_game(dice, variant, chess960):
    start = real.start_fen(variant)
    moves = random_game(dice, variant, start, chess960)
    for notation in NOTATIONS:
        same("get_san_moves", variant, start, moves, chess960, notation)
    for stop in [len(moves), *(dice.randint(0, len(moves)) for _ in range(STOPS - 1))]:
        compare_position(dice, variant, start, moves[:stop], chess960)
    lines = (moves[:stop] for stop in range(len(moves), -1, -1))
    capture = next((it for it in lines if ours.piece_to_partner(variant, start, it, chess960)), [])
    for line in [capture, moves[: dice.randint(0, len(moves))]]:
        same("piece_to_partner", variant, start, line, chess960)
    fens = [start, ours.get_fen(variant, start, moves, chess960)]
    texts = [*fens, *(damaged(dice, fen) for fen in fens * 40)]
    judged = verdicts([it for it in texts if not overruns(it, start)], variant, chess960)
    assert len(judged) > 10
    assert {text: ours.validate_fen(text, variant, chess960) for text in judged} == judged


def takes_chess960(variant):
    """A few refuse the flag by name: their pseudo-royals would castle across several cells."""
    try:
        return bool(ours.validate_fen("x", variant, True))
    except ours.error as error:
        assert "pseudo-royal crosses in castling" in str(error)
        return False


def compare_variant(variant):
    for function in ["start_fen", "two_boards", "captures_to_hand"]:
        same(function, variant)
    for case in range(CASES):
        dice = random.Random(f"{variant} {case}")
        compare_game(dice, variant, chess960=dice.random() < 0.25 and takes_chess960(variant))


@pytest.mark.parametrize("variant", BUILT_IN)
def test_a_built_in_variant_has_the_same_answers(variant):
    compare_variant(variant)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="reads ../shared")
@pytest.mark.parametrize(("variant", "config"), list(published()))
def test_a_published_section_has_the_same_answers(variant, config):
    if variant not in real.variants():
        real.load_variant_config(config)
        ours.load_variant_config(config)
        same("variants")
    compare_variant(variant)


def test_it_has_every_name_and_constant():
    for name, value in vars(real._pyffish).items():
        if not name.startswith("_"):
            assert (
                callable(getattr(ours, name)) if callable(value) else getattr(ours, name) == value
            )
    same("version")
    same("variants")
