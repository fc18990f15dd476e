"""The frame round a board: solid where it kills, and open where the snake may pass through."""

from rich.segment import Segment
from rich.style import Style

from players.game.grid import DOWN, LEFT, RIGHT, UP
from players.game.record import Array
from snaketui.themes import Palette, ink
from snaketui.widgets.board_colours import tile_colour
from snaketui.widgets.board_scales import Scale
from snaketui.widgets.board_shapes import body_pixels
from snaketui.widgets.board_tiles import SNAKE, Tile, TileKind
from snaketui.widgets.panel import Line

_CORNERS = {UP: ("╭", "╮"), DOWN: ("╰", "╯")}
# The body in the frame, hard against the board. For the sides: by the upper and lower half row.
_CROSSING = {UP: "▄", DOWN: "▀", LEFT: " ▗▝▐", RIGHT: " ▖▘▌"}
_OPEN = "·"


class Frame:
    def __init__(
        self, codes: Array, wraps: bool, scale: Scale, palette: Palette, ground: Style, line: Style
    ) -> None:
        self._codes, self._wraps, self._scale = codes, wraps, scale
        self._palette, self._ground, self._line = palette, ground, ground + line
        self._open = ground + palette.info

    def across(self, side: int) -> Line:
        """The top or the bottom, with its corners."""
        codes, columns = self._codes, self._scale.columns
        left, right = _CORNERS[side]
        if not self._wraps:
            return [Segment(left + "─" * (codes.shape[1] * columns) + right, self._line)]
        near, far = (0, -1) if side == UP else (-1, 0)
        cells = []
        for x in range(codes.shape[1] * columns):
            column, pixel = divmod(x, columns)
            if style := self._crossing(codes[near, column], side, pixel, columns):
                cells.append(Segment(_CROSSING[side], style))
            elif _is_blocked(codes[near, column], codes[far, column]):
                cells.append(Segment("─", self._line))
            else:
                cells.append(Segment(_OPEN if x % 2 else " ", self._open))
        return [Segment(left, self._line), *cells, Segment(right, self._line)]

    def beside(self, side: int, line: int) -> Segment:
        """The left or the right, on one line of the board."""
        if not self._wraps:
            return Segment("│", self._line)
        codes, height = self._codes, self._scale.half_rows
        near, far = (0, -1) if side == LEFT else (-1, 0)
        halves = [divmod(half, height) for half in (2 * line, 2 * line + 1)]
        upper, lower = (
            self._crossing(codes[row, near], side, pixel, height) if row < len(codes) else None
            for row, pixel in halves
        )
        if upper or lower:
            return Segment(_CROSSING[side][2 * bool(upper) + bool(lower)], upper or lower)
        if all(
            _is_blocked(codes[row, near], codes[row, far]) for row, _ in halves if row < len(codes)
        ):
            return Segment("│", self._line)
        return Segment(_OPEN, self._open)

    def _crossing(self, code: int, side: int, pixel: int, pixels: int) -> Style | None:
        tile = Tile.of(int(code))
        if tile.kind in SNAKE and tile.links >> side & 1 and pixel in body_pixels(pixels):
            return self._ground + ink(tile_colour(tile, self._scale, self._palette))
        return None


def _is_blocked(*codes: int) -> bool:
    return any(Tile.of(int(code)).kind in (TileKind.WALL, TileKind.SEALED) for code in codes)
