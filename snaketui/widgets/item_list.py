"""Textual's `OptionList`, for items that are drawn to fit its width, with captions between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from snaketui.themes import Palette, palette_of
from snaketui.widgets.panel import Line, Panel

Item = TypeVar("Item")


@dataclass
class Caption:
    """A row that the cursor skips."""

    line: Line


class _DrawnLine(Visual):
    """Drawn only when it comes into view, so that a list of thousands opens at once."""

    def __init__(self, draw: Callable[[int], Line]) -> None:
        self._draw = draw

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [Strip(self._draw(width)).adjust_cell_length(width).apply_style(style.rich_style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class ItemList(OptionList, Generic[Item]):
    """A subclass implements `list_rows` and `draw_item`, and calls `reload` when they change.

    `OptionHighlighted` is posted only when the user moves the cursor. A click moves it, and a
    double click posts `OptionSelected`. Enter is left for the screen to declare.
    """

    DEFAULT_CSS = """
    ItemList, ItemList:focus {
        height: 1fr; padding: 0; border: none;
        background: $background; background-tint: transparent;
        scrollbar-size-vertical: 1; scrollbar-gutter: stable;
        &.titled {
            border-top: solid $foreground 22%;
            border-title-color: $foreground 65%;
            border-title-style: bold;
        }
    }
    """
    BINDINGS = [
        Binding("k", "cursor_up", show=False),
        Binding("j", "cursor_down", show=False),
    ]
    CLICKS_TO_SELECT = 2

    def __init__(self, title: str = "") -> None:
        super().__init__(classes="titled" if title else None)
        self.border_title = f" {title} " if title else None
        self.item: Item | None = None  # under the cursor
        self.header: Panel | None = None
        self._rows: list[Item | Caption] = []
        self._listed_width = 0

    @property
    def palette(self) -> Palette:
        return palette_of(self.app)

    @property
    def items(self) -> list[Item]:
        return [row for row in self._rows if not isinstance(row, Caption)]

    @property
    def row_width(self) -> int:
        """The cells between the cursor's mark and the scrollbar."""
        return max(1, self.scrollable_content_region.width - 1)

    def list_rows(self, width: int) -> Iterable[Item | Caption]:
        raise NotImplementedError

    def draw_item(self, item: Item, width: int) -> Line:
        raise NotImplementedError

    def draw_header(self, width: int) -> Line:
        """The names of the columns, for a `ListHeader`."""
        return []

    def reload(self, item: Item | None) -> None:
        """List the rows afresh, with the cursor on `item`, or nowhere if that is not among them."""
        self._listed_width, scrolled = self.row_width, self.scroll_y
        self._rows = list(self.list_rows(self._listed_width))
        self.set_options(
            Option(_DrawnLine(partial(self._draw_row, index)), disabled=isinstance(row, Caption))
            for index, row in enumerate(self._rows)
        )
        if item == self.item:
            self.scroll_to(y=scrolled, animate=False, immediate=True)
        self.point_at(item)
        self.refresh()
        if self.header:
            self.header.redraw()

    def point_at(self, item: Item | None) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = next((at for at, row in enumerate(self._rows) if row == item), None)
        self.item = item

    def _draw_row(self, index: int, width: int) -> Line:
        row, palette = self._rows[index], self.palette
        mark = Segment(" ")
        if index == self.highlighted:
            mark = Segment("▌", palette.good if self.has_focus else palette.muted)
        return [mark, *(row.line if isinstance(row, Caption) else self.draw_item(row, width - 1))]

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if highlighted is not None and not isinstance(row := self._rows[highlighted], Caption):
            self.item = row
            captions_only = all(isinstance(each, Caption) for each in self._rows[:highlighted])
            if captions_only and highlighted < self.size.height:
                self.scroll_home(animate=False, immediate=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select"

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.reload(self.item))

    def on_resize(self) -> None:
        if self.row_width != self._listed_width:
            self.reload(self.item)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (offset := event.get_content_offset(self)) is None:
            return
        index = self.scroll_offset.y + offset.y
        if index < len(self._rows) and not isinstance(self._rows[index], Caption):
            self.highlighted = index
            if event.chain >= self.CLICKS_TO_SELECT:
                self.action_select()


class ListHeader(Panel):
    """Goes above a list, and stays there when that scrolls."""

    def __init__(self, listing: ItemList[Any], title: str = "") -> None:
        super().__init__(title)
        self._listing = listing
        listing.header = self

    def draw(self, width: int, height: int) -> list[Line]:
        return [[Segment(" "), *self._listing.draw_header(width - 2)]]
