"""Helpers that several test modules share."""

import errno
import os
import random
import sys
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st

from players.engine.series import Series
from players.game import rules
from players.game.grid import direction_to, point_of, tile_at
from players.game.setup import Setup
from players.game.tile_sets import flip
from players.jit.kernels import kernel
from players.player import games_for
from players.scripted.greedy import greedy_move
from players.senses.sets import SENSE_SETS

# Starts a terminal's escape sequence, in a form that this system allows in a file's name.
ESCAPE = "\x9b" if sys.platform == "win32" else "\x1b["
SHOWN_ESCAPE = ascii(ESCAPE)[1:-1]

seeds = st.integers(0, 10**18)


def setups(largest=9):
    sides = st.integers(4, largest)
    classic = st.builds(Setup, st.just("classic"), sides, sides)
    return classic | st.builds(Setup, st.just("rabbit"), st.integers(8, max(8, largest)), sides)


def position(body, fruit, setup=Setup()):  # noqa: B008
    """A game with this body (points, head first) and fruit."""
    game = rules.new_game(setup, 0)
    for tile in rules.body_of(game):
        flip(game.free, int(tile))
        game.entered[tile] = 0
    game.clock, game.length = 0, len(body)
    game.score = max(0, len(body) - game.start_length)
    tiles = [tile_at(*point) for point in reversed(body)]
    for tile in tiles:
        rules._enter(game, tile)
    for behind, ahead in pairwise(tiles):
        game.heading = direction_to(behind, ahead)
    rules.place_fruit(game, tile_at(*fruit))
    return game


def drawn(*rows, rules="classic", wrap=False, name="drawn"):
    """A maze from its rows, with no border: `#` is a wall and `@` the start."""
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    walls = tuple(point for point, mark in marks.items() if mark == "#")
    start = next(point for point, mark in marks.items() if mark == "@")
    return Setup(rules, len(rows[0]), len(rows), wrap, walls, start, name)


def sensed(game, name, off=()):
    """The record that a sense set has filled in, in compiled code."""
    senses = SENSE_SETS[name].new_senses(off)
    _sense_kernel(name)(game, senses)
    return senses


@cache
def _sense_kernel(name):
    return kernel(SENSE_SETS[name].sense)


def inputs_of(game, name, off=()):
    return dict(zip(SENSE_SETS[name].names, sensed(game, name, off).values.tolist(), strict=False))


def body_points(game):
    return [point_of(tile) for tile in rules.body_of(game)]


def play_games(player, setup, count, first_seed=0):
    """A table of results: score, moves and outcome by seed."""
    return Series(player, setup, games_for(range(first_seed, first_seed + count))).finish()


def trained(trainer, budget):
    while trainer.done < budget:
        trainer.advance(budget, 1.0)
    return trainer


compiled_greedy_move = kernel(greedy_move)


def wandered(setup, seed, moves):
    """A running game after up to `moves` moves of a snake that mostly heads for the fruit."""
    chance = random.Random(seed)
    game = rules.new_game(setup, seed)
    for _ in range(moves):
        ways = [way for way in range(4) if rules.can_go(game, way)]
        after = game.copy()
        way = chance.choice(ways) if ways and chance.random() < 0.2 else compiled_greedy_move(game)
        rules.step(after, way, seed)
        if after.outcome != rules.RUNNING:
            break
        game = after
    return game


@contextmanager
def full_disk(folder=""):
    """Meanwhile no file of ours can be written under `folder`."""
    replace = Path.replace

    def refuse(source, target):
        if str(target).startswith(str(folder)):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(source, target)

    with patch.object(Path, "replace", refuse):
        yield


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([-1, 0, 1, 3, 65, 4097, 2**31, 2**63 - 1, -(2**63), 1e308, 0.5])
    | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)


@st.composite
def damaged_copies(draw, document):
    """A JSON document with one value, at any depth, replaced or removed."""
    if not (isinstance(document, dict | list) and document):
        return draw(json_values)
    copy = document.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    damage = draw(st.sampled_from(["deeper"] * 4 + ["replace", "remove"]))
    if damage == "remove":
        del copy[key]
    else:
        copy[key] = draw(damaged_copies(copy[key]) if damage == "deeper" else json_values)
    return copy


CHASER = """
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}

def choose(view):
    (x, y), (fx, fy) = view.body[0], view.fruit
    ways = [
        (abs(x + dx - fx) + abs(y + dy - fy), way)
        for way, (dx, dy) in STEPS.items()
        if 0 <= x + dx < view.width and 0 <= y + dy < view.height
        and (x + dx, y + dy) not in view.body
    ]
    return min(ways)[1] if ways else "up"
"""
