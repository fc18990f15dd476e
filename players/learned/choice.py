"""How every learner's outputs become its move, and the explanation of that move."""

from collections.abc import Callable
from functools import cache
from typing import Any

from players.engine.play_loop import PlayKernel, play_kernel
from players.explanation import Explanation, Thought
from players.game.grid import AHEAD, MOVES, turned
from players.game.record import Array
from players.game.rules import Game
from players.jit.kernels import jitable, specialised
from players.senses.sense_set import Senses, SenseSet


@cache
def sensing_kernel(
    begin: Callable[[Game, Any, int], None], choose: Callable[[Game, Any], int], senses: SenseSet
) -> PlayKernel:
    """`play_kernel` for a learner, whose `choose` calls `sense`."""
    return play_kernel(begin, specialised(choose, sense=senses.sense))


@jitable
def highest(values: Array | tuple[float, ...], first_output: int = 0) -> int:
    """The move with the highest output; the first of equals."""
    best = 0
    for move in range(1, MOVES):
        if values[first_output + move] > values[first_output + best]:
            best = move
    return best


def explain_choice(game: Game, senses: Senses, thought: Thought) -> Explanation:
    move = thought.move
    if len(thought.moves) != MOVES:  # a direction; the way back is taken as ahead
        move = {turned(game.heading, each): each for each in range(MOVES)}.get(move, AHEAD)
    return Explanation(
        f"The highest {thought.output_label} is {thought.moves[thought.move]}.",
        overlays=thought.senses.overlays(game, senses, move),
        thought=thought,
    )
