import json
import re
import subprocess
import sys

import pytest

from players.learned.storage import SHIPPED, load_save, open_file
from players.playback.timeline import Timeline
from players.roster.built_in import BUILT_IN
from players.system.files import exclusive
from tests.support import CHASER, ESCAPE, SHOWN_ESCAPE

EVERYONE = [*BUILT_IN, *sorted(path.stem for path in SHIPPED.iterdir())]


def as_json(command, *words):
    status, output, _ = command(*words, "--json")
    assert status == 0
    return json.loads(output)


def test_help_loads_nothing_heavy():
    heavy = ["numpy", "numba", "textual", "rich"]
    check = f"import sys, snaketui.cli.commands; print({{*{heavy}}} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_players_lists_everyone_and_shows_a_name_as_text(command, home):
    command("train", "qtable", "--steps", 10, "--out", home / "saves" / f"[bold]x{ESCAPE}2J.json")
    names = [row["name"] for row in as_json(command, "players")]
    assert sorted(names) == sorted([*EVERYONE, f"[bold]x{ESCAPE}2J"])
    assert f"[bold]x{SHOWN_ESCAPE}2J" in command("players")[1]


def test_bench_plays_everyone_on_one_board_and_skips_those_who_cannot(command):
    rows = {row["player"]: row for row in as_json(command, "bench", "--games", 3, "--size", "5x5")}
    assert sorted(rows) == sorted(EVERYONE)
    assert [name for name, row in rows.items() if row["skipped"]] == ["tour", "shortcut", "cycle"]
    for row in rows.values():
        assert row["won"] + row["died"] + row["stalled"] == row["games"] == 3 * (not row["skipped"])
        assert (row["rules"], row["size"]) == ("classic", "5x5")


def test_a_champion_alone_plays_the_board_that_it_was_trained_on(command):
    status, table, _ = command("bench", "qtable", "--games", 20)
    assert status == 0
    assert "20 games each on rabbit 24x14" in table and "±" in table


def test_bench_writes_a_replay_of_each_game_and_overwrites_none(command, tmp_path):
    (row,) = as_json(command, "bench", "bfs", "--games", 4, "--seed", 7, "--replays", "out")
    replays = [open_file(path) for path in (tmp_path / "out").iterdir()]
    assert sorted(replay.seed for replay in replays) == [7, 8, 9, 10]
    assert sum(Timeline.of_replay(replay).recorded for replay in replays) == row["moves"]
    assert sum(replay.score for replay in replays) == 4 * row["mean_score"]
    command("bench", "bfs", "--games", 1, "--seed", 7, "--replays", "out")
    assert len(list((tmp_path / "out").iterdir())) == 5


def test_what_a_users_player_prints_stays_out_of_the_json(command, tmp_path):
    (tmp_path / "mine.py").write_text("print('hello')" + CHASER)
    (row,) = as_json(command, "bench", "mine.py", "--games", 50)
    assert row["mean_score"] > 15


def test_bench_takes_a_maze_and_says_whom_a_board_does_not_suit(command):
    (row,) = as_json(command, "bench", "greedy", "--maze", "pillars", "--wrap", "--games", 2)
    assert (row["maze"].lower().endswith("pillars"), row["wrap"], row["caveat"]) == (
        True,
        True,
        None,
    )
    _, table, _ = command("bench", "neat", "--rules", "classic", "--maze", "slalom", "--games", 2)
    assert "its one-way lanes work only in a maze of whole 2x2 blocks" in " ".join(table.split())


def test_bench_tells_two_files_of_one_name_apart(command, tmp_path):
    for folder, brain in ("a", "def choose(view): return 'up'"), ("b", CHASER):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "brain.py").write_text(brain)
        (tmp_path / folder / "mine.py").write_text("from brain import choose")
    names = "a/mine.py", "b/mine.py", "greedy", "greedy"
    rows = as_json(command, "bench", *names, "--games", 5, "--workers", 1)
    assert [row["player"] for row in rows] == [*names[:3], "greedy (2)"]
    assert rows[0]["mean_score"] < 2 < rows[1]["mean_score"]


@pytest.mark.parametrize(
    ("kind", "unit", "part", "whole", "more"),
    [
        ("qtable", "steps", 777, 3000, ()),
        ("dqn", "steps", 777, 3000, ()),
        ("neat", "generations", 2, 4, ("--set", "population=20", "--size", "6x6")),
    ],
)
def test_a_resumed_run_is_the_unbroken_run(command, tmp_path, kind, unit, part, whole, more):
    unbroken = as_json(
        command, "train", kind, f"--{unit}", whole, "--out", "a", "--workers", 1, *more
    )
    first = as_json(command, "train", kind, f"--{unit}", part, "--out", "b", *more)
    second = as_json(command, "train", kind, f"--{unit}", whole, "--resume", "b")
    assert (second["path"], second[unit], second["kind"]) == ("b", whole, kind)
    assert 0 < second["moves"] < unbroken["moves"] and first["moves"] > 0
    a, b = (load_save(tmp_path / name) for name in "ab")
    assert (a.champion, a.score) == (b.champion, b.score)
    assert as_json(command, "bench", "b", "--games", 2)[0]["games"] == 2


def test_new_runs_get_new_names_and_overwrite_only_by_force(command, tmp_path):
    paths = {as_json(command, "train", "qtable", "--steps", 10)["path"] for _ in range(2)}
    assert len(paths) == 2
    (tmp_path / "precious").write_text("mine")
    status, _, errors = command("train", "qtable", "--steps", 10, "--out", "precious")
    assert (status, (tmp_path / "precious").read_text()) == (1, "mine")
    assert "--force" in errors
    assert command("train", "qtable", "--steps", 10, "--out", "precious", "--force")[0] == 0


def test_a_run_takes_a_new_name_in_a_folder(command, tmp_path):
    for out in ("new/", "new"):
        command("train", "qtable", "--steps", 10, "--out", out)
    command("train", "qtable", "--steps", 20, "--resume", "new/qtable-1.json", "--out", "new/")
    assert [load_save(path).done for path in sorted(tmp_path.glob("new/*.json"))] == [10, 10, 20]


def test_the_keys_of_neat_python_that_are_ignored_are_listed(command, tmp_path):
    (tmp_path / "config").write_text("[NEAT]\nfitness_criterion = max\npop_size = 9\n")
    status, _, said = command("train", "neat", "--config", "config", "--generations", 1, "--out=a")
    assert (status, load_save(tmp_path / "a").settings.population) == (0, 9)
    assert "ignored: fitness_criterion." in said


def test_a_run_by_the_clock_records_how_far_it_got(command, tmp_path):
    steps = as_json(command, "train", "qtable", "--minutes", 0.001, "--out", "run")["steps"]
    assert load_save(tmp_path / "run").budget == steps > 0


def test_a_resume_with_nothing_to_do_leaves_the_file_alone(command, tmp_path):
    command("train", "qtable", "--steps", 500, "--out", "run")
    before = (tmp_path / "run").stat().st_mtime_ns
    assert as_json(command, "train", "qtable", "--steps", 9, "--resume", "run")["steps"] == 500
    assert (tmp_path / "run").stat().st_mtime_ns == before


def test_a_save_with_a_shipped_name_has_a_name_of_its_own(command, home):
    command("train", "qtable", "--steps", 10, "--out", home / "saves" / "neat.json")
    assert {"neat", "neat.json"} <= {row["name"] for row in as_json(command, "players")}
    assert [as_json(command, "inspect", name)["kind"] for name in ("neat", "neat.json")] == [
        "neat",
        "qtable",
    ]


def test_one_broken_player_does_not_cost_the_others_their_rows(command, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(view): return 1 / 0")
    status, table, errors = command("bench", "bad.py", "greedy", "--games", 5)
    assert status == 1 and "line 1: ZeroDivisionError" in errors
    assert "failed" in table and "greedy" in table


def test_a_tilde_means_the_home_folder(command, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    command("train", "qtable", "--steps", 10, "--out=~/run")
    command("bench", "~/run", "--games", 1, "--replays=~/games")
    assert {path.name for path in (tmp_path / "me").iterdir()} >= {"run", "games"}


def test_two_runs_cannot_share_a_file(command, tmp_path):
    with exclusive(tmp_path / "run"):
        status, _, errors = command("train", "qtable", "--out", "run", "--force")
    assert status == 1 and "another run" in errors


def test_the_settings_can_be_listed(command):
    assert re.search(r"population .* from 2 to", command("train", "neat", "--list-settings")[1])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("bench gredy", "Did you mean greedy?"),
        ("bench missing.json", "cannot be read"),
        ("bench .", "folder"),
        ("bench tour --size 9x9", "two odd sides"),
        ("bench --games 0", "from 1 to"),
        ("bench --games many", "--games"),
        ("bench --workers 0", "--workers"),
        ("bench --seed -4", "from 0 to"),
        ("bench --size 101x9", "from 4 to 100"),
        ("watch tour --rules rabbit", "starve"),
        ("watch greedy", "needs a terminal"),
        ("browse greedy", "hand-written"),
        ("--seed 3 bench", "after bench"),
        ("train sarsa", "neat, dqn, ppo, qtable"),
        ("train", "Name a learner. Choose: neat, dqn, ppo, qtable"),
        ("train dqn --steps 1,5", "50k or 2M"),
        ("train dqn --steps inf", "50k or 2M"),
        ("train neat --steps 5", "--generations"),
        ("train dqn --steps 0", "from 1 to"),
        ("train dqn --minutes nan", "above 0"),
        ("train dqn --recipe best", "baseline"),
        ("train neat --set population", "KEY=VALUE"),
        ("train neat --config none.toml", "cannot be read"),
        ("train neat --resume neat", "no checkpoint"),
        ("train neat --resume qtable", "is a qtable run"),
        ("export neat --to dot --out new/", "Name a file"),
        ("experiment qtable --csv new/", "Name a file"),
        ("train qtable --out q.py", "a player's code"),
        ("frobnicate", "No such command"),
    ],
)
def test_a_mistake_gets_a_line_or_two_that_name_it(command, words, cause):
    status, output, errors = command(*words.split())
    assert status != 0 and not output
    assert cause in errors
    assert len(errors.splitlines()) <= 2


@pytest.mark.parametrize("typed", ["1500", "1,500", "1_500", "1.5k", "0.0015M", "1.5e3"])
def test_a_count_may_be_typed_as_people_write_it(command, typed):
    assert as_json(command, "train", "qtable", "--steps", typed)["steps"] == 1500


def test_a_checkpoint_names_its_own_learner(command):
    command("train", "qtable", "--steps", 10, "--out", "run.json")
    assert as_json(command, "train", "--resume", "run.json", "--steps", 20)["steps"] == 20


def test_a_file_that_is_named_without_its_ending_is_suggested(command, tmp_path):
    (tmp_path / "my [ppo].zip").touch()
    for words in (["my [ppo]"], ["greedy", "--maze", "my [ppo]"]):
        assert "Did you mean my [ppo].zip?" in command("bench", *words)[2]


def test_bench_shows_the_name_of_a_maze_as_text(command, tmp_path):
    (tmp_path / "maze.txt").write_text("name = x\x1b2J\n" + "....#\n" * 4)
    assert "classic x 2J 5x4" in command("bench", "greedy", "--maze", "maze.txt", "--games", 1)[1]


def test_a_model_in_another_format_is_told_what_can_be_read(command, tmp_path):
    (tmp_path / "weights.npy").write_bytes(b"\x93NUMPY\x01\x00")
    assert "np.savez" in command("inspect", "weights.npy")[2]
