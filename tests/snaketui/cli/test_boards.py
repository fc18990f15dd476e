"""Wrap-around and mazes, through each command that chooses a board."""

import json

import pytest

from players.learned.storage import load_save

PICTURE = "......\n.#....\n...@..\n......\n"


@pytest.fixture
def maze(tmp_path):
    (tmp_path / "hall.txt").write_text(PICTURE)
    return tmp_path / "hall.txt"


def test_a_run_holds_its_maze_and_resumes_without_the_file(command, maze, tmp_path):
    whole, halves = tmp_path / "whole.json", tmp_path / "halves.json"
    train = ("train", "qtable", "--maze", maze, "--wrap", "--steps")
    assert (
        command(*train, 4000, "--out", whole)[0] == command(*train, 1500, "--out", halves)[0] == 0
    )
    maze.unlink()
    assert (
        "keeps its settings (maze=hall)"
        in command("train", "qtable", "--resume", halves, "--maze", "pond")[2]
    )
    assert command("train", "qtable", "--resume", halves, "--wrap", "--steps", 4000)[0] == 0
    assert load_save(halves).champion == load_save(whole).champion
    kept = json.loads(halves.read_text())
    assert (kept["version"], kept["wrap"], kept["walls"]) == (2, True, [[1, 1]])


def test_a_config_names_a_maze_beside_itself(command, maze, tmp_path):
    (tmp_path / "mine.toml").write_text('maze = "hall.txt"\nwrap = true')
    _, out, _ = command(
        "train", "qtable", "--config", tmp_path / "mine.toml", "--steps", 200, "--json"
    )
    assert [json.loads(out)[key] for key in ("size", "wrap", "maze")] == ["6x4", True, "hall"]


def test_an_experiment_varies_the_board(command, maze):
    options = ("--vary", f"maze={maze},pond", "--vary", "wrap=no,yes", "--workers", 1)
    status, out, _ = command(
        "experiment", "qtable", *options, "--steps", 200, "--seeds", 1, "--games", 2
    )
    assert status == 0 and "maze=pond wrap=true" in out


def test_the_list_of_mazes_says_why_one_cannot_be_opened(command, home):
    (home / "mazes").mkdir(parents=True)
    (home / "mazes" / "tiny.txt").write_text("@.")
    rows = {row["name"]: row for row in json.loads(command("mazes", "--json")[1])}
    assert rows["pond"]["size"] == "16x12" and "only 2x1" in rows["tiny"]["description"]
