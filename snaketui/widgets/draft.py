"""A short value while it is being typed."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from snaketui.widgets.panel import Line

_LONGEST = 200


class Draft:
    """It starts wholly selected, so that typing replaces it and an arrow key keeps it."""

    def __init__(self, text: str) -> None:
        self._before, self._after = text, ""  # the caret
        self._selected = True

    @property
    def text(self) -> str:
        return self._before + self._after

    def insert(self, typed: str) -> None:
        """No value holds a space, so a screen may give that key a meaning."""
        self._drop_selection()
        kept = "".join(filter(str.isprintable, "".join(typed.split())))
        self._before += kept[: max(0, _LONGEST - len(self.text))]

    def press(self, key: str) -> bool:
        """Returns whether it is an editing key."""
        caret = len(self._before)
        match key:
            case "backspace" | "delete" if self._selected:
                self._drop_selection()
            case "backspace":
                self._before = self._before[:-1]
            case "delete" | "ctrl+d":
                self._after = self._after[1:]
            case "ctrl+u" | "ctrl+w":
                self._before = ""
            case "ctrl+k":
                self._after = ""
            case "home" | "ctrl+a":
                self._put_caret(0)
            case "end" | "ctrl+e":
                self._put_caret(len(self.text))
            case "left":
                self._put_caret(0 if self._selected else max(0, caret - 1))
            case "right":
                self._put_caret(caret + 1)
            case _:
                return False
        self._selected = False
        return True

    def draw(self, width: int, style: Style) -> Line:
        """Exactly `width` cells, with the caret in view."""
        before, under, inverse = self._before, self._after[:1] or " ", style + Style(reverse=True)
        while cell_len(before + under) > width:
            before = before[1:]
        line = [Segment(before, style), Segment(under, inverse), Segment(self._after[1:], style)]
        if self._selected and before:
            line = [Segment(before, inverse)]
        return Segment.adjust_line_length(line, width, style)

    def _put_caret(self, at: int) -> None:
        self._before, self._after = self.text[:at], self.text[at:]

    def _drop_selection(self) -> None:
        if self._selected:
            self._before, self._selected = "", False
