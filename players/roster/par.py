"""How quickly the planner wins, as a mark for learners to reach."""

from players.engine.series import Pace, Series
from players.game.rules import WON
from players.game.setup import Setup
from players.player import games_for
from players.roster.built_in import BUILT_IN

_GAMES, _SECONDS = 1000, 1.0


def planner_moves(setup: Setup) -> float | None:
    """Its mean in the games that it wins within a second, if there are any."""
    planner = BUILT_IN["planner"]
    if planner.objection(setup):
        return None
    series = Series(planner.load(), setup, games_for(range(_GAMES)))
    series.advance(0)  # loads its code
    Pace().run(series.advance, _SECONDS)
    games = series.games[: series.finished]
    won = games["moves"][games["outcome"] == WON]
    return float(won.mean()) if len(won) else None
