"""One frame of a GIF: the board in its frame, with a caption above and a status below."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from textual.color import Color

from players.game.record import Array
from players.game.rules import WON, GameState
from players.game.setup import Setup
from snaketui.exports.gif_tiles import colour_of, draw_tile
from snaketui.themes import Palette
from snaketui.widgets.board_tiles import SHADES, Tile, TileKind, Tint, tile_codes

_BOARD_ROOM = 640, 432  # pixels
_TILE_SIDES = 5, 36  # the least, and the most unless the board would be tiny
_LEAST_BOARD = 252
_LEAST_WIDTH = 300
_MARGIN, _GAP = 28, 10  # from the board to the picture's edge, and to its frame
_BANDED_FROM_TILES = 600
_SMOOTHING = 3
_FONT_SIZE = 14
_LABEL_HEIGHT = 2 * _GAP


class Picture:
    """`pixels` holds a place in `colours` for each pixel."""

    def __init__(self, setup: Setup, caption: str, palette: Palette, sped_up: bool) -> None:
        self._palette, self.colours = palette, _colours(palette)
        self._font = ImageFont.load_default(_FONT_SIZE)
        fit = min(_BOARD_ROOM[0] // setup.width, _BOARD_ROOM[1] // setup.height)
        self._side = side = max(
            int(np.clip(fit, *_TILE_SIDES)), _LEAST_BOARD // max(setup.width, setup.height)
        )
        width, height = setup.width * side, setup.height * side
        size = max(_LEAST_WIDTH, width + 2 * _MARGIN), height + 2 * _MARGIN
        left, top = (size[0] - width) // 2, (size[1] - height) // 2
        self._backdrop = _framed(size, (left, top, left + width, top + height), setup, palette)
        self.pixels = self._indexed(self._backdrop)
        self._board = self.pixels[top : top + height, left : left + width]
        self._status_top = top + height
        self._label(top - _LABEL_HEIGHT, caption, palette.foreground)
        self._status: tuple[str, Color | None] = "", None
        # Stripes stay where they are laid, so they change few pixels. Sped up, they would flicker.
        self._banded = setup.floor_count >= _BANDED_FROM_TILES and not sped_up
        self._codes = np.full((setup.height, setup.width), -1)
        self._tiles: dict[int, Array] = {}

    def show(self, game: GameState, swept: float = 0) -> None:
        """This share of the snake, from the head, has the colour that ends a game."""
        tints = np.full(game.length, Tint.USUAL)
        tints[: round(game.length * swept)] = Tint.GOLD if game.outcome == WON else Tint.ASH
        codes, side = tile_codes(game, (), self._banded, tints), self._side
        rows, columns = np.nonzero(codes != self._codes)
        kinds, which = np.unique(codes[rows, columns], return_inverse=True)
        if len(kinds):
            by_tile = self._board.reshape(len(codes), side, -1, side)
            by_tile[rows, :, columns] = np.array([*map(self._tile, kinds.tolist())])[which]
        self._codes = codes

    def show_status(self, text: str, badge: Color | None = None) -> None:
        if (text, badge) != self._status:
            self._status, palette = (text, badge), self._palette
            self._label(
                self._status_top, text, palette.background if badge else palette.grey, badge
            )

    def _tile(self, code: int) -> Array:
        if code not in self._tiles:
            self._tiles[code] = self._indexed(draw_tile(Tile.of(code), self._side, self._palette))
        return self._tiles[code]

    def _label(self, top: int, text: str, colour: Color, badge: Color | None = None) -> None:
        """In a gap in the frame's line."""
        width = self._backdrop.width
        strip = self._backdrop.crop((0, top, width, top + _LABEL_HEIGHT))
        while self._font.getlength(text) > width - 2 * _MARGIN + _GAP:
            text = text[:-4] + "..."
        draw, reach = ImageDraw.Draw(strip), self._font.getlength(text) / 2 + 10
        box = round(width / 2 - reach), 0, round(width / 2 + reach), _LABEL_HEIGHT - 1
        draw.rounded_rectangle(box, 4, (badge or self._palette.background).rgb)
        draw.text((width // 2, _LABEL_HEIGHT // 2), text, colour.rgb, self._font, anchor="mm")
        self.pixels[top : top + _LABEL_HEIGHT] = self._indexed(strip)

    def _indexed(self, image: Image.Image) -> Array:
        """Each pixel's nearest colour. Pillow's own search would mix up the dark grounds."""
        packed = np.asarray(image.convert("RGBX")).view("<u4")[..., 0]
        found, places = np.unique(packed, return_inverse=True)
        gaps = found.view(np.uint8).reshape(-1, 1, 4)[..., :3] - self.colours
        nearest: Array = (gaps**2).sum(axis=2).argmin(axis=1).astype(np.uint8)
        return nearest[places.reshape(packed.shape)]


def _colours(palette: Palette) -> Array:
    """Under 255 of them: each that is drawn, and steps from it to what it is drawn on."""
    tints, ground, paper = (Tint.USUAL, Tint.ASH, Tint.GOLD), palette.surface, palette.background
    bodies, heads = (
        [
            colour_of(Tile(0, kind, shade, 0, None, None, tint), palette)
            for kind, shade, tint in product(kinds, shades, tints)
        ]
        for kinds, shades in (
            ([TileKind.BODY], range(SHADES)),
            ([TileKind.HEAD, TileKind.DEAD], [0]),
        )
    )
    white, wall = Color(255, 255, 255), palette.wall
    ramps = [
        *((ground, each, 3) for each in (*bodies, *heads, palette.red)),
        *((paper if palette.dark else white, each, 3) for each in heads),
        *((paper, each, 6) for each in (palette.red, palette.green, palette.blue)),
        (paper, palette.foreground, 14),
        (ground, ground.blend(palette.foreground, 0.2), 2),
        (palette.red, palette.red.blend(white, 0.45), 2),
        *((wall, each, 1) for each in (wall.lighten(0.09), wall.darken(0.07))),
    ]
    steps = (
        start.blend(end, step / count).rgb
        for start, end, count in ramps
        for step in range(count + 1)
    )
    return np.array(list(dict.fromkeys(steps)))


def _framed(
    size: tuple[int, int], board: tuple[int, int, int, int], setup: Setup, palette: Palette
) -> Image.Image:
    """The frame is solid where it kills, and dotted where the snake may pass through."""
    image = Image.new("RGB", [each * _SMOOTHING for each in size], palette.background.rgb)
    draw, line = ImageDraw.Draw(image), _SMOOTHING
    left, top, right, bottom = (each * _SMOOTHING for each in board)
    gap, side = _GAP * _SMOOTHING, (right - left) // setup.width
    outline = left - gap, top - gap, right + gap - 1, bottom + gap - 1
    draw.rounded_rectangle(outline, gap, outline=palette.grey.rgb, width=line)
    for across, place in _openings(setup):
        start = (left if across else top) + place * side
        for edge in (
            (top - gap, bottom + gap - line) if across else (left - gap, right + gap - line)
        ):
            dots = max(1, round(side / 10 / _SMOOTHING))
            box = [start, edge, start + side - 1, edge + line - 1]
            draw.rectangle(box if across else _swapped(box), palette.background.rgb)
            for dot in range(dots):
                middle = start + (dot + 0.5) * side / dots, edge + line / 2
                draw.circle(middle if across else middle[::-1], 1.2 * line, palette.blue.rgb)
    return image.reduce(_SMOOTHING)


def _openings(setup: Setup) -> list[tuple[bool, int]]:
    """The columns (True) and rows (False) whose two ends are joined."""
    walls, right, bottom = set(setup.walls), setup.width - 1, setup.height - 1
    columns = [(True, x) for x in range(setup.width) if not {(x, 0), (x, bottom)} & walls]
    rows = [(False, y) for y in range(setup.height) if not {(0, y), (right, y)} & walls]
    return columns + rows if setup.wrap else []


def _swapped(box: list[int]) -> list[int]:
    left, top, right, bottom = box
    return [top, left, bottom, right]
