"""The pane for what a player's file prints, and for its traceback."""

from collections.abc import Sequence

from rich.cells import chop_cells
from rich.segment import Segment

from snaketui.widgets.panel import Line, Panel
from snaketui.wording import printable

_LONGEST_LINE = 400  # characters; the rest is left out


class Prints(Panel):
    """The last lines, as a terminal would show them."""

    def __init__(self) -> None:
        super().__init__("It printed")
        self._printed: Sequence[str] = ()
        self._most_rows = 0

    def show(self, printed: Sequence[str], has_failed: bool) -> None:
        """A traceback gets twice the room."""
        rows = max(3, self.screen.size.height // 6) * (2 if has_failed else 1)
        if (last := tuple(printed)[-rows:], rows) != (self._printed, self._most_rows):
            self._printed, self._most_rows = last, rows
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = (printable(each[:_LONGEST_LINE].rstrip().expandtabs(4)) for each in self._printed)
        rows = [row for line in lines for row in chop_cells(line, width) or [""]]
        return [[Segment(row, self.palette.text)] for row in rows[-self._most_rows :]]
