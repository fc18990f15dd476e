"""Boards worked out the slow and obvious way, in points, to check the fast ways against."""

import random
from functools import cache

from hypothesis import assume
from hypothesis import strategies as st

from players.game.grid import point_of
from players.game.setup import Setup
from players.system.errors import InputError

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


@st.composite
def any_boards(draw, largest=9):
    """Plain, wrapping or with walls at random, and now and then wider than a word of bits."""
    sides = st.integers(4, largest)
    width, height = draw(sides | sides | sides | st.sampled_from([64, 65, 100])), draw(sides)
    wrap, share = draw(st.booleans()), draw(st.sampled_from([0, 0, 0.05, 0.15, 0.3]))
    chance, start = random.Random(draw(st.integers(0, 999))), (width // 2, height // 2)
    tiles = [(x, y) for y in range(height) for x in range(width) if (x, y) != start]
    walls = tuple(tile for tile in tiles if chance.random() < share)
    rules = draw(st.sampled_from(["classic", "classic", "rabbit"]))
    try:
        return Setup(rules, width, height, wrap, walls, start if walls else None)
    except InputError:
        return assume(False)


@st.composite
def block_mazes(draw, most_blocks=6):
    """Mazes of 2x2 blocks at any offset, which may be joined only across an open edge."""
    columns, rows = (draw(st.integers(2, most_blocks)) for _ in range(2))
    left, top, wrap = draw(st.integers(0, 1)), draw(st.integers(0, 1)), draw(st.booleans())
    width, height = 2 * columns + left * (not wrap), 2 * rows + top * (not wrap)
    chance, share = random.Random(draw(st.integers(0, 999))), draw(st.sampled_from([0.6, 0.8]))
    blocks = [(x, y) for x in range(columns) for y in range(rows) if chance.random() < share]
    floor = [
        ((left + 2 * x + across) % width, (top + 2 * y + down) % height)
        for x, y in blocks
        for across in (0, 1)
        for down in (0, 1)
    ]
    assume(floor)
    walls = tuple((x, y) for x in range(width) for y in range(height) if (x, y) not in floor)
    return Setup("classic", width, height, wrap, walls, chance.choice(floor))


def moved(setup, point, across, down):
    x, y = point[0] + across, point[1] + down
    return (x % setup.width, y % setup.height) if setup.wrap else (x, y)


def around(setup, point):
    return [moved(setup, point, *step) for step in STEPS]


@cache
def open_tiles(setup):
    return {(x, y) for x in range(setup.width) for y in range(setup.height)} - set(setup.walls)


def distances(setup, start, allowed):
    """Moves from `start` to each tile that `allowed` tiles lead to."""
    found, queue = {start: 0}, [start]
    for point in queue:
        for beside in around(setup, point):
            if beside in allowed and beside not in found:
                found[beside] = found[point] + 1
                queue.append(beside)
    return found


@cache
def floor_of(setup):
    return set(distances(setup, point_of(setup.first_snake()[1][0]), open_tiles(setup)))
