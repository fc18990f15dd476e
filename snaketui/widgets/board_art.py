"""How a tile looks at each scale.

At scale k a tile is 2k columns by k rows. At `HALF` it is one column by half a row.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from math import hypot

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from players.game.grid import RIGHT
from players.game.overlay import Shape
from snaketui.themes import Palette, ink
from snaketui.widgets.board_tiles import SHADES, Kind, Tile

HALF = 0
MAX_SCALE = 7

_ARROWS = "▲▶▼◀"
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# By links: up 1, right 2, down 4, left 8.
_THIN = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_MARKS = {None: "·", Shape.AREA: "∘", Shape.WARNING: "×"}
_SNAKE = (Kind.BODY, Kind.TAIL, Kind.HEAD, Kind.DEAD)

Cell = tuple[str, Style]
Painter = Callable[[float, float], Color | None]  # of a pixel, measured from the middle of the tile


def legend_symbol(shape: Shape, palette: Palette) -> Segment:
    tile = Tile(0, Kind.EMPTY, 0, 0, shape, shape)
    if shape in _MARKS:
        return Segment(_MARKS[shape] * 2, _mark_style(tile, palette))
    return Segment("━━" if shape is Shape.ROUTE else "──", ink(_line_colour(tile, palette)))


@lru_cache(maxsize=4096)
def tile_rows(code: int, scale: int, palette: Palette) -> tuple[tuple[Segment, ...], ...]:
    tile = Tile.of(code)
    cells = _floor(tile, scale, palette)
    if scale == 1:
        _draw_small(cells[0], tile, palette)
    elif tile.kind != Kind.EMPTY:
        _draw_large(cells, tile, scale, palette)
    return tuple(
        tuple(
            Segment("".join(char for char, _ in run), style)
            for style, run in groupby(row, key=lambda cell: cell[1])
        )
        for row in cells
    )


@lru_cache(maxsize=4096)
def half_cell(upper_code: int, lower_code: int | None, palette: Palette) -> Segment:
    """Two tiles in one cell. There is no lower one in the last row of an odd height."""
    upper = Tile.of(upper_code)
    top = _plain_colour(upper, palette)
    bottom = (
        palette.background if lower_code is None else _plain_colour(Tile.of(lower_code), palette)
    )
    if upper.kind == Kind.EMPTY and top == bottom:
        return Segment(" ", ink(top, top))
    return Segment(*_two_pixels(top, bottom))


def _ground(tile: Tile, palette: Palette) -> Color:
    if tile.area is None:
        return palette.surface
    if palette.few_colours:  # the nearest of 256 colours to a faint tint is a loud one
        return palette.panel
    return palette.surface.blend(palette.blue if tile.area is Shape.AREA else palette.red, 0.13)


def _mark_style(tile: Tile, palette: Palette) -> Style:
    ground = _ground(tile, palette)
    colour = {None: palette.foreground, Shape.AREA: palette.blue, Shape.WARNING: palette.red}
    return ink(ground.blend(colour[tile.area], 0.55 if tile.area else 0.2), ground)


def _line_colour(tile: Tile, palette: Palette) -> Color:
    return palette.gold if tile.line is Shape.ROUTE else palette.faded(palette.blue, 0.6)


def _colour(tile: Tile, palette: Palette) -> Color:
    if tile.kind == Kind.FRUIT:
        return palette.red
    if tile.kind == Kind.DEAD:
        return palette.orange
    if tile.kind == Kind.HEAD:
        return palette.green.blend(palette.foreground, 0.5)
    far = palette.faded(palette.blue.blend(palette.green, 0.25), 0.68)
    return palette.green.blend(far, tile.shade / (SHADES - 1))


def _plain_colour(tile: Tile, palette: Palette) -> Color:
    if tile.kind == Kind.HEAD:
        return palette.foreground
    if tile.kind != Kind.EMPTY:
        return _colour(tile, palette)
    if tile.line is Shape.ROUTE:
        return palette.faded(palette.gold, 0.5)
    return _ground(tile, palette)


def _middle(scale: int) -> tuple[int, int]:
    """The column and row of the cell that holds a tile's symbol."""
    return scale - 1, (scale - 1) // 2


def _floor(tile: Tile, scale: int, palette: Palette) -> list[list[Cell]]:
    """The ground, with an overlay's line or mark on it."""
    style = _mark_style(tile, palette)
    if tile.line:
        style = ink(_line_colour(tile, palette), _ground(tile, palette))
    cells = [[(" ", style)] * (2 * scale) for _ in range(scale)]
    column, row = _middle(scale)
    if tile.line:
        strokes = _HEAVY if tile.line is Shape.ROUTE else _THIN
        for direction, (dx, dy) in enumerate(_STEPS):
            x, y = column + dx, row + dy
            while tile.links >> direction & 1 and 0 <= x < 2 * scale and 0 <= y < scale:
                cells[y][x] = strokes[1 << direction | 1 << (direction ^ 2)], style
                x, y = x + dx, y + dy
        is_end = tile.links.bit_count() == 1 and tile.kind == Kind.EMPTY
        arrow = _ARROWS[(tile.links.bit_length() - 1) ^ 2] if is_end else ""
        cells[row][column] = arrow or strokes[tile.links], style
    elif tile.kind == Kind.EMPTY:
        cells[row][column] = _MARKS[tile.area], style
    return cells


def _draw_small(row: list[Cell], tile: Tile, palette: Palette) -> None:
    """No room for gaps between the coils, so a line down the back shows how they run."""
    colour = _colour(tile, palette)
    if tile.kind == Kind.FRUIT:
        style = ink(palette.background, colour, bold=True)
        row[:] = [("(", style), (")", style)]
    elif tile.kind in _SNAKE:
        is_head = tile.kind in (Kind.HEAD, Kind.DEAD)
        style = ink(colour.blend(palette.background, 1 if is_head else 0.6), colour)
        symbol = _head_symbol(tile) if is_head else _HEAVY[tile.links]
        row[:] = [(symbol, style), ("━" if tile.links >> RIGHT & 1 else " ", style)]


def _head_symbol(tile: Tile) -> str:
    return "✕" if tile.kind == Kind.DEAD else _ARROWS[tile.heading]


def _draw_large(cells: list[list[Cell]], tile: Tile, scale: int, palette: Palette) -> None:
    """Paints the tile in square pixels, two to a cell."""
    gap = 1 if scale <= 3 else 2
    radius = scale - gap / 2
    colour, ground = _colour(tile, palette), _ground(tile, palette)
    if tile.kind == Kind.FRUIT:
        middle, paint = float(scale), _fruit(scale, colour, palette)
    else:
        middle, paint = gap // 2 + radius, _snake(tile, radius, colour, palette)
    for row, line in enumerate(cells):
        for column in range(2 * scale):
            x, y = column + 0.5 - middle, 2 * row + 0.5 - middle
            upper, lower = paint(x, y), paint(x, y + 1)
            if upper or lower:
                line[column] = _two_pixels(upper or ground, lower or ground)
    if tile.kind == Kind.DEAD or (tile.kind == Kind.HEAD and scale == 2):
        column, row = _middle(scale)
        cells[row][column] = _head_symbol(tile), ink(palette.background, colour, bold=True)


def _two_pixels(upper: Color, lower: Color) -> Cell:
    """The upper one is always the background, as many fonts leave a seam above a block."""
    return "█" if upper == lower else "▄", ink(lower, upper)


def _fruit(scale: int, colour: Color, palette: Palette) -> Painter:
    radius = scale if scale <= 3 else scale - 0.7
    shine = colour.blend(Color(255, 255, 255), 0.45)

    def paint(x: float, y: float) -> Color | None:
        if hypot(x, y) > radius - 0.1:
            stalk = scale > 3 and 0 < x < 2 and -radius - 1 < y < -radius + (x < 1)
            return palette.green if stalk else None
        return shine if hypot(x + radius * 0.4, y + radius * 0.4) < radius * 0.25 else colour

    return paint


def _snake(tile: Tile, radius: float, colour: Color, palette: Palette) -> Painter:
    """A disc, with an arm to each neighbour that the body runs on to. The tail tapers."""
    has_eyes = tile.kind == Kind.HEAD and radius > 2
    eye_ahead, eye_apart = int(radius * 0.3) + radius % 1, int(radius * 0.5) - radius % 1

    def along_and_across(x: float, y: float, direction: int) -> tuple[float, float]:
        dx, dy = _STEPS[direction]
        return x * dx + y * dy, abs(x * dy + y * dx)

    def paint(x: float, y: float) -> Color | None:
        along, across = along_and_across(x, y, tile.heading)
        if has_eyes and 0 <= along - eye_ahead < 1 and 0 <= across - eye_apart < 1:
            return palette.background
        for direction in range(4):
            along, across = along_and_across(x, y, direction)
            if not tile.links >> direction & 1:
                continue
            if tile.kind == Kind.TAIL:
                return colour if across <= min(radius, (along + radius) * 0.6 + 0.25) else None
            if along >= 0 and across <= radius:
                return colour
        return colour if hypot(x, y) <= radius + 0.05 else None

    return paint
