import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.grid import point_of, turned
from players.game.rules import stall_limit
from players.game.setup import Setup
from players.senses.sets import SENSE_SETS
from players.system.errors import InputError
from tests.geometry import any_boards, around, distances, floor_of
from tests.support import body_points, inputs_of, position, seeds, wandered


def by_definition(game, setup, move):
    """One move's inputs, worked out the slow and obvious way."""
    body, fruit, floor = body_points(game), point_of(game.fruit), floor_of(setup)
    direction = turned(game.heading, move)
    head = around(setup, body[0])[direction]
    if head not in floor or head in body[:-1]:
        return dict.fromkeys(["room", "tail", "nearer", "blocked", "lane", "whole"], 0)
    after = [head, *(body if head == fruit else body[:-1])]
    free = floor - set(after)
    reach, away = distances(setup, head, free), distances(setup, fruit, floor)
    x, y = body[0]
    return {
        "room": (len(reach) - 1) / len(free) if free else 1,
        "tail": len(after) == 1 or any(each in reach for each in around(setup, after[-1])),
        "nearer": away[head] < away[body[0]],
        "blocked": sum(each not in free for each in around(setup, head) if each != body[0]) / 3,
        "lane": [x % 2 == 1, y % 2 == 1, x % 2 == 0, y % 2 == 0][direction],
        "whole": not free or set(distances(setup, min(free), free)) == free,
    }


def assert_as_defined(game, setup):
    values, floor = inputs_of(game, "open") | inputs_of(game, "lanes"), floor_of(setup)
    for move, name in enumerate(["left", "ahead", "right"]):
        for label, expected in by_definition(game, setup, move).items():
            assert values[f"{name}.{label}"] == pytest.approx(float(expected)), (name, label)
    away = distances(setup, point_of(game.fruit), floor)[point_of(game.head)]
    assert values["distance"] == min(1, away / (setup.width + setup.height - 2))
    assert values["length"] == game.length / len(floor)
    assert values["hunger"] == game.hunger / stall_limit(game)


@settings(max_examples=300)
@given(any_boards(8), seeds, st.integers(0, 200))
def test_inputs_mean_what_the_docs_say(setup, seed, moves):
    assert_as_defined(wandered(setup, seed, moves), setup)


@pytest.mark.parametrize("width", [64, 65, 66, 100])
def test_a_fill_reaches_the_last_column_of_a_wide_board(width):
    last, setup = width - 1, Setup("classic", width, 4)
    game = position(
        [*((last - 1, y) for y in range(4)), (last - 2, 3), (last - 3, 3)], (0, 0), setup
    )
    assert_as_defined(game, setup)
    assert inputs_of(game, "open")["right.room"] == 3 / (4 * width - 6)


def test_switched_off_inputs_read_zero_and_leave_the_rest():
    game = wandered(Setup(), 1, 33)
    full, muted = inputs_of(game, "open"), inputs_of(game, "open", ["room", "length"])
    assert {name for name in full if full[name] != muted[name]} == {
        name for name in full if name.endswith(("room", "length")) and full[name]
    }
    assert muted["length"] == 0 < full["length"]


def test_an_unknown_input_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"no input 'lane'.*room, tail"):
        SENSE_SETS["open"].new_senses(["lane"])
