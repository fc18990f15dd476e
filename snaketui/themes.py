"""The light and dark themes, and the styles that line-drawn widgets take from them."""

from functools import cache, lru_cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

# The grounds are nearly grey, so that a terminal with 256 colours shows them as greys.
DARK = Theme(
    name="dark",
    dark=True,
    background="#121417",
    surface="#1b1e22",
    panel="#282c32",
    foreground="#dcdfe2",
    primary="#5fd38d",
    secondary="#4db8e8",
    accent="#f2c14e",
    success="#5fd38d",
    warning="#f0975a",
    error="#f7606e",
)
LIGHT = Theme(
    name="light",
    dark=False,
    background="#fafafa",
    surface="#ededeb",
    panel="#dfdfdb",
    foreground="#23292f",
    primary="#17874a",
    secondary="#146fa8",
    accent="#a86a00",
    success="#17874a",
    warning="#c2530f",
    error="#d12a3c",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@lru_cache(maxsize=4096)
def ink(colour: Color, on: Color | None = None, bold: bool = False) -> Style:
    return Style(color=colour.rich_color, bgcolor=on.rich_color if on else None, bold=bold or None)


class Palette:
    """A theme's colours (`green`, `blue`...), and the text styles made of them."""

    def __init__(self, theme: Theme, few_colours: bool = False) -> None:
        def colour(name: str) -> Color:
            return Color.parse(getattr(theme, name))

        self.dark = theme.dark
        self.background, self.foreground = colour("background"), colour("foreground")
        self.surface, self.panel = colour("surface"), colour("panel")
        self.green, self.blue, self.gold = colour("primary"), colour("secondary"), colour("accent")
        self.orange, self.red = colour("warning"), colour("error")

        self.few_colours = few_colours

        self.text = ink(self.foreground)
        self.strong = ink(self.foreground, bold=True)
        self.muted = ink(self.faded(self.foreground, 0.62))
        self.faint = ink(self.faded(self.foreground, 0.26))
        self.good = ink(self.green)
        self.info = ink(self.blue)
        self.accent = ink(self.gold, bold=True)
        self.warning = ink(self.orange)
        self.bad = ink(self.red)
        violet = self.blue.blend(self.red, 0.5)
        self.series = [
            ink(c) for c in (self.gold, self.blue, self.green, self.red, violet, self.orange)
        ]
        # A filled cell for each way that a game ends, told apart by pattern as well as colour.
        self.endings = {
            "won": self.fill("█", self.green),
            "wall": self.fill("×", self.red),
            "body": self.fill("∘", self.gold),
            "stalled": self.fill("~", self.blue),
        }

    def fill(self, pattern: str, colour: Color) -> tuple[str, Style]:
        ground = self.faded(colour, 0.72)
        return pattern, ink(ground if pattern == "█" else self.faded(colour, 0.4), ground)

    def faded(self, colour: Color, strength: float) -> Color:
        """From the background at 0 to the full colour at 1."""
        return self.background.blend(colour, strength)

    def badge(self, colour: Color) -> Style:
        return ink(self.background, colour, bold=True)


@cache
def palette_for(theme_name: str, few_colours: bool = False) -> Palette:
    return Palette(THEMES.get(theme_name, DARK), few_colours)
