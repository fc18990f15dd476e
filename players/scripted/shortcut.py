"""Follows the zig-zag tour, and skips ahead on it.

A skip lands between the head and the tail in the cycle's order, so the invariant of `circuit` holds
and it always wins. It never skips past the fruit, so each fruit takes less than a lap.
"""

import numpy as np

from players.explanation import Explanation
from players.game.overlay import Overlay, Shape
from players.game.rules import GameState, is_free, next_tile, tail_of
from players.jit.kernels import jitable
from players.scripted.base import Scripted
from players.scripted.circuit import (
    Circuit,
    along_cycle,
    begin_zig_zag,
    describe_circuit,
    join,
    places_ahead,
)

# Skipped tiles become gaps in the body, and a fruit in a gap costs a lap. Past this share of the
# board, skipping loses more moves than it saves.
_LONGEST_SKIPPING = 0.5


@jitable
def choose(game: GameState, circuit: Circuit) -> int:
    if not circuit.joined:
        direction = join(game, circuit)
        if not circuit.joined:
            return direction
    best, farthest = along_cycle(game, circuit), 1
    if game.length > _LONGEST_SKIPPING * game.floor_count:
        return best
    to_tail = places_ahead(game, circuit, game.head, tail_of(game)) or game.floor_count
    # Two short of a lap, or a snake of length 2 would have to reverse to follow the cycle.
    limit = min(places_ahead(game, circuit, game.head, game.fruit), to_tail, game.floor_count - 2)
    for direction in range(4):
        tile = next_tile(game, direction)
        if is_free(game, tile):
            ahead = places_ahead(game, circuit, game.head, tile)
            if farthest < ahead <= limit:
                best, farthest = direction, ahead
    return best


def describe(game: GameState, circuit: Circuit) -> Explanation:
    if not circuit.joined:
        return describe_circuit(game, circuit, "")
    tile = next_tile(game, choose(game, circuit))
    skipped = places_ahead(game, circuit, game.head, tile) - 1
    if not skipped:
        return describe_circuit(
            game, circuit, "Following the tour: no shortcut is safe and quicker."
        )
    skip = Overlay(Shape.ROUTE, "skip", np.array([tile]))
    return describe_circuit(game, circuit, f"Skipping {skipped} of the tour's tiles.", skip)


PLAYER = Scripted(Circuit, begin_zig_zag, choose, describe)
