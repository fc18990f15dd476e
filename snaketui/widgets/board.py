"""The board in its frame, as large as it fits, repainting only the tiles that changed."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from players.game.grid import DOWN, LEFT, RIGHT, UP, point_of
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import WON, GameState
from snaketui.runtime.metronome import Metronome
from snaketui.widgets.board_art import shared_cells, tile_cells
from snaketui.widgets.board_frame import Frame
from snaketui.widgets.board_scales import HALF, SCALES, Scale, framed_size, largest_scale
from snaketui.widgets.board_tiles import Tint, tile_codes
from snaketui.widgets.drawing import centred, fitted, large_figures, wrapped
from snaketui.widgets.panel import Line, Panel

Badge: TypeAlias = Literal["green", "blue", "gold", "red"]  # by name, as the theme may change

_BANDED_FROM_TILES = 600
_SWEEP_STEPS = 16
_SWEEP_SECONDS = 0.7


class BoardView(Panel):
    """Shows a position, with a caption in the top of the frame and a status in the bottom."""

    DEFAULT_CSS = "BoardView { height: 1fr; }"

    class Settled(Message):
        """The moment that marks the end of a game has passed."""

    def __init__(self, scales: Sequence[Scale] = SCALES, rival: bool = False) -> None:
        """A `rival`'s snake has another colour."""
        super().__init__()
        self.frame = Region()  # within the widget
        self._scales = scales
        self._tint = Tint.RIVAL if rival else Tint.USUAL
        self._game: GameState | None = None
        self._overlays: Sequence[Overlay] = ()
        self._caption = self._status = self._notice = ""
        self._badge: Badge | None = None
        self._scale = HALF
        self._codes: Array | None = None
        self._wraps = False
        self._count = 0
        self._strips: dict[int, Strip] = {}
        self._sweep = 0  # steps so far, of the colour that runs down the snake when a game ends
        self._sweeper = Metronome(self._sweep_on, self)

    @property
    def settled(self) -> bool:
        return self._sweep == _SWEEP_STEPS

    @property
    def head_region(self) -> Region:
        x, y = point_of(self._game.head) if self._game is not None else (0, 0)
        return self._cells_of(y, x, x)

    def can_show(self, overlay: Overlay) -> bool:
        """The smallest tiles have no room for a line through every one."""
        return self._scale.whole_rows or overlay.shape not in (Shape.CYCLE, Shape.ARROWS)

    def show(self, game: GameState | None, overlays: Sequence[Overlay] = ()) -> None:
        self._game, self._overlays = game, overlays
        before = self._codes
        if (
            game is None
            or before is None
            or (*before.shape, self._wraps) != (game.height, game.width, game.wraps)
        ):
            self.redraw()
            return
        self._codes = self._tile_codes(game)
        rows, columns = np.nonzero(self._codes != before)
        first = dict(zip(rows[::-1].tolist(), columns[::-1].tolist(), strict=True))
        last = dict(zip(rows.tolist(), columns.tolist(), strict=True))
        regions = [self._cells_of(row, first[row], last[row]) for row in first]
        if self._wraps:  # the frame shows the body crossing it, and walls on the far side
            regions = [each.grow((0, 1, 0, 1)) for each in regions]
            if 0 in first or game.height - 1 in first:
                regions += [self._row(self.frame.y), self._row(self.frame.bottom - 1)]
        self._repaint(regions)

    def mark_end(self, over: bool) -> None:
        """While `over`, the snake turns from head to tail: to gold if it won, and else to ash."""
        if over and not self._sweep:
            self._sweep = _SWEEP_STEPS - 1 if self.app.animation_level == "none" else 1
            self._sweeper.start()
        elif self._sweep and not over:
            self._sweeper.stop()
            self._sweep = 0
            self.show(self._game, self._overlays)

    def label(self, caption: str, status: str = "", badge: Badge | None = None) -> None:
        """A `badge` makes the status stand out."""
        changed = [self.frame.y] if caption != self._caption else []
        if (status, badge) != (self._status, self._badge):
            changed.append(self.frame.bottom - 1)
        self._caption, self._status, self._badge = caption, status, badge
        self._repaint(list(map(self._row, changed)))

    def count_down(self, number: int) -> None:
        """Show a large number on the board, or none for 0."""
        if number != self._count:
            self._count = number
            self.redraw()

    def notice(self, text: str) -> None:
        """Show this in place of the board, or the board again if it is empty."""
        if text != self._notice:
            self._notice = text
            self.redraw()

    def redraw(self) -> None:
        game, room = self._game, self.size
        self._codes = None
        if game is not None and not self._notice:
            board = int(game.width), int(game.height)
            if scale := largest_scale(*board, room, self._scales):
                width, height = framed_size(*board, scale)
                self.frame = Region(
                    (room.width - width) // 2, (room.height - height) // 2, width, height
                )
                self._scale, self._wraps = scale, bool(game.wraps)
                self._codes = self._tile_codes(game)
        self._lines = self.draw(*room) if self._codes is None else []
        self._canvas = room.width, self.rich_style
        self._strips.clear()
        self.refresh()

    def draw(self, width: int, height: int) -> list[Line]:
        """What stands in for the board."""
        text = self._notice or ("" if self._game is None else "No room for the board here.")
        lines = wrapped(text, min(width, 44), self.palette.text)
        return [[]] * ((height - len(lines)) // 2) + [centred(line, width) for line in lines]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Its own cache stands in for Textual's, as a board has no border or padding to add."""
        self.fit()
        if self._codes is None:
            return super().render_lines(crop)
        if missing := [y for y in crop.line_range if y not in self._strips]:
            palette, filters = self.palette, self.get_line_filters()
            line = palette.muted if self.has_focus else palette.faint
            frame = Frame(self._codes, self._wraps, self._scale, palette, self._canvas[1], line)
            for y in missing:
                strip = self._strip(y, self._codes, frame)
                for line_filter in filters:
                    strip = strip.apply_filter(line_filter, palette.background)
                self._strips[y] = strip
        strips = [self._strips[y] for y in crop.line_range]
        is_whole = crop.width == self._canvas[0]
        return strips if is_whole else [strip.crop(crop.x, crop.right) for strip in strips]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.call_next(self.redraw)

    def on_unmount(self) -> None:
        self._sweeper.stop()

    def _sweep_on(self) -> float | None:
        self._sweep += 1
        self.show(self._game, self._overlays)
        if not self.settled:
            return _SWEEP_SECONDS / _SWEEP_STEPS
        self.post_message(self.Settled())
        return None

    def _tile_codes(self, game: GameState) -> Array:
        # Stripes stay where they are laid, so on a large board only the two ends need repainting.
        banded = self._scale == HALF or game.floor_count >= _BANDED_FROM_TILES
        tints = np.full(game.length, self._tint)
        tints[: game.length * self._sweep // _SWEEP_STEPS] = (
            Tint.GOLD if game.outcome == WON else Tint.ASH
        )
        return tile_codes(game, self._overlays, banded, tints)

    def _repaint(self, regions: list[Region]) -> None:
        for region in regions:
            for y in region.line_range:
                self._strips.pop(y, None)
        if regions:
            self.refresh(*regions)

    def _row(self, y: int) -> Region:
        return Region(0, y, self.size.width, 1)

    def _cells_of(self, row: int, first: int, last: int) -> Region:
        columns, half_rows = self._scale
        top, bottom = row * half_rows // 2, ((row + 1) * half_rows + 1) // 2
        x, y = self.frame.x + 1, self.frame.y + 1
        return Region(x + columns * first, y + top, columns * (last - first + 1), bottom - top)

    def _strip(self, y: int, codes: Array, frame: Frame) -> Strip:
        (width, ground), palette, line = self._canvas, self.palette, y - self.frame.y - 1
        before, after = (
            Segment(" " * self.frame.x, ground),
            Segment(" " * (width - self.frame.right), ground),
        )
        if y == self.frame.y:
            return self._labelled([before, *frame.across(UP), after], self._caption, palette.strong)
        if y == self.frame.bottom - 1:
            style = palette.badge(getattr(palette, self._badge)) if self._badge else palette.muted
            return self._labelled([before, *frame.across(DOWN), after], self._status, style)
        if not self.frame.y < y < self.frame.bottom:
            return Strip.blank(width, ground)
        inside = [frame.beside(LEFT, line), *self._tiles(line, codes), frame.beside(RIGHT, line)]
        strip = Strip([before, *inside, after], width)
        if self._count and 0 <= (row := y - self._count_top()) < 3:
            figure = Segment(f"  {large_figures(self._count)[row]}  ", palette.badge(palette.gold))
            return _over_middle(strip, figure)
        return strip

    def _count_top(self) -> int:
        """In the half of the board that the head is not in."""
        quarters = 3 if self.head_region.center[1] < self.frame.center[1] else 1
        return self.frame.y + max(
            1, min(self.frame.height * quarters // 4 - 1, self.frame.height - 4)
        )

    def _tiles(self, line: int, codes: Array) -> Line:
        palette, scale = self.palette, self._scale
        row, part = divmod(2 * line, scale.half_rows)
        if scale.whole_rows:
            art = [tile_cells(code, scale, palette)[part // 2] for code in codes[row].tolist()]
        else:
            below = (2 * line + 1) // scale.half_rows
            lower = codes[below].tolist() if below < len(codes) else [None] * codes.shape[1]
            pairs = zip(codes[row].tolist(), lower, strict=True)
            art = [shared_cells(upper, lower, part, scale, palette) for upper, lower in pairs]
        return _joined([segment for tile in art for segment in tile])

    def _labelled(self, edge: Line, text: str, style: Style) -> Strip:
        """Text that is wider than a small frame hangs over its sides."""
        width, ground = self._canvas
        words = f" {fitted(text, width - 2).rstrip()} " if text else ""
        return _over_middle(Strip(_joined(edge), width), Segment(words, ground + style))


def _over_middle(strip: Strip, label: Segment) -> Strip:
    start = max(0, (strip.cell_length - label.cell_length) // 2)
    parts = strip.crop(0, start), Strip([label]), strip.crop(start + label.cell_length)
    return Strip.join(parts).crop(0, strip.cell_length)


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
