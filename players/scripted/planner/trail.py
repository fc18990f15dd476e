"""The body and the moves imagined after it, as one path that can be lengthened and taken back.

A place is an index into that path: the tail starts at place 1 and the head at the snake's length.
After any imagined move, the body is the last `length` places.

A move clashes with an earlier place if it joins a ring that was last touched there, other than by
coming back through the junction that it left by. A path with no clash inside it walks a tree in
each family of rings, and so it is part of a cycle through every node: see `close_cycle`.
"""

from typing import Annotated

import numpy as np

from players.game.grid import MAX_TILES
from players.game.record import Array, Record, wide
from players.game.rules import GameState, body_tile
from players.jit.kernels import jitable
from players.scripted.planner.streets import (
    AGAINST,
    NO_NODE,
    NODES,
    OWN_RING,
    RINGS,
    ROUND_BLOCK,
    ROUND_SQUARE,
    STREET_WAYS,
    Streets,
)

PLACES = 2 * MAX_TILES + 64  # a body and a route, then an escape as long as a body
NEVER = 30_000  # later than any place


class Trail(Record):
    streets: Streets
    end: int  # the last place
    path: Annotated[Array, np.uint16, PLACES]
    clashes: Annotated[Array, np.int16, PLACES]  # the latest place clashed with, up to each place
    node_places: Annotated[Array, np.int16, NODES]  # where each was last touched; 0 for never
    ring_places: Annotated[Array, np.int16, RINGS]
    # What each move overwrote, so that it can be taken back.
    old_node_places: Annotated[Array, np.int16, PLACES]
    old_block_places: Annotated[Array, np.int16, PLACES]
    old_square_places: Annotated[Array, np.int16, PLACES]


@jitable
def clash(trail: Trail, node: int, way: int, own_place: int) -> int:
    """The place that leaving `node`, at `own_place`, this way would clash with; or 0."""
    streets = trail.streets
    ring = streets.joins[node, way if way < AGAINST else AGAINST]
    if ring == OWN_RING:
        return own_place
    place = trail.ring_places[ring]
    return 0 if place == trail.node_places[streets.rivals[node]] else wide(place)


@jitable
def leaves_pocket(trail: Trail, node: int, way: int, tail: int) -> bool:
    """Whether a clashing move is likely to be the way back out of a dead end.

    A real route has then left the ring here, so there is no clash; a search that ignores the
    route's own tiles cannot tell.
    """
    rings, places = trail.streets.rings, trail.ring_places
    if trail.streets.joins[node, way] == OWN_RING:
        return False
    return bool(places[rings[node, 1 - way]] < tail <= places[rings[node, way]])


@jitable
def clash_ahead(trail: Trail, node: int) -> int:
    """The place that moving on to `node` would clash with, or 0."""
    last, exits = wide(trail.path[trail.end]), trail.streets.exits
    way = ROUND_BLOCK if node == exits[last, ROUND_BLOCK] else AGAINST
    return clash(trail, last, ROUND_SQUARE if node == exits[last, ROUND_SQUARE] else way, trail.end)


@jitable
def advance(trail: Trail, node: int) -> None:
    streets, place = trail.streets, trail.end + 1
    earlier = max(wide(trail.clashes[place - 1]), wide(trail.node_places[node]))
    trail.clashes[place] = max(earlier, clash_ahead(trail, node))
    block, square = streets.rings[node, ROUND_BLOCK], streets.rings[node, ROUND_SQUARE]
    trail.old_node_places[place] = trail.node_places[node]
    trail.old_block_places[place] = trail.ring_places[block]
    trail.old_square_places[place] = trail.ring_places[square]
    trail.node_places[node] = trail.ring_places[block] = trail.ring_places[square] = place
    trail.path[place], trail.end = node, place


@jitable
def retreat(trail: Trail, end: int) -> None:
    """Take back every move after the place `end`."""
    rings = trail.streets.rings
    while trail.end > end:
        place = trail.end
        node = trail.path[place]
        trail.node_places[node] = trail.old_node_places[place]
        trail.ring_places[rings[node, ROUND_BLOCK]] = trail.old_block_places[place]
        trail.ring_places[rings[node, ROUND_SQUARE]] = trail.old_square_places[place]
        trail.end = place - 1


@jitable
def lay_body(trail: Trail, game: GameState) -> None:
    """Start afresh from the snake as it lies."""
    for node in range(trail.streets.count + 1):
        trail.node_places[node] = 0
    for ring in range(trail.streets.ring_count):
        trail.ring_places[ring] = 0
    trail.node_places[NO_NODE] = NEVER
    trail.end = 0
    for behind in range(game.length - 1, -1, -1):
        advance(trail, wide(trail.streets.nodes[body_tile(game, behind)]))


@jitable
def close_cycle(trail: Trail, length: int, away: Array, cycle: Array) -> None:
    """Write the cycle through every node that a body with no clash lies on, from after its head.

    One exit or the other is always free of a clash, since the two would have to close a loop in
    each family of rings, and those loops would cross only once. So any walk that avoids clashes
    goes on until the board is full. This one prefers nodes that are less far `away`.
    """
    streets, head = trail.streets, trail.end
    tail, free = head - length + 1, streets.count - length
    for index in range(free):
        node = wide(trail.path[trail.end])
        chosen, nearest = NO_NODE, NEVER + 1
        for way in range(STREET_WAYS):
            onward = wide(streets.exits[node, way])
            is_open = (
                max(wide(trail.node_places[onward]), clash(trail, node, way, trail.end)) < tail
            )
            if is_open and away[onward] < nearest:
                chosen, nearest = onward, wide(away[onward])
        cycle[index] = chosen
        advance(trail, chosen)
    for index in range(length):
        cycle[free + index] = trail.path[tail + index]
    retreat(trail, head)
