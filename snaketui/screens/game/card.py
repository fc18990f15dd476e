"""The card over a finished game: how it ended, the score, its rank, and what to press."""

from rich.segment import Segment
from textual import getters
from textual.geometry import Region, Size

from players.game.replay import PERSON
from players.game.rules import WON
from snaketui.library.scores import KEPT, Placing
from snaketui.screens.game.stats import DirectorPanel
from snaketui.shell import Shell
from snaketui.themes import ink
from snaketui.widgets.drawing import centred, clickable, flowed, large_figures
from snaketui.widgets.outcome import outcome_badge
from snaketui.widgets.panel import Line
from snaketui.wording import counted, ordinal

_WIDTH, _HEIGHT = 40, 9


class EndCard(DirectorPanel):
    DEFAULT_CSS = f"""
    EndCard {{
        display: none; layer: over; position: absolute;
        width: {_WIDTH}; max-width: 100%; height: {_HEIGHT}; padding: 0 1;
        background: $background;
        border-title-align: center; border-title-style: bold;
    }}
    """

    shell = getters.app(Shell)

    def redraw(self) -> None:
        director, palette = self.director, self.palette
        game = director.session.timeline.game
        if self.display and director.session.timeline.over:
            self.border_title = outcome_badge(game)[0]
            colour = palette.green if game.outcome == WON else palette.red
            self.styles.border = "round", palette.gold if director.new_best else colour
        super().redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        director, palette = self.director, self.palette
        line = director.session.timeline
        headline, detail = self._rank()
        facts = (
            Segment(headline, palette.accent if director.new_best else palette.strong),
            Segment(f"{line.game.score:,} of {line.setup.top_score:,} fruit", palette.muted),
            Segment(f"in {counted(line.position, 'move')}", palette.muted),
        )
        digits = ink(palette.gold if director.new_best else palette.green)
        column = max(len(fact.text) for fact in facts)
        score = [
            [Segment(f"{row}  ", digits), Segment(fact.text.ljust(column), fact.style)]
            for row, fact in zip(large_figures(int(line.game.score)), facts, strict=True)
        ]
        keys = (
            clickable(
                [
                    Segment(self.shell.key_name(id), palette.accent),
                    Segment(f" {label}", palette.text),
                ],
                id,
            )
            for id, label in self._keys()
        )
        lines = [*score, [Segment(detail, palette.text)], [], *flowed(keys, width, "   ")]
        return [centred(each, width) for each in lines]

    def _rank(self) -> tuple[str, str]:
        director = self.director
        score, results = int(director.session.timeline.game.score), director.results
        if director.placing:
            return describe(director.placing)
        if director.session.unaided:
            return "No score yet", "Steer into the fruit to grow."
        if director.session.steering:
            return "Not ranked", "You had help, or a second try."
        if director.replay:
            return "End of the replay", ""
        if not director.played_alone:
            return "Not ranked", "Someone else took over."
        if results.games == 1:
            return "Its first game", ""
        above = sum(count for other, count in results.scores.items() if other > score)
        joint = "Joint " * (results.scores[score] > 1)
        return (
            f"{joint}{ordinal(above + 1)} of {results.games:,}",
            f"Its mean so far is {results.mean:.1f}.",
        )

    def _keys(self) -> list[tuple[str, str]]:
        if self.director.replay:
            first = [("game.again", "watch again")]
        elif self.director.session.timeline.mover == PERSON:
            first = [("game.again", "play again"), ("game.restart", "same seed")]
        else:
            first = [("game.again", "next seed"), ("game.pause", "stay here")]
        return [*first, ("game.step_back", "look back"), ("game.save", "save replay")]


def place(room: Size, board: Region, head: Region) -> tuple[int, int]:
    """Below the board if there is room, and else as near its middle as leaves the head in view."""
    middle = board.y + (board.height - _HEIGHT) // 2
    if board.bottom + _HEIGHT <= room.height:
        y = board.bottom
    elif head.y < room.height - head.bottom:
        y = min(max(middle, head.bottom + 1), room.height - _HEIGHT)
    else:
        y = min(middle, head.y - 1 - _HEIGHT)
    return max(0, (room.width - _WIDTH) // 2), max(0, y)


def describe(placing: Placing) -> tuple[str, str]:
    """A headline, and what decided the place. Of equal scores, fewer moves come first."""
    entry, place, others = placing
    headline = "New best!" if place == 1 else f"{ordinal(place)} best"
    if place > KEPT:
        headline = f"Not in the top {KEPT}"
    if place > 1 and (above := others[place - 2]).score == entry.score:
        slower = entry.moves - above.moves
        why = f"{counted(slower, 'move')} slower" if slower else "but later"
        return headline, f"Ties {ordinal(place - 1)} place, {why}."
    if place <= len(others) and (below := others[place - 1]).score == entry.score:
        tied = "your old best" if place == 1 else f"{ordinal(place + 1)} place"
        return headline, f"Ties {tied}, {counted(below.moves - entry.moves, 'move')} faster."
    if not others:
        return headline, "The first for this board and speed."
    lead = entry.score - others[0].score
    return (
        headline,
        f"{lead} more than your old best." if place == 1 else f"{-lead} short of your best.",
    )
