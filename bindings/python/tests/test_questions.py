"""`explain`, `equiv`, `check` and the exports."""

import json

import betza
import pytest
from betza import Board, Game
from conftest import REPOSITORY


def test_a_piece_is_explained():
    told = betza.explain("FyafsF")
    assert (told.names[0], told.facts["most_cells"]) == ("griffon", 24)
    assert str(told).startswith("FyafsF: griffon\n") and told.moves[0] in str(told)
    assert betza.explain("R").mating == "forced with its king, within 16 moves"
    assert told.estimate > betza.explain("R").estimate
    assert "<svg" in told._repr_svg_()
    assert betza.explain("N", "hex6").facts["most_cells"] == 12
    with pytest.warns(betza.BetzaWarning, match="doubling"):
        assert betza.explain("NN", dialect="xboard").names[0] == "knight"
    assert Game("xiangqi").explain("cannon").names[0] == "cannon"


def test_pieces_are_compared():
    assert betza.equiv("FyafsF", "[F?R]")
    assert betza.equiv("R7", "R", "8x8")
    differ = betza.equiv("R7", "R")
    assert (bool(differ), differ.verdict, differ.data["only"]) == (False, "differ", "second")
    assert differ.reason
    with pytest.raises(ValueError, match="limit"):
        bool(betza.Comparison("undecided", None, {}))


def test_findings_are_returned_with_their_places():
    (found,) = betza.check_piece("fmWfcP")
    assert (found.severity, found.code, found.line, found.column) == ("error", "unknown-atom", 1, 6)
    assert "fmWfcP" in str(found)
    assert betza.check("chess") == []
    assert betza.check("game g extends chess\nexpect perft 1 = 21")[0].code == "unmet-expectation"
    assert betza.check("game g extends chess\r\n".encode("utf-16")) == []
    diagram = REPOSITORY / "examples/diagrams/ultra-grand-cavalier.txt"
    assert "dialects-disagree" in [finding.code for finding in betza.check(diagram)]


def test_an_export_is_the_game():
    game = Game("minishogi")
    assert json.loads(game.export("json"))["name"] == "minishogi"
    for format in ["tables", "json", "betza", "fairy-stockfish"]:
        assert Board(Game.from_text(game.export(format))).perft(3) == Board(game).perft(3) == 2512
    assert "insufficient material with N B" in Game("chess").export("betza")


def test_a_loss_is_an_error_or_a_warning_at_the_callers_line():
    with pytest.raises(betza.Error, match="`lossy=True`"):
        betza.export_piece("[F?R]", "fairy-stockfish")
    with pytest.warns(betza.BetzaWarning) as warnings:
        betza.export_piece("[F?R]", "fairy-stockfish", lossy=True)
    assert (warnings[0].message.finding.code, warnings[0].filename) == ("export-loss", __file__)


def test_options_are_named_as_arguments():
    ini = "[a:chess]\n[b:chess]\nblastOnCapture = true\n"
    with pytest.raises(betza.Error, match="`variant=`"):
        Game.from_text(ini)
    with pytest.raises(betza.Error, match="`ignore_unplayed=True`"):
        Game.from_text(ini, variant="b")
    with pytest.raises(ValueError, match="pdf"):
        Game().export("pdf")
    with pytest.raises(betza.Error, match="compiled already"):
        Game.from_text(Game().export("tables")).explain("N")
