"""The search for the route that eats this fruit soonest and leaves the next ones nearest."""

from typing import Annotated

import numpy as np

from players.game.grid import distance
from players.game.record import Array, Record, wide
from players.scripted.planner.distances import Flood, measure_away, total_wait
from players.scripted.planner.escapes import LONGEST_BODY, Escapes, find_escapes
from players.scripted.planner.linking import jitable
from players.scripted.planner.streets import ALL_WAYS, NO_NODE, NODES, RIM, STREET_WAYS
from players.scripted.planner.trail import NEVER, Trail, advance, retreat
from players.scripted.planner.walk import ANY_WAY, Goal, Walker, walk

NEXT_FRUIT_WEIGHT = 1.3
SPRAWL_WEIGHT = 1.0
FRESH_WALKS = 3
MOST_WORK = 300_000
FREE_SHARE = 0.3
MARGIN = 4
FREE_MARGIN = 0
FREE_DETOUR = 4
SWEEPS = 1
DEBT_WEIGHT = 0.05

_NO_COST = 1e9
_SEEN_SLOTS = 256


class Planning(Record):
    trail: Trail
    walker: Walker
    flood: Flood
    to_fruit: Goal
    to_streets: Goal
    seen: Annotated[Array, np.int64, _SEEN_SLOTS]  # fingerprints of routes already judged
    last_work: int  # the search stops when the walker's count reaches this
    trial_escapes: Escapes

    # The best route so far.
    judged: int
    cost: float
    moves: int
    route: Annotated[Array, np.uint16, NODES]
    escapes: Escapes


@jitable
def forget_routes(planning: Planning) -> None:
    planning.moves = planning.escapes.moves = planning.walker.work = 0
    for node in range(planning.trail.streets.count + 1):
        planning.walker.habits[node] = planning.to_fruit.away[node] = 0
    for slot in range(_SEEN_SLOTS):
        planning.seen[slot] = -1


@jitable
def find_route(planning: Planning, target: int) -> bool:
    """Keep the best safe route from the head, where the trail ends, if any is found."""
    trail, goal = planning.trail, planning.to_fruit
    streets, length = trail.streets, trail.end
    head = trail.path[length]
    goal.target, goal.length = target, length
    planning.cost, planning.moves, planning.judged = _NO_COST, NEVER, 0
    planning.last_work = planning.walker.work + MOST_WORK
    if length < min(LONGEST_BODY, FREE_SHARE * streets.count):
        goal.ways = ALL_WAYS
        moves = distance(wide(streets.tiles[head]), wide(streets.tiles[target]))
        _try_deadlines(planning, moves, moves + FREE_DETOUR, 2, FREE_MARGIN)
    goal.ways = STREET_WAYS
    total_wait(trail, planning.flood, length, target, NEVER * NODES)
    moves = max(wide(planning.flood.waits[target]), trail.clashes[length] + 1)
    moves += (wide(streets.phases[target]) - streets.phases[head] - moves) % streets.period
    _try_deadlines(planning, moves, streets.count - length, streets.period, MARGIN)
    return planning.moves != NEVER


@jitable
def _try_deadlines(planning: Planning, moves: int, most: int, stride: int, margin: int) -> None:
    """Allow ever more moves, until they are `margin` more than the best route's."""
    trail, walker, goal = planning.trail, planning.walker, planning.to_fruit
    failures = 0
    while moves <= min(most, planning.moves + margin) and walker.work < planning.last_work:
        goal.deadline = goal.length + moves
        goal.tail = moves if goal.ways == STREET_WAYS else NEVER
        measure_away(trail, goal, planning.flood.following)
        walker.work += most
        if goal.away[trail.path[goal.length]] <= moves:
            for _ in range(FRESH_WALKS):
                _try_walk(planning, ANY_WAY)
            for _ in range(SWEEPS * (planning.moves != NEVER)):
                _vary_best(planning)
        failures += planning.moves == NEVER
        moves += stride * (1 + failures // 8)


@jitable
def _vary_best(planning: Planning) -> None:
    """Go along the best route, and at each node try leaving it another way."""
    trail = planning.trail
    taken = 0
    while taken < planning.moves and planning.walker.work < planning.last_work:
        other_ways = ANY_WAY
        for way in range(ALL_WAYS):
            onward = trail.streets.exits[trail.path[trail.end], way]
            other_ways ^= (onward == planning.route[taken]) << way
        _try_walk(planning, other_ways)
        advance(trail, wide(planning.route[taken]))
        taken += 1
    retreat(trail, planning.to_fruit.length)


@jitable
def _try_walk(planning: Planning, first_ways: int) -> None:
    start = planning.trail.end
    if walk(planning.trail, planning.walker, planning.to_fruit, first_ways):
        _judge(planning, planning.to_fruit.length)
        retreat(planning.trail, start)


@jitable
def _judge(planning: Planning, length: int) -> None:
    """Keep the route that the trail now ends with, if it is safe and the best so far."""
    trail, walker = planning.trail, planning.walker
    moves, free = trail.end - length, trail.streets.count - length - 1
    fingerprint = walker.stream & 0xFFFFFFFFFF
    sprawl = 0
    for place in range(length + 1, trail.end + 1):
        fingerprint = (fingerprint * 4099 + trail.path[place]) & 0xFFFFFFFFFFFF
        fingerprint ^= fingerprint >> 23
    if planning.seen[fingerprint % _SEEN_SLOTS] == fingerprint:
        return
    planning.seen[fingerprint % _SEEN_SLOTS] = fingerprint
    planning.judged += 1
    for ring in range(RIM + 1, trail.streets.ring_count):
        sprawl += max(0, trail.ring_places[ring] - moves + 1)
    debt = max(0, trail.clashes[trail.end] - moves + 1)
    cost = moves + SPRAWL_WEIGHT * sprawl / length + DEBT_WEIGHT * debt
    if free:
        rate = NEXT_FRUIT_WEIGHT / free
        enough = int((planning.cost - cost) / rate) + 1
        cost += rate * total_wait(trail, planning.flood, length + 1, NO_NODE, enough)
        walker.work += free
    if cost >= planning.cost:
        return
    found = planning.trial_escapes
    found.moves = 0
    if debt and not find_escapes(trail, walker, planning.to_streets, length + 1, found):
        return
    planning.cost, planning.moves, planning.escapes = cost, moves, found
    for index in range(moves):
        node = planning.route[index] = trail.path[length + 1 + index]
        walker.habits[trail.path[length + index]] = node
