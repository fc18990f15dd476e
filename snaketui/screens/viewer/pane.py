"""What the viewer asks of its body, whether that shows a network or a table."""

from collections.abc import Callable, Sequence

from textual.containers import Vertical
from textual.message import Message

from players.learned.save import Save
from snaketui.screens.base import FooterHint
from snaketui.widgets.drawing import flowed
from snaketui.widgets.panel import Line, Panel

WIDE = 130  # columns from which the side panels are roomy


class Pane(Vertical):
    DEFAULT_CSS = """
    Pane .side { width: 29; padding-right: 1; }
    Pane.wide .side { width: 42; margin-left: 1; }
    """

    class Changed(Message):
        """Its hints are no longer the same."""

    save: Save | None  # of what is on show, to watch
    variant = ""  # names what is on show, if that is not the save's champion

    def hints(self) -> Sequence[FooterHint]:
        raise NotImplementedError

    def search(self, text: str) -> int:
        """Returns the number of matches. No text ends the search."""
        raise NotImplementedError

    def focus_main(self) -> None:
        raise NotImplementedError

    def back(self) -> bool:
        """Leaves a side panel, and says whether there was one to leave."""
        return False

    def on_resize(self) -> None:
        self.set_class(self.size.width >= WIDE, "wide")


class Legend(Panel):
    """Its height is fixed, so that the picture keeps its size when the symbols change."""

    DEFAULT_CSS = "Legend { height: 1; padding-left: 1; }"

    def __init__(self, items: Callable[[], list[Line]]) -> None:
        super().__init__()
        self._items = items

    def draw(self, width: int, height: int) -> list[Line]:
        lines = flowed(self._items(), width)
        if len(lines) > height:
            lines = flowed(self._items(), width, " ")
        return lines
