"""What the viewer asks of its body, whether that shows a network or a table."""

from collections.abc import Callable, Sequence

from textual import getters
from textual.containers import Vertical
from textual.message import Message

from players.learned.save import Save
from snaketui.screens.base import FooterHint
from snaketui.screens.viewer.game_stepper import GameStepper
from snaketui.shell import Shell
from snaketui.widgets.drawing import flowed
from snaketui.widgets.panel import Line, Panel

WIDE = 130  # columns from which the side panels are roomy


class Pane(Vertical):
    DEFAULT_CSS = """
    Pane .side { width: 30; margin-left: 1; }
    Pane.wide .side { width: 42; }
    """

    class Changed(Message):
        """Its hints are no longer the same."""

    shell = getters.app(Shell)
    variant = ""  # names what is on show, if that is not the save's champion

    def __init__(self, save: Save | None, game: GameStepper | None) -> None:
        super().__init__()
        self.save, self.game = save, game  # `save` is of what is on show

    def step(self, by: int) -> None:
        """Through the game if there is one, or else through the champions."""
        raise NotImplementedError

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
    DEFAULT_CSS = "Legend { max-height: 2; padding-left: 1; }"

    def __init__(self, items: Callable[[], list[Line]]) -> None:
        super().__init__()
        self._items = items

    def draw(self, width: int, height: int) -> list[Line]:
        return flowed(self._items(), width)
