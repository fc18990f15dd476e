from hypothesis import given
from hypothesis import strategies as st

from players.game.grid import point_of
from players.game.setup import Setup
from tests.support import body_points, drawn, position, seeds, sensed, setups, wandered

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
CLOCKWISE = [UP, RIGHT, DOWN, LEFT]


def inputs(game):
    return sensed(game, "tutorial").values[:11].tolist()


@given(setups(), seeds, st.integers(0, 150))
def test_inputs_are_the_tutorials(setup, seed, moves):
    game = wandered(setup, seed, moves)
    body, (fruit_x, fruit_y) = body_points(game), point_of(game.fruit)
    x, y = body[0]

    def collides(turn):
        across, down = CLOCKWISE[(game.heading + turn) % 4]
        inside = 0 <= x + across < setup.width and 0 <= y + down < setup.height
        return not inside or (x + across, y + down) in body[1:]

    assert inputs(game) == [
        *map(collides, (0, 1, -1)),
        *(CLOCKWISE[game.heading] == way for way in (LEFT, RIGHT, UP, DOWN)),
        *(fruit_x < x, fruit_x > x, fruit_y < y, fruit_y > y),
    ]


def test_the_tail_is_a_danger():
    assert inputs(position([(3, 3), (3, 4), (4, 4), (4, 3)], (0, 0)))[:3] == [0, 1, 0]


def test_a_wrapping_edge_is_open_and_the_fruit_lies_the_shorter_way():
    game = position([(9, 5), (8, 5)], (1, 5), Setup(wrap=True))
    assert inputs(game) == [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]


def test_a_mazes_wall_is_a_danger():
    maze = drawn("..#.", "@...", "....", "....")
    assert inputs(position([(2, 1), (1, 1)], (0, 3), maze))[:3] == [0, 0, 1]
