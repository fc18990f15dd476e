"""The sizes at which a board's tiles can be drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size


class Scale(NamedTuple):
    """The size of a tile. A column is about as wide as half a row is high."""

    columns: int
    half_rows: int

    @property
    def whole_rows(self) -> bool:
        """Whether a tile has cells to itself, and so room for symbols and lines."""
        return self.half_rows % 2 == 0


HALF = Scale(1, 1)
CELL = Scale(1, 2)  # twice as high as wide, and so only for very wide boards, as nsnake's are
SMALL = Scale(2, 2)

# Largest first. The sizes between those of `SCALES` are for boards that show no overlay.
ALL_SCALES = (*(Scale(side, side) for side in range(14, 1, -1)), CELL, HALF)
SCALES = tuple(scale for scale in ALL_SCALES if scale.whole_rows or scale == HALF)


def framed_size(width: int, height: int, scale: Scale) -> Size:
    """The cells that a board of `width` by `height` tiles takes."""
    return Size(width * scale.columns + 2, (height * scale.half_rows + 1) // 2 + 2)


def largest_scale(
    width: int, height: int, room: Size, scales: Sequence[Scale] = SCALES
) -> Scale | None:
    for scale in scales:
        needed = framed_size(width, height, scale)
        fits = needed.width <= room.width and needed.height <= room.height
        if fits and (scale != CELL or width >= 3 * height):
            return scale
    return None
