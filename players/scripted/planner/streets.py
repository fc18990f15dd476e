"""The one-way streets of a board, as tables over its tiles, which are numbered from 1 as nodes.

Even columns run down and odd ones up; even rows run left and odd ones right. Traffic then circles
two families of rings: anticlockwise round the 2x2 blocks that tile the board, and clockwise round
the 2x2 squares between them. The rim counts as one ring of the second family. Each node lies on one
ring of each, and each of its two exits follows one of them and joins a new ring of the other.

An odd last column or row hangs on the blocks beside it as forced detours. With two odd sides the
far corner shares a node with the tile diagonally inside it, as a cycle can take either.
"""

from functools import lru_cache
from itertools import product
from typing import Annotated

import numpy as np

from players.game.grid import GRID, MAX_TILES, NO_TILE, Point, tile_at
from players.game.record import Array, Record

NO_NODE = 0
NODES = MAX_TILES + 1

# The ways out of a node. The last two go against the traffic: `way ^ AGAINST` undoes `way`.
ROUND_BLOCK, ROUND_SQUARE = range(2)
AGAINST = 2
STREET_WAYS, ALL_WAYS = 2, 4

NO_RING, RIM, _FIRST_RING = range(3)
RINGS = _FIRST_RING + MAX_TILES // 2


class Streets(Record):
    count: int  # of nodes
    ring_count: int
    period: int  # street routes between two nodes differ in length by multiples of this
    spare_tile: int  # the corner that shares a node, if any
    is_mirrored: bool  # left and right are swapped: see `mirror`
    nodes: Annotated[Array, np.uint16, GRID]  # by tile
    tiles: Annotated[Array, np.uint16, NODES]
    phases: Annotated[Array, np.uint8, NODES]  # each street move adds one, modulo the period
    exits: Annotated[Array, np.uint16, (NODES, ALL_WAYS)]
    rings: Annotated[Array, np.uint16, (NODES, STREET_WAYS)]  # the ring that each exit follows
    # The ring that each exit joins. Going against the traffic joins the node's own block, which
    # makes that move clash with itself.
    joins: Annotated[Array, np.uint16, (NODES, AGAINST + 1)]
    rivals: Annotated[Array, np.uint16, NODES]  # the other node with the same two exits


@lru_cache(maxsize=4)
def streets_of(width: int, height: int) -> Streets:
    corners = product(range(0, width - 1, 2), range(0, height - 1, 2))
    blocks = [_block_ring(left, top, width, height) for left, top in corners]
    x, y = np.array([point for block in blocks for point in block]).T
    streets = Streets.blank()
    _number_nodes(streets, x, y, width, height)
    _lay_blocks(streets, np.array([len(block) for block in blocks]))
    _lay_squares(streets, x, y, width, height)
    _find_junctions(streets)
    return streets


def _nodes(streets: Streets) -> Array:
    return np.arange(1, streets.count + 1)


def _number_nodes(streets: Streets, x: Array, y: Array, width: int, height: int) -> None:
    streets.count = len(x)
    nodes, tiles = _nodes(streets), np.array(list(map(tile_at, x, y)))
    streets.nodes[tiles], streets.tiles[nodes] = nodes, tiles
    streets.period = 2 if width % 2 or height % 2 else 4
    streets.phases[nodes] = (2 * (x % 2 + x // 2 + y // 2) + (x + y) % 2) % 4
    streets.spare_tile = tile_at(width - 1, height - 1) if width % 2 and height % 2 else NO_TILE
    if streets.spare_tile:
        streets.nodes[streets.spare_tile] = streets.nodes[tile_at(width - 2, height - 2)]


def _lay_blocks(streets: Streets, sizes: Array) -> None:
    """Each node leads to the next by number, and a block's last back to its first."""
    nodes = _nodes(streets)
    onward = nodes + 1
    onward[sizes.cumsum() - 1] -= sizes
    _link(streets, nodes, onward, ROUND_BLOCK)
    streets.rings[nodes, ROUND_BLOCK] = _FIRST_RING + np.arange(len(sizes)).repeat(sizes)


def _lay_squares(streets: Streets, x: Array, y: Array, width: int, height: int) -> None:
    """The exits that cross from block to block, and the rings that they go round."""
    nodes = _nodes(streets)
    right, bottom = width - width % 2 - 1, height - height % 2 - 1  # of the whole blocks
    across = (x + y) % 2 == 0
    to_x, to_y = x + across * (2 * (y % 2) - 1), y + ~across * (1 - 2 * (x % 2))
    crosses = (np.minimum(to_x, to_y) >= 0) & (np.maximum(x, to_x) <= right)
    crosses &= np.maximum(y, to_y) <= bottom
    onward = streets.nodes[tile_at(to_x[crosses], to_y[crosses])]
    _link(streets, nodes[crosses], onward, ROUND_SQUARE)

    inside = (np.minimum(x, y) > 0) & (x < right) & (y < bottom)
    first_square = _FIRST_RING + (width // 2) * (height // 2)
    squares = first_square + (y - 1) // 2 * (width // 2) + (x - 1) // 2
    streets.rings[nodes, ROUND_SQUARE] = np.where(inside, squares, RIM)
    streets.ring_count = streets.rings.max() + 1


def _find_junctions(streets: Streets) -> None:
    for way in range(STREET_WAYS):
        joined = streets.rings[streets.exits[:, way], 1 - way]
        streets.joins[:, way] = np.where(joined == streets.rings[:, 1 - way], NO_RING, joined)
    streets.joins[:, AGAINST] = streets.rings[:, ROUND_BLOCK]
    streets.rivals[:] = streets.exits[streets.exits[:, ROUND_SQUARE], ROUND_BLOCK ^ AGAINST]


def _block_ring(left: int, top: int, width: int, height: int) -> list[Point]:
    """A block's tiles in the order of travel, with its detours through an odd row or column."""
    ring = [(0, 0), (0, 1)]
    if top + 3 == height:
        ring += [(0, 2), (1, 2)]
    ring.append((1, 1))
    if left + 3 == width:
        ring += [(2, 1), (2, 0)]
    ring.append((1, 0))
    return [(left + x, top + y) for x, y in ring]


def _link(streets: Streets, nodes: Array, onward: Array, way: int) -> None:
    streets.exits[nodes, way] = onward
    streets.exits[onward, way ^ AGAINST] = nodes
