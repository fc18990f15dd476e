"""The compiled loop in which every built-in player makes its moves, on screen or off."""

from collections.abc import Callable
from typing import Any, TypeAlias

from players.game.chance import PLAYER_STREAM, derive
from players.game.record import Array
from players.game.rules import RUNNING, GameState, restart, step
from players.jit.kernels import kernel, specialised

PlayKernel: TypeAlias = Callable[[GameState, Any, bool, Array, Array], tuple[int, int]]


def begin(game: GameState, memory: Any, stream: int) -> None:
    """Forget any other game and take up this one, which may be under way.

    `stream` seeds the player's own random draws. Each player supplies its own `begin`.
    """
    raise NotImplementedError


def choose(game: GameState, memory: Any) -> int:
    """The direction to go. Each player supplies its own `choose`."""
    raise NotImplementedError


def play(game: GameState, memory: Any, fresh: bool, games: Array, log: Array) -> tuple[int, int]:
    played = 0
    for index in range(len(games)):
        result = games[index]
        if index > 0:
            restart(game, result.seed)
        if index > 0 or fresh:
            begin(game, memory, derive(result.seed, PLAYER_STREAM))
        while game.outcome == RUNNING:
            if played == len(log):
                return played, index
            step(game, choose(game, memory), result.seed)
            log[played] = game.heading
            played += 1
        result.score, result.moves, result.outcome = game.score, game.moves, game.outcome
    return played, len(games)


def play_kernel(
    begin: Callable[[GameState, Any, int], None], choose: Callable[[GameState, Any], int]
) -> PlayKernel:
    """`Player.play` for a player made of these two `jitable` functions."""
    return kernel(specialised(play, begin=begin, choose=choose))
