"""Takes any move that does not kill it this tick."""

from players.explanation import Explanation
from players.game.chance import draw_below
from players.game.record import Record
from players.game.rules import GameState, can_go
from players.jit.kernels import jitable
from players.scripted.base import Scripted
from players.scripted.greedy import open_moves


class Dice(Record):
    stream: int


@jitable
def begin(game: GameState, memory: Dice, stream: int) -> None:
    memory.stream = stream


@jitable
def choose(game: GameState, memory: Dice) -> int:
    open_count = 0
    for direction in range(4):
        open_count += can_go(game, direction)
    to_skip = draw_below(memory.stream, game.moves, open_count)
    for direction in range(4):
        if can_go(game, direction):
            if to_skip == 0:
                return direction
            to_skip -= 1
    return game.heading


def describe(game: GameState, memory: Dice) -> Explanation:
    overlay = open_moves(game)
    count = len(overlay.tiles)
    reasons = {0: "Every move is fatal.", 1: "Only one move is safe."}
    return Explanation(reasons.get(count, f"Any of the {count} safe moves."), {}, [overlay])


PLAYER = Scripted(Dice, begin, choose, describe)
