"""One-line form fields, each with its label before it and its error after it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import Input, Static

from snaketui.widgets.drawing import fitted
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import harmless


class Edited(Message):
    pass


class Choice(Panel, can_focus=True):
    """One of a few words, changed with the left and right keys."""

    BINDINGS = [Binding("left,h", "turn(-1)"), Binding("right,l", "turn(1)")]

    def __init__(self, options: Sequence[str], value: str) -> None:
        super().__init__()
        self.options = options
        self.value = value

    def draw(self, width: int, height: int) -> list[Line]:
        arrows = self.palette.accent if self.has_focus else self.palette.muted
        value = Segment(fitted(harmless(self.value), width - 4), self.palette.text)
        return [[Segment("◂ ", arrows), value, Segment(" ▸", arrows)]]

    def action_turn(self, by: int) -> None:
        self.value = self.options[(self.options.index(self.value) + by) % len(self.options)]
        self.redraw()
        self.post_message(Edited())

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 2 else 1)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()


class Word(Input):
    """A typed value. None holds a space, so a screen may give that key a meaning."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "space" and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.key == "space":
            event.prevent_default()


class Field(Horizontal):
    """A `Choice` if there are `options`, or else typed text. An error takes the hint's place."""

    DEFAULT_CSS = """
    Field {
        height: auto;
        &.first {
            border-top: solid $foreground 22%;
            border-title-color: $foreground 65%;
            border-title-style: bold;
        }
        & > .label { width: 20; color: $foreground 65%; }
        &:focus-within > .label { color: $foreground; text-style: bold; }
        & > Input, & > Choice { width: 16; height: 1; background: $panel; }
        & > Input { padding: 0 1 0 2 !important; }
        & > Input:focus, & > Choice:focus { background: $primary 22%; }
        & > .note { width: 1fr; padding-left: 2; color: $foreground 50%; }
        & > .note { text-wrap: nowrap; text-overflow: ellipsis; }
        &:focus-within > .note, &.wrong > .note { text-wrap: wrap; }
        &.wrong > .note { color: $error; }
    }
    """

    def __init__(
        self, key: str, value: str, hint: str = "", options: Sequence[str] = (), label: str = ""
    ) -> None:
        super().__init__()
        self.key = key
        self._hint = hint = hint[:1].lower() + hint[1:] if hint[1:2].islower() else hint
        self._label = label or key.replace("_", " ")
        self._note = Static(hint, classes="note", markup=False)
        self.editor = Choice(options, value) if options else Word(value, compact=True)

    @property
    def value(self) -> str:
        return self.editor.value.strip()

    def compose(self) -> ComposeResult:
        yield Static(self._label, classes="label")
        yield self.editor
        yield self._note

    def under(self, heading: str) -> Self:
        """Start a group of fields with this one."""
        self.border_title = f" {heading} "
        return self.add_class("first")

    def set(self, value: str) -> None:
        self.editor.value = value

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        self.complain("")

    def complain(self, error: str) -> None:
        self.set_class(bool(error), "wrong")
        self._note.update(f"✕ {harmless(error)}" if error else self._hint)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.editor.has_focus:
            self.post_message(Edited())


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Form { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }"
    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]

    def __init__(self, fields: Iterable[Field]) -> None:
        self.fields = {field.key: field for field in fields}
        super().__init__(*self.fields.values())

    @property
    def values(self) -> dict[str, str]:
        return {key: field.value for key, field in self.fields.items()}

    def complain(self, errors: Mapping[str, str]) -> None:
        for key, field in self.fields.items():
            field.complain(errors.get(key, ""))
