"""A form of one-line fields, each with its label before it and its hint or error after it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Label, OptionList, Select

from players.system.files import is_code
from snaketui.wording import printable

_LONGEST_VALUE = 200


@dataclass
class Field:
    """One of `options` if there are any, or else typed text. An error takes the hint's place."""

    key: str
    value: str
    hint: str = ""
    options: Sequence[str] = ()
    label: str = ""  # by default, the key
    heading: str = ""  # of the group that it starts
    error: str = ""
    is_path: bool = False  # so it may hold spaces

    def __post_init__(self) -> None:
        self.label = self.label or self.key.replace("_", " ")


class TextBox(Input):
    """Only a path holds a space, so elsewhere Space is left, with Enter, for the screen to use."""

    _EDITING = {each.key: each.action for each in Binding.make_bindings(Input.BINDINGS)}

    def __init__(self, field: Field, changed: Callable[[str], None]) -> None:
        self._changed, self._is_path = changed, field.is_path
        super().__init__(field.value, compact=True, max_length=_LONGEST_VALUE)

    @property
    def _takes_space(self) -> bool:
        return self._is_path and bool(self.value) and not is_code(Path(self.value))

    def validate_value(self, value: str) -> str:
        return "".join(filter(str.isprintable, value if self._is_path else "".join(value.split())))

    def watch_value(self, value: str) -> None:
        self._changed(value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return (key != "space" or self._takes_space) and super().check_consume_key(key, character)

    async def on_key(self, event: events.Key) -> None:
        """A binding would act only after later keys, when several arrive together."""
        if event.key == "space" and not self._takes_space:
            event.prevent_default()
        elif event.key != "enter" and event.key in self._EDITING:
            await self.run_action(self._EDITING[event.key])
            event.stop()


class Choice(Select[str], inherit_bindings=False):
    """Left and right go through the options, and a click lists them."""

    BINDINGS = [
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("right,l", "turn(1)", show=False, priority=True),
        Binding("alt+down", "show_overlay", show=False),
    ]

    def __init__(self, field: Field, changed: Callable[[str], None]) -> None:
        labelled = [(Content(printable(option)), option) for option in field.options]
        super().__init__(
            labelled, value=field.value, allow_blank=False, compact=True, type_to_search=False
        )
        self.choices, self._changed = field.options, changed

    def watch_value(self, value: str) -> None:
        self._changed(value)

    def action_turn(self, by: int) -> None:
        if self.selection is not None:
            self.value = self.choices[(self.choices.index(self.selection) + by) % len(self.choices)]


class FieldRow(HorizontalGroup):
    DEFAULT_CSS = """
    FieldRow {
        & > .name { height: 1; padding-left: 1; color: $foreground 65%; }
        & > TextBox, & > Choice { width: 18; background: $panel; }
        & > TextBox.-textual-compact { padding: 0 1; }
        & > Choice.-textual-compact > SelectCurrent { padding: 0 1; background: transparent; }
        & > Choice > SelectOverlay.-textual-compact { border: round $primary !important; }
        & SelectCurrent Static#label { text-wrap: nowrap; text-overflow: ellipsis; }
        & > .note {
            width: 1fr; padding-left: 2; color: $foreground 50%;
            text-wrap: nowrap; text-overflow: ellipsis;
        }
        &.active { background: $cursor; }
        &.active > .name {
            padding: 0; border-left: outer $primary; color: $foreground; text-style: bold;
        }
        &.active > TextBox, &.active > Choice { background: $background; }
        &.active > .note { color: $foreground 75%; text-wrap: wrap; }
        & > .note.error { color: $error; text-wrap: wrap; }
    }
    """

    def __init__(self, field: Field, edited: Callable[[Field], object]) -> None:
        super().__init__()
        self.field, self._edited = field, edited
        self.name_label = Label(classes="name", markup=False)
        self._note = Label(classes="note", markup=False)
        self.control = (
            Choice(field, self._changed) if field.options else TextBox(field, self._changed)
        )

    def compose(self) -> ComposeResult:
        yield from (self.name_label, self.control, self._note)

    def show(self, field: Field) -> None:
        self.field = field
        if self.control.is_mounted:
            self.control.value = field.value
        note = f"✕ {printable(field.error)}" if field.error else printable(field.hint)
        for label, text in (self.name_label, field.label), (self._note, note):
            if label.content != text:
                label.update(text)
        self._note.set_class(bool(field.error), "error")

    def _changed(self, value: str) -> None:
        if value != self.field.value and self.is_mounted:
            self.field.value = value
            self._edited(self.field)

    def on_mount(self) -> None:
        self.show(self.field)

    def on_descendant_focus(self) -> None:
        self.add_class("active")

    def on_descendant_blur(self) -> None:
        self.set_class(self.has_focus_within, "active")

    def on_click(self) -> None:
        if not self.has_focus_within:
            self.control.focus()


class Heading(Label):
    DEFAULT_CSS = """
    Heading {
        width: 1fr; height: 1;
        border-top: solid $foreground 22%;
        border-title-color: $foreground 65%;
        border-title-style: bold;
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = f" {title} "


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The `Field`s hold the values, so they can be read and set before their rows are mounted."""

    DEFAULT_CSS = "Form { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }"
    # With priority, the focus moves before the next key is sent to a field.
    BINDINGS = [
        Binding("up,shift+tab", "move(-1)", show=False, priority=True),
        Binding("down,tab", "move(1)", show=False, priority=True),
        Binding("pageup", "page(-10)", show=False, priority=True),
        Binding("pagedown", "page(10)", show=False, priority=True),
    ]

    def __init__(
        self, fields: Iterable[Field], edited: Callable[[Field], object] = lambda _: None
    ) -> None:
        """`edited` is called after each change, and may change any field."""
        super().__init__()
        self.fields = {field.key: field for field in fields}
        self._edited = edited
        self._rows: dict[str, FieldRow] = {}
        self._headings: dict[str, Heading] = {}

    @property
    def values(self) -> dict[str, str]:
        return {key: field.value for key, field in self.fields.items()}

    @property
    def current(self) -> str | None:
        """The key of the field that has the focus."""
        return next((key for key, row in self._rows.items() if row.has_focus_within), None)

    def compose(self) -> ComposeResult:
        for field in self.fields.values():
            yield from self._widgets_for(field)
        self._refresh_rows()

    def show(self, fields: Iterable[Field]) -> None:
        """Other fields. Mounting is slow, so a row that suits one of them is kept."""
        self.fields = {field.key: field for field in fields}
        for key, row in list(self._rows.items()):
            field = self.fields.get(key)
            if not field or (field.options, field.heading) != (
                row.field.options,
                row.field.heading,
            ):
                self._rows.pop(key).remove()
                if key in self._headings:
                    self._headings.pop(key).remove()
        before: Widget | None = None
        for key, field in self.fields.items():
            if key in self._rows:
                self._rows[key].field = field
            elif before:
                self.mount_all(self._widgets_for(field), after=before)
            else:
                self.mount_all(self._widgets_for(field), before=0)
            before = self._rows[key]
        self._refresh_rows()

    def complain(self, errors: Mapping[str, str]) -> None:
        for key, field in self.fields.items():
            field.error = errors.get(key, "")
        self._refresh_rows()

    def go_to(self, key: str) -> None:
        row = self._rows[key]
        if row.control.is_mounted:
            self.screen.set_focus(row.control, scroll_visible=False)
        else:
            row.call_later(row.control.focus, scroll_visible=False)

    def _widgets_for(self, field: Field) -> list[Widget]:
        row = self._rows[field.key] = FieldRow(field, self._field_edited)
        if not field.heading:
            return [row]
        self._headings[field.key] = Heading(field.heading)
        return [self._headings[field.key], row]

    def _field_edited(self, field: Field) -> None:
        self._edited(field)
        self._refresh_rows()

    def _refresh_rows(self) -> None:
        width = 3 + max(len(field.label) for field in self.fields.values())
        for key, row in self._rows.items():
            row.name_label.styles.width = width
            row.show(self.fields[key])

    def on_descendant_focus(self) -> None:
        if key := self.current:
            self.call_after_refresh(self._reveal, key)

    def _reveal(self, key: str) -> None:
        """After a refresh, as the row may have grown to show its whole hint."""
        for widget in filter(None, (self._headings.get(key), self._rows.get(key))):
            self.scroll_to_widget(widget, animate=False, immediate=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An open list of options has the arrows to itself."""
        return not isinstance(self.screen.focused, OptionList)

    def action_move(self, by: int) -> None:
        (self.screen.focus_next if by > 0 else self.screen.focus_previous)()

    def action_page(self, by: int) -> None:
        keys = list(self.fields)
        self.go_to(keys[max(0, min(len(keys) - 1, keys.index(self.current or keys[0]) + by))])
