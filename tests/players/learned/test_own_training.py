"""Training with a user's own senses, reward and fitness."""

import random
import time
from contextlib import closing

import pytest

from players import api
from players.learned.kinds import KINDS, save_type
from players.learned.own_training import ready_trainer
from players.learned.planning import make_plan, resumed_plan
from players.learned.storage import load_save
from players.system.errors import InputError

SMALL = {
    "neat": (2, {"population": 12, "validation_games": 4, "shared": False}),
    "dqn": (1500, {"hidden": 8, "shared": False, "validate_every": 500, "validation_games": 2}),
    "qtable": (3000, {"validate_every": 500, "validation_games": 2}),
    "ppo": (600, {"hidden": 8, "games": 4, "horizon": 32, "batch": 64, "validation_games": 2}),
}
# The built-in `basic` senses, and the built-in rewards and fitness, written as a user would.
SOURCE = """
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
WAYS = list(STEPS)

def senses(view):
    (x, y), (fruit_x, fruit_y), seen = view.body[0], view.fruit, {}
    for name, turn in (("ahead", 0), ("right", 1), ("left", 3)):
        across, down = STEPS[WAYS[(WAYS.index(view.heading) + turn) % 4]]
        tile = x + across, y + down
        inside = 0 <= tile[0] < view.width and 0 <= tile[1] < view.height
        seen[f"danger {name}"] = not inside or tile in view.body[:-1]
    seen |= {f"facing {way}": view.heading == way for way in WAYS}
    return seen | dict(up=fruit_y < y, right=fruit_x > x, down=fruit_y > y, left=fruit_x < x)

def reward(before, after):
    assert after.moves == before.moves + 1
    return 10 * (after.score - before.score) if after.outcome in ("unfinished", "won") else -10

def fitness(view):
    assert view.outcome != "unfinished"
    return 100.0 * view.score / (view.width * view.height - 1)
"""
exec(SOURCE, MINE := {})


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.py").write_text(SOURCE)
    return path


def train(kind, **choices):
    budget, settings = SMALL[kind]
    return api.train(kind, **{save_type(kind).unit: budget, "size": "8x6"} | settings | choices)


def learned(save):
    return save.champion, save.history, save.checkpoint


@pytest.mark.parametrize("kind", KINDS)
def test_own_senses_teach_just_what_the_same_built_in_ones_do(kind):
    own, built_in = train(kind, senses=MINE["senses"]), train(kind, senses="basic")
    assert learned(own) == learned(built_in)
    assert own.inputs[:2] == ("danger ahead", "danger right")
    assert api.bench(own, 20, senses=MINE["senses"]) == api.bench(built_in, 20)


def test_an_own_reward_takes_the_place_of_the_built_in_one():
    assert learned(train("qtable", reward=MINE["reward"], crash_cost=3)) == learned(train("qtable"))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "neat"])
def test_every_learner_heeds_an_own_reward(kind):
    runs = [train(kind, senses="basic", reward=lambda *_, paid=paid: paid) for paid in (-5, 5)]
    assert learned(runs[0]) != learned(runs[1])


def test_an_own_fitness_decides_evolution_and_may_be_negative(tmp_path):
    assert learned(train("neat", fitness=MINE["fitness"], senses="basic")) == learned(
        train("neat", senses="basic")
    )
    api.write(tmp_path / "quick.json", train("neat", fitness=lambda view: -view.moves))
    assert load_save(tmp_path / "quick.json").champion.fitness in (-3, -4)  # a near wall


def test_files_on_several_cores_give_the_same_run_as_functions(file):
    from_files = train("neat", senses=file, fitness=str(file), workers=2)
    from_functions = train("neat", senses=MINE["senses"], fitness=MINE["fitness"])
    assert learned(from_files) == learned(from_functions)
    assert from_files.own_sources == {"senses": str(file), "fitness": str(file)}
    assert api.bench(from_files, 30, senses=file, workers=1) == api.bench(
        from_functions, 30, senses=MINE["senses"]
    )


def test_resuming_is_exact_even_with_random_senses_and_needs_the_same_names(file):
    def noisy(view):
        return MINE["senses"](view) | {"up": random.random() < 0.5}

    def resume(save, senses):
        plan = resumed_plan(save, {"senses": senses, "reward": MINE["reward"]})
        with closing(ready_trainer(plan, save)) as trainer:
            while trainer.done < 3000:
                trainer.advance(3000, 0.01)
            return trainer.save(3000)

    whole, half = (
        train("qtable", senses=noisy, reward=MINE["reward"], steps=steps) for steps in (3000, 1234)
    )
    assert learned(resume(half, noisy)) == learned(whole)
    with pytest.raises(InputError, match=r"trained on: 'danger ahead' is gone.*'new' is new"):
        resume(half, lambda view: {"new": 1})
    with pytest.raises(InputError, match=r"never runs\. Add: --senses .*--reward"):
        resumed_plan(half, {})


def test_opening_a_save_runs_nothing(file, tmp_path):
    api.write(path := tmp_path / "run.json", train("qtable", senses=file))
    file.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert api.load(path).brain().inputs[0] == "danger ahead"
    with pytest.raises(InputError, match=r"mine\.py, and opening a save never runs code"):
        api.bench(path, 1)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("role", "late", "message"),
    [
        ("senses", "1 / 0", "ZeroDivisionError"),
        ("senses", "{'a': float('nan')}", "senses returned nan for 'a'"),
        ("senses", "{'a': '1'}", "senses returned '1' for 'a'"),
        ("senses", "{'a': 0.5}", "senses returned 0.5 for 'a'. A Q-table's inputs must"),
        ("senses", "{'a': 1, 'b': 1}", "senses returned other names than before: 'b' is new"),
        ("senses", "[1]", r"senses returned \[1\]. It must return a dict"),
        ("reward", "None", "reward returned None. It must be a number"),
        ("reward", "float('inf')", "reward returned inf"),
        ("fitness", "float('nan')", "fitness returned nan"),
    ],
)
def test_a_fault_in_the_middle_of_a_run_names_its_file_and_line(tmp_path, role, late, message):
    usual = "{'a': 1}" if role == "senses" else "0"
    source = f"def {role}(*views):\n if views[0].moves < 20:\n  return {usual}\n return {late}"
    exec(compile(source, "mine.py", "exec"), names := {})
    with pytest.raises(InputError, match=rf"^mine\.py, line 4: {message}"):
        train("neat" if role == "fitness" else "qtable", wrap=True, **{role: names[role]})


@pytest.mark.parametrize(
    ("kind", "choices", "message"),
    [
        ("neat", {"reward": print}, "NEAT has no reward. It takes --fitness"),
        ("dqn", {"reward": "gone.py"}, "no such file"),
        ("dqn", {"reward": "big"}, r"no Python file.*def reward\(before, after\)"),
        ("dqn", {"senses": lambda view: {}}, "0 inputs"),
        ("dqn", {"senses": lambda view: {"\x1b[2J": 1}}, "A name is text"),
        ("dqn", {"senses": lambda view: {"a": time.perf_counter()}}, "about the same view"),
        ("dqn", {"senses": lambda view: {"a": 1}, "off": "b"}, "no input 'b'"),
        ("qtable", {"senses": lambda view: dict.fromkeys("abcdefghijkl", 1)}, "it takes 11"),
    ],
)
def test_unsuitable_code_is_refused_before_training(kind, choices, message):
    with pytest.raises(InputError, match=message):
        train(kind, **choices)


def test_a_stuck_file_is_ended_when_the_run_is_stopped(file):
    file.write_text("def reward(before, after):\n    while before.moves > 20: pass\n    return 0")
    stopping = []
    plan = make_plan("qtable", {"reward": file})
    with closing(ready_trainer(plan, is_stopping=lambda: bool(stopping))) as trainer:
        stopping.append(True)
        with pytest.raises(InputError, match=r"mine\.py: it was stopped after \d+ s"):
            trainer.advance(100_000, 60)


@pytest.mark.parametrize(
    ("role", "answer", "message"),
    [
        ("reward", "-seen.count(views[-1].body[0])", "reward gave another answer"),
        ("reward", "len(seen) > 500", "reward gave another answer"),
        ("senses", "{'late': len(seen) > 500}", "senses gave another answer"),
        ("fitness", "len(seen)", "fitness gave another answer"),
    ],
)
def test_a_function_that_remembers_is_refused_as_it_could_not_be_resumed(role, answer, message):
    source = f"def {role}(*views):\n seen.append(views[-1].body[0])\n return {answer}"
    exec(source, names := {"seen": []})
    with pytest.raises(InputError, match=message):
        train("neat" if role == "fitness" else "qtable", **{role: names[role]})


def test_a_function_may_keep_a_log_and_draw_only_now_and_then():
    log = []

    def reward(before, after):
        log.append(after)
        return random.random() if after.moves > 20 else 0

    assert train("qtable", wrap=True, reward=reward).done == 3000 <= len(log)


def test_an_input_with_a_space_in_its_name_can_be_switched_off():
    save = train("qtable", senses=MINE["senses"], off="danger left + up")
    assert save.settings.off == ("danger left", "up")
