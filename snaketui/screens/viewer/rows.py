"""Rows that the viewer's lists share."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.segment import Segment

from snaketui.library.facts import Fact
from snaketui.themes import Palette
from snaketui.widgets.drawing import fitted
from snaketui.widgets.panel import Line


def labelled(label: Line, figures: Line, width: int) -> Line:
    """The last segment of `label` is cut to leave room for `figures`, on the right."""
    *fixed, last = label
    room = width - Segment.get_line_length([*fixed, *figures])
    return [*fixed, Segment(fitted(last.text, room), last.style), *figures]


def fact_lines(facts: Iterable[Fact], width: int, palette: Palette) -> list[Line]:
    """A value that does not fit beside its name goes under it."""
    lines = []
    for name, text in facts:
        if cell_len(name + text) >= width:
            lines.append([Segment(name, palette.muted)])
            name = ""
        lines.append(labelled([Segment(name, palette.muted)], [Segment(text, palette.text)], width))
    return lines
