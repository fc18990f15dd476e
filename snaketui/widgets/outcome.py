from players.game.rules import OUTCOME_NAMES, WON, GameState
from snaketui.widgets.board import Badge
from snaketui.wording import ENDINGS


def outcome_badge(game: GameState) -> tuple[str, Badge]:
    """How a game ended, for the foot of its board."""
    if game.outcome == WON:
        return "Won: the board is full", "green"
    return ENDINGS[OUTCOME_NAMES[game.outcome]].capitalize(), "red"
