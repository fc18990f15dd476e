"""Panels of figures: this game, the games so far, and the high scores."""

from dataclasses import dataclass

import numpy as np
from rich.segment import Segment
from textual import events
from textual.message import Message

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
    large_figures,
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
    """The score and speed, and a timeline that a click or a drag moves through."""

    TITLE = "This game"

    @dataclass
    class Scrubbed(Message):
        move: int

    def draw(self, width: int, height: int) -> list[Line]:
        line = self.director.session.timeline
        game, palette, top = line.game, self.palette, line.setup.top_score
        score = int(game.score)
        pace = f"{game.fruit_moves[:score].sum() / score:.1f}" if score else "–"
        pairs = [("length", str(game.length)), ("speed", self.director.speed)]
        pairs += [("moves/fruit", pace)] if not 29 <= width < 37 else []  # which would be cut short
        if self.screen.size.height >= TALL and width >= 40:
            rest = figures(pairs, min(26, width - 20), palette)
            lines = [
                [
                    Segment(row.rjust(3 * len(str(top))), palette.good),
                    Segment(label.ljust(10), palette.muted),
                    *more,
                ]
                for row, label, more in zip(
                    large_figures(score), ("", "", f" / {top}"), rest, strict=True
                )
            ]
        else:
            pairs.insert(0, ("score", f"{score}/{top}"))
            lines = figures(pairs, width, palette, cell=13 if width < 35 else 16)
        return [*lines, self._timeline(width)]

    def _timeline(self, width: int) -> Line:
        """A band that is lit as far as the move in view. A ranked game has none until it ends."""
        session, palette = self.director.session, self.palette
        line = session.timeline
        if session.unaided and not line.complete:
            return spread(
                [Segment("moves", palette.muted)],
                [Segment(f"{line.position:,}", palette.strong)],
                width,
            )
        text = f" moves {line.position:,}"
        if line.complete or line.position < line.recorded:
            text += f" of {line.recorded:,}"
        text = text.ljust(width)
        lit = round(width * line.position / max(1, line.recorded))
        return [
            Segment(text[:lit], palette.lit_band),
            Segment(text[lit:], ink(palette.grey, palette.panel)),
        ]

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y == self.size.height - 1:
            recorded = self.director.session.timeline.recorded
            self.post_message(self.Scrubbed(round(recorded * at.x / max(1, self.size.width - 1))))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)


class FruitChart(DirectorPanel):
    TITLE = "Moves taken for each fruit"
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
        results, palette = self.director.results, self.palette
        if not results.games:
            return wrapped("None finished yet.", width, palette.muted)
        pairs = [
            ("games", f"{results.games:,}" if results.games < 10_000 else compact(results.games)),
            ("mean", f"{results.mean:.1f}"),
            ("best", str(max(results.scores))),
        ]
        if results.moves_to_win and height > 4:
            pairs.append(("moves to win", f"{results.moves_to_win:,.0f}"))
        items = [[Segment(f"{k} ", palette.muted), Segment(v, palette.strong)] for k, v in pairs]
        counts = {name: f"{name} {compact(n)}" for name, n in results.endings.items() if n}
        lines = flowed(items, width) + flowed(endings_key(counts, palette), width)
        if height - len(lines) > 3 and len(counts) > 1:
            lines.append(endings_bar(results.endings, width, palette))
        rows = height - len(lines)
        recent = list(results.recent)[-(width - 6 if rows > 2 else width) :]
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
        palette, placing = self.palette, self.director.placing
        rows = KEPT if self.screen.size.height >= TALL else 5
        lines: list[Line] = []
        for place, entry in enumerate(self.table[:rows], 1):
            mine = placing is not None and (placing.place, placing.entry) == (place, entry)
            left = [
                Segment(
                    f"{'▸' if mine else ' '}{place:>2} ", palette.accent if mine else palette.muted
                ),
                Segment(f"{entry.score:>4} ", palette.accent if mine else palette.strong),
            ]
            if width >= 44:
                share = entry.score / max(1, self.table[0].score)
                left += bar(share, width - 38, palette.good, palette.faint)
            facts = counted(entry.moves, "move") + f"  {entry.day}" * (width >= 36)
            lines.append(spread(left, [Segment(facts, palette.muted)], width))
        lines = lines or wrapped("None yet for this board and speed.", width, palette.muted)
        return lines + [[]] * (rows - len(lines))


class Caveat(Panel):
    """What does not hold for this player on this board."""

    text = ""

    def draw(self, width: int, height: int) -> list[Line]:
        return wrapped(self.text, width, self.palette.warning)
