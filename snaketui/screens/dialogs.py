"""Small windows over a screen: a question, a line of text, and help."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from players.system.errors import InputError
from snaketui.widgets.bars import TABS, Hint
from snaketui.widgets.drawing import wrapped
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import printable

Answer = TypeVar("Answer")

EVERYWHERE: Sequence[Hint] = (
    (" ".join(str(number + 1) for number in range(len(TABS))), ", ".join(TABS)),
    ("Tab  Esc", "move the focus; go back"),
    ("Ctrl+T", "light or dark theme"),
    ("q  Ctrl+C", "quit"),
)


class Dialog(ModalScreen[Answer | None]):
    """Esc or `q` closes it with no answer."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        & > .window {
            width: 76; max-width: 100%; height: auto; max-height: 100%;
            padding: 1 2;
            background: $surface;
            border: round $primary;
            border-title-style: bold;
            border-subtitle-color: $accent;
            scrollbar-size-vertical: 1;
        }
        .error { color: $error; }
    }
    """
    BINDINGS = [Binding("escape,q", "dismiss")]

    def window(self, title: str, keys: str, scrolling: bool = False) -> Vertical | VerticalScroll:
        window = (VerticalScroll if scrolling else Vertical)(classes="window")
        window.border_title, window.border_subtitle = title, keys
        return window


class Confirm(Dialog[bool]):
    DEFAULT_CSS = "Confirm > .window { width: 56; }"
    BINDINGS = [Binding("y,Y,enter", "dismiss(True)"), Binding("n,N", "dismiss")]

    def __init__(self, title: str, question: str) -> None:
        super().__init__()
        self._heading, self._question = title, question

    def compose(self) -> ComposeResult:
        with self.window(self._heading, "y yes · n no"):
            yield Static(printable(self._question), markup=False)


class Ask(Dialog[bool]):
    """Asks for a line, until `accept` takes it without raising `InputError`."""

    def __init__(self, title: str, value: str, accept: Callable[[str], None]) -> None:
        super().__init__()
        self._heading, self._accept = title, accept
        self._input = Input(printable(value), compact=True)
        self._error = Static(classes="error", markup=False)

    def compose(self) -> ComposeResult:
        with self.window(self._heading, "Enter accept · Esc cancel"):
            yield self._input
            yield self._error

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            # A file that is dragged onto a terminal arrives in quotes.
            self._accept(event.value.strip().strip("'\""))
        except InputError as error:
            self._error.update(printable(error))
        else:
            self.dismiss(True)


class KeyTable(Panel):
    def __init__(self, title: str, hints: Sequence[Hint]) -> None:
        super().__init__(title)
        self._hints = hints

    def draw(self, width: int, height: int) -> list[Line]:
        lines = []
        for keys, meaning in self._hints:
            for index, line in enumerate(wrapped(meaning, width - 20, self.palette.text)):
                lines.append(
                    [Segment(("" if index else keys).ljust(20), self.palette.accent), *line]
                )
        return lines


class Help(Dialog[None]):
    DEFAULT_CSS = "Help > .window { padding: 0 2; }"
    BINDINGS = [
        Binding("question_mark", "dismiss"),
        *(Binding(str(n), f"go('{tab}')") for n, tab in enumerate(TABS, 1)),
    ]

    def __init__(self, sections: Mapping[str, Sequence[Hint]]) -> None:
        super().__init__()
        self._sections = {**sections, "Everywhere": EVERYWHERE}

    def compose(self) -> ComposeResult:
        with self.window("Help", "↑↓ scroll · Esc close", scrolling=True):
            for title, hints in self._sections.items():
                yield KeyTable(title, hints)

    def action_go(self, tab: str) -> None:
        self.app.call_later(self.app.run_action, f"show('{tab}')")
        self.dismiss()
