"""Two estimates of distance. Both see when the body will have moved on, and ignore the tiles that
a route would itself lay down. They only guide the search: safety never rests on them.
"""

from typing import Annotated

import numpy as np

from players.game.record import Array, Record, wide
from players.jit.kernels import jitable
from players.scripted.planner.streets import AGAINST, NO_NODE, NODES, STREET_WAYS
from players.scripted.planner.trail import NEVER, PLACES, Trail, clash, leaves_pocket
from players.scripted.planner.walk import Goal

_NO_ENTRY = 0


class Flood(Record):
    """Working space. An entry is a street move: twice the node it leads to, plus its way."""

    waits: Annotated[Array, np.int16, NODES]  # the result: moves until a fruit there is eaten
    # For each wait, a linked list of the entries that are due then.
    first: Annotated[Array, np.uint16, PLACES]
    last: Annotated[Array, np.uint16, PLACES]
    following: Annotated[Array, np.uint16, STREET_WAYS * NODES]
    arrivals: Annotated[Array, np.int16, STREET_WAYS * NODES]  # by entry: the drive alone


@jitable
def total_wait(trail: Trail, flood: Flood, length: int, target: int, enough: int) -> int:
    """Sum, over the free nodes, the moves that eating a fruit there would take.

    A route may clash with the body if the tail has passed that place by the time it eats, so a wait
    can be longer than the drive. Stops at `target`, or once the sum is sure to reach `enough`.
    """
    streets, gone = trail.streets, trail.end - length
    for node in range(1, streets.count + 1):
        flood.waits[node] = NEVER
    flood.waits[NO_NODE] = 0
    start = STREET_WAYS * trail.path[trail.end]
    flood.first[0] = flood.last[0] = start
    flood.following[start] = flood.arrivals[start] = 0
    total, left, wait, longest = 0, streets.count - length, 0, 0
    while wait <= longest and left > 0 and total + left * wait < enough:
        entry = flood.first[wait]
        while entry != _NO_ENTRY:
            node = wide(entry >> 1)
            if flood.waits[node] == NEVER:
                flood.waits[node] = wait
                is_free = trail.node_places[node] <= gone
                total += wait * is_free
                left -= is_free + NODES * (node == target)  # the target ends the search
                for way in range(STREET_WAYS):
                    onward = streets.exits[node, way]
                    if flood.waits[onward] != NEVER:
                        continue
                    arrival = max(flood.arrivals[entry] + 1, trail.node_places[onward] - gone)
                    due = max(wait, arrival)
                    place = trail.end + flood.arrivals[entry]
                    clear = clash(trail, node, way, place) - gone + 1  # once the tail has passed it
                    if clear > due and not (
                        flood.waits[streets.rivals[node]] != NEVER
                        and leaves_pocket(trail, node, way, gone + due)
                    ):
                        due = clear
                    due = min(due, PLACES - 1)
                    added = STREET_WAYS * onward + way
                    flood.arrivals[added], flood.following[added] = arrival, _NO_ENTRY
                    if flood.first[due] == _NO_ENTRY:
                        flood.first[due] = added
                    else:
                        flood.following[flood.last[due]] = added
                    flood.last[due] = added
                    longest = max(longest, due)
            entry = flood.following[entry]
        wait += 1
    for due in range(longest + 1):
        flood.first[due] = _NO_ENTRY
    return total + max(left, 0) * wait


@jitable
def measure_away(trail: Trail, goal: Goal, flood: Flood) -> None:
    """Fill in how far each node is from the target, for a route that ends at the deadline."""
    streets, away = trail.streets, goal.away
    queue = flood.following  # idle between floods
    for node in range(streets.count + 1):
        away[node] = NEVER
    queue[0], away[goal.target] = goal.target, 0
    taken, queued = 0, 1
    while taken < queued:
        node = queue[taken]
        taken += 1
        steps = away[node] + 1
        place = goal.deadline - steps
        if place < trail.end:
            break
        for way in range(goal.ways):
            before = wide(streets.exits[node, way ^ AGAINST])
            if away[before] != NEVER:
                continue
            touched = trail.node_places[before]
            if touched > place - goal.length and touched != trail.end:
                continue
            if clash(trail, before, way, place) >= goal.tail and not leaves_pocket(
                trail, before, way & 1, goal.tail
            ):
                continue
            away[before] = steps
            queue[queued] = before
            queued += touched != trail.end
