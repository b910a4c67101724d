"""`betza.pyffish` where random games do not lead: odd positions, options, our games, bad input."""

import betza
import pyffish as real
import pytest
from betza import pyffish as ours
from test_pyffish import NOTATIONS, same


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("chess", "startpos"),
        ("chess", "1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/R4K2 w KQkq - 0 1"),
        ("chess", "4k3/8/8/2*5/8/8/8/2R1K3 w - - 0 1"),
        ("chess", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/Q~3K3 w"),
        ("capablanca", "rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/R3K4R w KQkq - 0 1"),
        ("3check", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+4 0 1"),
        ("3check", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 +1+2"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Np w - - 0 1"),
        ("bughouse", "4k3/8/8/8/8/8/q~7/R3K3[Nn] w Q - 0 1"),
        ("shogi", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] b 0 1"),
        ("xiangqi", "4k4/9/9/2P3P2/2P3P2/2P6/9/1C1A5/1C2A4/3K5 w - - 0 1"),
        ("xiangqi", "4k4/9/9/9/9/2B6/9/3A5/9/2BA1K3 w - - 0 1"),
        ("makruk", "8/3k4/6M~1/2K1S3/8/8/8/M7 w - 128 5 30"),
        ("janggi", "rnba1abnr/4k4/1c5c1/p1p3p1p/9/9/P1P3P1P/1C5C1/4K4/RNBA1ABNR w - - 0 1"),
    ],
)
def test_a_position_from_elsewhere_has_the_same_answers(variant, fen):
    for move in same("legal_moves", variant, fen, [])[::2]:
        same("get_fen", variant, fen, [move], False, False, True)
        same("piece_to_partner", variant, fen, [move])
    for move in sorted(real.legal_moves(variant, fen, []))[::3]:
        for notation in NOTATIONS if variant in ("xiangqi", "makruk") else [0]:
            same("get_san", variant, fen, move, False, notation)
    same("game_result", variant, fen, [])


@pytest.mark.parametrize("variant", ["makruk", "cambodian", "asean"])
@pytest.mark.parametrize("started", [0, -1, 3, 58, 200])
@pytest.mark.parametrize("board", ["8/3k4/8/2K1R3/8/8/8/8", "7r/3k4/8/2K1R3/8/8/8/8"])
def test_a_count_that_a_player_starts(variant, started, board):
    for fields in ["- - 0 40", "- 32 31 40", "- 128 100 99"]:
        line = variant, f"{board} w {fields}", ["e5e4", "d7c7"], False
        same("get_fen", *line, False, False, started)
        same("is_optional_game_end", *line, started)


def test_a_fifth_letter_is_read_as_the_engine_reads_it():
    same("get_fen", "chess", "7k/P7/8/8/8/8/8/K7 w - - 0 1", ["a7a8Q"])
    same("get_fen", "shogi", "startpos", ["c3c4", "g7g6", "b2h8="])


def test_a_problem_ends_when_the_king_gets_away():
    fen = "4k4/9/4P4/9/9/9/9/9/9[G] w - - 0 1"
    try:
        for module in (real, ours):
            module.set_option("TsumeMode", "true")
        assert same("legal_moves", "shogi", fen, ["G@a1"]) == []
        assert same("is_immediate_game_end", "shogi", fen, ["G@a1"]) == (True, ours.VALUE_MATE)
        assert same("legal_moves", "shogi", fen, ["G@d8"]) != []
    finally:
        for module in (real, ours):
            module.set_option("TsumeMode", "false")


def test_configs_add_up_and_a_name_keeps_its_variant(tmp_path):
    path = tmp_path / "variants.ini"
    path.write_text("[slow:chess]\ndoubleStep = false\n[chess:shogi]\n")
    for module in (real, ours):
        module.set_option("Threads", 1)
        module.set_option("VariantPath", str(path))
        module.load_variant_config("# nothing\n")
        module.load_variant_config("[slow:shogi]\n[slower:slow]\ncustomPiece1 = n:W\n")
    assert [len(same("legal_moves", it, "startpos", [])) for it in ["chess", "slow", "slower"]] == [
        20,
        12,
        8,
    ]


def test_it_takes_our_own_games():
    assert len(ours.legal_moves("glinski", "startpos", [])) == 51
    assert ours.has_insufficient_material("three-player", "startpos", []) == (False,) * 3
    game = betza.Game.from_text("game mine extends xiangqi\n")
    for fen, move in [("startpos", "h3e3"), ("4k4/9/9/9/9/2B6/9/9/9/2B2K3 w - - 0 1", "c1e3")]:
        expected = real.get_san("xiangqi", fen, move, False, real.NOTATION_XIANGQI_WXF)
        assert ours.get_san(game, fen, move, False, ours.NOTATION_XIANGQI_WXF) == expected
    assert ours.validate_fen(ours.start_fen(game), game) == ours.FEN_OK
    assert ours.validate_fen("9/9 w", game) == real.validate_fen("9/9 w", "xiangqi")
    assert ours.captures_to_hand("kyoto-shogi") and not ours.two_boards("kyoto-shogi")


def test_it_loads_our_own_games():
    variants = betza._native.Variants()
    variants.load(b"game griffons extends chess\npiece R griffon = [F?R]\n")
    assert "griffons" in variants.names()
    board = variants.get("griffons", False).board("startpos", ["b2b4", "a7a6"], False)
    assert "a1b2" in board.legal_moves()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ours.start_fen("xianqi"), "`xiangqi` is one"),
        (lambda: ours.legal_moves("chess", "8/8 w", []), "bad-fen"),
        (lambda: ours.legal_moves("chess", "", []), "no board"),
        (lambda: ours.legal_moves("chess", "startpos", ["e2e5"]), "e2e5"),
        (lambda: ours.legal_moves("chess", "startpos", ["Nf3"]), "is `g1f3` in UCI"),
        (lambda: ours.get_san("chess", "startpos", "e2e4", False, 77), "no notation"),
        (lambda: ours.get_san("glinski", "startpos", "f5f6", False, 7), "no names for the cells"),
        (lambda: ours.set_option("Contempt", 1), "No such option"),
    ],
)
def test_bad_input_raises(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_section_that_is_not_played_says_so():
    variants = betza._native.Variants()
    with pytest.warns(betza.BetzaWarning, match="unknown-parent"):
        variants.load(b"[boom:chess]\nblastOnCapture = true\n[orphan:nobody]\n")
    assert "orphan" not in variants.names()
    with pytest.raises(betza.Error, match="blastOnCapture"):
        variants.get("boom", False)
