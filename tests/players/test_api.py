import re

import pytest

from players import api
from players.custom.source import PlayerError
from players.learned.storage import open_file

WAYS = {"U": "up", "R": "right", "D": "down", "L": "left"}


def test_the_manuals_examples_run(pytestconfig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (pytestconfig.rootpath / "docs/python.md").read_text()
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


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: api.Game().step("north"), "not one of"),
        (lambda: api.Game(size="3x3"), "each side"),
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
