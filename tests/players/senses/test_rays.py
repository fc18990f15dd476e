import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.grid import AHEAD, MOVES, point_of, turned
from players.game.overlay import Shape
from players.game.rules import stall_limit
from players.game.setup import Setup
from players.senses.rays import RAY_NAMES, SENSES
from tests.geometry import STEPS, any_boards, floor_of, moved, open_tiles
from tests.support import body_points, drawn, inputs_of, position, seeds, sensed, wandered

# Steps ahead, and to the snake's right.
WAYS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


def lines_of_sight(game, setup):
    """For each ray: the open tiles along it, and whether a wall ends it."""
    head, open_ = body_points(game)[0], open_tiles(setup)
    (ahead_x, ahead_y), (right_x, right_y) = STEPS[game.heading], STEPS[(game.heading + 1) % 4]
    for name, (ahead, right) in zip(RAY_NAMES, WAYS, strict=True):
        across, down = ahead * ahead_x + right * right_x, ahead * ahead_y + right * right_y
        line, point = [], moved(setup, head, across, down)
        while not (lapped := (across and point[0] == head[0]) or (down and point[1] == head[1])):
            if point not in open_:
                break
            line.append(point)
            point = moved(setup, point, across, down)
        yield name, line, not lapped


def assert_as_defined(game, setup):
    body = body_points(game)
    expected = {
        "length": len(body) / len(floor_of(setup)),
        "hunger": game.hunger / stall_limit(game),
    }
    senses, in_sight = sensed(game, "rays"), set()
    for name, line, ends_in_wall in lines_of_sight(game, setup):
        hits = [point for point in line if point in body[:-1]]
        expected[f"{name}.wall"] = 1 / (len(line) + 1) if ends_in_wall else 0
        expected[f"{name}.body"] = 1 / (line.index(hits[0]) + 1) if hits else 0
        expected[f"{name}.fruit"] = point_of(game.fruit) in line
        in_sight |= set(line)
        (shown,) = SENSES.show(game, senses, SENSES.names.index(f"{name}.body"))
        assert list(map(point_of, shown.tiles)) == (
            line[: line.index(hits[0]) + 1] if hits else line
        )
    assert inputs_of(game, "rays") == expected
    overlays = SENSES.draw(game, senses, AHEAD)
    marked = {overlay.shape: set(map(point_of, overlay.tiles)) for overlay in overlays}
    assert marked == {Shape.AREA: in_sight}


@settings(max_examples=150)
@given(any_boards(8), seeds, st.integers(0, 100))
def test_inputs_and_overlays_mean_what_the_docs_say(setup, seed, moves):
    assert_as_defined(wandered(setup, seed, moves), setup)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("corner", [(0, 0), (99, 0), (0, 99), (99, 99)])
def test_rays_cross_the_largest_board(corner, wrap):
    setup = Setup("classic", 100, 100, wrap)
    assert_as_defined(position([corner], (50, 50), setup), setup)


def test_a_wall_hides_the_fruit_and_the_body_does_not():
    setup = drawn("@    ", "     ", "#    ", "     ")
    body = [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert inputs_of(position(body, (4, 0), setup), "rays")["back.fruit"] == 1
    assert inputs_of(position(body, (0, 3), setup), "rays")["left.fruit"] == 0


@given(any_boards(8), seeds, st.integers(0, 100))
def test_a_shared_network_sees_the_rays_as_if_it_faced_each_move(setup, seed, moves):
    game = wandered(setup, seed, moves)
    values = sensed(game, "rays").values
    for move in range(MOVES):
        facing = game.copy()
        facing.heading = turned(game.heading, move)
        seen = values[list(SENSES.move_inputs[move])].tolist()
        assert seen == list(inputs_of(facing, "rays").values())
