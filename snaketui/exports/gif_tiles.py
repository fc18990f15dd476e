"""The board's tiles in pixels, with the app's shapes and colours."""

from PIL import Image, ImageDraw
from textual.color import Color

from players.game.grid import DOWN, UP
from snaketui.themes import Palette
from snaketui.widgets.board_colours import tile_colour
from snaketui.widgets.board_scales import SMALL
from snaketui.widgets.board_tiles import SNAKE, Tile, TileKind

_SMOOTHING = 4  # tiles are drawn this many times as large, and then shrunk
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_WHITE = Color(255, 255, 255)
_DOTS_FROM = 12  # pixels a tile


def colour_of(tile: Tile, palette: Palette) -> Color:
    return tile_colour(tile, SMALL, palette)


def draw_tile(tile: Tile, side: int, palette: Palette) -> Image.Image:
    pen, colour = _Pen(side * _SMOOTHING, palette.surface), colour_of(tile, palette)
    if tile.kind in SNAKE:
        _snake(pen, tile, 0.5 - max(1, round(side * 0.09)) / side if side > 6 else 0.4, colour)
        if tile.kind in (TileKind.HEAD, TileKind.DEAD):
            _eyes(pen, tile, palette.background if palette.dark else _WHITE)
    elif tile.kind == TileKind.FRUIT:
        _fruit(pen, colour, palette.green, small=side < _DOTS_FROM)
    elif tile.kind == TileKind.WALL:
        _wall(pen, tile, max(1, round(side * 0.1)) / side, colour)
    elif tile.kind == TileKind.SEALED:
        pen.box(-0.5, -0.5, 0.5, 0.5, colour)
    elif side >= _DOTS_FROM:
        pen.disc(0, 0, 0.02 + 0.6 / side, palette.surface.blend(palette.foreground, 0.2))
    return pen.image.reduce(_SMOOTHING)


class _Pen:
    """Measures in tiles, from the tile's middle."""

    def __init__(self, side: int, ground: Color) -> None:
        self.image, self._side = Image.new("RGB", (side, side), ground.rgb), side
        self._draw = ImageDraw.Draw(self.image)

    def _at(self, *measures: float) -> list[int]:
        return [round((measure + 0.5) * self._side) for measure in measures]

    def _bounds(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """Pillow includes the last row and column."""
        return [*self._at(left, top), *(each - 1 for each in self._at(right, bottom))]

    def box(self, left: float, top: float, right: float, bottom: float, colour: Color) -> None:
        self._draw.rectangle(self._bounds(left, top, right, bottom), colour.rgb)

    def disc(self, x: float, y: float, radius: float, colour: Color) -> None:
        self._draw.ellipse(self._bounds(x - radius, y - radius, x + radius, y + radius), colour.rgb)

    def line(self, ends: tuple[float, ...], width: float, colour: Color) -> None:
        self._draw.line(self._at(*ends), colour.rgb, max(1, round(width * self._side)))


def _snake(pen: _Pen, tile: Tile, radius: float, colour: Color) -> None:
    """A disc, with an arm to each neighbour that the body runs on to. The tail tapers."""
    for direction, (dx, dy) in enumerate(_STEPS):
        if not tile.links >> direction & 1:
            continue
        if tile.kind == TileKind.TAIL:
            for step in range(25):
                taper = step / 24
                along = 0.5 - 0.76 * taper
                pen.disc(dx * along, dy * along, radius * (1 - 0.62 * taper**1.5), colour)
            return
        left, right = sorted((0, dx / 2)) if dx else (-radius, radius)
        top, bottom = sorted((0, dy / 2)) if dy else (-radius, radius)
        pen.box(left, top, right, bottom, colour)
    pen.disc(0, 0, radius, colour)


def _eyes(pen: _Pen, tile: Tile, colour: Color) -> None:
    dx, dy = _STEPS[tile.heading]
    for apart in (-0.18, 0.18):
        x, y = 0.1 * dx + apart * dy, 0.1 * dy + apart * dx
        if tile.kind == TileKind.HEAD:
            pen.disc(x, y, 0.08, colour)
        else:
            for slope in (-0.09, 0.09):
                pen.line((x - 0.09, y - slope, x + 0.09, y + slope), 0.055, colour)


def _fruit(pen: _Pen, colour: Color, stalk: Color, small: bool) -> None:
    if small:
        pen.disc(0, 0, 0.6, colour)
        return
    pen.line((0, -0.2, 0.12, -0.45), 0.09, stalk)
    pen.disc(0, 0.06, 0.37, colour)
    pen.disc(-0.13, -0.07, 0.085, colour.blend(_WHITE, 0.45))


def _wall(pen: _Pen, tile: Tile, edge: float, colour: Color) -> None:
    """Lit along its top, and shaded along its foot."""
    pen.box(-0.5, -0.5, 0.5, 0.5, colour)
    if not tile.links >> UP & 1:
        pen.box(-0.5, -0.5, 0.5, edge - 0.5, colour.lighten(0.09))
    if not tile.links >> DOWN & 1:
        pen.box(-0.5, 0.5 - edge, 0.5, 0.5, colour.darken(0.07))
