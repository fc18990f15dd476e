import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.grid import point_of, turned
from players.game.rules import stall_limit
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.senses.sensing import new_senses, sense
from players.senses.sets import SENSE_SETS
from players.system.errors import InputError
from tests.support import body_points, position, seeds, setups, wandered

compiled_sense = kernel(sense)
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def sensed(game, name, off=()):
    senses = new_senses(SENSE_SETS[name], off)
    compiled_sense(game, senses)
    return dict(zip(SENSE_SETS[name].names, senses.values[: senses.count].tolist(), strict=True))


def around(point):
    return [(point[0] + dx, point[1] + dy) for dx, dy in STEPS]


def flooded(start, free):
    seen, pending = set(), [start]
    while pending:
        found = {point for point in around(pending.pop()) if point in free} - seen
        seen |= found
        pending += found
    return seen


def by_definition(game, move):
    """One move's inputs, worked out the slow and obvious way."""
    body, fruit = body_points(game), point_of(game.fruit)
    direction = turned(game.heading, move)
    head = around(body[0])[direction]
    board = {(x, y) for x in range(game.width) for y in range(game.height)}
    if head not in board or head in body[:-1]:
        return dict.fromkeys(["room", "tail", "nearer", "blocked", "lane", "whole"], 0)
    after = [head, *(body if head == fruit else body[:-1])]
    free = board - set(after)
    reach = flooded(head, free)
    some = min(free, default=None)
    x, y = body[0]

    def away(point):
        return abs(point[0] - fruit[0]) + abs(point[1] - fruit[1])

    return {
        "room": len(reach) / len(free) if free else 1,
        "tail": len(after) == 1 or any(p in reach or p == head for p in around(after[-1])),
        "nearer": away(head) < away(body[0]),
        "blocked": sum(p not in free for p in around(head) if p != body[0]) / 3,
        "lane": [x % 2 == 1, y % 2 == 1, x % 2 == 0, y % 2 == 0][direction],
        "whole": not free or flooded(some, free) | {some} == free,
    }


def assert_as_defined(game):
    values = sensed(game, "open") | sensed(game, "lanes")
    for move, name in enumerate(["left", "ahead", "right"]):
        for label, expected in by_definition(game, move).items():
            assert values[f"{name}.{label}"] == pytest.approx(float(expected)), (name, label)
    assert values["length"] == game.length / game.tiles
    assert values["hunger"] == game.hunger / stall_limit(game)


@settings(max_examples=250)
@given(setups(8), seeds, st.integers(0, 150))
def test_inputs_mean_what_the_docs_say(setup, seed, moves):
    assert_as_defined(wandered(setup, seed, moves))


def test_a_fill_reaches_the_last_column_of_the_widest_board():
    wall = [(62, 0), (62, 1), (62, 2), (62, 3), (61, 3), (60, 3)]
    game = position(wall, (0, 0), Setup("classic", 64, 4))
    assert_as_defined(game)
    assert sensed(game, "open")["right.room"] == 3 / 250


def test_switched_off_inputs_read_zero_and_leave_the_rest():
    game = wandered(Setup(), 1, 33)
    full, muted = sensed(game, "open"), sensed(game, "open", ["room", "length"])
    assert {name for name in full if full[name] != muted[name]} == {
        name for name in full if name.endswith(("room", "length")) and full[name]
    }
    assert muted["length"] == 0 < full["length"]


def test_an_unknown_input_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"no input 'lane'.*room, tail"):
        new_senses(SENSE_SETS["open"], ["lane"])
