"""A tile as cells of text, at each scale. A pixel is one column by half a row."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.overlay import Shape
from snaketui.themes import Palette, ink
from snaketui.widgets.board_colours import (
    ground_colour,
    line_colour,
    mark_style,
    single_pixel,
    tile_colour,
)
from snaketui.widgets.board_scales import CELL, HALF, SMALL, Scale
from snaketui.widgets.board_shapes import STEPS, painter_of
from snaketui.widgets.board_tiles import SNAKE, Tile, TileKind

_ARROWS = "▲▶▼◀"
_THIN_ARROWS = "↑→↓←"
# By links: up 1, right 2, down 4, left 8.
_THIN = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_MARKS = {None: "·", Shape.AREA: "∘", Shape.WARNING: "×", Shape.OTHER_AREA: "+", Shape.FOCUS: "◆"}
_HEADS = (TileKind.HEAD, TileKind.DEAD)

Cell = tuple[str, Style]


def legend_symbol(shape: Shape, palette: Palette) -> Segment:
    tile = Tile(0, TileKind.EMPTY, 0, 0, shape, shape)
    if shape in _MARKS:
        return Segment(_MARKS[shape] * 2, mark_style(tile, palette))
    symbol = {Shape.ROUTE: "━━", Shape.ARROWS: "→→"}.get(shape, "──")
    return Segment(symbol, ink(line_colour(tile, palette)))


@lru_cache(maxsize=4096)
def tile_cells(code: int, scale: Scale, palette: Palette) -> tuple[tuple[Segment, ...], ...]:
    """The lines of a tile that has whole rows."""
    tile = Tile.of(code)
    if tile.kind in (TileKind.WALL, TileKind.SEALED):
        tile = tile._replace(area=tile.area if tile.area is Shape.FOCUS else None, line=None)
    cells = _floor(tile, scale, palette)
    if scale in (CELL, SMALL):
        _draw_small(cells[0], tile, scale, palette)
    elif tile.kind != TileKind.EMPTY:
        _draw_large(cells, tile, scale, palette)
    return tuple(map(_segments, cells))


@lru_cache(maxsize=4096)
def shared_cells(
    upper_code: int, lower_code: int | None, part: int, scale: Scale, palette: Palette
) -> tuple[Segment, ...]:
    """A line that may hold two tiles: row `part` of the upper one's pixels, and the row below.

    There is no lower tile in the last line of an odd height.
    """
    upper, lower = Tile.of(upper_code), None if lower_code is None else Tile.of(lower_code)
    tops = _pixel_row(upper, part, scale, palette)
    bottoms = [palette.background] * scale.columns
    if lower:
        bottoms = _pixel_row(lower, (part + 1) % scale.half_rows, scale, palette)
    if scale == HALF and upper.kind == TileKind.FRUIT:
        return (_round_fruit("◓", lower, bottoms[0], palette),)
    if scale == HALF and lower and lower.kind == TileKind.FRUIT:
        return (_round_fruit("◒", upper, tops[0], palette),)
    bare = upper.kind == TileKind.EMPTY
    return _segments(
        [
            (" ", ink(top, top)) if bare and top == bottom else two_pixels(top, bottom)
            for top, bottom in zip(tops, bottoms, strict=True)
        ]
    )


def _segments(cells: list[Cell]) -> tuple[Segment, ...]:
    runs = groupby(cells, key=lambda cell: cell[1])
    return tuple(Segment("".join(char for char, _ in run), style) for style, run in runs)


def _round_fruit(symbol: str, other: Tile | None, colour: Color, palette: Palette) -> Segment:
    """A shape as well as a colour. Its filled half is the half of the cell that it lies in."""
    on_floor = other is None or other.kind in (TileKind.EMPTY, TileKind.SEALED, TileKind.WALL)
    return Segment(
        symbol, ink(palette.red, colour, bold=True) if on_floor else palette.badge(colour)
    )


def _pixel_row(tile: Tile, row: int, scale: Scale, palette: Palette) -> list[Color]:
    if scale == HALF:
        return [single_pixel(tile, palette)]
    ground, (middle, paint) = ground_colour(tile, palette), painter_of(tile, scale, palette)
    return [paint(x + 0.5 - middle, row + 0.5 - middle) or ground for x in range(scale.columns)]


def _middle(scale: Scale) -> tuple[int, int]:
    """The column and row of the cell that holds a tile's symbol."""
    return (scale.columns - 1) // 2, (scale.half_rows - 2) // 4


def _floor(tile: Tile, scale: Scale, palette: Palette) -> list[list[Cell]]:
    """The ground, with an overlay's line or mark on it."""
    style = mark_style(tile, palette)
    if tile.line:
        style = ink(line_colour(tile, palette), ground_colour(tile, palette))
    width, height = scale.columns, scale.half_rows // 2
    cells = [[(" ", style)] * width for _ in range(height)]
    column, row = _middle(scale)
    if tile.line is Shape.ARROWS:
        for (x, y), arrow in _arrow_cells(tile, scale).items():
            cells[y][x] = arrow, style
    elif tile.line:
        strokes = _HEAVY if tile.line is Shape.ROUTE else _THIN
        for direction, (dx, dy) in enumerate(STEPS):
            x, y = column + dx, row + dy
            while tile.links >> direction & 1 and 0 <= x < width and 0 <= y < height:
                cells[y][x] = strokes[1 << direction | 1 << (direction ^ 2)], style
                x, y = x + dx, y + dy
        is_end = tile.links.bit_count() == 1 and tile.kind == TileKind.EMPTY
        arrow = _ARROWS[(tile.links.bit_length() - 1) ^ 2] if is_end else ""
        cells[row][column] = arrow or strokes[tile.links], style
    elif tile.kind == TileKind.EMPTY and (tile.area or scale != CELL):
        cells[row][column] = _MARKS[tile.area], style
    return cells


def _arrow_cells(tile: Tile, scale: Scale) -> dict[tuple[int, int], str]:
    """An arrow from the tile's middle to each side that it leads to, or else just its tip."""
    width, height, middle = scale.columns, scale.half_rows // 2, _middle(scale)
    cells = {middle: "·"}
    for direction in (RIGHT, LEFT, DOWN, UP):
        if tile.links >> direction & 1:
            (x, y), (dx, dy) = middle, STEPS[direction]
            if height <= 2:  # the tips stand side by side, so that they line up along each lane
                cells[min(x + bool(dx), width - 1), y] = _THIN_ARROWS[direction]
                continue
            while 0 <= x + dx < width and 0 <= y + dy < height:
                x, y = x + dx, y + dy
                cells[x, y] = "─" if dx else "│"
            cells[x, y] = _THIN_ARROWS[direction]
    return cells


def _draw_small(row: list[Cell], tile: Tile, scale: Scale, palette: Palette) -> None:
    """No room for gaps between the coils, so a line down the back shows how they run."""
    if tile.kind == TileKind.EMPTY:
        return
    colour = tile_colour(tile, scale, palette)
    if tile.kind == TileKind.FRUIT and scale == CELL:
        text, style = "●", ink(colour, ground_colour(tile, palette))
    elif tile.kind == TileKind.FRUIT:
        text, style = "()", palette.badge(colour)
    elif tile.kind in SNAKE:
        symbol = _head_symbol(tile) if tile.kind in _HEADS else _HEAVY[tile.links]
        text = symbol + ("━" if tile.links >> RIGHT & 1 else " ")
        style = ink(colour.blend(palette.background, 1 if tile.kind in _HEADS else 0.6), colour)
    else:
        text, style = "██", ink(colour, colour)
    row[:] = [(char, style) for char in text[: scale.columns]]


def _head_symbol(tile: Tile) -> str:
    return "✕" if tile.kind == TileKind.DEAD else _ARROWS[tile.heading]


def _draw_large(cells: list[list[Cell]], tile: Tile, scale: Scale, palette: Palette) -> None:
    ground, (middle, paint) = ground_colour(tile, palette), painter_of(tile, scale, palette)
    for row, line in enumerate(cells):
        for column in range(scale.columns):
            x, y = column + 0.5 - middle, 2 * row + 0.5 - middle
            upper, lower = paint(x, y), paint(x, y + 1)
            if upper or lower:
                line[column] = two_pixels(upper or ground, lower or ground)
    if tile.kind == TileKind.DEAD or (tile.kind == TileKind.HEAD and scale.columns == 4):
        column, row = _middle(scale)
        style = palette.badge(tile_colour(tile, scale, palette))
        cells[row][column] = _head_symbol(tile), style


def two_pixels(upper: Color, lower: Color) -> Cell:
    """The upper one is always the background, as many fonts leave a seam above a block."""
    return "█" if upper == lower else "▄", ink(lower, upper)
