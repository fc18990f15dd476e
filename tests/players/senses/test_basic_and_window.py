import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.grid import point_of, turned
from players.game.setup import Setup
from players.senses.sets import SENSE_SETS
from players.senses.window import WINDOW
from tests.geometry import any_boards, moved, open_tiles
from tests.support import body_points, inputs_of, position, seeds, wandered

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def shorter_way(setup, offset, side):
    return min(offset, offset - side, offset + side, key=abs) if setup.wrap else offset


def assert_as_defined(game, setup):
    body, fruit, open_ = body_points(game), point_of(game.fruit), open_tiles(setup)
    across = shorter_way(setup, fruit[0] - body[0][0], setup.width)
    down = shorter_way(setup, fruit[1] - body[0][1], setup.height)

    def blocked(dx, dy):
        point = moved(setup, body[0], dx, dy)
        return point not in open_ or point in body[:-1]

    expected = {}
    for move, name in enumerate(["left", "ahead", "right"]):
        expected[f"{name}.danger"] = blocked(*list(STEPS.values())[turned(game.heading, move)])
    for direction, (name, (dx, dy)) in enumerate(STEPS.items()):
        expected[f"facing-{name}"] = game.heading == direction
        expected[f"fruit-{name}"] = across * dx + down * dy > 0
    assert inputs_of(game, "basic") == expected

    expected |= {name: value for name, value in inputs_of(game, "open").items() if "room" in name}
    expected["fruit-x"] = across / game.width
    expected["fruit-y"] = down / game.height
    for dy, row in enumerate(["n2", "n1", "", "s1", "s2"], -2):
        for dx, column in enumerate(["w2", "w1", "", "e1", "e2"], -2):
            expected[f"window.{row + column or 'head'}"] = blocked(dx, dy)
    assert inputs_of(game, "window") == expected


@settings(max_examples=100)
@given(any_boards(8), seeds, st.integers(0, 100))
def test_inputs_mean_what_the_docs_say(setup, seed, moves):
    assert_as_defined(wandered(setup, seed, moves), setup)


@pytest.mark.parametrize("corner", [(0, 0), (99, 0), (0, 99), (99, 99)])
def test_the_window_sees_wall_beyond_the_corners_of_the_largest_board(corner):
    setup = Setup("classic", 100, 100)
    assert_as_defined(position([corner], (5, 5), setup), setup)


def test_the_window_is_listed_row_by_row_from_the_north_west():
    labels = [each.label for each in SENSE_SETS["window"].inputs if each.group == WINDOW]
    assert labels[:6] == ["n2w2", "n2w1", "n2", "n2e1", "n2e2", "n1w2"]


def test_labels_fit_the_panel():
    assert max(len(each.label) for senses in SENSE_SETS.values() for each in senses.inputs) <= 12
