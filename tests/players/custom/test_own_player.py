import os
import py_compile
import time

import pytest
from hypothesis import given

from players import api
from players.arena.contest import Contest, seed_range
from players.custom.view import Viewer
from players.game.grid import point_of
from players.game.overlay import Shape
from players.game.setup import Setup
from players.playback.timeline import Timeline
from players.roster.contender import Contender
from players.roster.lookup import find_player
from players.system.errors import InputError
from tests.geometry import any_boards
from tests.support import CHASER, body_points, seeds, wandered

SMALL = Setup("classic", 6, 6)


@pytest.fixture
def printed():
    return []


@pytest.fixture
def load(tmp_path, printed):
    players = []

    def load(source, helpers=None):
        for name, text in ({"mine.py": source} | (helpers or {})).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        players.append(Contender.from_file(tmp_path / "mine.py").load(printed.append))
        return players[-1]

    yield load
    for player in players:
        player.close()


def play(player, games=3, first=0, workers=1):
    return Contest(player, SMALL, seed_range(first, games), workers).run()


def watch(player, moves=100):
    """A game as the app plays it."""
    line = Timeline(SMALL, 0, "mine", player)
    deadline = time.monotonic() + 60
    while line.position < moves and not line.over and time.monotonic() < deadline:
        if not line.advance(moves - line.position):
            time.sleep(0.005)
    return line


def test_a_player_gives_the_same_games_as_a_function_in_a_bench_and_in_the_app(load):
    source = "import random" + CHASER.replace(
        "min(", "(random.choice if len(view.body) > 4 else min)("
    )
    exec(source, names := {})
    player = load(source)
    games = play(player, 600, workers=2)
    summary = api.bench(names["choose"], 600, size="6x6")
    assert (games["score"].mean(), games["moves"].sum()) == (summary.mean_score, summary.moves)
    assert summary.mean_score > 4
    assert watch(player, 10_000).replay().moves == api.play(names["choose"], size="6x6").moves


CHANCE = """
import os, random, secrets, uuid
import numba, numpy as np

kept = [random.Random(), np.random.default_rng(), np.random.RandomState()]
at_top = random.random(), np.random.rand()

def choose(view):
    if view.moves == 0:
        fresh = [random, np.random, random.Random(), random.SystemRandom(), np.random.default_rng()]
        draws = [each.random() for each in kept + fresh] + [kept[2].normal()]
        random.seed()
        np.random.seed()
        draws += [random.random(), np.random.rand(), os.urandom(8).hex(), secrets.randbits(64)]
        print(*draws, uuid.uuid4(), compiled(), "|", *at_top, "|", *set("abcdefghijkl"))
    return "right"

if not hasattr(numba, "compiled"):
    numba.compiled = numba.njit(lambda: np.random.rand())
compiled = numba.compiled
"""


@pytest.mark.parametrize("start", ["", "def start(view): pass"])
def test_every_source_of_chance_follows_the_games_seed(load, printed, start):
    player = load(CHANCE + start)
    play(player, 2)
    play(player, 1, first=1)
    zero, one, alone = (line.split("|") for line in printed if "|" in line)
    assert one == alone
    assert all(a != b for a, b in zip(zero[0].split(), one[0].split(), strict=True))
    assert (zero[1] == one[1]) == bool(start)  # with `start`, the top runs once for all seeds


def test_a_file_and_its_helpers_start_each_game_afresh_and_libraries_load_once(load, printed):
    source = """
import os, sys
sys.path += [os.path.join(os.path.dirname(__file__), name) for name in ("far", "site-packages")]
import distant, heavy, near
from package import inner
plan = ["up"]

def choose(view):
    import late
    plans = plan, near.plan, inner.plan, distant.plan, late.plan
    return next((each.pop() for each in plans if each), "down")
"""
    helpers = {
        "near.py": "plan = ['left']",
        "package/inner.py": "plan = ['up']",
        "far/distant.py": "plan = ['left']",
        "late.py": "plan = ['up']",
        "site-packages/heavy.py": "print('imported')",
    }
    assert play(load(source, helpers))["moves"].tolist() == [11, 11, 11]
    assert printed == ["imported\n"]


def test_a_file_with_start_is_loaded_once_and_told_of_each_game(load, printed):
    source = """
print("loaded")
def start(view): print("start", view.moves, view.body)
def choose(view): return "up"
"""
    play(load(source), 2)
    assert printed == ["loaded\n", *["start 0 ((3, 3),)\n"] * 2]


def test_helpers_may_have_any_name_and_the_arguments_are_the_files_own(load):
    source = """
import argparse, neat, queue, snaketui
from players import game
argparse.ArgumentParser().parse_args()
def choose(view): return game.A + neat.B + snaketui.C + queue.D
"""
    helpers = {
        "players/game.py": "A = 'l'",
        "neat.py": "B = 'e'",
        "snaketui/__init__.py": "C = 'f'",
        "queue.py": "D = 't'",
    }
    assert play(load(source, helpers))["moves"].tolist() == [4, 4, 4]


def test_after_closing_it_runs_what_is_on_disk_whatever_is_cached(load, tmp_path):
    player = load("import way\ndef choose(view): return way.WAY", {"way.py": "WAY = 'left'"})
    py_compile.compile(helper := tmp_path / "way.py")
    assert watch(player).replay().moves == "LLLL"
    before = helper.stat()
    helper.write_text("WAY = 'down'")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    player.close()
    assert watch(player).replay().moves == "DDD"


def test_a_file_that_it_left_open_is_written(load, tmp_path):
    source = f"log = open({str(tmp_path / 'log')!r}, 'w')\ndef start(view): log.write('x')"
    play(load(source + CHASER))
    assert (tmp_path / "log").read_text() == "xxx"


@pytest.mark.parametrize(
    "board", [{"seed": 2}, {"rules": "rabbit", "maze": "pillars", "wrap": True}]
)
def test_each_view_is_the_one_that_a_game_by_hand_shows(board):
    game, replay = api.Game(**board), api.play("greedy", **board)
    ways = iter(replay.directions())

    def choose(view):
        assert repr(view) == repr(game.view)
        game.step(way := ("up", "right", "down", "left")[next(ways)])
        return way

    api.play(choose, **board)
    assert (game.view.score, game.view.outcome) == (replay.score, replay.outcome)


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
        ("import sys\ndef choose(view):\n    sys.exit(3)", "line 3: SystemExit: 3"),
        ("x = 1\ndef choose(view)\n", "line 2: SyntaxError"),
        ("def pick(view): pass", r"needs a function: def choose\(view\)"),
        ("def start(view): 1 / 0", "line 1: ZeroDivisionError"),
        ("import os\ndef choose(view): os._exit(1)", "process ended"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(load, source, message):
    with pytest.raises(InputError, match=rf"mine\.py.*{message}"):
        play(load(source))


@pytest.mark.parametrize(
    ("helper", "message"),
    [
        (
            "import json\ndef pick(): return json.loads('')",
            r"brain\.py, line 2: JSONDecodeError: .* \(from \S*mine\.py, line 3, in choose\) ",
        ),
        ("x = 1\ndef pick(", r"brain\.py, line 2: SyntaxError: .* \(from \S*mine\.py, line 1\)$"),
    ],
)
def test_a_fault_in_a_helper_shows_the_users_own_frames(load, helper, message):
    with pytest.raises(InputError, match=message):
        play(load("import brain\ndef choose(view):\n    brain.pick()", {"brain.py": helper}))


def test_rewinding_never_calls_the_users_code_again(load):
    source = "moves = iter(['up', 'left', 'down'])\ndef choose(view): return next(moves)"
    line = watch(load(source), 3)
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
    manual = (pytestconfig.rootpath / "docs/extending.md").read_text("utf-8")
    source = manual.partition("```python\n")[2].partition("```")[0]
    assert play(load(source), 50)["score"].mean() > 10


def test_an_error_names_the_seed_that_it_failed_on(load):
    fruit = api.Game(size="6x6", seed=4).view.fruit
    source = f"def choose(view): return 'up' if view.moves or view.fruit != {fruit} else 1 / 0"
    exec(source, names := {})
    with pytest.raises(InputError, match=r"with seed 4\)$"):
        play(load(source), 3, first=2)
    with pytest.raises(InputError, match=r"with seed 4\)$"):
        api.bench(names["choose"], 3, size="6x6", seed=2)


THINKER = """
import numpy as np
def choose(view):
    x, y = view.body[0]
    return {
        "move": "left",
        "route": np.array([(x, y), (x - 1, y), (x - 1, y - 1)]),
        "marks": {(0, view.moves), (-1, 0)},
        "scores": {"left": np.float32(0.5), "up": 2},
        "inputs": {"x": x},
        "note": f"move {view.moves}",
    }
"""


def test_its_thinking_is_kept_for_every_move(load):
    line = watch(load(THINKER), 3)
    for move in (2, 0, 1):
        line.seek(move)
        explanation = line.explain()
        thought = explanation.thought
        assert explanation.reason == f"move {move}"
        assert (thought.senses.names, thought.inputs) == (["x"], [3 - move])
        assert (thought.moves, thought.outputs, thought.move) == (("up", "left"), [2, 0.5], 1)
        assert [(each.shape, [*map(point_of, each.tiles)]) for each in explanation.overlays] == [
            (Shape.AREA, [(0, move)]),
            (Shape.ROUTE, [(2 - move, 3), (2 - move, 2)]),
        ]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({}, '"move" is None'),
        ({"move": "up", "path": []}, "the key 'path'. Choose: move, route"),
        ({"move": "up", "route": (1, 2)}, r'"route" is \(1, 2\). It must be a list of tiles'),
        ({"move": "up", "scores": [1, 2, 3]}, "a number for each direction"),
        ({"move": "up", "inputs": {"a": "1"}}, "named numbers"),
        ({"move": "up", "inputs": {1: 1}}, "an input called 1"),
    ],
)
def test_thinking_that_cannot_be_drawn_is_named(answer, message):
    with pytest.raises(InputError, match=rf"test_own_player\.py, line \d+: choose .*{message}"):
        api.play(lambda view: answer)


@given(any_boards(8), any_boards(8), seeds)
def test_a_viewer_shows_each_game_as_it_is_whatever_it_saw_last(one, other, seed):
    viewer = Viewer()
    for setup, moves in ((one, 0), (one, 1), (other, 1), (one, 150), (one, 151), (one, 151)):
        game = wandered(setup, seed, moves)
        view = viewer.at(game.trail.ctypes.data)
        assert view[:4] == (setup.width, setup.height, (*body_points(game),), point_of(game.fruit))
        assert (view.walls, view.wrap, view.moves) == (set(setup.walls), setup.wrap, game.moves)
