"""Small pictures in which a tile is one column wide and half a row high."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

import numpy as np
from rich.segment import Segment
from textual.color import Color

from players.game.grid import x_of, y_of
from players.game.record import Array
from players.game.setup import Setup
from snaketui.themes import Palette, ink
from snaketui.widgets.panel import Line


def thumbnail(tiles: Array, colours: Sequence[Color], scale: int = 1) -> list[Line]:
    """`tiles` holds positions in `colours`, by row and column. The first colour is the ground."""
    rows = np.kron(tiles, np.ones((scale, scale), np.intp)).tolist()
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2]):
        line = []
        for (above, below), run in groupby(zip(upper, lower or [None] * len(upper), strict=True)):
            if below is None:
                glyph, style = "▀", ink(colours[above])
            elif above == below:
                glyph, style = " █"[above > 0], ink(colours[above], colours[above])
            else:
                glyph, style = "▄", ink(colours[below], colours[above])
            line.append(Segment(glyph * len(list(run)), style))
        lines.append(line)
    return lines


def position_thumbnail(
    setup: Setup, body: Array, fruit: int, most: tuple[int, int], palette: Palette
) -> list[Line]:
    """At `most` so many columns and rows of tiles, around the head."""
    tiles = np.zeros((setup.height, setup.width), np.intp)
    for x, y in setup.walls:
        tiles[y, x] = 1
    for kind, marked in enumerate((body.tolist(), [body[0]], [fruit]), 2):
        tiles[list(map(y_of, marked)), list(map(x_of, marked))] = kind
    left, top = (
        max(0, min(side - span, head - span // 2))
        for side, span, head in zip(
            tiles.shape[::-1], most, (x_of(body[0]), y_of(body[0])), strict=True
        )
    )
    body_colour = palette.faded(palette.green, 0.6)
    colours = palette.panel, palette.grey, body_colour, palette.foreground, palette.red
    return thumbnail(tiles[top : top + most[1], left : left + most[0]], colours)
