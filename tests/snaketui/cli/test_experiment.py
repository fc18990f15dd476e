import csv
import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from players import api
from players.experiments.journal import Journal
from players.experiments.workers import WorkerLost
from players.system.errors import InputError
from snaketui.cli.commands import app
from tests.test_formats import VERSION_1

ROOT = Path(__file__).parents[3]
QUICK = ["experiment", "qtable", "--vary", "fruit_reward=10,0", "--steps", "10000", "--games", "20"]


def run(*arguments, command=QUICK):
    return CliRunner().invoke(app, [*command, *map(str, arguments)], catch_exceptions=False)


def untimed(runs):
    return [{**each, "seconds": None} for each in runs]


def runs_in(path):
    return json.loads(path.read_text())["runs"] if path.exists() else []


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The file of the quick experiment, with four seeds on one worker."""
    path = tmp_path_factory.mktemp("experiment") / "runs.json"
    assert run("--seeds", 4, "--workers", 1, "--out", path).exit_code == 0
    return path


def test_the_report_fits_80_columns_and_finds_that_no_reward_is_worse(finished):
    result = run("--seeds", 4, "--out", finished)
    assert "8 of 8 runs finished earlier" in result.stderr
    assert "fruit_reward=0.0: worse than fruit_reward=10.0" in result.stdout
    for part in ("95% interval", "Stalled", "Seconds", "● fruit_reward=10.0", "◆ fruit_reward=0.0"):
        assert part in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_another_measure_needs_no_new_runs(finished):
    result = run("--seeds", 4, "--out", finished, "--measure", "moves-to-win")
    assert "8 of 8 runs finished earlier" in result.stderr
    assert "has a run that never won" in result.stdout


def test_json_and_csv_hold_the_same_runs(finished, tmp_path):
    sheets = "--csv", tmp_path / "runs.csv", "--curves", tmp_path / "curves.csv"
    run("--seeds", 2, "--out", finished, *sheets)  # this experiment's own sheets are replaced
    report = json.loads(run("--seeds", 4, "--out", finished, "--json", *sheets).stdout)
    rows, points = (list(csv.DictReader(path.read_text().splitlines())) for path in sheets[1::2])
    idle = report["variants"][1]
    scores = [float(row["mean_score"]) for row in rows if row["fruit_reward"] == "0.0"]
    assert scores == idle["values"]
    assert idle["difference"]["high"] < 0
    assert sum(idle["endings"].values()) == 4 * 20
    assert len(points) == sum(len(each["curve"]) for each in report["runs"]) > 0


def test_fewer_seeds_are_reported_without_losing_the_others(finished):
    report = json.loads(run("--seed", 2, "--seeds", 1, "--out", finished, "--json").stdout)
    assert [each["seed"] for each in report["runs"]] == [2, 2]
    assert "no clear difference" in report["verdict"]
    assert len(runs_in(finished)) == 8


def test_two_workers_give_the_same_runs_and_keep_them_at_home(finished, home):
    run("--seeds", 4, "--workers", 2)
    [path] = (home / "experiments").iterdir()
    contents = json.loads(path.read_text())
    assert (contents["kind"], contents["version"]) == ("experiment", 1)
    assert untimed(contents["runs"]) == untimed(runs_in(finished))


@pytest.mark.parametrize("stop", ["Ctrl+C", "kill"])
def test_an_interrupted_experiment_keeps_its_runs_and_resumes(finished, tmp_path, stop):
    if stop == "Ctrl+C" and sys.platform == "win32":
        pytest.skip("Windows sends Ctrl+C to a whole console, and so to the tests too")
    path = tmp_path / "runs.json"
    endless = [*QUICK, "--seeds", "5000", "--workers", "1", "--out", path]
    with subprocess.Popen(
        [sys.executable, "-m", "snaketui", *endless], cwd=ROOT, stdout=subprocess.PIPE
    ) as process:
        while not runs_in(path) and process.poll() is None:
            time.sleep(0.01)
        process.kill() if stop == "kill" else process.send_signal(signal.SIGINT)
        assert process.stdout.read() == b""
        assert process.wait() in ((1, -9) if stop == "kill" else (130,))
    kept = runs_in(path)
    seeds = max(4, max(each["seed"] for each in kept) + 2)
    assert run("--seeds", seeds, "--workers", 1, "--out", path).exit_code == 0
    runs = runs_in(path)
    assert len(runs) == 2 * seeds
    assert all(each in runs for each in kept)  # with their times, so they were not run again
    assert untimed(each for each in runs if each["seed"] < 4) == untimed(runs_in(finished))


@pytest.mark.parametrize("change", [("--games", 21), ("--steps", 9), ("--set", "gamma=0.3")])
def test_another_experiments_file_is_left_alone(finished, change):
    before = finished.read_bytes()
    with pytest.raises(InputError, match="another experiment"):
        run("--out", finished, *change)
    assert finished.read_bytes() == before


@pytest.mark.parametrize("option", ["--out", "--csv", "--curves"])
@pytest.mark.parametrize("text", ["my notes", "experiment,variant,seed\nneat-off-0123456789,a,0\n"])
def test_any_other_file_is_left_alone(tmp_path, home, option, text):
    (path := tmp_path / "mine").write_text(text)
    with pytest.raises(InputError, match="another file"):
        run(option, path)
    assert path.read_text() == text
    assert not home.exists()


def test_the_manuals_commands_are_accepted(monkeypatch):
    monkeypatch.setattr(Journal, "run", lambda journal, cores, champions: (done for done in ()))
    manual = (ROOT / "docs/experiments.md").read_text("utf-8").replace("\\\n", " ")
    commands = re.findall(r"^snaketui (experiment .*)", manual, re.MULTILINE)
    assert commands
    for command in commands:
        assert "Stopped after 0 of" in run(command=shlex.split(command)).stderr


def test_each_board_has_a_chart_of_its_own():
    words = "experiment qtable --vary rules=rabbit,classic --steps 10000 --games 5 --seeds 1"
    _, rabbit, classic = run(command=words.split()).stdout.split("Mean validation score on ")
    assert rabbit.startswith("rabbit 24x14") and "● rules=rabbit" in rabbit
    assert classic.startswith("classic 10x10") and "The tables are for rabbit 24x14" in classic
    assert "rules=classic" not in rabbit


def test_an_experiment_of_the_first_release_resumes_under_its_name(tmp_path):
    name, sheet = "qtable-gamma-546f8e2542", tmp_path / "runs.csv"
    path = Path(shutil.copy(VERSION_1 / "experiment.json", tmp_path / f"{name}.json"))
    words = "experiment qtable --vary gamma=0.9,0.3 --steps 2000 --games 5 --seeds 2"
    said = run("--out", tmp_path, "--csv", sheet, command=words.split()).stderr
    assert "2 of 4 runs finished earlier" in said
    assert len(runs_in(path)) == sheet.read_text().count(name) == 4


def test_ctrl_c_that_ends_the_workers_too_is_only_a_stop(monkeypatch):
    def interrupted(journal, cores, champions):
        yield 0
        signal.raise_signal(signal.SIGINT)
        raise WorkerLost("killed")

    monkeypatch.setattr(Journal, "run", interrupted)
    result = run()
    assert result.exit_code == 130 and "The same command resumes" in result.stderr


def test_one_file_cannot_be_two_outputs(tmp_path):
    with pytest.raises(InputError, match="file of their own"):
        run("--out", tmp_path / "a", "--csv", tmp_path / "a")


def test_a_bad_last_variant_stops_the_experiment_before_any_run(home):
    with pytest.raises(InputError, match="gamma=2"):
        run("--vary", "gamma=0.9,0.5,2")
    assert not home.exists()


def test_champions_are_kept_even_for_runs_that_finished_without_them(finished, tmp_path):
    path = Path(shutil.copy(finished, tmp_path))
    report = json.loads(
        run("--seeds", 2, "--out", path, "--champions", tmp_path / "kept", "--json").stdout
    )
    champions = sorted((tmp_path / "kept").iterdir())
    assert len(champions) == 4
    benched = api.bench(champions[1], 20, seed=report["first_game"])
    [kept] = (each for each in report["runs"] if (each["variant"], each["seed"]) == (0, 1))
    assert benched.mean_score == kept["held_out"]["mean_score"]
    again = run("--seeds", 2, "--out", path, "--champions", tmp_path / "kept")
    assert "4 of 4 runs finished earlier" in again.stderr


def test_a_baseline_is_a_line_to_beat_and_the_seeds_spread_is_drawn(finished):
    options = "--seeds", 4, "--out", finished, "--baseline", "greedy"
    score = api.bench("greedy", 20, rules="rabbit", seed=5_000_000).mean_score
    printed = " ".join(run(*options).stdout.split())
    assert re.search(rf"greedy scores {score:.2f} .*Worse than it: .*fruit_reward=0\.0", printed)
    assert {"╌", "┬", "┴"} <= set(printed)
    first = json.loads(run(*options, "--json").stdout)["variants"][0]
    ends = [each["curve"][-1][1] for each in runs_in(finished) if each["variant"] == 0]
    assert first["curve_range"][-1] == pytest.approx([min(ends), max(ends)])


def test_learners_are_compared_on_one_board_by_equal_time():
    command = ["experiment", "qtable", "--vary", "learner=qtable,neat", "--games", "5", "--json"]
    report = json.loads(run("--minutes", 0.005, "--seeds", 1, command=command).stdout)
    assert [each["trained_on"] for each in report["variants"]] == ["rabbit 24x14"] * 2
    assert all(0.29 < each["seconds"] < 1 for each in report["runs"])
    assert report["curve_unit"] == "seconds"
    assert 0.1 < report["variants"][0]["curve"][-1][0] < 1
    with pytest.raises(InputError, match="equal time"):
        run("--steps", 100, command=command)
