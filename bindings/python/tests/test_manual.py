"""Runs the examples of the manual and the docstrings, and the example program."""

import doctest
import io
import subprocess
import sys

import betza
import chess.pgn
import pytest
from conftest import REPOSITORY

BOT = REPOSITORY / "bindings/python/examples/random_bot.py"


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_a_page_shows_what_the_package_does(page):
    # A page loads variants, which the other tests would then find. A fence would read as output.
    text = (REPOSITORY / page).read_text(encoding="utf-8").replace("```", "")
    program = (
        "import doctest, sys; "
        "page = doctest.DocTestParser().get_doctest(sys.stdin.read(), {}, 'page', None, 0); "
        "failed, tried = doctest.DocTestRunner().run(page); sys.exit(failed or not tried)"
    )
    subprocess.run([sys.executable, "-c", program], input=text.encode(), check=True)


@pytest.mark.parametrize("module", [betza, betza.board])
def test_docstrings_show_what_the_package_does(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_the_bot_writes_games_that_python_chess_reads():
    arguments = ["crazyhouse", "--games", "3", "--seed", "1"]
    records = io.StringIO(subprocess.check_output([sys.executable, BOT, *arguments], text=True))
    games = list(iter(lambda: chess.pgn.read_game(records), None))
    assert [(game.errors, game.headers["Round"]) for game in games] == [([], it) for it in "123"]
    for game in games:
        assert game.headers["Result"] == game.end().board().result(claim_draw=True)
