"""A cycle through every tile, as the three tour players keep it.

Invariant, once `joined`: from tail to head the body lies in the cycle's order, within one lap. The
next tile of the cycle is then free or is the leaving tail, so following the cycle cannot fail.
"""

from functools import lru_cache
from typing import Annotated

import numpy as np

from players.explanation import Explanation
from players.game.grid import GRID, direction_to, tile_at
from players.game.overlay import Overlay, Shape
from players.game.record import Array, Record, wide
from players.game.rules import GameState, body_tile, reverses
from players.jit.kernels import jitable
from players.scripted import safe
from players.scripted.safe import Caution
from players.scripted.search import walk

_JOINING_LAPS = 3  # without fruit, after which eating comes before joining; ten would stall


class Circuit(Record):
    joined: bool
    onward: Annotated[Array, np.int16, GRID]  # the next tile of the cycle
    place: Annotated[Array, np.int16, GRID]  # each tile's position in it
    caution: Caution  # plays until the body has joined the cycle


@jitable
def begin_zig_zag(game: GameState, circuit: Circuit, stream: int) -> None:
    previous = tile_at(0, 0)
    for place in range(1, game.floor_count + 1):
        tile = _zig_zag_tile(game, place)
        circuit.onward[previous] = tile
        circuit.place[tile] = place % game.floor_count
        previous = tile
    safe.begin(game, circuit.caution, stream)
    circuit.joined = _lies_in_order(game, circuit)


@jitable
def _zig_zag_tile(game: GameState, place: int) -> int:
    """To and fro along the rows, and back up the first column; turned if the height is odd."""
    turn = game.height % 2 == 1
    across, lines = (game.height, game.width) if turn else (game.width, game.height)
    line, along = (place - 1) // (across - 1), (place - 1) % (across - 1)
    if line >= lines:  # on the way back
        line, along = game.floor_count - place, 0
    else:
        along = across - 1 - along if line % 2 else along + 1
    return tile_at(line, along) if turn else tile_at(along, line)


@jitable
def places_ahead(game: GameState, circuit: Circuit, start: int, tile: int) -> int:
    """Moves along the cycle from `start` to `tile`."""
    ahead = wide(circuit.place[tile] - circuit.place[start])
    return ahead + game.floor_count if ahead < 0 else ahead


@jitable
def along_cycle(game: GameState, circuit: Circuit) -> int:
    return direction_to(game.head, wide(circuit.onward[game.head]))


@jitable
def _lies_in_order(game: GameState, circuit: Circuit) -> bool:
    span = 0
    for index in range(1, game.length):
        span += places_ahead(game, circuit, body_tile(game, index), body_tile(game, index - 1))
    return span < game.floor_count and not reverses(game, along_cycle(game, circuit))


@jitable
def join(game: GameState, circuit: Circuit) -> int:
    """For a game handed over off the cycle: follow the cycle where the tail stays in reach."""
    wanted = along_cycle(game, circuit)
    caution = circuit.caution
    circuit.joined = _lies_in_order(game, circuit)
    if circuit.joined:
        return wanted
    on_route = caution.mode == safe.EATING and caution.taken < caution.search.route_length
    is_patient = game.hunger < _JOINING_LAPS * game.floor_count
    if is_patient and not on_route and circuit.onward[game.head] != game.fruit:
        direction = safe.buy_time(game, caution, wanted)
        if caution.mode == safe.WAITING:
            return direction
    return safe.choose(game, caution)


@lru_cache(maxsize=2)
def _lap(onward: bytes) -> Array:
    """Walking the cycle again for every move would be an eighth of a frame."""
    return walk(np.frombuffer(onward, np.int16), tile_at(0, 0), tile_at(0, 0))


def describe_circuit(game: GameState, circuit: Circuit, reason: str, *more: Overlay) -> Explanation:
    lap = _lap(circuit.onward.tobytes())
    after_head = (lap == game.head).argmax() + 1
    cycle = Overlay(Shape.CYCLE, "cycle", np.concatenate((lap[after_head:], lap[:after_head])))
    if not circuit.joined:
        return Explanation("Working its way back onto the cycle.", {}, [cycle])
    to_fruit = cycle.tiles[: (cycle.tiles == game.fruit).argmax() + 1]
    overlays = [cycle, *(more or [Overlay(Shape.ROUTE, "route", to_fruit)])]
    return Explanation(reason, {"moves round to the fruit": str(len(to_fruit))}, overlays)
