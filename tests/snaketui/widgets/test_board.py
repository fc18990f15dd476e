import pytest
from rich.color import ColorSystem

from players.game import rules
from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.maze_folders import listed_mazes
from players.game.overlay import Shape
from players.game.setup import Setup
from snaketui.themes import Depth, palette_for
from snaketui.widgets import board_art
from snaketui.widgets.board_scales import ALL_SCALES, HALF
from snaketui.widgets.board_tiles import _AREA, _KIND, TileKind
from tests.snaketui.driving import on, paused_at, running, text_of


def cells(code, scale, palette, below=0):
    """The segments that show a tile, which lies above another if they share a cell."""
    if scale.whole_rows:
        return [segment for row in board_art.tile_cells(code, scale, palette) for segment in row]
    return board_art.shared_cells(code, below, 0, scale, palette)


@pytest.mark.parametrize("scale", ALL_SCALES)
@pytest.mark.parametrize("beside", [TileKind.EMPTY, TileKind.BODY, TileKind.WALL])
def test_fruit_differs_from_body_in_shape(scale, beside):
    def shape(kind):
        segments = cells(kind << _KIND | 0b1010, scale, palette_for("dark"), beside << _KIND)
        return [segment.text for segment in segments]

    assert shape(TileKind.FRUIT) != shape(TileKind.BODY)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("scale", [HALF, ALL_SCALES[-3], ALL_SCALES[0]])
def test_overlays_differ_from_each_other_and_the_floor_in_16_colours(theme, scale):
    def colours(area):
        segments = cells(
            area.value << _AREA if area else 0, scale, palette_for(theme, Depth.COLOURS_16)
        )
        both = (colour for each in segments for colour in (each.style.color, each.style.bgcolor))
        return frozenset(colour.downgrade(ColorSystem.STANDARD).number for colour in both)

    assert len({colours(area) for area in (None, Shape.AREA, Shape.WARNING)}) == 3


def lines_of(board):
    return [strip.text for strip in board.render_lines(board.size.region)]


@pytest.mark.parametrize(("way", "marks"), [(UP, "▄▀"), (DOWN, "▄▀"), (LEFT, "▐▌"), (RIGHT, "▐▌")])
async def test_an_open_edge_has_no_line_and_the_body_shows_in_it_on_both_sides(way, marks):
    setup = Setup("rabbit", 24, 14, wrap=True)
    async with running(on(setup=setup)) as pilot:
        board, game = pilot.app.game.query_one("PlayedBoard"), rules.new_game(setup, 1)
        assert not set("│─") & set("".join(lines_of(board)))
        seen = []
        for direction in (UP, *[LEFT] * 3, *[UP] * (way == RIGHT), *[way] * 24):
            rules.step(game, direction, 1)
            board.show(game)
            seen.append(set(marks) & set("".join(lines_of(board))))
        assert all(each in (set(), set(marks)) for each in seen)
        assert set(marks) in seen and set() in seen[seen.index(set(marks)) :]


@pytest.mark.parametrize("size", [(80, 24), (40, 14), (160, 48)])
async def test_repainting_what_changed_gives_the_picture_that_a_fresh_drawing_does(size):
    async with running(on("safe", Setup().changed(maze="pillars", wrap=True)), size) as pilot:
        line = (await paused_at(pilot, 100)).session.timeline
        board = pilot.app.game.query_one("PlayedBoard")
        for _ in range(40):
            line.advance(1)
            board.show(line.game, line.explain().overlays)
            repainted = board.render_lines(board.size.region)
            board.redraw()
            assert repainted == board.render_lines(board.size.region)


async def test_every_maze_can_be_played_at_80x24():
    async with running(on()) as pilot:
        for _, _, path in listed_mazes():
            on(setup=Setup().changed(maze=str(path)))(pilot.app)
            await pilot.pause()
            assert "Steer to start" in text_of(pilot), path
