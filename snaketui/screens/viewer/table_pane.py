"""The viewer's body for a Q-table: the states seen, in words, and a sketch of the current one."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from players.explanation import best_output
from players.game.grid import DIRECTION_NAMES, MOVE_NAMES, turned
from players.learned.save import Save
from players.networks.description import Table
from players.networks.topics import by_topic, state_in_words, state_of, state_parts
from snaketui.library.facts import origin_facts, table_facts
from snaketui.screens.base import FooterHint
from snaketui.screens.viewer.game_stepper import GameStepper
from snaketui.screens.viewer.pane import Legend, Pane
from snaketui.screens.viewer.rows import fact_lines, labelled
from snaketui.themes import ink
from snaketui.widgets import network_art as art
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.drawing import bar, fitted, wrapped
from snaketui.widgets.item_list import Caption, ItemList, ListHeader
from snaketui.widgets.panel import Line, Panel

_STEPS = dict(zip(DIRECTION_NAMES, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))
_HEADS = dict(zip(DIRECTION_NAMES, "▲▶▼◀", strict=True))
_REACH = 2  # tiles from the head to the sketch's edge


def _says(clause: list[str], phrase: list[str]) -> bool:
    """Each word of the phrase starts one of the clause's. Only "no danger" finds no danger."""
    if clause[0] == "no" and phrase and not any(word.startswith("no") for word in phrase):
        return False
    return all(word == "and" or any(each.startswith(word) for each in clause) for word in phrase)


class StateList(ItemList[int]):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.strong = (
            max((abs(value) for row in table.rows.values() for value in row), default=0) or 1
        )
        self._topics = list(by_topic(table.inputs))
        self._words = {
            state: [" ".join(parts) for parts in state_parts(table, state).values()]
            for state in table.rows
        }
        self._widths = [
            max(len(topic), *(len(words[at]) for words in self._words.values()), 0)
            for at, topic in enumerate(self._topics)
        ]
        self._in_order = self._shown = sorted(self._words, key=self._order)
        self.item = next(iter(self._shown), None)

    def _order(self, state: int) -> tuple[int, list[str]]:
        words = self._words[state]
        return len(words[0].split()), words

    def keep(self, text: str) -> int:
        """Only the states that hold each of the comma-separated phrases, such as "fruit up"."""
        phrases = [phrase.split() for phrase in text.lower().split(",")]

        def holds(state: int) -> bool:
            clauses = [
                [topic, *parts] if parts else ["no", "none", topic]
                for topic, parts in state_parts(self.table, state).items()
            ]
            return all(any(_says(clause, phrase) for clause in clauses) for phrase in phrases)

        self._shown = list(filter(holds, self._in_order))
        self.reload(self.item if self.item in self._shown else next(iter(self._shown), None))
        return len(self._shown)

    def _columns(self, words: Sequence[str], width: int) -> str:
        gap = " " * max(1, min(12, (width - 50) // 8))
        return gap.join(word.ljust(room) for word, room in zip(words, self._widths, strict=True))

    def _value_width(self, width: int) -> int:
        return max(6, min(30, (width - len(self._columns(self._topics, width)) - 2) // 3))

    def draw_header(self, width: int) -> Line:
        names = "".join(name.center(self._value_width(width)) for name in self.table.outputs)
        topics, style = self._columns(self._topics, width), self.palette.strong
        return labelled([Segment(topics, style)], [Segment(names, style)], width)

    def list_rows(self, width: int) -> Sequence[int | Caption]:
        return self._shown or [Caption([Segment("No states.", self.palette.muted)])]

    def draw_item(self, item: int, width: int) -> Line:
        values, cell, figures = self.table.rows[item], self._value_width(width), []
        for move, value in enumerate(values):
            text = " ▸"[move == best_output(values)] + art.signed(value, 5 if cell > 6 else 4)
            figures.append(Segment(text.center(cell), art.heat(self.palette, value, self.strong)))
        words = self._columns([each or "none" for each in self._words[item]], width).rstrip()
        return labelled([Segment(words)], figures, width)


class Sketch(Panel):
    """The current state as the snake meets it, its values, and the save's facts."""

    DEFAULT_CSS = "Sketch { height: 1fr; }"

    def __init__(self, states: StateList, save: Save | None) -> None:
        super().__init__("This state")
        self._states, self._save = states, save

    def draw(self, width: int, height: int) -> list[Line]:
        table, state, palette = self._states.table, self._states.item, self.palette
        about = fact_lines([*origin_facts(self._save, table), *table_facts(table)], width, palette)
        if state is None:
            return about
        values, moves = table.rows[state], []
        for move, (name, value) in enumerate(zip(table.outputs, values, strict=True)):
            chosen, style = move == best_output(values), ink(art.sign_colour(palette, value))
            label = Segment(
                fitted(f"{'▸' if chosen else ' '}{name}", 7),
                palette.strong if chosen else palette.muted,
            )
            gauge = bar(abs(value) / self._states.strong, max(1, width - 14), style, palette.faint)
            moves.append([label, *gauge, Segment(f" {art.signed(value, 6)}", style)])
        words = wrapped(state_in_words(table, state), width, palette.text, 3 if width < 36 else 2)
        scene = self._scene(
            state_parts(table, state), width, 2 if height > 30 and width > 20 else 1
        )
        return [*scene, *words, *moves, [], *about]

    def _scene(self, parts: dict[str, list[str]], width: int, scale: int) -> list[Line]:
        if self._save and self._save.inputs:  # we cannot know what the user's own inputs mean
            return []
        palette, side = self.palette, 2 * _REACH + 1
        canvas = Canvas(width, side * scale, left=(2 * scale * side - width) // 2)

        def tile(x: int, y: int, glyph: str, style: Style) -> None:
            for row in range(scale):
                text = glyph if row == scale // 2 else ""
                canvas.write(
                    2 * scale * (x + _REACH),
                    scale * (y + _REACH) + row,
                    text.center(2 * scale),
                    style,
                )

        for x in range(-_REACH, _REACH + 1):
            for y in range(-_REACH, _REACH + 1):
                tile(
                    x, y, "", ink(palette.foreground, (palette.surface, palette.panel)[(x + y) % 2])
                )
        fruit = [_STEPS[way] for way in parts["fruit"]]
        tile(
            _REACH * sum(x for x, _ in fruit),
            _REACH * sum(y for _, y in fruit),
            "●",
            palette.badge(palette.gold),
        )
        for way in parts["facing"][:1]:
            x, y = _STEPS[way]
            tile(-x, -y, "", palette.badge(palette.faded(palette.green, 0.6)))
            tile(0, 0, _HEADS[way], palette.badge(palette.green))
            for move in parts["danger"]:
                towards = turned(DIRECTION_NAMES.index(way), MOVE_NAMES.index(move))
                tile(*_STEPS[DIRECTION_NAMES[towards]], "×", palette.badge(palette.red))
        return canvas.lines()


class TablePane(Pane):
    DEFAULT_CSS = "TablePane > Horizontal > .side { width: 23; }"

    def __init__(self, table: Table, save: Save | None, game: GameStepper | None) -> None:
        super().__init__(save, game)
        self.states = StateList(table)
        self._sketch = Sketch(self.states, save)

    def compose(self) -> ComposeResult:
        states = Vertical(ListHeader(self.states, "States seen"), self.states)
        side = Vertical(*filter(None, [self.game]), self._sketch, classes="side")
        side.styles.min_width = 26 if self.game else None  # for a board of 24 columns
        yield Horizontal(states, side)
        yield Legend(self._legend)

    def _legend(self) -> list[Line]:
        palette = self.states.palette
        keys = [
            art.heat_key(palette, self.states.strong),
            art.key("▸", palette.text, "its move", palette),
            art.key("▲", palette.badge(palette.green), "head", palette),
            art.key("×", palette.badge(palette.red), "danger", palette),
            art.key("●", palette.badge(palette.gold), "way to the fruit", palette),
        ]
        return keys[:2] if self.save and self.save.inputs else keys  # which has no sketch

    def hints(self) -> Sequence[FooterHint]:
        return ["viewer.earlier" if self.game else "viewer.watch", "viewer.search", "viewer.back"]

    def step(self, by: int) -> None:
        if self.game:
            thought, _ = self.game.step(by, recurrent=False)
            state = state_of(thought.inputs) if thought else None
            self.states.reload(state if state in self.states.table.rows else None)
            self._sketch.redraw()

    def focus_main(self) -> None:
        self.states.focus()

    def search(self, text: str) -> int:
        count = self.states.keep(text)
        self._sketch.redraw()
        return count

    def on_option_list_option_highlighted(self) -> None:
        self._sketch.redraw()
