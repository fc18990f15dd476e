"""What makes it safe to eat with a body that lies on no cycle: two ways back to the streets.

An escape is a walk after which the whole body lies along the streets with no clash. Two escapes
share a short stem and then no node, so the next fruit can lie on one at most, and the snake takes
the other. Fruit on the stem cannot be avoided, so both are planned as if every move of it ate.
"""

from typing import Annotated

import numpy as np

from players.game.record import Array, Record, wide
from players.jit.kernels import jitable
from players.scripted.planner.streets import ALL_WAYS, NO_NODE, STREET_WAYS
from players.scripted.planner.trail import NEVER, Trail, advance, retreat
from players.scripted.planner.walk import ANY_WAY, Goal, Walker, walk

LONGEST_FREE = 60  # only a shorter snake may leave the streets
LONGEST_STEM = 3
ATTEMPTS = 8  # each with a new stem


class Escapes(Record):
    moves: int  # in each; 0 if there are none
    taken: int
    nodes: Annotated[Array, np.uint16, (2, LONGEST_FREE + 2 * LONGEST_STEM + 1)]


@jitable
def find_escapes(trail: Trail, walker: Walker, goal: Goal, length: int, found: Escapes) -> bool:
    """Look for two escapes from the end of the trail. `found` is written to even on failure."""
    head = trail.end
    goal.target, goal.gone = NO_NODE, head - length
    for attempt in range(ATTEMPTS):
        for node in range(trail.streets.count + 1):
            goal.away[node] = 0
        stem = min(attempt + 1, LONGEST_STEM)
        goal.deadline, goal.length = head + stem, length + stem
        goal.ways, goal.tail = ALL_WAYS, NEVER
        if not walk(trail, walker, goal, ANY_WAY):
            break
        forked = _fork(trail, walker, goal, head, found)
        retreat(trail, head)
        if forked:
            return True
    return False


@jitable
def _fork(trail: Trail, walker: Walker, goal: Goal, head: int, found: Escapes) -> bool:
    """Continue a stem by two branches, each a move any way and then a body's length of streets."""
    fork, count = trail.end, 0
    goal.deadline, goal.ways, goal.tail = fork + goal.length, STREET_WAYS, fork + 1
    found.moves, found.taken = goal.deadline - head, 0
    for way in range(ALL_WAYS):
        first = wide(trail.streets.exits[trail.path[fork], way])
        is_open = trail.node_places[first] <= goal.gone + 1 and first != trail.path[fork - 1]
        if count == 2 or not is_open or goal.away[first] == NEVER:
            continue
        advance(trail, first)
        if walk(trail, walker, goal, ANY_WAY):
            for place in range(head + 1, goal.deadline + 1):
                node = found.nodes[count, place - head - 1] = trail.path[place]
                if place > fork:
                    goal.away[node] = NEVER
            count += 1
        retreat(trail, fork)
    return count == 2


@jitable
def take_escape(escapes: Escapes, target: int, route: Array) -> int:
    """Write an escape that avoids the fruit, or else the stem as far as it. Returns its moves."""
    moves = 0
    for escape in range(2):
        moves, meets_fruit = 0, False
        while escapes.taken + moves < escapes.moves and not meets_fruit:
            route[moves] = escapes.nodes[escape, escapes.taken + moves]
            meets_fruit = route[moves] == target
            moves += 1
        if not meets_fruit:
            break
    escapes.taken += moves
    return moves
