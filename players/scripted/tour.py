"""Follows one fixed zig-zag through every tile. It always wins, and it takes its time."""

from players.explanation import Explanation
from players.game.rules import GameState
from players.jit.kernels import jitable
from players.scripted.base import Scripted
from players.scripted.circuit import Circuit, along_cycle, begin_zig_zag, describe_circuit, join


@jitable
def choose(game: GameState, circuit: Circuit) -> int:
    return along_cycle(game, circuit) if circuit.joined else join(game, circuit)


def describe(game: GameState, circuit: Circuit) -> Explanation:
    return describe_circuit(game, circuit, "The tour passes every tile in turn.")


PLAYER = Scripted(Circuit, begin_zig_zag, choose, describe)
