import pytest
from textual.app import App

from players.explanation import Thought
from players.game.grid import DIRECTION_NAMES, follows_lane, point_of
from players.game.overlay import Shape
from players.game.setup import Setup
from players.senses.sense_set import Input, SenseSet, read
from players.senses.sets import SENSE_SETS
from snaketui.themes import palette_for
from snaketui.widgets.board_art import legend_symbol
from snaketui.widgets.inputs import Inputs, glossary
from snaketui.widgets.reasons import Outputs, Reasons
from tests.snaketui.driving import on, paused_at, running, text_of, until
from tests.support import sensed, wandered


def words_of(panel):
    return " ".join(" ".join(panel.render_line(y).text for y in range(panel.size.height)).split())


def place_of(pilot, words):
    lines = enumerate(text_of(pilot).splitlines())
    return next((line.index(words), y) for y, line in lines if words in line)


async def test_the_whole_reason_is_on_the_smallest_screen_and_a_fatal_move_is_marked():
    async with running(on("neat-open")) as pilot:
        director = await paused_at(pilot, 160)
        explanation = director.session.explain()
        await until(pilot, "✕left")
        assert explanation.thought.fatal == [True, False, False]
        assert explanation.reason in words_of(pilot.app.game.query_one(Reasons))
        assert "wall or its body" in explanation.reason and "tail" not in explanation.reason
        assert text_of(pilot).count("fatal") == 2 and "distance" in text_of(pilot)


async def test_the_mouse_the_keys_and_the_help_explain_an_input_and_the_board_shows_it():
    async with running(on("neat")) as pilot:
        await paused_at(pilot, 30)
        reasons = pilot.app.game.query_one(Reasons)
        await pilot.hover(offset=place_of(pilot, "lane    "))
        await until(pilot, ".lane is")
        assert "one-way lanes" in words_of(reasons)
        assert sum(map(text_of(pilot).count, "←↑→↓")) > 120
        await pilot.hover(offset=(5, 5))
        await until(pilot, "Why this move")

        titles = []
        for _ in SENSE_SETS["streets"].inputs:
            await pilot.press("e")
            titles.append(reasons.border_title.split()[0])
        assert sorted(titles) == sorted(SENSE_SETS["streets"].names)
        await pilot.press("E")
        assert reasons.border_title.split()[0] == titles[-2]
        await pilot.press("escape")
        await until(pilot, "Why this move")

        await pilot.press("?")
        await pilot.press("end")
        await until(pilot, "1 if the move ends nearer the fruit.")


def test_the_lanes_on_the_board_are_those_that_the_input_follows():
    senses, game = SENSE_SETS["lanes"], wandered(Setup(), 3, 30)
    near, every = senses.show(game, sensed(game, "lanes"), senses.names.index("left.lane"))
    assert len(every.tiles) == 100 and 0 < len(near.tiles) <= 8
    for tile, ways in zip(every.tiles.tolist(), every.ways.tolist(), strict=True):
        if all(0 < each < 9 for each in point_of(tile)):
            assert ways == sum(follows_lane(tile, way) << way for way in range(4))


@pytest.mark.parametrize("name", SENSE_SETS)
def test_every_input_has_a_sentence_and_shows_only_on_the_board(name):
    senses = SENSE_SETS[name]
    assert {each.meaning.lower() + "." for each in senses.inputs} == {
        meaning.lower() for _, meaning in glossary(senses)
    }
    for setup in (Setup("classic", 5, 4), Setup("classic", 6, 6, True)):
        game = wandered(setup, 1, 25)
        seen = sensed(game, name)
        for at in range(len(senses.inputs)):
            points = (point_of(tile) for each in senses.show(game, seen, at) for tile in each.tiles)
            assert all(0 <= x < setup.width and 0 <= y < setup.height for x, y in points)


def test_every_kind_of_mark_has_a_swatch_of_its_own():
    swatches = {legend_symbol(shape, palette_for("dark")).text for shape in Shape}
    assert len(swatches) == len(Shape)


class Panels(App):
    def compose(self):
        self.inputs, self.outputs = Inputs(), Outputs()
        yield from (self.outputs, self.inputs)


@pytest.mark.parametrize("name", SENSE_SETS)
async def test_any_set_fits_the_panels_width(name):
    senses, game = SENSE_SETS[name], wandered(Setup(), 2, 60)
    thought = Thought(senses, senses.values_of(sensed(game, name)).tolist(), [0.2, 0.7, 0.1])
    async with Panels().run_test() as pilot:
        pilot.app.inputs.show(thought)
        for width in (29, 37, 56, 94):
            lines = pilot.app.inputs.draw(width, 0)
            assert 3 <= len(lines) <= 18
            assert max(sum(segment.cell_length for segment in line) for line in lines) <= width


async def test_a_users_many_inputs_of_any_size_scroll_under_the_keys():
    names = ["[b]odd\x1b", *(f"a rather long name, number {number}" for number in range(40))]
    senses = SenseSet("own", "", tuple(Input(name, "") for name in names), read)
    values = [-1234.5, *range(40)]
    async with Panels().run_test(size=(44, 20)) as pilot:
        inputs, outputs = pilot.app.inputs, pilot.app.outputs
        inputs.most_rows = 6
        for panel in (inputs, outputs):
            panel.show(Thought(senses, values, [1e9, -3, 0, 0.5], "score", moves=DIRECTION_NAMES))
        await pilot.pause()
        assert "[b]odd\\x1b" in words_of(inputs) and "-1.23k" in words_of(inputs)
        assert "35 more lines" in inputs.border_title and "▸up" in words_of(outputs)
        inputs.point_on(1)
        inputs.point_on(-1)
        assert "number 39" in words_of(inputs) and inputs.size.height == 6
