"""The plan, as overlays and words."""

from dataclasses import replace

import numpy as np

from players.explanation import Explanation
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import GameState, body_of, can_go, next_tile
from players.scripted import safe
from players.scripted.planner.plan import ALONG_CYCLE, ESCAPING, RESCUING, Plan

_ESCAPES = (Shape.AREA, "escape 1"), (Shape.OTHER_AREA, "escape 2")


def describe(game: GameState, memory: Plan) -> Explanation:
    if not memory.planning.trail.streets.count:
        careful = safe.describe(game, memory.caution)
        return replace(careful, facts={**careful.facts, "sure to win": "not here"})
    if memory.mode == RESCUING:
        if not can_go(game, memory.direction):
            return Explanation("Every move is fatal.")
        move = Overlay(Shape.ROUTE, "next move", np.array([next_tile(game, memory.direction)]))
        return Explanation("No safe cycle fits its body, so it works back to one.", overlays=[move])

    planning = memory.planning
    streets = planning.trail.streets
    nodes = planning.route[memory.taken - 1 : planning.moves]
    route = streets.tiles[nodes].astype(np.int64)
    eats = nodes[-1] == streets.nodes[game.fruit]
    if eats:
        route[-1] = game.fruit
    facts = {"moves on the route": str(len(route)), "routes compared": str(planning.judged)}
    if memory.has_cycle:
        body = np.concatenate([route[::-1], body_of(game)])[: game.length + eats]
        facts["safe by"] = "a cycle"
        safety = [_cycle(memory, body)]
    else:
        escapes = planning.escapes
        facts["safe by"] = "two escapes"
        safety = [
            Overlay(shape, label, streets.tiles[escape[escapes.taken : escapes.moves]])
            for (shape, label), escape in zip(_ESCAPES, escapes.nodes, strict=True)
        ]
    return Explanation(_reason(memory), facts, [*safety, Overlay(Shape.ROUTE, "route", route)])


def _reason(memory: Plan) -> str:
    if memory.mode == ALONG_CYCLE:
        return "No shorter route is safe, so it follows its cycle."
    if memory.mode == ESCAPING:
        return "No route to the fruit is safe, so it takes an escape."
    if memory.has_cycle:
        return "This route leaves it on a cycle through every tile."
    return "After this route, two escapes lead back to a cycle."


def _cycle(memory: Plan, body: Array) -> Overlay:
    """With two odd sides, the cycle takes whichever of the twin corner tiles `body` will."""
    streets = memory.planning.trail.streets
    nodes = memory.cycle[: streets.count]
    tiles = streets.tiles[nodes]
    if streets.spare_tile in body:
        tiles[nodes == streets.nodes[streets.spare_tile]] = streets.spare_tile
    return Overlay(Shape.CYCLE, "cycle", tiles)
