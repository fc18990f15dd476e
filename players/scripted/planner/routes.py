"""The search for the route that eats this fruit soonest and leaves the next one nearest.

For each of a rising series of deadlines it makes a few random walks to the fruit, then varies the
best route at every node. A route's cost is its moves plus a forecast of what it does to later ones.
"""

from typing import Annotated

import numpy as np

from players.game.distances import true_distance
from players.game.record import Array, Record, wide
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.scripted.planner.distances import Flood, measure_away, total_wait
from players.scripted.planner.escapes import LONGEST_FREE, Escapes, find_escapes
from players.scripted.planner.streets import ALL_WAYS, NO_NODE, NODES, STREET_WAYS
from players.scripted.planner.trail import NEVER, Trail, advance, retreat
from players.scripted.planner.walk import ANY_WAY, Goal, Walker, walk

# In moves of cost, for each:
NEXT_FRUIT_WEIGHT = 1.3  # move to the next fruit; above 1, as a good shape outlasts that fruit
SPRAWL_WEIGHT = 0.5  # ring that the body touches, by the share of its length that it will do so
DEBT_WEIGHT = 0.05  # move until the body lies on a cycle again

FRESH_WALKS = 4  # for each deadline
DETOUR_SHARE = 0.4  # of the wait for the next fruit: how much longer than the best a route may be
FREE_SHARE = 0.22  # of the board: a shorter snake may leave the streets
FREE_DETOUR = 4  # moves more than on an empty board, for such a route
MOST_WORK = 300_000  # for one route: a few milliseconds

_PATIENCE = 8  # after each run of this many deadlines with no route, they rise faster
_NO_COST = 1e9
_SEEN_SLOTS = 256
_FINGERPRINT_BASE = 4097
_FINGERPRINT_BITS = (1 << 48) - 1


class Planning(Record):
    trail: Trail
    walker: Walker
    flood: Flood
    to_fruit: Goal
    to_streets: Goal
    seen: Annotated[Array, np.int64, _SEEN_SLOTS]  # fingerprints of routes already judged
    judged: int
    last_work: int  # the search stops when the walker's count reaches this
    trial_escapes: Escapes

    # The best route so far.
    cost: float
    detour: int  # routes longer by more than this are not worth looking for
    moves: int  # `NEVER` if there is none
    route: Annotated[Array, np.uint16, NODES]
    escapes: Escapes


@jitable
def forget_routes(planning: Planning) -> None:
    planning.moves = planning.escapes.moves = planning.walker.work = 0
    for node in range(NODES):
        planning.walker.habits[node] = planning.seen[node % _SEEN_SLOTS] = 0


@jitable
def find_route(game: GameState, planning: Planning, target: int) -> bool:
    """Keep the best safe route from the head, where the trail ends, if any is found."""
    trail, goal = planning.trail, planning.to_fruit
    streets, length = trail.streets, trail.end
    head = trail.path[length]
    goal.target, goal.length = target, length
    planning.cost, planning.moves = _NO_COST, NEVER
    planning.detour = planning.judged = 0
    planning.last_work = planning.walker.work + MOST_WORK
    if length < LONGEST_FREE and length < FREE_SHARE * streets.count:
        goal.ways = ALL_WAYS
        moves = true_distance(
            game, game.wave, wide(streets.tiles[head]), wide(streets.tiles[target])
        )
        _try_deadlines(planning, moves, moves + FREE_DETOUR)
    goal.ways = STREET_WAYS
    total_wait(trail, planning.flood, length, target, NEVER * NODES)
    held = wide(trail.node_places[target])  # only where the body lies on the fruit's twin tile
    wait = 0 if held else wide(planning.flood.waits[target])
    moves = max(wait, max(held, wide(trail.clashes[length])) + 1)
    moves += (wide(streets.phases[target]) - streets.phases[head] - moves) % streets.period
    _try_deadlines(planning, moves, streets.count - length + held)
    return planning.moves != NEVER


@jitable
def _try_deadlines(planning: Planning, moves: int, most: int) -> None:
    trail, walker, goal = planning.trail, planning.walker, planning.to_fruit
    on_streets, failures = goal.ways == STREET_WAYS, 0
    while moves <= most and moves <= planning.moves + planning.detour * on_streets:
        goal.deadline = goal.length + moves
        goal.tail = moves if on_streets else NEVER
        measure_away(trail, goal, planning.flood)
        if goal.away[trail.path[goal.length]] <= moves:
            for _ in range(FRESH_WALKS):
                _try_walk(planning, ANY_WAY)
            if planning.moves != NEVER:
                _vary_best(planning)
        walker.work += most
        if walker.work >= planning.last_work:
            break
        failures += planning.moves == NEVER
        moves += (trail.streets.period if on_streets else 2) * (1 + failures // _PATIENCE)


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
        if _is_new(planning):
            _judge(planning)
        retreat(planning.trail, start)


@jitable
def _is_new(planning: Planning) -> bool:
    trail, fingerprint = planning.trail, planning.walker.stream & _FINGERPRINT_BITS
    for place in range(planning.to_fruit.length + 1, trail.end + 1):
        fingerprint = (fingerprint * _FINGERPRINT_BASE + trail.path[place]) & _FINGERPRINT_BITS
        fingerprint ^= fingerprint >> 23
    slot = fingerprint % _SEEN_SLOTS
    seen, planning.seen[slot] = planning.seen[slot], fingerprint
    return bool(seen != fingerprint)


@jitable
def _judge(planning: Planning) -> None:
    """Keep the route that the trail now ends with, if it is safe and the best so far."""
    trail, walker, length = planning.trail, planning.walker, planning.to_fruit.length
    moves, free = trail.end - length, max(1, trail.streets.count - length - 1)
    gone = moves - 1  # places that the tail will have left
    planning.judged += 1
    walker.work += free
    sprawl = 0
    for ring in range(trail.streets.last_rim + 1, trail.streets.ring_count):
        sprawl += max(0, trail.ring_places[ring] - gone)
    debt = max(0, trail.clashes[trail.end] - gone)
    cost = moves + SPRAWL_WEIGHT * sprawl / length + DEBT_WEIGHT * debt
    too_much = wide((planning.cost - cost) * free / NEXT_FRUIT_WEIGHT) + 1
    wait = total_wait(trail, planning.flood, length + 1, NO_NODE, too_much) / free
    cost += NEXT_FRUIT_WEIGHT * wait
    if cost >= planning.cost:
        return
    escapes = planning.trial_escapes
    escapes.moves = 0
    if debt and not find_escapes(trail, walker, planning.to_streets, length + 1, escapes):
        return
    planning.cost, planning.moves, planning.escapes = cost, moves, escapes
    planning.detour = wide(DETOUR_SHARE * wait)
    for index in range(moves):
        node = planning.route[index] = trail.path[length + 1 + index]
        walker.habits[trail.path[length + index]] = node
