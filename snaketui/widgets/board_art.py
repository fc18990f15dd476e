"""How a tile looks at each scale. A pixel is one column by half a row."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from math import hypot

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.overlay import Shape
from snaketui.themes import Depth, Palette, ink
from snaketui.widgets.board_scales import CELL, HALF, SMALL, Scale
from snaketui.widgets.board_tiles import SHADES, SNAKE, Tile, TileKind, Tint

_ARROWS = "▲▶▼◀"
_THIN_ARROWS = "↑→↓←"
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# By links: up 1, right 2, down 4, left 8.
_THIN = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_MARKS = {None: "·", Shape.AREA: "∘", Shape.WARNING: "×", Shape.OTHER_AREA: "+", Shape.FOCUS: "◆"}
_HEADS = (TileKind.HEAD, TileKind.DEAD)
# The tints of an overlay that 16 colours have, by whether the theme is dark.
_BASIC_TINTS = {
    True: {Shape.AREA: Color(0, 0, 170), Shape.WARNING: Color(170, 0, 0)},
    False: {Shape.AREA: Color(85, 255, 255), Shape.WARNING: Color(255, 85, 255)},
}

Cell = tuple[str, Style]
Painter = Callable[[float, float], Color | None]  # of a pixel, measured from the middle of the tile


def legend_symbol(shape: Shape, palette: Palette) -> Segment:
    tile = Tile(0, TileKind.EMPTY, 0, 0, shape, shape)
    if shape in _MARKS:
        return Segment(_MARKS[shape] * 2, _mark_style(tile, palette))
    symbol = {Shape.ROUTE: "━━", Shape.ARROWS: "→→"}.get(shape, "──")
    return Segment(symbol, ink(_line_colour(tile, palette)))


def body_pixels(side: int) -> range:
    """Across a tile, those that the body covers. The rest are the gap between its coils."""
    gap = 0 if side <= 2 else 1 if side <= 7 else 2
    return range(gap // 2, side - (gap + 1) // 2)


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


def tile_colour(tile: Tile, scale: Scale, palette: Palette) -> Color:
    if tile.kind == TileKind.FRUIT:
        return palette.red
    if tile.area is Shape.FOCUS:
        return palette.faded(palette.gold, 0.85)
    if tile.kind == TileKind.WALL:
        return palette.wall
    if tile.kind == TileKind.SEALED:
        return palette.background
    if tile.kind == TileKind.DEAD:
        return palette.orange
    near, far = {
        Tint.USUAL: (palette.green, palette.blue.blend(palette.green, 0.25)),
        Tint.RIVAL: (palette.blue, palette.violet),
        Tint.ASH: (palette.grey.blend(palette.orange, 0.25), palette.grey),
        Tint.GOLD: (palette.gold, palette.gold.blend(palette.orange, 0.3)),
    }[tile.tint]
    if tile.kind == TileKind.HEAD:
        return near.blend(palette.foreground, 1 if scale == HALF else 0.5)
    if palette.depth is Depth.COLOURS_16:  # a blend would come out grey
        return near
    return near.blend(palette.faded(far, 0.68), tile.shade / (SHADES - 1))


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
    ground = _ground(tile, palette)
    if scale != HALF:
        middle, paint = _painter(tile, scale, palette)
        return [paint(x + 0.5 - middle, row + 0.5 - middle) or ground for x in range(scale.columns)]
    if tile.kind != TileKind.EMPTY:
        return [tile_colour(tile, scale, palette)]
    if tile.line is Shape.ROUTE:
        return [palette.faded(palette.gold, 0.6)]
    if tile.area and palette.depth is Depth.COLOURS_16:
        return [_BASIC_TINTS[palette.dark].get(tile.area, _area_colour(tile, palette))]
    if tile.area:  # with no room for a mark, they differ in lightness too
        strength = (
            0.4 if tile.area is not Shape.AREA else 0.13 if palette.depth is Depth.FULL else 0.35
        )
        return [palette.surface.blend(_area_colour(tile, palette), strength)]
    return [ground]


def _area_colour(tile: Tile, palette: Palette) -> Color:
    colours = {Shape.AREA: palette.blue, Shape.OTHER_AREA: palette.green, Shape.FOCUS: palette.gold}
    return colours.get(tile.area or Shape.AREA, palette.red)


def _ground(tile: Tile, palette: Palette) -> Color:
    if tile.area is None or tile.kind in SNAKE or palette.depth is Depth.COLOURS_16:
        return palette.surface
    if palette.depth is Depth.COLOURS_256:  # their nearest to a faint tint is a loud one
        return palette.panel
    # Little of the ground shows round a fruit.
    lit = 0.7 if tile.kind == TileKind.FRUIT else 0.25
    strength = lit if tile.area is Shape.FOCUS else 0.13
    return palette.surface.blend(_area_colour(tile, palette), strength)


def _mark_style(tile: Tile, palette: Palette) -> Style:
    ground, basic = _ground(tile, palette), palette.depth is Depth.COLOURS_16
    if tile.area:
        return ink(ground.blend(_area_colour(tile, palette), 1 if basic else 0.55), ground)
    return ink(palette.shadow if basic else ground.blend(palette.foreground, 0.2), ground)


def _line_colour(tile: Tile, palette: Palette) -> Color:
    strength = 0.9 if tile.line is Shape.ARROWS else 0.6
    return palette.gold if tile.line is Shape.ROUTE else palette.faded(palette.blue, strength)


def _middle(scale: Scale) -> tuple[int, int]:
    """The column and row of the cell that holds a tile's symbol."""
    return (scale.columns - 1) // 2, (scale.half_rows - 2) // 4


def _floor(tile: Tile, scale: Scale, palette: Palette) -> list[list[Cell]]:
    """The ground, with an overlay's line or mark on it."""
    style = _mark_style(tile, palette)
    if tile.line:
        style = ink(_line_colour(tile, palette), _ground(tile, palette))
    width, height = scale.columns, scale.half_rows // 2
    cells = [[(" ", style)] * width for _ in range(height)]
    column, row = _middle(scale)
    if tile.line is Shape.ARROWS:
        for (x, y), arrow in _arrow_cells(tile, scale).items():
            cells[y][x] = arrow, style
    elif tile.line:
        strokes = _HEAVY if tile.line is Shape.ROUTE else _THIN
        for direction, (dx, dy) in enumerate(_STEPS):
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
            (x, y), (dx, dy) = middle, _STEPS[direction]
            while 0 <= x + dx < width and 0 <= y + dy < height:
                x, y = x + dx, y + dy
                cells[x, y] = "─" if dx else "│"
            # The smallest tiles have a cell for an arrow up or down, and one for left or right.
            tip = (width - 1, 0) if dx and height == 1 else (x, y)
            cells[tip] = _THIN_ARROWS[direction]
    return cells


def _draw_small(row: list[Cell], tile: Tile, scale: Scale, palette: Palette) -> None:
    """No room for gaps between the coils, so a line down the back shows how they run."""
    if tile.kind == TileKind.EMPTY:
        return
    colour = tile_colour(tile, scale, palette)
    if tile.kind == TileKind.FRUIT and scale == CELL:
        text, style = "●", ink(colour, _ground(tile, palette))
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
    ground, (middle, paint) = _ground(tile, palette), _painter(tile, scale, palette)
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


def _painter(tile: Tile, scale: Scale, palette: Palette) -> tuple[float, Painter]:
    """Where the middle of its picture is, in pixels from the corner, and the picture."""
    colour, half = tile_colour(tile, scale, palette), scale.columns / 2
    if tile.kind in SNAKE:
        body = body_pixels(scale.columns)
        return body.start + len(body) / 2, _snake(tile, len(body) / 2, colour, palette)
    if tile.kind == TileKind.FRUIT:
        return half, _fruit(half, colour, palette)
    if tile.kind == TileKind.WALL:
        return half, _wall(tile, half, colour, palette)
    if tile.kind == TileKind.SEALED:
        return half, lambda x, y: colour
    dot = palette.surface.blend(palette.foreground, 0.04)
    return half, lambda x, y: dot if x == y == 0 else None


def two_pixels(upper: Color, lower: Color) -> Cell:
    """The upper one is always the background, as many fonts leave a seam above a block."""
    return "█" if upper == lower else "▄", ink(lower, upper)


def _wall(tile: Tile, half: float, colour: Color, palette: Palette) -> Painter:
    """Lit along its top, and shaded along its foot."""

    def paint(x: float, y: float) -> Color:
        if y < 1 - half and not tile.links >> UP & 1:
            return colour.lighten(0.09)
        return colour.darken(0.07) if y > half - 1 and not tile.links >> DOWN & 1 else colour

    return paint


def _fruit(half: float, colour: Color, palette: Palette) -> Painter:
    radius = half if half < 4 else half - 0.7
    shine = colour.blend(Color(255, 255, 255), 0.45)

    def paint(x: float, y: float) -> Color | None:
        if hypot(x, y) > radius - 0.1:
            stalk = half >= 4 and 0 < x < 2 and -radius - 1 < y < -radius + (x < 1)
            return palette.green if stalk else None
        return shine if hypot(x + radius * 0.4, y + radius * 0.4) < radius * 0.25 else colour

    return paint


def _snake(tile: Tile, radius: float, colour: Color, palette: Palette) -> Painter:
    """A disc, with an arm to each neighbour that the body runs on to. The tail tapers."""
    has_eyes = tile.kind == TileKind.HEAD and radius > 2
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
            if tile.kind == TileKind.TAIL:
                return colour if across <= min(radius, (along + radius) * 0.6 + 0.25) else None
            if along >= 0 and across <= radius:
                return colour
        return colour if hypot(x, y) <= radius + 0.05 else None

    return paint
