"""One random attempt to lengthen the trail to a goal, backing out of dead ends for a while."""

from typing import Annotated

import numpy as np

from players.game.chance import derive
from players.game.record import Array, Record, wide
from players.jit.kernels import jitable
from players.scripted.planner.streets import (
    ALL_WAYS,
    NO_NODE,
    NODES,
    RING_NODES,
    ROUND_BLOCK,
    ROUND_SQUARE,
)
from players.scripted.planner.trail import NEVER, PLACES, Trail, advance, clash, retreat

ANY_WAY = 0b1111
SPARE_STEPS = 30  # for backing out

# Between open ways, each gets luck from 0 to 255 and these bonuses. All but the first are drawn
# afresh for each walk, so that walks differ in character as well as in detail.
HABIT = 200  # the way that the best route so far took from here
HASTE = 80  # nearer the target
STRAIGHT = 150
SPIN = 200  # always the same family of rings

_LUCK_BITS = 8
_MOST_LUCK = (1 << _LUCK_BITS) - 1
_BOTH_STREETS = 0b11
_WAY_OF_BIT = np.array([max(0, bit.bit_length() - 1) for bit in range(ANY_WAY)])


class Goal(Record):
    target: int  # the node to end on; with `NO_NODE`, a walk ends at the deadline
    deadline: int  # the last place that the walk may reach
    length: int  # of the snake on the way
    gone: int  # places up to this one are free from the start, whatever the length
    tail: int  # no move may clash with this place or a later one
    ways: int  # `STREET_WAYS` or `ALL_WAYS`
    away: Annotated[Array, np.int16, NODES]  # moves still needed; `NEVER` keeps the walk off


class Walker(Record):
    stream: int
    work: int  # counts steps and flooded nodes; also numbers the random draws
    has_character: bool  # whether the next three bonuses have been drawn for this walk
    haste: int
    straight: int
    spin: int
    habits: Annotated[Array, np.uint16, NODES]
    untried: Annotated[Array, np.uint8, PLACES]  # a bit for each way still open from each place


@jitable
def walk(trail: Trail, walker: Walker, goal: Goal, first_ways: int) -> bool:
    """Reach the goal by one of `first_ways` (a bit each), or leave the trail as it was."""
    start, allowed = trail.end, first_ways
    walker.has_character = False
    for _ in range(goal.deadline - start + SPARE_STEPS):
        place, ways = trail.end, 0
        if place > start and trail.path[place] == goal.target:
            if goal.ways == ALL_WAYS or trail.clashes[place] < place - goal.length:
                return True
        elif place == goal.deadline and goal.target == NO_NODE:
            return True
        else:
            ways = _open_ways(trail, goal) & allowed
        allowed = ANY_WAY
        if not ways:
            while place > start and not ways:
                place -= 1
                ways = wide(walker.untried[place])
            if not ways:
                break
            retreat(trail, place)
        if ways & (ways - 1):  # more than one
            way = _pick(trail, walker, goal, ways, first_ways != ANY_WAY)
        else:
            way = _WAY_OF_BIT[ways]
        walker.work += 1
        walker.untried[place] = ways & ~(1 << way)
        advance(trail, wide(trail.streets.exits[trail.path[place], way]))
    retreat(trail, start)
    return False


@jitable
def _open_ways(trail: Trail, goal: Goal) -> int:
    """A bit for each way that neither hits the body, nor clashes, nor misses the deadline."""
    place, exits = trail.end, trail.streets.exits
    node, behind = wide(trail.path[place]), trail.path[place - 1]
    gone = max(goal.gone, place + 1 - goal.length)
    ways = 0
    for way in range(goal.ways):
        onward = exits[node, way]
        is_free = (trail.node_places[onward] <= gone) & (onward != behind)
        ways |= (is_free & (clash(trail, node, way, place) < goal.tail)) << way
    if ways == _BOTH_STREETS and goal.target != NO_NODE:
        _allow_lap(trail, goal, node)
    for way in range(goal.ways):
        ways &= ~((place + goal.away[exits[node, way]] >= goal.deadline) << way)
    return ways


@jitable
def _pick(trail: Trail, walker: Walker, goal: Goal, ways: int, has_habits: bool) -> int:
    streets, node = trail.streets, trail.path[trail.end]
    luck = derive(walker.stream, walker.work)
    if not walker.has_character:
        _draw_character(walker, luck >> _LUCK_BITS * ALL_WAYS)
    ahead = 2 * streets.tiles[node] - streets.tiles[trail.path[trail.end - 1]]
    chosen, top = 0, -NEVER
    for way in range(goal.ways):
        onward = streets.exits[node, way]
        rank = ((luck >> _LUCK_BITS * way) & _MOST_LUCK) + walker.spin * (way & 1)
        rank += HABIT * (has_habits & (onward == walker.habits[node]))
        rank += walker.haste * (goal.away[onward] < goal.away[node])
        rank += walker.straight * (streets.tiles[onward] == ahead)
        if ways >> way & 1 and rank > top:
            chosen, top = way, rank
    return chosen


@jitable
def _draw_character(walker: Walker, bits: int) -> None:
    """Half of all walks hurry, a quarter go straight, and a third favour each family of rings."""
    walker.has_character = True
    walker.haste = HASTE * (bits & 0b001)
    walker.straight = STRAIGHT * (bits & 0b110 == 0)
    walker.spin = SPIN * ((bits >> 3) % 3 - 1)


@jitable
def _allow_lap(trail: Trail, goal: Goal, node: int) -> None:
    """Open the way into a dead end if there is time to go once round its first ring and be back.

    Filling a corner like that is the best use of time spent waiting for the tail.
    """
    streets, away = trail.streets, goal.away
    exits = streets.exits
    way = wide(away[exits[node, ROUND_BLOCK]] < away[exits[node, ROUND_SQUARE]])  # the farther
    direct = away[exits[node, 1 - way]]
    onward = exits[node, way]
    if (
        away[onward] > direct + RING_NODES
        and trail.end + direct + RING_NODES < goal.deadline
        and streets.joins[node, way] > streets.last_rim
    ):
        for left in range(RING_NODES, 0, -1):
            away[onward] = min(away[onward], direct + left)
            onward = exits[onward, 1 - way]
