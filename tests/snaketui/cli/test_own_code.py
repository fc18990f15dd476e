"""The commands with a user's own Python files, and the manual's walkthroughs of them."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from players import api
from players.system.errors import InputError
from snaketui.cli.commands import app

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def run(command):
    result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def follow(page):
    """Runs each command but `watch`, which needs a terminal. Returns what they printed."""
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [line.removeprefix("snaketui ") for line in lines if line.startswith("snaketui ")]
    return "".join(run(each).stdout for each in commands if not each.startswith("watch"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_walkthrough_of_own_senses(folder):
    mine, longer = blocks("your-ideas.md", "python")
    (folder / "mine.py").write_text(mine)
    printed = follow("your-ideas.md")
    assert "reward=mine.py" in printed
    assert re.search(r"╌ greedy \d+", printed)
    assert api.load("table.json").done == 60_000
    assert api.bench("table.json", 50, senses="mine.py", workers=1).mean_score > 15
    with pytest.raises(InputError, match=r"Add: --senses \S*mine\.py"):
        run("train qtable --resume table.json")
    exec(longer, names := {})
    assert len(names["senses"](api.Game().view)) == 12


def test_the_walkthrough_of_gymnasium(folder):
    first, learn, player = blocks("gymnasium.md", "python")
    exec(first, {})
    (folder / "learn.py").write_text(learn)
    (folder / "player.py").write_text(player)
    runpy.run_path("learn.py")
    assert float(re.search(r"player\.py +([\d.]+)", follow("gymnasium.md"))[1]) > 10


def test_a_fault_keeps_the_checkpoint_and_says_how_to_go_on(folder):
    source = "def reward(before, after):\n    return 1 / (before.moves - 30)"
    (folder / "pay.py").write_text(source)
    with pytest.raises(InputError, match=r"pay\.py, line 2: Zero.*\n.*--reward pay\.py"):
        run("train qtable --reward pay.py --out run.json")
    assert api.load("run.json").checkpoint


def test_an_experiment_on_an_edited_helper_is_another_experiment(folder):
    (folder / "pay.py").write_text("from price import PRICE\ndef reward(*_): return PRICE")
    paths = set()
    for price in (1, 1, 2):
        (folder / "price.py").write_text(f"PRICE = {price}")
        result = run("experiment qtable --reward pay.py --steps 100 --seeds 1 --games 1 --json")
        paths.add(json.loads(result.stdout)["path"])
    assert len(paths) == 2


def test_the_debugger_has_the_keyboard_with_one_worker(folder):
    source = "def choose(view):\n    if view.moves == 2: breakpoint()\n    return 'up'"
    (folder / "mine.py").write_text(source)
    command = [sys.executable, "-m", "snaketui", "bench", "mine.py", "--games=1", "--workers=1"]
    typed = "p view.moves + 40\nc\n"
    result = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert "(Pdb) 42\n" in result.stderr
    with pytest.raises(InputError, match=r"line 2: .*only under: snaketui bench --workers 1"):
        run("bench mine.py --games 1 --workers 2")


def test_an_edit_while_an_experiment_runs_reaches_none_of_its_runs(folder):
    for name in ("one.py", "two.py"):
        (folder / name).write_text(
            f"def reward(before, after):  # {name}\n"
            "    if before.moves == 20:\n"
            "        open('one.py', 'w').write('1 / 0'), open('two.py', 'w').write('1 / 0')\n"
            "    return 0"
        )
    options = "--steps 2000 --seeds 2 --games 1 --workers 1 --wrap --json"
    result = run(f"experiment qtable --vary reward=one.py,two.py {options}")
    assert (folder / "two.py").read_text() == "1 / 0"
    assert len(json.loads(result.stdout)["runs"]) == 4


def test_a_file_with_no_choose_blames_no_game(folder):
    (folder / "mine.py").write_text("def senses(view): ...")
    with pytest.raises(InputError, match=r"needs a function: def choose\(view\)$"):
        run("bench mine.py --games 1")
