import time

import pytest

from players.arena.contest import Contest, seed_range
from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.roster.contender import Contender
from players.roster.lookup import find_player
from players.system.errors import InputError
from tests.support import CHASER

SMALL = Setup("classic", 6, 6)


@pytest.fixture
def load(tmp_path):
    players = []

    def load(source, isolated=False):
        path = tmp_path / "mine.py"
        path.write_text(source)
        players.append(Contender.from_file(path).load(isolated))
        return players[-1]

    yield load
    for player in players:
        player.close()


def play(player, games=3):
    return Contest(player, SMALL, seed_range(0, games), workers=2).run()


def test_a_player_gives_the_same_games_here_and_in_its_own_process(load):
    source = CHASER.replace("min(", "(random.choice if len(view.body) > 4 else min)(")
    here, there = (
        play(load("import random\n" + source, isolated), 80) for isolated in (False, True)
    )
    assert here.tolist() == there.tolist()
    assert here["score"].mean() > 4


def test_the_view_shows_the_game_and_cannot_be_changed(load):
    source = """
def choose(view):
    assert (view.width, view.height, view.heading) == (6, 6, "right")
    assert view.body[0] in [(3, 3), (4, 3), (5, 3)] and view.fruit not in view.body
    assert all(type(number) is int for number in view.body[0] + view.fruit)
    if view.body[0] == (5, 3):
        view.fruit = (0, 0)
    return "right"
"""
    with pytest.raises(InputError, match=r"line 7: AttributeError"):
        play(load(source))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(view):\n    x = 1\n    return x / 0", "line 3: ZeroDivisionError"),
        ("def choose(view):\n    x = 1\n    return 'north'", "line 3: choose returned 'north'"),
        ("def choose(view):\n    return ['up']", r"line 2: choose returned \['up'\]"),
        ("import sys\ndef choose(view):\n    sys.exit(3)", "line 3: SystemExit: 3"),
        ("x = 1\ndef choose(view)\n", "line 2: SyntaxError"),
        ("import no_such_thing", "line 1: ModuleNotFoundError"),
        ("def pick(view): pass", r"needs a function: def choose\(view\)"),
        ("def choose(): pass", "TypeError: .*positional"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(load, source, message):
    with pytest.raises(InputError, match=rf"mine\.py.*{message}"):
        play(load(source))


@pytest.mark.parametrize(
    ("fault", "message"), [("1 / 0", "line 4: ZeroDivisionError"), ("os._exit(1)", "process ended")]
)
def test_a_fault_in_its_own_process_is_reported_here(load, fault, message):
    source = f"import os\ndef choose(view):\n    print('noise')\n    {fault}"
    with pytest.raises(InputError, match=message):
        play(load(source, isolated=True))


def test_rewinding_never_calls_the_users_code_again(load):
    source = "moves = iter(['up', 'left', 'down'])\ndef choose(view): return next(moves)"
    line = Timeline(SMALL, 0, "mine", load(source, isolated=True))
    deadline = time.monotonic() + 60
    while line.position < 3 and time.monotonic() < deadline:
        line.advance(3 - line.position)
    line.seek(0)
    line.explain()
    assert (line.advance(3), line.replay().moves) == (3, "ULD")


def test_a_python_file_among_the_saves_is_never_run_by_its_name(tmp_path):
    (tmp_path / "planted.py").write_text(CHASER)
    for name in ("planted", "planted.py"):
        with pytest.raises(InputError):
            find_player(name, [tmp_path])
    assert find_player(str(tmp_path / "planted.py")).script


def test_the_manuals_example_plays_well(load, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/extending.md").read_text()
    source = manual.partition("```python\n")[2].partition("```")[0]
    assert play(load(source), 50)["score"].mean() > 10
