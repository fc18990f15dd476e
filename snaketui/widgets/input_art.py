"""Lays out any sense set's inputs: as a table, a picture, rows of arrows and single gauges."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from players.explanation import Thought
from players.game.grid import DIRECTION_NAMES, MOVE_NAMES
from players.senses.sense_set import SenseSet
from snaketui.themes import Palette
from snaketui.widgets.drawing import ARROWS, bar, fitted, flowed, wrapped
from snaketui.widgets.input_picture import InputPicture
from snaketui.widgets.panel import Line
from snaketui.wording import compact, printable

POSITION = "input"  # the key of a style's `meta` that says which input it draws

_WAYS = dict(zip(DIRECTION_NAMES, ARROWS, strict=True))
_MOST_COLUMNS = 4
_LEAST_BESIDE = 15  # columns beside a picture
_WHOLE_SENTENCES = 26  # columns
_ROWS_OF_WORDS = 10  # beside the picture of a sparse set, if there is room


@lru_cache(maxsize=4096)
def _tagged(style: Style | None, position: int) -> Style:
    return Style.from_meta({POSITION: position}) + style


class InputArt:
    def __init__(self, senses: SenseSet) -> None:
        inputs = senses.inputs
        self._picture = InputPicture(senses) if senses.picture else None
        left = [at for at, each in enumerate(inputs) if not (self._picture and each.place)]
        self._table = [] if senses.sparse else _table_of(senses, left)
        tabled = {at for row in self._table for at in row}
        self._compasses: dict[str, list[int]] = {}  # such as fruit-up to fruit-left, by "fruit"
        self._gauges: list[int] = []
        for at in (at for at in left if at not in tabled):
            subject, _, way = inputs[at].label.rpartition("-")
            if way in _WAYS and _has_all_ways(senses, subject):
                self._compasses.setdefault(subject, []).append(at)
            else:
                self._gauges.append(at)
        self.spare_rows = 0  # of the lines last drawn, those that a smaller picture would save
        self._scales = dict.fromkeys(left, 1.0)  # a user's inputs may be of any size

    def draw(
        self, thought: Thought, pointed: int | None, width: int, rows: int, palette: Palette
    ) -> list[Line]:
        """A picture is drawn small if it would take more than `rows`."""
        self._thought, self._pointed, self._palette = thought, pointed, palette
        lines = self._draw_table(width)
        if self._picture is None:
            return lines + self._draw_rest(width)
        tiles = self._picture.draw(thought, pointed, width, rows - len(lines), palette)
        picture = [
            [Segment(text, style if at is None else _tagged(style, at)) for text, style, at in row]
            for row in tiles
        ]
        margin = max(map(Segment.get_line_length, picture)) + 2
        least = self._picture.least_rows
        if width - margin < _LEAST_BESIDE:
            self.spare_rows = len(picture) - least
            return lines + picture + self._draw_rest(width)
        beside = wrapped(thought.senses.caption, width - margin, palette.muted)
        beside += self._draw_rest(width - margin)
        if thought.senses.sparse:  # the picture says it all, so the words may be cut short
            height = max(len(picture), min(rows, _ROWS_OF_WORDS))
            beside = (beside + [[]] * height)[:height]
        else:
            least = max(least, len(beside))
        self.spare_rows = max(len(picture), len(beside)) - least
        pairs = zip_longest(picture, beside, fillvalue=Line())
        return lines + [Segment.adjust_line_length(left, margin) + right for left, right in pairs]

    def _draw_table(self, width: int) -> list[Line]:
        if not self._table:
            return []
        thought, palette = self._thought, self._palette
        inputs, first_row = thought.senses.inputs, self._table[0]
        by_move = inputs[first_row[0]].group != inputs[first_row[-1]].group
        names = [inputs[row[0]].label if by_move else inputs[row[0]].group for row in self._table]
        margin = min(width // 3, max(7, *map(cell_len, names)))
        cell = (width - margin) // len(first_row)
        header, fatal = [Segment(" " * margin)], set()
        for column, at in enumerate(first_row):
            name = inputs[at].group if by_move else inputs[at].label
            mark, style = self._move_mark(name if by_move else "")
            header.append(Segment(fitted(mark + printable(name), cell), style))
            # All zeros would look like a move that is merely poor.
            if mark == "✕" and not any(thought.inputs[row[column]] for row in self._table):
                fatal.add(column)
        lines = [header]
        for number, (name, row) in enumerate(zip(names, self._table, strict=True)):
            line = [self._label(name, margin, row)]
            for column, at in enumerate(row):
                word = "fatal" if number == (len(self._table) - 1) // 2 else "·"
                crash = [Segment(word.center(5).ljust(cell - 1), palette.bad)]
                drawn = crash if column in fatal else self._gauge(at, cell - 1)
                line += self._pointable(at, [Segment(" "), *drawn])
            lines.append(line)
        return lines

    def _move_mark(self, name: str) -> tuple[str, Style]:
        """For the heading of a column, which may be a move's."""
        thought, palette = self._thought, self._palette
        if thought.moves == MOVE_NAMES and name in MOVE_NAMES and thought.fatal:
            move = MOVE_NAMES.index(name)
            if thought.fatal[move]:
                return "✕", palette.bad
            if move == thought.move:
                return "▸", palette.accent
        return " ", palette.muted

    def _draw_rest(self, width: int) -> list[Line]:
        inputs = self._thought.senses.inputs
        if self._thought.senses.sparse:
            return [self._in_words(at, width) for at in self._gauges if self._thought.inputs[at]]
        margin = max((cell_len(subject) for subject in self._compasses), default=0) + 1
        compasses = [
            [self._label(subject, margin, row), *chain.from_iterable(map(self._arrow, row))]
            for subject, row in self._compasses.items()
        ]
        longest = max((cell_len(inputs[at].name) for at in self._gauges), default=0)
        columns = max(1, (width + 2) // (longest + (14 if width >= 60 else 8)))
        cell = (width + 2) // columns - 2
        margin = min(longest + 1, cell - 5)
        gauges = [
            self._pointable(
                at, [self._label(inputs[at].name, margin, [at]), *self._gauge(at, cell - margin)]
            )
            for at in self._gauges
        ]
        return flowed(compasses, width) + flowed(gauges, width)

    def _in_words(self, at: int, width: int) -> Line:
        each, palette = self._thought.senses.inputs[at], self._palette
        words = printable(each.says(1) if each.says else each.name)
        words = fitted(words if width >= _WHOLE_SENTENCES else _in_note_form(words), width)
        style = palette.accent if at in self._thought.deciding else palette.text
        return self._pointable(at, [Segment(words, style)])

    def _arrow(self, at: int) -> Line:
        if not self._thought.inputs[at]:
            return self._pointable(at, [Segment("· ", self._palette.faint)])
        way = self._thought.senses.inputs[at].label.rpartition("-")[2]
        return self._pointable(at, [Segment(f"{_WAYS[way]} ", self._style(at))])

    def _label(self, name: str, width: int, row: Sequence[int]) -> Segment:
        """Pointing at a row's name is pointing at its input for the chosen move."""
        thought, palette = self._thought, self._palette
        named = [at for at in row if at in thought.deciding]
        chosen = thought.moves[thought.move] if thought.outputs else ""
        mine = [at for at in row if thought.senses.inputs[at].group == chosen]
        style = palette.accent if named else palette.muted
        return Segment(fitted(printable(name), width), _tagged(style, [*mine, *row][0]))

    def _style(self, at: int) -> Style:
        if at in self._thought.deciding:
            return self._palette.accent
        return self._palette.warning if self._thought.inputs[at] < 0 else self._palette.info

    def _gauge(self, at: int, width: int) -> Line:
        palette, value = self._palette, self._thought.inputs[at]
        self._scales[at] = scale = max(self._scales[at], abs(value))
        room = min(width, 4 if scale == 1 else 7)
        style = palette.text if value or at in self._thought.deciding else palette.faint
        number = Segment(fitted(f" {_figure(value)}", room), style)
        return [*bar(abs(value) / scale, width - room, self._style(at), palette.faint), number]

    def _pointable(self, at: int, line: Line) -> Line:
        if at == self._pointed:
            line = list(Segment.apply_style(line, post_style=self._palette.lit_band))
        return [Segment(text, _tagged(style, at)) for text, style, _ in line]


def _in_note_form(words: str) -> str:
    """Such as "fruit 2 ahead", from "the fruit is 2 ahead"."""
    return re.sub(r"^(the|it is in|it is) | is(?= )", "", words)


def _figure(value: float) -> str:
    """Three characters, for one from -1 to 1."""
    if abs(value) > 1:
        return compact(value)
    rounded = round(value, 1 if value < 0 else 2) + 0.0  # never -0
    return f"{rounded:.0f}" if rounded % 1 == 0 else f"{rounded:.2f}".replace("0.", ".")[:3]


def _table_of(senses: SenseSet, positions: Sequence[int]) -> list[Sequence[int]]:
    """A column for each move or, if many groups have the same few labels, a row for each group."""
    groups: dict[str, dict[str, int]] = {}
    for at in positions:
        if group := senses.inputs[at].group:
            groups.setdefault(group, {})[senses.inputs[at].label] = at
    labels = {tuple(group) for group in groups.values()}
    if len(groups) > len(MOVE_NAMES) and len(labels) == 1 and len(labels.pop()) <= _MOST_COLUMNS:
        return [list(group.values()) for group in groups.values()]
    return list(senses.for_each_move.values())


def _has_all_ways(senses: SenseSet, subject: str) -> bool:
    """A user's inputs have no words, and might be numbers of any size whatever their names."""
    worded = {each.name for each in senses.inputs if each.says}
    return all(f"{subject}-{way}" in worded for way in _WAYS)
