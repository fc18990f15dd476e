import csv
import io
import json
import re
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from PIL import Image, ImageSequence

from players import api
from players.game.grid import point_of
from players.learned.save import Point
from players.playback.timeline import Timeline
from snaketui.exports.curves_svg import curves_svg
from snaketui.exports.gif import GifTiming, gif_of
from snaketui.themes import THEMES, palette_for
from tests.brains import MODELS
from tests.snaketui.driving import on, paused_at, running, type_over, until
from tests.snaketui.screens.test_train import fill_in, on_train, started
from tests.support import body_points

SVG = "{http://www.w3.org/2000/svg}"


def frames_of(data):
    """Each whole frame's pixels, and its milliseconds."""
    with Image.open(io.BytesIO(data)) as gif:
        assert gif.info["loop"] == 0
        return [
            (np.array(frame.convert("RGB"), int), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    ("board", "side"),
    [({"size": "12x9"}, 36), ({"maze": "arcade", "wrap": True}, 33), ({"size": "32x24"}, 18)],
)
def test_each_frame_shows_the_position_after_its_move(board, side):
    replay, palette = api.play("greedy", seed=4, **board), palette_for("dark")
    game = api.Game(seed=4, **board)
    for letter in replay.moves[:60]:
        game.step({"U": "up", "R": "right", "D": "down", "L": "left"}[letter])
    timeline, setup = Timeline.of_replay(game.replay()), replay.setup
    for pixels, _ in frames_of(gif_of(game.replay()))[:-1]:
        top = (pixels.shape[0] - side * setup.height) // 2 + side * 2 // 3
        left = (pixels.shape[1] - side * setup.width) // 2 + side // 2
        tiles = pixels[top::side, left::side][: setup.height, : setup.width]

        def showing(*colours, tiles=tiles):
            same = np.any([(tiles == each.rgb).all(axis=2) for each in colours], axis=0)
            return {(x, y) for y, x in np.argwhere(same).tolist()}

        every = {(x, y) for x in range(setup.width) for y in range(setup.height)}
        others = palette.surface, palette.background, palette.wall, palette.red
        assert showing(palette.red) == {point_of(timeline.game.fruit)}
        assert showing(palette.wall) == set(setup.walls)
        assert every - showing(*others) == set(body_points(timeline.game))
        timeline.advance(1)
    assert timeline.position == min(60, len(replay.moves))


def test_a_long_game_is_sped_up_to_the_length_and_ends_on_its_result():
    frames = frames_of(gif_of(api.play("planner", size="12x12"), seconds=6))
    assert 5000 < sum(duration for _, duration in frames) <= 6000
    assert (frames[-1][0] == palette_for("dark").gold.rgb).all(axis=2).mean() > 0.05


@given(st.integers(0, 10**8), st.integers(5, 600))
def test_any_game_fits_in_its_seconds(moves, seconds):
    stride, delay = GifTiming.of(moves, seconds)
    assert -(-moves // stride) * delay + 3000 <= seconds * 1000
    assert delay >= 40
    assert GifTiming.of(moves % 1001, 65) == (1, 60)


def test_a_thousand_moves_take_under_two_megabytes():
    replay = api.play("planner", seed=1)
    assert len(gif_of(replay)) / len(replay.moves) < 2000


def test_every_theme_keeps_its_grounds():
    replay = structs.replace(api.Game(size="4x4").replay(), player="\x1b[2J\n蛇" * 50)
    for theme in THEMES:
        pixels = frames_of(gif_of(replay, theme))[0][0]
        assert tuple(pixels[0, 0]) == palette_for(theme).background.rgb


def test_a_player_and_its_replay_give_the_same_gif(command, tmp_path):
    api.write("game.json", api.play("greedy", size="6x6", seed=3))
    assert command("export", "game.json", "--to", "gif", "--out", "a.gif")[0] == 0
    command("export", "greedy", "--size", "6x6", "--seed", 3, "--to", "gif", "--out", "b.gif")
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()
    assert "its own" in command("export", "game.json", "--seed=1", "--to=gif", "--out=c.gif")[2]
    (tmp_path / "game.json").rename(tmp_path / "game")
    assert "being read" in command("export", "game", "--to=gif", "--out=game", "--force")[2]


def test_an_ending_that_only_one_form_has_needs_no_option(command, tmp_path):
    assert command("export", "greedy", "--out", "game.GIF")[0] == 0
    assert command("export", "qtable", "--out", "curves.csv")[0] == 0
    assert (tmp_path / "game.GIF").read_bytes().startswith(b"GIF89a")
    assert (tmp_path / "curves.csv").read_text().startswith("steps,")


def test_a_caption_drops_the_accents_that_its_font_lacks():
    replay = api.Game(size="4x4").replay()
    accented, plain = (gif_of(structs.replace(replay, player=name)) for name in ("Zoë", "Zoe"))
    assert accented == plain


def test_the_manuals_commands(command, pytestconfig, tmp_path):
    manual = (pytestconfig.rootpath / "docs/sharing.md").read_text("utf-8")
    for line in re.findall(r"^snaketui (.*)", manual, re.MULTILINE):
        assert command(*shlex.split(line))[0] == 0
        assert "--force" in command(*shlex.split(line))[2]
    history, rows = api.load("dqn").history, rows_of(tmp_path / "dqn.csv")
    assert [(int(row["steps"]), float(row["validation"])) for row in rows] == [
        (point.at, point.values["validation"]) for point in history
    ]
    curves = json.loads(command("inspect", "dqn", "--json")[1])["curves"]
    assert [{name: str(value) for name, value in row.items()} for row in curves] == rows
    lines = ElementTree.parse(tmp_path / "dqn.svg").iter(f"{SVG}polyline")
    assert [len(line.get("points").split()) for line in lines] == [len(history)] * 4


@given(st.lists(st.floats(), min_size=1, max_size=3), st.text(), st.integers(0, 10**15))
def test_a_figure_is_well_formed_whatever_its_name_and_numbers(values, name, at):
    history = [Point(at, 0, {"validation": value}, (0, 0, 0, 0)) for value in values]
    figure = curves_svg(structs.replace(api.load("qtable"), history=history), f"<b>{name}\uffff")
    assert ElementTree.fromstring(figure).find(f"{SVG}title").text.startswith("<b>")
    assert not re.search(r'="[^"]*(nan|inf)', figure.partition("</title>")[2].replace(name, ""))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("dqn", "--to", "curves", "--out", "out.txt"), ".csv for a table"),
        (("dqn", "--to", "curves", "--out", "out.png"), "End the name in .csv or .svg"),
        (("greedy", "--to", "gif", "--out", "out.mp4"), "End the name in .gif"),
        (("dqn", "--out", "out.svg"), "--to: curves, svg."),
        ((MODELS / "model.pth", "--to", "curves", "--out", "out.csv"), "no learning curves"),
        (("dqn", "--to", "svg", "--out", "out", "--seed", 1), "only for --to gif"),
        (("greedy", "--to", "gif", "--out", "out", "--theme", "pink"), "Choose: dark, light"),
        (("tour", "--to", "gif", "--out", "out", "--maze", "heart"), "cannot play"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(command, tmp_path, words, said):
    status, _, errors = command("export", *words)
    assert (status, list(tmp_path.glob("out*"))) == (1, [])
    assert said in errors


def test_bench_writes_its_json_as_csv_in_which_text_stays_text(command, tmp_path):
    api.write("=1,2.json", api.load("qtable"))
    words = "bench", "=1,2.json", "tour", "--maze", "heart", "--games", 5
    results = json.loads(command(*words, "--json", "--csv", "out.csv")[1])
    played, skipped = rows_of(tmp_path / "out.csv")
    assert list(played) == list(results[0])
    assert (played["player"], float(played["mean_score"])) == ("'=1,2", results[0]["mean_score"])
    assert (skipped["mean_score"], skipped["skipped"]) == ("", results[1]["skipped"])
    assert command(*words, "--csv", "out.csv")[:2] == (1, "")
    assert command(*words, "--csv", "-")[1].startswith("player,rules,")


async def test_the_app_exports_a_game_and_replaces_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.gif").write_text("mine")
    async with running(on("greedy")) as pilot:
        await paused_at(pilot, 5)
        await pilot.press("g")
        await until(pilot, "greedy-10x10-seed1-1.gif")
        for name, said in (
            ("mine.gif", "exists already"),
            ("a.png", "end in .gif"),
            ("a.gif", "Wrote"),
        ):
            await type_over(pilot, name)
            await pilot.press("enter")
            await until(pilot, said)
    assert len(frames_of((tmp_path / "a.gif").read_bytes())) > 5
    assert (tmp_path / "mine.gif").read_text() == "mine"


async def test_the_saves_screen_exports_curves_and_the_arena_its_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(lambda app: app.action_show("saves")) as pilot:
        await pilot.press("e")
        await until(pilot, "dqn-curves-1.svg")
        await pilot.press("enter")
        await until(pilot, (tmp_path / "dqn-curves-1.svg").exists)
        await pilot.press("4", "e")
        await until(pilot, "no results")
        await pilot.press("a", "down", "x", "space")
        await until(pilot, f"{api.bench('greedy').mean_score:.2f}")
        await pilot.press("e", "enter")
        await until(pilot, (tmp_path / "arena-1.csv").exists)
    (row,) = rows_of(tmp_path / "arena-1.csv")
    assert (row["player"], row["games"]) == ("greedy", "1000")


async def test_the_train_screen_exports_the_curves_so_far(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(on_train) as pilot:
        await fill_in(pilot, "neat", population="10", budget="3")
        training = await started(pilot)
        await until(pilot, lambda: not training.active)
        await pilot.press("e")
        await type_over(pilot, "run.csv")
        await pilot.press("enter")
        await until(pilot, "Wrote")
    assert [row["generations"] for row in rows_of(tmp_path / "run.csv")] == ["1", "2", "3"]
