"""The one-way streets of a board, as tables over its tiles, which are numbered from 1 as nodes.

Traffic circles two families of rings: anticlockwise round the 2x2 blocks that tile the floor, and
clockwise round the spaces between them. Most of those are 2x2 squares; the larger ones are rims,
along the board's edge and round each island of wall. Each node lies on one ring of each family, and
each of its two exits follows one of them and joins a new ring of the other.

An odd last column or row hangs on the blocks beside it as forced detours. With two odd sides the
far corner shares a node with the tile diagonally inside it, as a cycle can take either.
"""

from itertools import product
from math import gcd
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from players.game.board import Board, block_corner, once_a_board, tile_from
from players.game.grid import GRID, MAX_TILES, Point, tile_at, x_of, y_of
from players.game.record import Array, Record
from players.game.tile_sets import holds

NO_NODE = 0
NODES = MAX_TILES + 1

# The ways out of a node. The last two go against the traffic: `way ^ AGAINST` undoes `way`.
ROUND_BLOCK, ROUND_SQUARE = range(2)
AGAINST = 2
STREET_WAYS, ALL_WAYS = 2, 4

# An exit that joins `OWN_RING` is on no cycle through every node, so it clashes with itself.
NO_RING, OWN_RING, _FIRST_RING = range(3)
RINGS = _FIRST_RING + MAX_TILES // 2 + 2
RING_NODES = 4  # of a block or a square


class Streets(Record):
    count: int  # of nodes; 0 if the board has no streets
    ring_count: int
    last_rim: int  # the rims are numbered before all other rings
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


class Junction(NamedTuple):
    """Where two blocks meet. Each of its two nodes may cross to the other's next node."""

    wraps: bool
    one: int
    other: int


@once_a_board
def streets_of(board: Board) -> Streets:
    """Empty for a maze that is not made of 2x2 blocks."""
    streets, blocks = Streets.blank(), _blocks(board)
    if blocks:
        _lay_blocks(streets, board, blocks)
        _lay_squares(streets, _junctions(streets, board, blocks))
        _find_phases(streets)
    return streets


def _blocks(board: Board) -> dict[int, list[int]]:
    """Each block's tiles in the order of travel, by its top left one."""
    width, height = int(board.width), int(board.height)
    if not board.has_walls:
        corners = product(range(0, width - 1, 2), range(0, height - 1, 2))
        rings = {tile_at(x, y): _ring(x + 3 == width, y + 3 == height) for x, y in corners}
    elif first := block_corner(board):
        corners = product(range(first[0], width, 2), range(first[1], height, 2))
        tiles = (tile_at(x, y) for x, y in corners)
        rings = {tile: _ring(False, False) for tile in tiles if holds(board.floor, tile)}
    else:
        return {}
    return {
        corner: [tile_at((x_of(corner) + x) % width, (y_of(corner) + y) % height) for x, y in ring]
        for corner, ring in rings.items()
    }


def _ring(odd_column: bool, odd_row: bool) -> list[Point]:
    below, beside = [(0, 2), (1, 2)] * odd_row, [(2, 1), (2, 0)] * odd_column
    return [(0, 0), (0, 1), *below, (1, 1), *beside, (1, 0)]


def _lay_blocks(streets: Streets, board: Board, blocks: dict[int, list[int]]) -> None:
    """Each node leads to the next by number, and a block's last back to its first."""
    tiles, sizes = np.concatenate([*blocks.values()]), np.array([*map(len, blocks.values())])
    streets.count, nodes = len(tiles), np.arange(1, len(tiles) + 1)
    streets.nodes[tiles], streets.tiles[nodes] = nodes, tiles
    onward = nodes + 1
    onward[sizes.cumsum() - 1] -= sizes
    _link(streets, nodes, onward, ROUND_BLOCK)
    streets.rings[nodes, ROUND_BLOCK] = np.arange(len(sizes)).repeat(sizes)
    if streets.count < board.floor_count:
        streets.spare_tile = tile_at(board.width - 1, board.height - 1)
        streets.nodes[streets.spare_tile] = streets.nodes[
            tile_at(board.width - 2, board.height - 2)
        ]


def _junctions(streets: Streets, board: Board, blocks: dict[int, list[int]]) -> list[Junction]:
    """Those across an edge come last, and of them the ones across the longer side first."""
    found, nodes = [], streets.nodes
    sides = [((2, 0), (1, 1), (0, 0)), ((0, 2), (0, 1), (1, 0))]
    for onward, own, theirs in sides[:: 1 if board.width >= board.height else -1]:
        for corner in blocks:
            if (beyond := int(tile_from(board, corner, *onward))) in blocks:
                ends = (
                    nodes[tile_from(board, corner, *own)],
                    nodes[tile_from(board, beyond, *theirs)],
                )
                found.append(Junction(beyond < corner, *map(int, ends)))
    return sorted(found, key=lambda junction: junction.wraps)


def _lay_squares(streets: Streets, junctions: list[Junction]) -> None:
    """The exits that cross from block to block, and the rings that they go round.

    Clashes tell the truth only about streets that can be drawn on a plane. A junction across an
    edge keeps that so if it joins two separate parts, or two places on one ring. Any other gives
    shortcuts that lie on no cycle.
    """
    blocks = streets.rings[: streets.count + 1, ROUND_BLOCK].astype(np.int64)
    round_block = streets.exits[: streets.count + 1, ROUND_BLOCK].tolist()
    onward, parts, planar = list(round_block), np.arange(blocks.max() + 1), []
    for wraps, one, other in junctions:
        part, other_part = parts[blocks[one]], parts[blocks[other]]
        if not wraps or part != other_part or other in _walk(onward, one):
            onward[one], onward[other] = onward[other], onward[one]
            parts[parts == other_part] = part
            planar += [one, other]
        _link(streets, [one, other], [round_block[other], round_block[one]], ROUND_SQUARE)
        streets.joins[[one, other], ROUND_SQUARE] = OWN_RING

    squares, left = [], set(range(1, streets.count + 1))
    while left:
        squares.append(_walk(onward, left.pop()))
        left.difference_update(squares[-1])
    squares.sort(key=len, reverse=True)
    for number, ring in enumerate(squares, _FIRST_RING):
        streets.rings[ring, ROUND_SQUARE] = number
    streets.last_rim = _FIRST_RING - 1 + sum(len(ring) > RING_NODES for ring in squares)
    streets.rings[1 : streets.count + 1, ROUND_BLOCK] = blocks[1:] + _FIRST_RING + len(squares)
    streets.ring_count = streets.rings.max() + 1

    for way in range(STREET_WAYS):
        joined = streets.rings[streets.exits[planar, way], 1 - way]
        # Turning back where a corridor is the only link would cut off what lies beyond.
        is_own = joined == streets.rings[planar, 1 - way]
        streets.joins[planar, way] = np.where(is_own, OWN_RING, joined)
    streets.joins[:, AGAINST] = streets.rings[:, ROUND_BLOCK]
    streets.rivals[:] = streets.exits[streets.exits[:, ROUND_SQUARE], ROUND_BLOCK ^ AGAINST]


def _walk(onward: list[int], start: int) -> list[int]:
    ring = [start]
    while onward[ring[-1]] != start:
        ring.append(onward[ring[-1]])
    return ring


def _find_phases(streets: Streets) -> None:
    """Count street moves from one node. The period divides every disagreement between routes."""
    exits = streets.exits[: streets.count + 1, :STREET_WAYS].tolist()
    moves, queue, period = {1: 0}, [1], RING_NODES
    for node in queue:
        for onward in filter(None, exits[node]):
            if onward not in moves:
                moves[onward] = moves[node] + 1
                queue.append(onward)
            period = gcd(period, moves[node] + 1 - moves[onward])
    streets.period, streets.phases[queue] = period, [moves[node] % period for node in queue]


def _link(streets: Streets, nodes: ArrayLike, onward: ArrayLike, way: int) -> None:
    streets.exits[np.asarray(nodes), way] = onward
    streets.exits[np.asarray(onward), way ^ AGAINST] = nodes
