"""Makes a plan once a fruit, and follows it."""

from typing import Annotated

import numpy as np

from players.game.chance import derive
from players.game.grid import direction_to
from players.game.record import Array, Record, wide
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.scripted.planner.distances import measure_away
from players.scripted.planner.escapes import take_escape
from players.scripted.planner.mirror import suit_streets
from players.scripted.planner.rescue import rescue_move
from players.scripted.planner.routes import Planning, find_route, forget_routes
from players.scripted.planner.streets import NODES
from players.scripted.planner.trail import advance, close_cycle, lay_body
from players.scripted.safe import Caution

SEARCHED, ALONG_CYCLE, ESCAPING, RESCUING = range(4)


class Plan(Record):
    planning: Planning  # holds the route
    caution: Caution  # plays a board that has no streets, and lends its search to `rescue`
    stream: int
    mode: int  # where the route came from
    taken: int  # moves made of it
    direction: int  # of a rescuing move, which has no route
    is_shown: bool  # only then are the next two filled in
    has_cycle: bool  # false if `planning.escapes` keep the route safe instead
    cycle: Annotated[Array, np.uint16, NODES]  # from after the route's end


@jitable
def begin(game: GameState, memory: Plan, stream: int) -> None:
    memory.stream, memory.taken = stream, 0
    suit_streets(memory.planning.trail.streets, game)
    forget_routes(memory.planning)


@jitable
def choose(game: GameState, memory: Plan) -> int:
    planning = memory.planning
    streets = planning.trail.streets
    target = wide(streets.nodes[game.fruit])
    if memory.taken == planning.moves:
        _make_plan(game, memory, target)
    if memory.mode == RESCUING:
        memory.direction = rescue_move(
            game, planning.trail, memory.caution.search, planning.walker.stream
        )
        return memory.direction
    if memory.is_shown:
        _note_cycle(game, memory, target)
    node = planning.route[memory.taken]
    memory.taken += 1
    return direction_to(game.head, game.fruit if node == target else wide(streets.tiles[node]))


@jitable
def _make_plan(game: GameState, memory: Plan, target: int) -> None:
    planning = memory.planning
    trail, goal = planning.trail, planning.to_fruit
    planning.walker.stream = derive(memory.stream, game.moves)
    lay_body(trail, game)
    memory.mode, memory.taken = SEARCHED, 0
    if find_route(game, planning, target):
        return
    if not trail.clashes[trail.end]:
        memory.mode = ALONG_CYCLE
        goal.deadline = trail.streets.count
        goal.tail = goal.deadline - game.length
        measure_away(trail, goal, planning.flood)
        close_cycle(trail, game.length, goal.away, planning.route)
        planning.moves, planning.escapes.moves = 1, 0
        while planning.route[planning.moves - 1] != target:
            planning.moves += 1
    else:
        planning.moves = take_escape(planning.escapes, target, planning.route)
        memory.mode = ESCAPING if planning.moves else RESCUING


@jitable
def _note_cycle(game: GameState, memory: Plan, target: int) -> None:
    """Keep, for showing, the cycle that the body will lie on at the end of the route."""
    planning = memory.planning
    trail = planning.trail
    lay_body(trail, game)
    for index in range(memory.taken, planning.moves):
        advance(trail, wide(planning.route[index]))
    length = min(game.length + (trail.path[trail.end] == target), trail.streets.count)
    memory.has_cycle = trail.clashes[trail.end] <= trail.end - length
    if memory.has_cycle:
        close_cycle(trail, length, planning.to_fruit.away, memory.cycle)
