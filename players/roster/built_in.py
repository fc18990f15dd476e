"""The built-in players. Listing them imports none of their code."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from players.game.board import block_corner
from players.game.setup import Setup

if TYPE_CHECKING:
    from players.player import Player


def _any_board(setup: Setup) -> str | None:
    return None


def _needs_full_cycle(setup: Setup) -> str | None:
    if setup.walls:
        return "its cycle through every tile needs a board without walls. Try planner."
    if setup.width % 2 and setup.height % 2:
        return f"{setup.size} has two odd sides, so no zig-zag covers it. Make one side even."
    if setup.rules == "rabbit":
        return "a lap of the board takes so long that it would starve. Use the classic rules."
    return None


def _needs_streets(setup: Setup) -> str | None:
    if setup.walls and block_corner(setup.board) is None:
        return "the maze is not made of 2x2 blocks, so there is no guarantee that it wins"
    if setup.rules == "rabbit":
        return "it may starve under the rabbit rules, so there is no guarantee that it wins"
    return None


class BuiltIn(NamedTuple):
    name: str  # also its module in `players.scripted`
    summary: str
    objection: Callable[[Setup], str | None] = _any_board  # why it cannot play a board
    caveat: Callable[[Setup], str | None] = _any_board  # why it may play one badly

    def load(self) -> "Player":
        player: Player = import_module(f"players.scripted.{self.name}").PLAYER
        return player


BUILT_IN = {
    player.name: player
    for player in (
        BuiltIn("random", "Any move that is not fatal, picked at random"),
        BuiltIn("greedy", "The safe move that ends nearest the fruit"),
        BuiltIn("bfs", "The shortest route to the fruit, by breadth-first search"),
        BuiltIn("astar", "The shortest route by A*, which searches far fewer tiles"),
        BuiltIn("longest", "Stretches the shortest route with detours, then follows it"),
        BuiltIn("safe", "Eats only if it can then reach its tail, else follows the tail"),
        BuiltIn("tour", "One fixed zig-zag through every tile", _needs_full_cycle),
        BuiltIn("shortcut", "The tour, skipping ahead where that is safe", _needs_full_cycle),
        BuiltIn(
            "cycle", "Searches for a cycle through every tile, and keeps it", _needs_full_cycle
        ),
        BuiltIn(
            "planner",
            "Short routes that leave it on a cycle through every tile",
            caveat=_needs_streets,
        ),
    )
}
