"""A grid of cells to write text on, with curves in Braille dots, two across and four down."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from rich.style import Style

from players.networks.wiring import Floats, Ints
from snaketui.widgets.panel import Line

DOTS = np.array((2, 4))  # in a cell: across, down
_HALF_A_DOT = 0.4999
_BRAILLE = 0x2800
_DOT_BITS = np.array(((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80)))

# A stroke is a pattern of dots that repeats along a curve.
SOLID, DASHED = range(2)
_PATTERNS = np.array([[dot == "#" for dot in dots] for dots in ("########", "####    ")])


class Canvas:
    """Shows the part of a larger picture whose top left cell is (`left`, `top`)."""

    def __init__(self, width: int, height: int, left: int = 0, top: int = 0) -> None:
        self.width, self.height, self.left, self.top = width, height, left, top
        self._glyphs = np.full((height, width), ord(" "), "<u4")
        self._inks = np.zeros((height, width), np.intp)
        self._written = np.zeros((height, width), np.bool_)
        self._styles: dict[Style | None, int] = {None: 0}

    def _ink(self, style: Style) -> int:
        return self._styles.setdefault(style, len(self._styles))

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        """Every character of `text` must be one cell wide."""
        x, y = x - self.left, y - self.top
        start, stop = max(0, x), min(self.width, x + len(text))
        if 0 <= y < self.height and start < stop:
            self._glyphs[y, start:stop] = list(map(ord, text[start - x : stop - x]))
            self._inks[y, start:stop] = self._ink(style)
            self._written[y, start:stop] = True

    def write_down(self, x: int, top: int, bottom: int, glyph: str, style: Style) -> None:
        """One glyph in every cell from `top` to just above `bottom`."""
        if 0 <= x - self.left < self.width:
            cells = slice(max(0, top - self.top), max(0, bottom - self.top)), x - self.left
            self._glyphs[cells], self._inks[cells] = ord(glyph), self._ink(style)
            self._written[cells] = True

    def write_line(self, x: int, y: int, line: Line) -> None:
        for segment in line:
            self.write(x, y, segment.text, segment.style or Style())
            x += len(segment.text)

    def clear(self, x: int, y: int, width: int, height: int) -> None:
        x, y = x - self.left, y - self.top
        cells = slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))
        self._glyphs[cells], self._inks[cells], self._written[cells] = ord(" "), 0, False

    def stamp(self, cells: Ints, kinds: Ints, marks: Sequence[tuple[str, Style]]) -> None:
        """One of `marks` in each of many cells. Where they share a cell, the last shows."""
        shown = self.shows(cells)
        x, y = (cells[shown] - (self.left, self.top)).T
        self._glyphs[y, x] = np.array([ord(glyph) for glyph, _ in marks])[kinds[shown]]
        self._inks[y, x] = np.array([self._ink(style) for _, style in marks])[kinds[shown]]
        self._written[y, x] = True

    def shows(self, cells: Ints) -> Ints:
        """The positions of those (x, y) that are in view."""
        local = cells - (self.left, self.top)
        return np.flatnonzero(((local >= 0) & (local < (self.width, self.height))).all(axis=1))

    def is_free(self, x: int, y: int, length: int) -> bool:
        """Whether text would be in view here, with a cell between it and any other."""
        x, y = x - self.left, y - self.top
        inside = 0 <= y < self.height and 0 <= x <= self.width - length
        return inside and not self._written[y, max(0, x - 1) : x + length + 1].any()

    def curves(self, paths: Floats, strokes: Ints, kinds: Ints, styles: Sequence[Style]) -> None:
        """`paths` has the shape (curves, points, 2), in dots.

        A cell has one colour, so a later curve passes over an earlier one of another kind.
        """
        corner = DOTS * (self.left, self.top)
        curve, x, y, along = _dots_on(paths, corner, corner + DOTS * (self.width, self.height) - 1)
        inked = _PATTERNS[strokes[curve], along % _PATTERNS.shape[1]]
        curve, x, y = curve[inked], x[inked] - corner[0], y[inked] - corner[1]
        cell = (y >> 2) * self.width + (x >> 1)
        uppermost = np.zeros(self._inks.size, np.intp)
        np.maximum.at(uppermost, cell, curve)
        shown = kinds[curve] == kinds[uppermost[cell]]
        dots = np.zeros((self._inks.size, _DOT_BITS.size), np.uint8)
        dots[cell[shown], (2 * (y & 3) + (x & 1))[shown]] = 1
        bits = dots @ _DOT_BITS.ravel()
        drawn = np.flatnonzero(bits)
        inks = np.array([self._ink(style) for style in styles])
        self._glyphs.ravel()[drawn] = _BRAILLE + bits[drawn]
        self._inks.ravel()[drawn] = inks[kinds[uppermost[drawn]]]

    def lines(self) -> list[Line]:
        text, styles = self._glyphs.tobytes().decode("utf-32-le"), list(self._styles)
        inks = self._inks_over_gaps(styles)
        begins_run = np.ones(inks.shape, np.bool_)
        begins_run[:, 1:] = inks[:, 1:] != inks[:, :-1]
        starts = np.flatnonzero(begins_run)
        spans = pairwise([*starts.tolist(), len(text)])
        runs = zip(spans, inks[begins_run].tolist(), strict=True)
        segments = [Segment(text[start:stop], styles[ink]) for (start, stop), ink in runs]
        ends = np.cumsum(begins_run.sum(axis=1)).tolist()
        return [segments[first:last] for first, last in pairwise([0, *ends])]

    def _inks_over_gaps(self, styles: Sequence[Style | None]) -> Ints:
        """An empty cell keeps the ink to its left where none would show, which halves the runs."""
        last_inked = np.maximum.accumulate((self._inks > 0) * np.arange(self.width), axis=1)
        carried = np.take_along_axis(self._inks, last_inked, axis=1)
        shows = [bool(each and (each.bgcolor or each.reverse or each.underline)) for each in styles]
        return np.where(np.array(shows)[carried], self._inks, carried)


def _dots_on(paths: Floats, low: Ints, high: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """For each dot between two corners: its curve, x, y, and its place on the longer axis.

    Straight pieces are clipped first, so the cost depends on the view and not on the picture.
    """
    starts = paths[:, :-1].reshape(-1, 2)
    spans = np.diff(paths, axis=1).reshape(-1, 2) + 1e-9
    to_low, to_high = (low - _HALF_A_DOT - starts) / spans, (high + _HALF_A_DOT - starts) / spans
    enter = np.maximum(np.maximum(*np.minimum(to_low, to_high).T), 0)
    leave = np.minimum(np.minimum(*np.maximum(to_low, to_high).T), 1)
    pieces = np.flatnonzero(enter <= leave)
    starts, spans = starts[pieces], spans[pieces]

    # A dot for each whole step on the longer axis keeps a curve one dot thick.
    steep = np.abs(spans[:, 1]) > np.abs(spans[:, 0])
    start, start_across = np.where(steep, starts.T[::-1], starts.T)
    span, span_across = np.where(steep, spans.T[::-1], spans.T)
    ends = start + span * enter[pieces], start + span * leave[pieces]
    first = np.ceil(np.minimum(*ends) - 1e-6).astype(np.intp)
    counts = np.floor(np.maximum(*ends) + 1e-6).astype(np.intp) - first + 1
    piece = np.repeat(np.arange(len(pieces)), counts)
    along = np.arange(len(piece)) + (first - np.cumsum(counts) + counts)[piece]
    slope = span_across / span
    across = np.rint((start_across - slope * start)[piece] + slope[piece] * along).astype(np.intp)
    x = np.clip(np.where(steep[piece], across, along), low[0], high[0])
    y = np.clip(np.where(steep[piece], along, across), low[1], high[1])
    return pieces[piece] // (paths.shape[1] - 1), x, y, along
