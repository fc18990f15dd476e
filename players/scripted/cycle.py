"""Searches the board in front of it for a cycle through every tile, and keeps the first it finds.

It stretches a route from head to tail. If that takes in every free tile, the route and the body
are a cycle, and the invariant of `circuit` holds from then on. Until then it plays as `safe` does.
"""

from dataclasses import replace

from players.explanation import Explanation
from players.game.rules import GameState, body_tile, tail_of
from players.jit.kernels import jitable
from players.scripted import safe
from players.scripted.base import Scripted
from players.scripted.circuit import Circuit, along_cycle, describe_circuit
from players.scripted.search import a_star, link_route, start_search, stretch, trace_route


@jitable
def begin(game: GameState, circuit: Circuit, stream: int) -> None:
    circuit.joined = False
    safe.begin(game, circuit.caution, stream)


@jitable
def choose(game: GameState, circuit: Circuit) -> int:
    # Stretching needs a body to start from, and one of length 2 may not turn back to its tail.
    if not circuit.joined and game.length > 2:
        circuit.joined = _find_cycle(game, circuit)
        circuit.caution.mode = safe.WAITING  # the search has overwritten its route
    return along_cycle(game, circuit) if circuit.joined else safe.choose(game, circuit.caution)


@jitable
def _find_cycle(game: GameState, circuit: Circuit) -> bool:
    search, tail = circuit.caution.search, tail_of(game)
    start_search(search)
    if not a_star(game, search, game.head, tail, 0):
        return False
    trace_route(search, tail)
    link_route(search, circuit.onward, game.head)
    covered = search.route_length - 1 + stretch(game, search, circuit.onward, game.head, tail)
    if covered + game.length < game.floor_count:
        return False
    for index in range(1, game.length):
        circuit.onward[body_tile(game, index)] = body_tile(game, index - 1)
    return True


def describe(game: GameState, circuit: Circuit) -> Explanation:
    if circuit.joined:
        return describe_circuit(game, circuit, "On the cycle that it found.")
    careful = safe.describe(game, circuit.caution)
    return replace(careful, reason=f"No full cycle yet. {careful.reason}")


PLAYER = Scripted(Circuit, begin, choose, describe)
