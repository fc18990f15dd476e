"""Cannot lose on a board of 2x2 blocks, and takes the shortest routes that allow that.

Invariant: the snake is on a route that meets neither wall nor body, and at the end of it

- the body is an unbroken stretch of a cycle through every tile (`trail`), so following that cycle
  is safe wherever fruit falls, and reaches any fruit within a lap; or
- the snake is short, and has two escapes to such a cycle that no one fruit blocks (`escapes`).

A route is planned once a fruit (`routes`). If none is found that restores the invariant, the cycle
or an escape is the route. With two odd sides the cycle leaves out one of two twin corner tiles,
whichever the fruit is not on (`streets`). A game that is handed over may lack the invariant, until
`rescue` or a route brings it back, on the streets or on their `mirror` image.

A maze that is not made of blocks may have no such cycle. There it plays as `safe` does.
"""

from players.game.record import Array
from players.game.rules import GameState
from players.scripted import safe
from players.scripted.base import Scripted
from players.scripted.planner.describe import describe
from players.scripted.planner.plan import Plan, begin, choose
from players.scripted.planner.streets import streets_of


class Planner(Scripted[Plan]):
    def play(
        self, game: GameState, memory: Plan, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        if fresh:  # NumPy draws the map, as compiling that would cost more than it saves
            memory.planning.trail.streets = streets_of(game)
        if not memory.planning.trail.streets.count:
            return safe.PLAYER.play(game, memory.caution, fresh, games, log)
        memory.is_shown = len(log) == 1  # only a single move can be described
        return super().play(game, memory, fresh, games, log)


PLAYER = Planner(Plan, begin, choose, describe)
