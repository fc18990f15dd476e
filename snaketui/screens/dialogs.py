"""Small windows over a screen: their base, a question, and a line of text."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from players.system.errors import InputError
from snaketui.keys import DECLARED, key, section
from snaketui.shell import Shell
from snaketui.wording import printable

Answer = TypeVar("Answer")


class KeyButton(Button, can_focus=False):
    """Names a declared key, and does what that key does."""

    DEFAULT_CSS = """
    KeyButton.-style-default {
        min-width: 0; margin-left: 2;
        color: $foreground; background: $idle-cursor; text-style: none;
        &:hover { background: $cursor; }
    }
    """

    shell = getters.app(Shell)

    def __init__(self, id: str, label: str) -> None:
        text = Content.assemble((self.shell.key_name(id), "bold $key"), f" {label}")
        super().__init__(text, action=f"screen.{DECLARED[id].action}", compact=True)


class Dialog(ModalScreen[Answer | None]):
    """A subclass implements `compose_body`, and `action_accept` if it offers that button."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        &:ansi { background: transparent; }
        & > .window {
            width: 76; max-width: 100%; height: auto; max-height: 100%;
            padding: 1 2 0 2;
            background: $surface;
            border: round $primary;
            border-title-style: bold;
        }
        .buttons { dock: bottom; height: 2; padding-top: 1; align-horizontal: right; }
        .error { color: $error; }
    }
    """
    BINDINGS = section(
        "Dialogs",
        key("dialog.accept", "enter", "accept", "Accept"),
        key("dialog.cancel", "escape,q", "dismiss", "Cancel"),
    )
    BUTTONS: ClassVar[dict[str, str]] = {"dialog.accept": "accept", "dialog.cancel": "cancel"}

    shell = getters.app(Shell)

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="window") as window:
            window.border_title = Content(self._heading)
            yield from self.compose_body()
            yield HorizontalGroup(
                *(KeyButton(id, label) for id, label in self.BUTTONS.items()), classes="buttons"
            )

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_click(self, event: events.Click) -> None:
        outside_window = self.get_widget_at(*event.screen_offset)[0] is self
        if outside_window and self.is_active:
            self.dismiss()


class Confirm(Dialog[bool]):
    DEFAULT_CSS = "Confirm > .window { width: 56; }"
    BINDINGS = section(
        "Dialogs",
        key("dialog.yes", "y,Y", "accept", "Yes"),
        key("dialog.no", "n,N", "dismiss", "No"),
    )
    BUTTONS = {"dialog.yes": "yes", "dialog.no": "no"}

    def __init__(self, title: str, question: str) -> None:
        super().__init__(title)
        self._question = question

    def compose_body(self) -> ComposeResult:
        yield Static(printable(self._question), markup=False)

    def action_accept(self) -> None:
        self.dismiss(True)


class Ask(Dialog[bool]):
    """Asks for a line, until `accept` takes it without raising `InputError`."""

    def __init__(self, title: str, value: str, accept: Callable[[str], None]) -> None:
        super().__init__(title)
        self._accept = accept
        self._input = Input(printable(value), compact=True)
        self._error = Static(classes="error", markup=False)

    def compose_body(self) -> ComposeResult:
        yield from (self._input, self._error)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            # A file that is dragged onto a terminal arrives in quotes.
            self._accept(self._input.value.strip().strip("'\""))
        except InputError as error:
            self._error.update(printable(error))
        else:
            self.dismiss(True)
