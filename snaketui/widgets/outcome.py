from rich.style import Style

from players.game.rules import OUTCOME_NAMES, WON, Game
from snaketui.themes import Palette
from snaketui.wording import ENDINGS


def outcome_badge(game: Game, palette: Palette) -> tuple[str, Style]:
    """How a game ended, for the foot of its board."""
    if game.outcome == WON:
        return "Won: the board is full", palette.badge(palette.green)
    return ENDINGS[OUTCOME_NAMES[game.outcome]].capitalize(), palette.badge(palette.red)
