"""What a new player sees beside the board, until the first key starts a game."""

from rich.segment import Segment
from textual import getters

from snaketui.keys import ids_like
from snaketui.shell import Shell
from snaketui.themes import ink
from snaketui.widgets.drawing import clickable, fitted, wrapped
from snaketui.widgets.panel import Line, Panel

_LOGO = (
    "┏━┓┏┓╻┏━┓╻┏ ┏━╸╺┳╸╻ ╻╻",
    "┗━┓┃┗┫┣━┫┣┻┓┣╸  ┃ ┃ ┃┃",
    "┗━┛╹ ╹╹ ╹╹ ╹┗━╸ ╹ ┗━┛╹",
)
_SNAKE_LETTERS = 15  # columns of the logo
# The key, and its line for a narrow panel and for a wide one.
_MAIN = (
    ("game.champion", "Watch an AI", "Watch a champion think"),
    ("game.race", "Race one", "Race one, on the same fruit"),
)
_MORE = (
    ("game.players", "All players", "See all the players"),
    ("game.board", "Mazes, sizes", "Mazes, open edges, sizes"),
    ("app.train", "Train one", "Train a player of your own"),
    ("app.settings", "Keys, themes", "Your own keys, themes, bell"),
)


class Welcome(Panel):
    DEFAULT_CSS = "Welcome { padding: 1 0; }"

    shell = getters.app(Shell)

    def draw(self, width: int, height: int) -> list[Line]:
        palette, name, wide = self.palette, self.shell.key_name, width >= 36
        steering = "".join(map(name, ids_like("game.steer_up")))
        column = 1 + wide + max(len(steering), *(len(name(id)) for id, _, _ in _MAIN + _MORE))

        def row(keys: str, words: str, main: bool) -> Line:
            return [
                Segment(keys.ljust(column), palette.accent),
                Segment(fitted(words, width - column), palette.strong if main else palette.muted),
            ]

        def offers(table: tuple[tuple[str, str, str], ...]) -> list[Line]:
            return [
                clickable(row(name(id), long if wide else short, table is _MAIN), id)
                for id, short, long in table
            ]

        logo = [
            [
                Segment(line[:_SNAKE_LETTERS], palette.good),
                Segment(line[_SNAKE_LETTERS:], ink(palette.blue)),
            ]
            for line in _LOGO
        ]
        if width < len(_LOGO[0]):
            logo = [[Segment("snaketui", ink(palette.green, bold=True))]]
        speed = f"{name('game.faster')} {name('game.slower')}"
        return [
            *logo,
            *wrapped("Snake, and a lab for the AI that plays it.", width, palette.text),
            [],
            row(steering, "Steer to play", True),
            *offers(_MAIN),
            [],
            row(speed, f"Speed: {self.shell.preferences.play_speed}", False),
            *offers(_MORE),
        ]
