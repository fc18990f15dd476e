"""Our two themes, and the colours that line-drawn widgets take from any theme."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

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
THEMES = {DARK.name: DARK, LIGHT.name: LIGHT, **BUILTIN_THEMES}

# For each colour of the drawing: where our themes keep it, its hues in degrees, and the two
# colours (on dark, on light) that a terminal with only 16 shows as it.
_ROLES = {
    "red": ("error", range(-35, 15), "#ff5555", "#aa0000"),
    "orange": ("warning", range(15, 33), "#aa5500", "#aa5500"),
    "gold": ("accent", range(33, 65), "#ffff55", "#aa5500"),
    "green": ("success", range(65, 170), "#55ff55", "#00aa00"),
    "blue": ("secondary", range(185, 250), "#55ffff", "#0000aa"),
}
_LEAST_CONTRAST = 0.38  # in brightness, between a colour and the background


class Depth(Enum):
    """How many colours the terminal shows."""

    FULL = auto()
    COLOURS_256 = auto()
    COLOURS_16 = auto()


@lru_cache(maxsize=4096)
def ink(colour: Color, on: Color | None = None, bold: bool = False) -> Style:
    return Style(color=colour.rich_color, bgcolor=on.rich_color if on else None, bold=bold or None)


class Palette:
    """A theme's colours (`green`, `blue`...), and the text styles made of them."""

    def __init__(self, theme: Theme, depth: Depth = Depth.FULL) -> None:
        self.dark, self.depth = theme.dark, depth
        ours = DARK if theme.dark else LIGHT
        basic = depth is Depth.COLOURS_16
        # Drawing blends colours, which it cannot do with those that only the terminal knows.
        source = ours if theme.ansi or basic else theme
        grounds = source.to_color_system().generate()
        self.background, self.foreground, self.surface, self.panel = (
            Color.parse(getattr(source, name) or grounds[name])
            for name in ("background", "foreground", "surface", "panel")
        )
        self.red, self.orange, self.gold, self.green, self.blue = (
            self._colour_for(role, source, ours) for role in _ROLES
        )
        self.violet = self.blue.blend(self.red, 0.5)
        self.wall = self.surface.blend(self.foreground.blend(self.blue, 0.2), 0.3)
        contrast = abs(self.foreground.brightness - self.background.brightness)
        self.grey = self.faded(self.foreground, max(0.62, 0.45 / contrast))
        self.shadow = self.faded(self.foreground, 0.38 if basic else max(0.26, 0.18 / contrast))

        self.text = ink(self.foreground)
        self.strong = ink(self.foreground, bold=True)
        self.muted, self.faint = ink(self.grey), ink(self.shadow)
        self.good = ink(self.green)
        self.info = ink(self.blue)
        self.accent = ink(self.gold, bold=True)
        self.warning = ink(self.orange)
        self.bad = ink(self.red)
        band = self.panel.blend(self.blue, 0.3)
        self.lit_band = self.badge(self.blue) if basic else ink(self.foreground, band, bold=True)
        self.series = [
            ink(c) for c in (self.gold, self.blue, self.green, self.red, self.violet, self.orange)
        ]
        # A filled cell for each way that a game ends, told apart by pattern as well as colour.
        self.endings = {
            "won": self.fill("█", self.green),
            "wall": self.fill("×", self.red),
            "body": self.fill("∘", self.gold),
            "stalled": self.fill("~", self.blue),
        }

    def _colour_for(self, role: str, theme: Theme, ours: Theme) -> Color:
        """By hue, as one theme's `primary` is blue and another's pink. Ours fills any gap."""
        usual, hues, on_dark, on_light = _ROLES[role]
        if self.depth is Depth.COLOURS_16:
            return Color.parse(on_dark if self.dark else on_light)
        names = (usual, "primary", "secondary", "accent", "success", "warning", "error")
        colours = [Color.parse(value) for name in names if (value := getattr(theme, name))]
        colour = next(
            (each for each in colours if each.hsl.s > 0.2 and _hue(each) in hues),
            Color.parse(getattr(ours, usual)),
        )
        while abs(colour.brightness - self.background.brightness) < _LEAST_CONTRAST:
            colour = colour.lighten(0.04) if self.dark else colour.darken(0.04)
        return colour

    def fill(self, pattern: str, colour: Color) -> tuple[str, Style]:
        ground = self.faded(colour, 0.72)
        return pattern, ink(ground if pattern == "█" else self.faded(colour, 0.4), ground)

    def faded(self, colour: Color, strength: float) -> Color:
        """From the background at 0 to the full colour at 1."""
        return self.background.blend(colour, strength)

    def badge(self, colour: Color) -> Style:
        """With 16 colours, bold would turn black to grey."""
        return ink(self.background, colour, bold=self.depth is not Depth.COLOURS_16)


def _hue(colour: Color) -> int:
    """In degrees, with the reds on both sides of 0."""
    return round(360 * colour.hsl.h + 35) % 360 - 35


@cache
def palette_for(theme_name: str, depth: Depth = Depth.FULL) -> Palette:
    return Palette(THEMES.get(theme_name, DARK), depth)


def palette_of(app: App[Any]) -> Palette:
    system = "truecolor" if app.is_headless else app.console.color_system or ""
    depths = {"truecolor": Depth.FULL, "256": Depth.COLOURS_256}
    return palette_for(app.theme, depths.get(system, Depth.COLOURS_16))
