"""The line of tabs at the top of every screen, and the line of keys at the bottom."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.cells import cell_len
from rich.segment import Segment
from textual import events

from snaketui.shell import TABS
from snaketui.widgets.drawing import bar, fitted, spread
from snaketui.widgets.panel import Line, Panel

Hint: TypeAlias = tuple[str, str]  # keys, and what they do

_TAB_WIDTH = 9


class TopBar(Panel):
    DEFAULT_CSS = "TopBar { dock: top; height: 1; background: $surface; }"

    def __init__(self, tab: str) -> None:
        super().__init__()
        self._tab = tab
        self._context_text = ""
        self._training: tuple[str, float] | None = None

    def show_context(self, text: str) -> None:
        if text != self._context_text:
            self._context_text = text
            self.redraw()

    def show_training(self, training: tuple[str, float] | None) -> None:
        """A label and how far along the run is, if there is one."""
        if training != self._training:
            self._training = training
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        palette, left = self.palette, []
        for number, tab in enumerate(TABS, 1):
            if tab == self._tab:
                label = f" {number} {tab.title()}".ljust(_TAB_WIDTH)
                left.append(Segment(label, palette.badge(palette.green)))
            else:
                label = tab.title().ljust(_TAB_WIDTH - 3)
                left += [Segment(f" {number} ", palette.accent), Segment(label, palette.muted)]
        if self._training:
            label, fraction = self._training
            left += [Segment(f" {label} ", palette.info)]
            left += bar(fraction, 4 if width < 100 else 12, palette.info, palette.faint)
            left += [Segment(f" {fraction:.0%}", palette.info)]
        room = width - Segment.get_line_length(left) - 2
        context = self._context_text
        while cell_len(context) > room and " · " in context:
            context = context.rpartition(" · ")[0]
        context = fitted(context, room).rstrip()
        return [spread(left, [Segment(f"{context} ", palette.muted)], width)]

    async def on_click(self, event: events.Click) -> None:
        if event.x < _TAB_WIDTH * len(TABS):
            await self.app.run_action(f"show('{TABS[event.x // _TAB_WIDTH]}')")


class KeyBar(Panel):
    """Shows as many hints as fit, from the first, and always help and quit."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $surface; }"

    def __init__(self, hints: Sequence[Hint] = ()) -> None:
        super().__init__()
        self._hints = hints

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        def segments(keys: str, label: str) -> Line:
            return [
                Segment(f" {keys}", self.palette.accent),
                Segment(f" {label} ", self.palette.muted),
            ]

        always = [*segments("?", "help"), *segments("q", "quit")]
        line: Line = []
        for hint in self._hints:
            longer = line + segments(*hint)
            if Segment.get_line_length(longer + always) < width:
                line = longer
        return [spread(line, always, width)]
