"""What a new player sees beside the board, until the first key starts a game."""

from typing import NamedTuple

from rich.segment import Segment
from textual import getters
from textual.color import Color

from snaketui.keys import ids_like
from snaketui.screens.game.stats import TALL
from snaketui.shell import Shell
from snaketui.themes import ink
from snaketui.widgets.board_art import two_pixels
from snaketui.widgets.drawing import clickable, fitted, wrapped
from snaketui.widgets.panel import Line, Panel

_LOGO = (
    "### #  # ### # # ### ### # # #",
    "#   ## # # # # # #    #  # # #",
    "### # ## ### ##  ##   #  # # #",
    "  # #  # # # # # #    #  # # #",
    "### #  # # # # # ###  #  ### #",
)
_SNAKE_COLUMNS = 20  # of the logo, before "tui"


class Offer(NamedTuple):
    key_id: str
    short: str
    long: str
    detail: str = ""  # the main offers have one


_OFFERS = (
    Offer(
        "game.steer_up",
        "Steer to play",
        "Steer to play",
        "Eat the fruit, and miss the walls and your tail.",
    ),
    Offer(
        "game.champion",
        "Watch an AI",
        "Watch a champion think",
        "See what its network senses, move by move.",
    ),
    Offer(
        "game.race",
        "Race one",
        "Race one, on the same fruit",
        "Two boards, side by side. More fruit wins.",
    ),
    Offer("game.faster", "Speed: {}", "Speed: {}"),
    Offer("game.players", "All players", "See all the players"),
    Offer("game.board", "Mazes, sizes", "Mazes, open edges, sizes"),
    Offer("app.train", "Train one", "Train a player of your own"),
    Offer("app.settings", "Keys, themes", "Your own keys, themes, bell"),
)
_MAIN_OFFERS = 3


class Welcome(Panel):
    DEFAULT_CSS = "Welcome { padding: 1 0; }"

    shell = getters.app(Shell)

    def draw(self, width: int, height: int) -> list[Line]:
        palette, wide = self.palette, width >= 36
        roomy = width >= 2 * len(_LOGO[0]) and self.screen.size.height >= TALL
        keys = [self._keys(offer.key_id) for offer in _OFFERS]
        column = max(map(len, keys)) + 1 + wide
        lines = self._logo(width, roomy) + [[]] * roomy
        lines += wrapped("Snake, and a lab for the AI that plays it.", width, palette.text)
        for index, offer in enumerate(_OFFERS):
            words = (offer.long if wide else offer.short).format(self.shell.preferences.play_speed)
            line = [
                Segment(keys[index].ljust(column), palette.accent),
                Segment(
                    fitted(words, width - column), palette.strong if offer.detail else palette.muted
                ),
            ]
            lines += [[]] * (roomy + (index in (0, _MAIN_OFFERS)))
            lines.append(clickable(line, offer.key_id) if index else line)
            if roomy and offer.detail:
                lines.append([Segment(" " * column + offer.detail, palette.muted)])
        return lines

    def _keys(self, key_id: str) -> str:
        ids = [key_id] if key_id == "app.train" else ids_like(key_id)  # not the other tabs too
        return " ".join(map(self.shell.key_name, ids))

    def _logo(self, width: int, large: bool) -> list[Line]:
        palette = self.palette
        if width < len(_LOGO[0]):
            return [[Segment("snaketui", ink(palette.green, bold=True))]]
        zoom = 1 + large
        pixels = [
            [
                (palette.green if x < _SNAKE_COLUMNS else palette.blue)
                if char == "#"
                else palette.background
                for x, char in enumerate(row)
                for _ in range(zoom)
            ]
            for row in (*_LOGO, " " * len(_LOGO[0]))
            for _ in range(zoom)
        ]
        return [
            list(Segment.simplify(map(self._cell, pixels[y], pixels[y + 1])))
            for y in range(0, len(_LOGO) * zoom, 2)
        ]

    def _cell(self, upper: Color, lower: Color) -> Segment:
        bare = upper == lower == self.palette.background
        return Segment(" ") if bare else Segment(*two_pixels(upper, lower))
