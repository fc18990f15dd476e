"""Panels of figures: this game, the games so far, and the high scores."""

from dataclasses import dataclass

import numpy as np
from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from snaketui.library.scores import KEPT, HighScore
from snaketui.screens.game.director import Director
from snaketui.themes import ink
from snaketui.widgets.drawing import (
    bar,
    chart,
    endings_bar,
    endings_key,
    figures,
    flowed,
    spread,
    wrapped,
)
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import compact, counted

TALL = 40  # screen rows from which there is room for large figures and more charts


class DirectorPanel(Panel):
    TITLE = ""

    def __init__(self, director: Director) -> None:
        super().__init__(self.TITLE)
        self.director = director


class GameStats(DirectorPanel):
    """Score and moves, and a slider for the position in view."""

    TITLE = "This game"

    @dataclass
    class Scrubbed(Message):
        move: int

    speed = ""
    _slider_width = 1

    def draw(self, width: int, height: int) -> list[Line]:
        line = self.director.session.timeline
        game, palette, top = line.game, self.palette, line.setup.top_score
        score, moves = int(game.score), int(game.moves)
        pace = f"{game.fruit_moves[:score].sum() / score:.1f}" if score else "–"
        pairs = [("length", str(game.length)), ("moves", f"{moves:,}"), ("moves a fruit", pace)]
        if self.screen.size.height >= TALL and width >= 40:
            rest = figures(pairs, min(26, width - 20), palette)
            large = [
                [
                    Segment(row.rjust(3 * len(str(top))), palette.good),
                    Segment(label.ljust(10), palette.muted),
                    *more,
                ]
                for row, label, more in zip(_large(score), ("", "", f" / {top}"), rest, strict=True)
            ]
            return [*large, self._slider(width)]
        pairs.insert(0, ("score", f"{score}/{top}"))
        if 29 <= width < 39:
            pairs[-1] = "a fruit", pace
        return [*figures(pairs, width, palette, cell=13 if width < 35 else 16), self._slider(width)]

    def _slider(self, width: int) -> Line:
        session, palette = self.director.session, self.palette
        line, speed = session.timeline, Segment(self.speed, self.palette.accent)
        if session.unaided and not line.complete:
            return spread([Segment("speed", palette.muted)], [speed], width)
        self._slider_width = max(2, width - 8)
        at = round((self._slider_width - 1) * line.position / max(1, line.recorded))
        track = [
            Segment("━" * at + "●", palette.info),
            Segment("─" * (self._slider_width - at - 1), palette.faint),
        ]
        return spread(track, [speed], width)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y == self.size.height - 1 and at.x < self._slider_width:
            recorded = self.director.session.timeline.recorded
            self.post_message(
                self.Scrubbed(round(recorded * at.x / max(1, self._slider_width - 1)))
            )


def _large(number: int) -> list[str]:
    return [
        "".join(DIGITS3X3_BOLD[3 * DIGITS.index(digit) + row].ljust(3) for digit in str(number))
        for row in range(3)
    ]


class FruitChart(DirectorPanel):
    TITLE = "Moves for each fruit"
    DEFAULT_CSS = "FruitChart { height: 1fr; }"

    def draw(self, width: int, height: int) -> list[Line]:
        line = self.director.session.timeline
        top = line.setup.top_score
        taken = line.game.fruit_moves[: line.game.score]
        room = max(1, width - 6)
        shown = top if len(taken) > room or top <= 2 * room else room
        edges = np.arange(room + 1) * shown // room
        values = [
            float(taken[start : max(end, start + 1)].mean()) if start < len(taken) else 0.0
            for start, end in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)
        ]
        ends = "fruit 1", str(shown)
        return chart(
            values, max(10.0, *values), width, height, self.palette.info, self.palette, ends
        )


class GamesSoFar(DirectorPanel):
    TITLE = "Games so far"
    DEFAULT_CSS = "GamesSoFar { height: 1fr; }"

    def draw(self, width: int, height: int) -> list[Line]:
        tally, palette = self.director.tally, self.palette
        if not tally.games:
            return wrapped("None finished yet.", width, palette.muted)
        pairs = [
            ("games", f"{tally.games:,}" if tally.games < 10_000 else compact(tally.games)),
            ("mean", f"{tally.mean:.1f}"),
            ("best", str(max(tally.scores))),
        ]
        if tally.moves_to_win and height > 4:
            pairs.append(("moves to win", f"{tally.moves_to_win:,.0f}"))
        items = [[Segment(f"{k} ", palette.muted), Segment(v, palette.strong)] for k, v in pairs]
        counts = {name: f"{name} {compact(n)}" for name, n in tally.endings.items() if n}
        lines = flowed(items, width) + flowed(endings_key(counts, palette), width)
        if height - len(lines) > 3 and len(counts) > 1:
            lines.append(endings_bar(tally.endings, width, palette))
        rows = height - len(lines)
        recent = list(tally.recent)[-(width - 6 if rows > 2 else width) :]
        repeat = max(1, min(3, (width - 6) // len(recent))) if rows > 4 else 1
        values = [
            each for score in recent for each in [score] * max(1, repeat - 1) + [0] * (repeat > 1)
        ]
        # Scores that all lie near the top are told apart on a scale that starts below the lowest.
        low = max(0, 2 * min(recent) - max(recent) - 1)
        style = ink(palette.faded(palette.green, 0.72))
        ends = f"last {counted(len(recent), 'score')}", ""
        return lines + chart(values, max(1, *recent), width, rows, style, palette, ends, low)


class HighScores(DirectorPanel):
    TITLE = "High scores"

    table: list[HighScore] = []

    def draw(self, width: int, height: int) -> list[Line]:
        palette = self.palette
        rows = KEPT if self.screen.size.height >= TALL else 5
        lines: list[Line] = []
        for place, entry in enumerate(self.table[:rows], 1):
            mine = entry == self.director.high_score
            left = [
                Segment(
                    f"{'▸' if mine else ' '}{place:>2} ", palette.accent if mine else palette.muted
                ),
                Segment(f"{entry.score:>4} ", palette.accent if mine else palette.strong),
            ]
            if width >= 44:
                left += bar(
                    entry.score / max(1, self.table[0].score),
                    width - 38,
                    palette.good,
                    palette.faint,
                )
            moves = f"{entry.moves:,} moves  " if width >= 36 else ""
            lines.append(spread(left, [Segment(f"{moves}{entry.day}", palette.muted)], width))
        lines = lines or wrapped("None yet for this board and speed.", width, palette.muted)
        return lines + [[]] * (rows - len(lines))
