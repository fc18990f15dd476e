"""How networks look, in the viewer and beside the board: cells, curves, shades and numbers."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from players.networks.layout import Layout
from players.networks.topics import topic_and_part
from players.networks.wiring import Floats, Ints
from snaketui.themes import Palette, ink
from snaketui.widgets.canvas import DOTS
from snaketui.widgets.panel import Line

GLYPHS = {"input": "●", "hidden": "◆", "output": "■"}
SHADES = 6
SOLID_KEY, DASHED_KEY, DOTTED_KEY = "⠒⠒⠒", "⠒ ⠒", "⠂ ⠂"

_STEPS = np.linspace(0, 1, 13)[:, np.newaxis]
_BEZIER = (1, 3, 3, 1) * _STEPS ** np.arange(4) * (1 - _STEPS) ** np.arange(3, -1, -1)
# Shares of its width for which an edge keeps level at each end. Edges that arrive level hide
# each other, and seem to stop short of their node.
_LEAVING, _ARRIVING = (0.3, 0), (0.06, 0)
_BOW = np.array((-7, -9))  # dots by which an edge that leads back leaves the straight line


def role_colour(palette: Palette, role: str) -> Color:
    return {"input": palette.foreground, "hidden": palette.gold, "output": palette.green}[role]


def sign_colour(palette: Palette, value: float) -> Color:
    return palette.orange if value < 0 else palette.blue


@cache
def signed_inks(palette: Palette) -> list[Style]:
    """From weak to strong: first the positive shades, then the negative."""
    return [
        ink(palette.faded(sign_colour(palette, sign), strength), bold=strength > 0.5)
        for sign in (1, -1)
        for strength in np.linspace(0.24 if palette.dark else 0.28, 1, SHADES).tolist()
    ]


def dimmed_ink(palette: Palette) -> Style:
    """For edges that are only a background."""
    return ink(palette.faded(palette.foreground, 0.12))


def shades_of(values: Floats, strengths: Floats) -> Ints:
    """Positions in `signed_inks`, for strengths from 0 to 1."""
    shades: Ints = np.rint(strengths * (SHADES - 1)).astype(np.intp) + SHADES * (values < 0)
    return shades


def heat(palette: Palette, value: float, strong: float) -> Style:
    """Text on a patch whose colour is the value's sign, at its fullest from `strong` up."""
    return _heat(palette, value < 0, round(min(abs(value), strong) / strong * 12) / 12)


@cache
def _heat(palette: Palette, negative: bool, strength: float) -> Style:
    patch = palette.surface.blend(sign_colour(palette, -negative), strength)
    text = palette.background if strength > (0.62 if palette.dark else 0.7) else palette.foreground
    return ink(text, patch)


def signed(value: float, width: int = 5) -> str:
    """With its sign, and as many decimals as fit."""
    for form in (f"+.{width - 3}f", f"+.{max(0, width - 4)}f", "+.0f", "+.0e"):
        if len(text := format(value, form)) <= width:
            return text.rjust(width)
    return f"{'-' if value < 0 else '+'}big".rjust(width)


def key(symbol: str, style: Style, meaning: str, palette: Palette) -> Line:
    """One item of a legend."""
    return [Segment(symbol, style), Segment(f" {meaning}", palette.muted)]


def heat_key(palette: Palette, strong: float) -> Line:
    """The scale of `heat`."""
    patches = [Segment(" ", heat(palette, step, 5)) for step in range(-5, 6)]
    low, high = (signed(end).strip() for end in (-strong, strong))
    return [Segment(f"{low} ", palette.muted), *patches, Segment(f" {high}", palette.muted)]


def spaced_rows(groups: Sequence[str], height: int) -> Ints:
    """A row for each item of a list, evenly spaced, with spare rows put between its groups."""
    count = len(groups)
    if count > height:
        return np.arange(count) * height // count
    breaks = np.cumsum([False, *map(str.__ne__, groups, groups[1:])])
    pitch = height // count
    spare = height - 1 - pitch * (count - 1)
    rows: Ints = pitch * np.arange(count) + breaks * min(spare // max(1, breaks[-1]), pitch + 1)
    return rows + (height - 1 - int(rows[-1])) // 2


def group_of(name: str) -> str:
    """That of "left.room" is "left"."""
    return name.rpartition(".")[0]


def runs_of(names: Sequence[str]) -> list[str]:
    """A label for each input that neighbours share if they are of one move or on one topic."""
    groups = list(map(group_of, names))
    return [
        group if groups[max(0, at - 1) : at + 2].count(group) > 1 and group else _topic(name)
        for at, (name, group) in enumerate(zip(names, groups, strict=True))
    ]


def _topic(name: str) -> str:
    topic, part = topic_and_part(name)
    return topic if part else ""


def place(layout: Layout, left: int, right: int, height: int) -> Ints:
    """The (x, y) of each node, from inputs at `left` to outputs at `right`.

    A hidden column with more nodes than there are rows spreads sideways.
    """
    step = (right - left) / (len(layout.columns) - 1)
    x = np.rint(left + layout.column * step).astype(np.intp)
    y = np.minimum(layout.height * height + 1e-6, height - 1).astype(np.intp)
    for nodes in layout.columns[1:-1]:
        if len(nodes) > height:
            abreast = -(-len(nodes) // height)
            rows, files = np.divmod(np.arange(len(nodes)), abreast)
            room = (
                2 * abreast if 2 * abreast < 0.7 * step else max(1, min(abreast, int(0.7 * step)))
            )
            x[nodes] += files * room // abreast - (room - 1) // 2
            y[nodes] = rows + (height - 1 - rows[-1]) // 2
    return np.column_stack((x, y))


def edge_paths(sources: Ints, targets: Ints) -> Floats:
    """Curves between cells, for `Canvas.curves`. One that does not lead rightwards is an arch."""
    start, end = sources * DOTS + (1.0, 1.5), targets * DOTS + (0.0, 1.5)
    span = end - start
    forward = span[:, :1] > 0
    leaving = start + np.where(forward, span * _LEAVING, span / 4 + _BOW)
    arriving = end - np.where(forward, span * _ARRIVING, span / 4 - _BOW)
    paths: Floats = _BEZIER @ np.stack((start, leaving, arriving, end), axis=1)
    return paths
