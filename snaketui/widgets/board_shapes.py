"""The snake, the fruit and the walls, pixel by pixel, for tiles that are large enough."""

from collections.abc import Callable
from math import hypot

from textual.color import Color

from players.game.grid import DOWN, UP
from snaketui.themes import Palette
from snaketui.widgets.board_colours import tile_colour
from snaketui.widgets.board_scales import Scale
from snaketui.widgets.board_tiles import SNAKE, Tile, TileKind

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # by direction

Painter = Callable[[float, float], Color | None]  # of a pixel, measured from the middle of the tile


def body_pixels(side: int) -> range:
    """Across a tile, those that the body covers. The rest are the gap between its coils."""
    gap = 0 if side <= 2 else 1 if side <= 7 else 2
    return range(gap // 2, side - (gap + 1) // 2)


def painter_of(tile: Tile, scale: Scale, palette: Palette) -> tuple[float, Painter]:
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
        dx, dy = STEPS[direction]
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
