"""How networks look, in the viewer and beside the board: symbols, shades and numbers."""

import math
from collections.abc import Collection
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from players.networks.growth import Growth
from players.networks.wiring import Wiring
from snaketui.themes import Palette, ink
from snaketui.widgets.panel import Line
from snaketui.wording import counted

GLYPHS = {"input": "●", "hidden": "◆", "output": "■"}
_HOLLOW = {"input": "○", "hidden": "◇", "output": "□"}
_FAINTEST = 0.2  # of a strong weight: even the weakest has its sign's colour
_LAMPS = "○••●●●"  # from dark to fully lit


def role_colour(palette: Palette, role: str) -> Color:
    return {"input": palette.foreground, "hidden": palette.gold, "output": palette.green}[role]


def node_glyph(
    wiring: Wiring, at: int, growth: Growth, off_nodes: Collection[int], palette: Palette
) -> tuple[str, Style]:
    node = wiring.nodes[at]
    if node.id in growth.new_nodes:
        return "★", palette.good
    if node.id in growth.lost_nodes:
        return "✖", palette.bad
    if at in off_nodes:
        return "⊘", palette.bad
    if not wiring.used_nodes[at]:
        return _HOLLOW[node.role], palette.muted
    return GLYPHS[node.role], ink(role_colour(palette, node.role))


def weight_style(wiring: Wiring, edge: int, palette: Palette) -> Style:
    strength = max(_FAINTEST, wiring.strengths[edge])
    return heat(palette, -strength if wiring.weights[edge] < 0 else strength, 1)


def sign_colour(palette: Palette, value: float) -> Color:
    return palette.orange if value < 0 else palette.blue


def lamp(palette: Palette, value: float) -> tuple[str, Style]:
    """One cell for a value, at its brightest from 1 up."""
    level = math.ceil(min(1.0, abs(value)) * (len(_LAMPS) - 1))
    colour = palette.orange if value < 0 else palette.foreground
    return _LAMPS[level], ink(palette.faded(colour, 0.3 + 0.14 * level))


def heat(palette: Palette, value: float, strong: float) -> Style:
    """Text on a patch whose colour is the value's sign, at its fullest from `strong` up."""
    return _heat(palette, value < 0, round(min(abs(value), strong) / strong * 12) / 12)


@cache
def _heat(palette: Palette, negative: bool, strength: float) -> Style:
    patch = palette.surface.blend(sign_colour(palette, -1 if negative else 1), strength)
    text = palette.background if strength > (0.62 if palette.dark else 0.7) else palette.foreground
    return ink(text, patch)


def signed(value: float, width: int = 5) -> str:
    """With its sign, and as many decimals as fit."""
    for form in (f"+.{width - 3}f", f"+.{max(0, width - 4)}f", "+.0f", "+.0e"):
        if len(text := format(value, form)) <= width:
            return text.rjust(width)
    return f"{'-' if value < 0 else '+'}big".rjust(width)


def figure(value: float) -> str:
    """A node's value, in at most five cells."""
    return f"{value + 0:.0f}" if value in (-1, 0, 1) else signed(value).strip().lstrip("+")


def share(fraction: float) -> str:
    return f"{max(fraction, 0.001):.1%}" if 0 < fraction < 0.0995 else f"{fraction:.0%}"


def key(symbol: str, style: Style, meaning: str, palette: Palette) -> Line:
    """One item of a legend."""
    return [Segment(symbol, style), Segment(f" {meaning}", palette.muted)]


def place_key(palette: Palette) -> Line:
    """How the `sight` inputs are named."""
    return key("a2l1", palette.text, "2 tiles ahead, 1 left (b: behind, r: right)", palette)


def growth_key(growth: Growth, palette: Palette) -> list[Line]:
    """How a champion's wiring differs from that of the one before."""
    items = []
    for mark, style, nodes, edges in (
        ("★ gained", palette.good, growth.new_nodes, growth.new_edges),
        ("✖ lost", palette.bad, growth.lost_nodes, growth.lost_edges),
    ):
        genes = {"node": nodes, "edge": edges}
        if counts := [counted(len(each), noun) for noun, each in genes.items() if each]:
            items.append([Segment(f"{mark} {', '.join(counts)}", style)])
    return items or [[Segment("same wiring, new weights", palette.muted)]]


def heat_key(palette: Palette, strong: float) -> Line:
    """The scale of `heat`."""
    patches = [Segment(" ", heat(palette, step, 5)) for step in range(-5, 6)]
    low, high = (signed(end).strip() for end in (-strong, strong))
    return [Segment(f"{low} ", palette.muted), *patches, Segment(f" {high}", palette.muted)]
