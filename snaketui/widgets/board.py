"""The board in its frame, as large as it fits, repainting only the tiles that changed."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import Game
from snaketui.widgets.board_art import HALF, MAX_SCALE, half_cell, tile_rows
from snaketui.widgets.board_tiles import tile_codes
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.panel import Line, Panel

Badge: TypeAlias = Literal["green", "blue", "gold", "red"]  # by name, as the theme may change

_BANDED_FROM_TILES = 600


def framed_size(width: int, height: int, scale: int) -> Size:
    """The cells that a board of `width` by `height` tiles takes."""
    if scale == HALF:
        return Size(width + 2, (height + 1) // 2 + 2)
    return Size(2 * scale * width + 2, scale * height + 2)


def largest_scale(width: int, height: int, room: Size) -> int | None:
    for scale in range(MAX_SCALE, HALF - 1, -1):
        needed = framed_size(width, height, scale)
        if needed.width <= room.width and needed.height <= room.height:
            return scale
    return None


class Board(Panel):
    """Shows a position, with a caption in the top of the frame and a status in the bottom."""

    DEFAULT_CSS = "Board { height: 1fr; }"

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._game: Game | None = None
        self._overlays: Sequence[Overlay] = ()
        self._caption = self._status = self._notice = ""
        self._badge: Badge | None = None
        self._scale: int | None = None
        self._frame = Region()
        self._codes: Array | None = None
        self._strips: dict[int, Strip] = {}

    def can_show(self, overlay: Overlay) -> bool:
        """The smallest tiles have no room for a line through every one."""
        return self._scale != HALF or overlay.shape is not Shape.CYCLE

    def show(self, game: Game | None, overlays: Sequence[Overlay] = ()) -> None:
        self._game, self._overlays = game, overlays
        before = self._codes
        if game is None or before is None or before.shape != (game.height, game.width):
            self.redraw()
            return
        self._codes = self._tile_codes(game)
        rows, columns = np.nonzero(self._codes != before)
        first = dict(zip(rows[::-1].tolist(), columns[::-1].tolist(), strict=True))
        last = dict(zip(rows.tolist(), columns.tolist(), strict=True))
        self._repaint([self._cells_of(row, first[row], last[row]) for row in first])

    def label(self, caption: str, status: str = "", badge: Badge | None = None) -> None:
        """A `badge` makes the status stand out."""
        changed = [self._frame.y] if caption != self._caption else []
        if (status, badge) != (self._status, self._badge):
            changed.append(self._frame.bottom - 1)
        self._caption, self._status, self._badge = caption, status, badge
        self._repaint([Region(0, y, self.size.width, 1) for y in changed])

    def notice(self, text: str) -> None:
        """Show this in place of the board, or the board again if it is empty."""
        if text != self._notice:
            self._notice = text
            self.redraw()

    def redraw(self) -> None:
        game, room = self._game, self.size
        self._scale = self._codes = None
        if game is not None and not self._notice:
            self._scale = largest_scale(game.width, game.height, room)
        if game is not None and self._scale is not None:
            width, height = framed_size(int(game.width), int(game.height), self._scale)
            self._frame = Region(
                (room.width - width) // 2, (room.height - height) // 2, width, height
            )
            self._codes = self._tile_codes(game)
        self._lines = self.draw(*room) if self._codes is None else []
        self._canvas = room.width, self.rich_style
        self._strips.clear()
        self.refresh()

    def draw(self, width: int, height: int) -> list[Line]:
        """What stands in for the board."""
        text = self._notice or ("" if self._game is None else "No room for the board here.")
        lines = wrapped(text, min(width, 44), self.palette.text)
        centred = [[Segment(line.text.center(width), line.style)] for (line,) in lines]
        return [[]] * ((height - len(lines)) // 2) + centred

    def render_lines(self, crop: Region) -> list[Strip]:
        """Its own cache stands in for Textual's, as a board has no border or padding to add."""
        self.fit()
        if self._codes is None:
            return super().render_lines(crop)
        for y in crop.line_range:
            if y not in self._strips:
                strip = self._strip(y, self._codes)
                for line_filter in self.get_line_filters():
                    strip = strip.apply_filter(line_filter, self.palette.background)
                self._strips[y] = strip
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.call_next(self.redraw)

    def _tile_codes(self, game: Game) -> Array:
        # Stripes stay where they are laid, so on a large board only the two ends need repainting.
        banded = self._scale == HALF or game.floor_count >= _BANDED_FROM_TILES
        return tile_codes(game, self._overlays, banded)

    def _repaint(self, regions: list[Region]) -> None:
        for region in regions:
            for y in region.line_range:
                self._strips.pop(y, None)
        if regions:
            self.refresh(*regions)

    def _cells_of(self, row: int, first: int, last: int) -> Region:
        x, y, scale = self._frame.x + 1, self._frame.y + 1, self._scale
        if not scale:
            return Region(x + first, y + row // 2, last - first + 1, 1)
        return Region(x + 2 * scale * first, y + scale * row, 2 * scale * (last - first + 1), scale)

    def _strip(self, y: int, codes: Array) -> Strip:
        frame, (width, ground), palette = self._frame, self._canvas, self.palette
        edge = ground + (palette.muted if self.has_focus else palette.faint)
        if y == frame.y:
            line = self._edge("╭╮", self._caption, self.palette.strong, edge)
        elif y == frame.bottom - 1:
            style = palette.badge(getattr(palette, self._badge)) if self._badge else palette.muted
            line = self._edge("╰╯", self._status, style, edge)
        elif frame.y < y < frame.bottom:
            left, right = " " * frame.x + "│", "│".ljust(width - frame.right + 1)
            line = [Segment(left, edge), *self._tiles(y - frame.y - 1, codes), Segment(right, edge)]
        else:
            return Strip.blank(width, edge)
        return Strip(line, width)

    def _tiles(self, line: int, codes: Array) -> Line:
        palette, scale = self.palette, self._scale
        if scale:
            row, part = divmod(line, scale)
            art = (tile_rows(code, scale, palette)[part] for code in codes[row].tolist())
            segments = [segment for tile in art for segment in tile]
        else:
            upper = codes[2 * line].tolist()
            lower = (
                codes[2 * line + 1].tolist() if 2 * line + 1 < len(codes) else [None] * len(upper)
            )
            segments = [half_cell(*pair, palette) for pair in zip(upper, lower, strict=True)]
        return _joined(segments)

    def _edge(self, corners: str, text: str, style: Style, edge: Style) -> Line:
        """Text that is wider than a small frame hangs over its sides."""
        (width, ground), frame = self._canvas, self._frame
        rule = (" " * frame.x + corners[0] + "─" * (frame.width - 2) + corners[1]).ljust(width)
        words = f" {fitted(text, width - 2).rstrip()} " if text else ""
        start = (width - cell_len(words)) // 2
        return [
            Segment(rule[:start], edge),
            Segment(words, ground + style),
            Segment(rule[start + cell_len(words) :], edge),
        ]


def _joined(segments: Line) -> Line:
    """`Segment.simplify`, several times faster, as equal styles here are the same object."""
    joined: Line = []
    text, style = "", segments[0].style
    for segment in segments:
        if segment.style is not style:
            joined.append(Segment(text, style))
            text, style = "", segment.style
        text += segment.text
    return [*joined, Segment(text, style)]
