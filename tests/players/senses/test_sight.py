"""`sight`, against the same inputs worked out by name from the snake's points."""

import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import players.gym
from players.game.grid import point_of
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.senses.sense_set import MAX_ONES, MAX_SPARSE_INPUTS
from players.senses.sight import REACH, SENSES
from tests.geometry import any_boards
from tests.support import body_points, position, seeds, wandered

sense = kernel(SENSES.sense)
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
WAYS = ["ahead", "right", "behind", "left"]


def seen(game, off=()):
    senses = SENSES.new_senses(off)
    sense(game, senses)
    assert len(set(senses.ones[: senses.one_count])) == senses.one_count
    return senses


def names_seen(game, off=()):
    senses = seen(game, off)
    return {SENSES.inputs[one].name for one in senses.ones[: senses.one_count]}


def picture(game):
    rows = SENSES.picture(SENSES.values_of(seen(game)))
    return [row.strip() for row in rows if row.strip()]


def wanted_on_tiles(setup, game):
    """Each kind of thing in view, with the point where it is."""
    body, heading = body_points(game), int(game.heading)
    things = {("fruit", point_of(game.fruit)), *(("wall", wall) for wall in setup.walls)}
    for index, (x, y) in enumerate(body[1:], 1):
        onward = [((x + dx) % setup.width, (y + dy) % setup.height) for dx, dy in STEPS]
        things.add((f"runs-{WAYS[onward.index(body[index - 1]) - heading]}", (x, y)))
        part = "tail" if index == len(body) - 1 else f"quarter-{4 * index // len(body) + 1}"
        things.add((part, (x, y)))

    def near(at, head, side):
        return min(abs(at - head), side - abs(at - head) if setup.wrap else side) <= REACH

    (x, y), width, height = body[0], setup.width, setup.height
    return {(kind, at) for kind, at in things if near(at[0], x, width) and near(at[1], y, height)}


@settings(max_examples=80, deadline=None)
@given(
    any_boards() | st.sampled_from([Setup("classic", 30, 21), Setup("rabbit", 25, 4, True)]),
    seeds,
    st.integers(0, 150),
)
def test_it_shows_each_thing_in_view_once_on_its_own_tile(setup, seed, moves):
    game = wandered(setup, seed, moves)
    senses = seen(game)
    on_tiles = [one for one in senses.ones[: senses.one_count] if SENSES.inputs[one].place]
    shown = [
        (SENSES.inputs[one].group, point_of(SENSES.show(game, senses, one)[0].tiles[0]))
        for one in on_tiles
    ]
    assert sorted(shown) == sorted(wanted_on_tiles(setup, game))


def test_the_board_is_turned_so_that_the_snake_faces_up():
    game = position([(3, 1), (2, 1), (2, 2), (1, 2)], (4, 0), Setup("classic", 6, 4))
    assert picture(game) == ["....", "*...", ".@..", ".^<.", "..o.", "...."]
    assert {name for name in names_seen(game) if not name.startswith(("runs", "quarter"))} == {
        *("tail.b2r1", "fruit.a1l1", "fruit-row.a1", "fruit-column.l1", "head-tile.2-1"),
        *("edge.ahead-2", "edge.right-2", "edge.behind-3", "edge.left-1", "length.1"),
    }


def test_fruit_beyond_the_view_is_shown_by_its_side():
    game = position([(50, 50), (50, 51)], (20, 52), Setup("classic", 100, 100))
    fruit = {name for name in names_seen(game) if name.startswith(("fruit", "edge"))}
    assert fruit == {"fruit-row.b2", "fruit-column.far-left"}


def test_a_view_full_of_snake_fits():
    rows = [[(x, y) for x in range(19)][:: -1 if y % 2 else 1] for y in range(19)]
    tiles = [tile for row in rows for tile in row]
    middle = tiles.index((9, 9))
    # The halves are not joined, which `sight` does not ask.
    game = position(tiles[middle:] + tiles[:middle], (19, 0), Setup("classic", 20, 19))
    assert 2 * 360 < seen(game).one_count <= MAX_ONES - 2
    assert len(set(SENSES.names)) == len(SENSES.inputs) <= MAX_SPARSE_INPUTS


@pytest.mark.parametrize("off", ["tail", "edge", "b1", "runs-ahead.b1"])
def test_inputs_can_be_switched_off(off):
    game = position([(3, 1), (2, 1), (2, 2), (1, 2)], (4, 0))
    gone = {name for name in names_seen(game) if off in (name, *name.split("."))}
    assert gone
    assert names_seen(game, [off]) == names_seen(game) - gone


def test_gymnasium_shows_it_whole():
    env = gymnasium.make(players.gym.ENV_ID, senses="sight").unwrapped
    observation, _ = env.reset(seed=3)
    shown = {name for name, value in zip(env.input_names, observation, strict=True) if value}
    assert shown == names_seen(wandered(Setup(), 3, 0))
