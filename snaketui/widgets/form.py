"""A form of one-line fields, each with its label before it and its hint or error after it.

It is one widget. Mounting an `Input` for each of forty settings would take half a second, and keys
typed quickly could reach the wrong one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding

from snaketui.themes import ink
from snaketui.widgets.draft import Draft
from snaketui.widgets.drawing import fitted, wrapped
from snaketui.widgets.panel import Line
from snaketui.widgets.row_list import RowList
from snaketui.wording import printable

_BOX_WIDTH = 16
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_TURNS = {"left": -1, "h": -1, "right": 1, "l": 1}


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

    def __post_init__(self) -> None:
        self.label = self.label or self.key.replace("_", " ")


class Form(RowList[Field], inherit_bindings=False):
    DEFAULT_CSS = "Form { height: auto; }"
    BINDINGS = [Binding("pageup", "move(-10)"), Binding("pagedown", "move(10)")]

    def __init__(
        self, fields: Iterable[Field], edited: Callable[[Field], object] = lambda _: None
    ) -> None:
        """`edited` is called after each change, before the next key is read."""
        super().__init__()
        self.rows = list(fields)
        self.marks_cursor = False
        self.roomy = False
        self._edited = edited
        self._label_width = 0
        self._draft = Draft(self.rows[0].value)

    @property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for field in self.rows}

    @property
    def values(self) -> dict[str, str]:
        return {field.key: field.value for field in self.rows}

    def complain(self, errors: Mapping[str, str]) -> None:
        for field in self.rows:
            field.error = errors.get(field.key, "")
        self.redraw()

    def go_to(self, key: str) -> None:
        self.move_to(list(self.fields).index(key))
        self.screen.set_focus(self)

    def move_to(self, index: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        self._draft = Draft(self.rows[index].value)
        super().move_to(index)

    def draw(self, width: int, height: int) -> list[Line]:
        self._label_width = 2 + max(len(field.label) for field in self.rows)
        if self.styles.is_auto_height:
            return super().draw(width, self.screen.size.height)
        lines = super().draw(width - 2, height)
        shown = self.rows_in_view
        if len(shown) in (0, len(self.rows)):
            return lines
        top, bottom = (row * height // len(self.rows) for row in (shown[0], shown[-1] + 1))
        track, thumb = Segment("│", self.palette.faint), Segment("┃", self.palette.muted)
        return [
            [*Segment.adjust_line_length(line, width - 1), thumb if top <= y < bottom else track]
            for y, line in enumerate(lines)
        ]

    def draw_heading(self, index: int, width: int) -> list[Line]:
        palette, heading = self.palette, self.rows[index].heading
        if not heading:
            return []
        title = Segment(f" {heading} ", palette.muted + Style(bold=True))
        rule = Segment("─" * (width - len(heading) - 3), palette.faint)
        return [[]] * (self.roomy and index > 0) + [[Segment("─", palette.faint), title, rule]]

    def draw_row(self, row: Field, width: int) -> list[Line]:
        palette, active = self.palette, row is self.current and self.has_focus
        note_from = self._label_width + _BOX_WIDTH + 2
        room = width - note_from
        label = row.label.ljust(self._label_width)
        if row.error:
            note = wrapped(f"✕ {printable(row.error)}", room, palette.bad)
        elif active and row.hint:
            note = wrapped(row.hint, room, palette.muted)
        else:
            note = [[Segment(fitted(row.hint, room), ink(palette.faded(palette.foreground, 0.5)))]]
        start = [
            Segment(label, palette.strong if active else palette.muted),
            *self._box(row, active),
        ]
        margin = [Segment(" " * note_from)]
        return [[*start, Segment("  "), *note[0]], *(margin + line for line in note[1:])]

    def _box(self, field: Field, active: bool) -> Line:
        palette, width = self.palette, _BOX_WIDTH - 4
        style = ink(palette.foreground, palette.background if active else palette.panel)
        arrows = style + (palette.accent if active else palette.muted)
        if field.options:
            value = Segment(fitted(printable(field.value), width), style)
            return [Segment("◂ ", arrows), value, Segment(" ▸", arrows)]
        typed = [Segment(fitted(field.value, width + 2), style)]
        return [Segment("  ", style), *(self._draft.draw(width + 2, style) if active else typed)]

    def _set(self, value: str) -> None:
        field = self.rows[self.cursor]
        if value != field.value:
            field.value = value
            self._edited(field)
        self.redraw()

    def _turn(self, by: int) -> None:
        field = self.rows[self.cursor]
        self._set(field.options[(field.options.index(field.value) + by) % len(field.options)])

    def _step(self, by: int) -> None:
        """Past either end, the focus goes to what else can have it, or round to the other end."""
        if 0 <= self.cursor + by < len(self.rows):
            self.move_to(self.cursor + by)
        elif (self.screen.focus_next() if by > 0 else self.screen.focus_previous()) is self:
            self.move_to((self.cursor + by) % len(self.rows))

    def on_key(self, event: events.Key) -> None:
        options = self.rows[self.cursor].options
        if event.key in _STEPS:
            self._step(_STEPS[event.key])
        elif options and event.key in _TURNS:
            self._turn(_TURNS[event.key])
        elif options or event.key == "space":
            return
        elif event.is_printable:
            self._draft.insert(event.character or "")
            self._set(self._draft.text)
        elif self._draft.press(event.key):
            self._set(self._draft.text)
        else:
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        if not self.rows[self.cursor].options:
            self._draft.insert(event.text)
            self._set(self._draft.text)

    def clicked(self, x: int, times: int) -> None:
        x -= 1 + self._label_width
        if self.rows[self.cursor].options and 0 <= x < _BOX_WIDTH:
            self._turn(-1 if x < 2 else 1)
