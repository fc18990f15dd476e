import copy
import os
import pickle
import random
import re
import threading

import numpy as np
import pytest

from neat.evolution import Evolution
from players import api
from players.custom.errors import PlayerError
from players.learned.storage import open_file

WAYS = {"U": "up", "R": "right", "D": "down", "L": "left"}


def test_the_manuals_examples_run(pytestconfig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (pytestconfig.rootpath / "docs/python.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert open_file(tmp_path / "table.json").checkpoint


def test_a_game_by_hand_is_the_game_that_a_player_plays():
    replay = api.play("greedy", rules="rabbit", seed=5)
    game = api.Game(rules="rabbit", seed=5)
    for letter in replay.moves:
        game.step(WAYS[letter])
    own = game.replay()
    assert (game.over, game.score, game.outcome) == (True, replay.score, replay.outcome)
    assert (own.moves, own.fruits) == (replay.moves, replay.fruits)
    with pytest.raises(api.InputError, match="over"):
        game.step("up")


def test_bench_plays_the_games_that_play_does():
    scores = [api.play("greedy", size="6x6", seed=seed).score for seed in range(10, 14)]
    summary = api.bench("greedy", 4, size="6x6", seed=10)
    assert (summary.mean_score, summary.best_score) == (sum(scores) / 4, max(scores))


def test_a_champion_plays_its_own_board_unless_asked():
    champion = api.load("qtable")
    assert api.play(champion).setup == api.play("qtable").setup == champion.setup
    assert api.play(champion, rules="classic", size="5x7").setup.size == "5x7"


def test_a_function_that_fails_is_named_with_its_line():
    with pytest.raises(PlayerError, match=r"test_api\.py, line \d+: choose returned 'north'"):
        api.play(lambda view: "north")


def test_write_replaces_a_file_only_when_told_to(tmp_path):
    first, second = api.Game(seed=1).replay(), api.Game(seed=2).replay()
    api.write(path := tmp_path / "game.json", first)
    with pytest.raises(api.InputError, match="exists already"):
        api.write(path, second)
    assert open_file(path) == first
    api.write(str(path), second, overwrite=True)
    assert open_file(path) == second


def changed(saved, **fields):
    for name, value in fields.items():
        setattr(saved, name, value)
    return saved


@pytest.mark.parametrize(
    ("name", "make", "complaint"),
    [
        ("a.json", lambda: Evolution(2, 1).ask()[0], "not a Genome"),
        ("a.json", api.Game, "not a Game"),
        ("a.json", lambda: changed(api.load("qtable"), senses="none"), "no senses called"),
        ("a.json", lambda: changed(api.Game().replay(), score=9), "does not hold together"),
        ("a.py", lambda: api.Game().replay(), "a player's code"),
        ("a.gif", lambda: api.Game().replay(), "snaketui export"),
        ("folder/", lambda: api.Game().replay(), "this is a folder"),
    ],
)
def test_write_makes_no_file_that_would_not_open(tmp_path, name, make, complaint):
    with pytest.raises(api.InputError, match=complaint):
        api.write(f"{tmp_path}/{name}", make())
    assert not any(tmp_path.iterdir())


def test_the_users_own_saves_are_found_by_name(home):
    trained = api.train("qtable", steps=500)
    api.write(home / "saves" / "qtable-1.json", trained)
    assert api.load("qtable-1").done == trained.done
    assert api.play("qtable-1").moves == api.play(trained).moves


def test_numpys_values_and_tuples_count_as_the_plain_ones():
    plain = api.play("greedy", rules="rabbit", size="12x8", seed=3)
    for size in (12, 8), [np.int32(12), 8], np.array([12, 8]):
        assert api.play("greedy", rules=np.str_("rabbit"), size=size, seed=np.uint8(3)) == plain
    assert api.bench("greedy", np.int64(3), workers=np.array(2)) == api.bench("greedy", 3)
    assert api.train(
        "qtable", steps=np.int64(500), gamma=np.float32(0.5), seed=np.int16(1), size=(8, 6)
    ) == api.train("qtable", steps=500, gamma=0.5, seed=1, size="8x6")


def test_every_call_takes_a_maze_and_wrapping(tmp_path):
    (maze := tmp_path / "maze.txt").write_text("....\n.#.@\n....\n..#.\n")
    (mine := tmp_path / "mine.py").write_text(
        "def choose(view):\n"
        "    assert view.wrap and view.walls == {(1, 1), (2, 3)}\n"
        "    return 'right'"
    )
    board = {"maze": maze, "wrap": True}
    replay = api.play(mine, **board)
    assert (replay.moves, replay.outcome) == ("RR", "wall")
    assert api.bench(lambda view: "right", 3, **board).moves == 6
    assert pickled(api.Game(**board)).replay().setup == replay.setup
    trained = api.train("qtable", steps=500, rules="classic", **board)
    assert api.play(trained).setup == replay.setup


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("copied", [pickled, copy.copy, copy.deepcopy])
def test_a_copy_of_a_game_plays_on_by_itself(copied):
    whole, game = api.play("greedy", seed=3), api.Game(seed=3)
    game.step(WAYS[whole.moves[0]])
    before, other = game.view, copied(game)
    for letter in whole.moves[1:]:
        other.step(WAYS[letter])
    assert (other.over, other.score, other.replay().moves) == (True, whole.score, whole.moves)
    assert (game.view, game.replay().moves) == (before, whole.moves[0])


def test_results_and_errors_can_be_sent_between_processes():
    for result in api.play("greedy"), api.bench("greedy", 2), api.train("qtable", steps=500):
        assert pickled(result) == result
    for name in "neat", "dqn":
        assert api.play(pickled(api.load(name))).moves == api.play(name).moves
    for mistake in lambda: api.load("missing.json"), lambda: api.train("qtable", gama=1):
        with pytest.raises(api.InputError) as raised:
            mistake()
        error = raised.value
        assert (type(pickled(error)), str(pickled(error))) == (type(error), str(error))


def test_a_view_is_still_the_tuple_of_its_position():
    game = api.Game(seed=3)
    game.step("up")
    view = game.view
    width, height, body, fruit, heading = view
    assert {api.View(width, height, body, fruit, heading): "found"}[view] == "found"
    for other in view, pickled(view), copy.deepcopy(view), view._replace(fruit=(0, 0)):
        assert (other.score, other.moves, other.hunger, other.outcome) == (0, 1, 1, "unfinished")


def test_a_function_is_seeded_and_the_callers_generators_are_left_alone():
    def draws_in(*seeds):
        draws = []

        def choose(view):
            made = random.Random().random(), np.random.default_rng().random(), os.urandom(8)
            draws.append((random.random(), np.random.rand(), *made))
            return "right"

        api.bench(choose, len(seeds), seed=seeds[0])
        return draws

    random.seed(5)
    np.random.seed(5)
    zero, one, both = draws_in(0), draws_in(1), draws_in(0, 1)
    assert both == zero + one
    assert all(a != b for a, b in zip(zero[0], one[0], strict=True))
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_a_function_does_not_take_real_entropy_from_the_caller():
    secrets, kept = [], []

    def choose(view):
        thread = threading.Thread(target=lambda: secrets.append(os.urandom(16)))
        thread.start()
        thread.join()
        kept.append(os.urandom)
        return "right"

    for _ in range(2):
        api.play(choose)
        secrets += [os.urandom(16), kept[-1](16)]
    assert len(set(secrets)) == len(secrets)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: api.Game().step("north"), "not one of"),
        (lambda: api.Game().step(np.array(["up", "up"])), "not one of"),
        (lambda: api.Game(size="3x3"), "each side"),
        (lambda: api.Game(size=12), r"size must be .*\(12, 8\), not 12"),
        (lambda: api.Game(size=(12, 8.5)), "height must be a whole number"),
        (lambda: api.Game(rules=["rabbit"]), "rules must be a name"),
        (lambda: api.Game(wrap="sometimes"), "wrap must be true or false"),
        (lambda: api.Game(maze=4), "maze must be a name or a path"),
        (lambda: api.Game(seed=1.5), "seed must be a whole number"),
        (lambda: api.play("greedy", seed=None), "seed must be a whole number"),
        (lambda: api.play(None), "player must be a name, a path"),
        (lambda: api.bench("greedy", games=2.5), "games must be a whole number"),
        (lambda: api.load(7), "name must be a save's name"),
        (lambda: api.train(["qtable"]), "kind must be a name"),
        (lambda: api.train("qtable", gamma=np.float64(7)), "gamma: must be a number from 0"),
        (lambda: api.write(3, api.Game().replay()), "path must be"),
        (lambda: api.play("tour", rules="rabbit"), "starve"),
        (lambda: api.play("gredy"), "Did you mean greedy"),
        (lambda: api.bench("greedy", workers=-1), "workers must be"),
        (lambda: api.load("greedy"), "hand-written"),
        (lambda: api.train("qtable", steps=0), "steps must be"),
        (lambda: api.train("qtable", generations=5), "trained for steps"),
        (lambda: api.train("qtable", gama=0.5), "Did you mean gamma"),
    ],
)
def test_a_mistake_names_its_cause(mistake, complaint):
    with pytest.raises(api.InputError, match=complaint):
        mistake()
