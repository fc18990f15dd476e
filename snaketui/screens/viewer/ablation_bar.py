"""What is switched off, and what that does to this move, to real moves and to the score."""

from functools import partial

from rich.segment import Segment

from players.learned.study import Comparison, compare_play, prepare_to_compare
from snaketui.runtime.background import BackgroundJobs
from snaketui.screens.viewer.subject import Subject
from snaketui.widgets.drawing import fitted, flowed
from snaketui.widgets.network_art import share
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import counted, printable


class AblationBar(Panel):
    DEFAULT_CSS = "AblationBar { height: 2; padding: 0 1; background: $surface; display: none; }"

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._result: Comparison | str = ""  # or why there is none yet
        self._jobs = BackgroundJobs(self)

    def measure(self, subject: Subject) -> None:
        self._subject, self.display = subject, bool(subject.off)
        self._jobs.drop()
        self._show("playing games…" if subject.can_play else "watch it first, to allow its senses")
        if subject.save and subject.study and subject.off:
            compare = subject.playing(compare_play, subject.study, subject.off)
            compiling = partial(self._show, "compiling, only this once…")
            self._jobs.run(compare, self._show, self._show, compiling)
        elif subject.save and subject.study:  # so that the first answer comes quickly too
            self._jobs.run(partial(prepare_to_compare, subject.save), str, str, lambda: None)

    def _show(self, result: Comparison | str) -> None:
        self._result = result
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        subject, palette, result = self._subject, self.palette, self._result

        def said(before: str, figure: str, after: str = "") -> Line:
            parts = (before, palette.muted), (figure, palette.strong), (after, palette.muted)
            return [Segment(*part) for part in parts]

        this_move = []
        if subject.thought and subject.move is not None:
            was, now = (subject.thought.moves[at] for at in (subject.thought.move, subject.move))
            this_move = said("  this move stays ", was)
            if now != was:
                this_move = [*said("  this move ", ""), Segment(f"{was} → {now}", palette.accent)]
        names = ", ".join(sorted(map(subject.part_in_words, subject.off)))
        room = width - 7 - Segment.get_line_length(this_move)
        first = [Segment("⊘ off: ", palette.bad), Segment(fitted(names, room).rstrip()), *this_move]
        if isinstance(result, str):
            return [first, [Segment(printable(result), palette.muted)]]
        scores = f"{result.whole:.1f} → {result.reduced:.1f}"
        findings = (
            said("mean score ", scores, f" in {counted(result.games, 'game')}"),
            said("", share(result.moves_changed), " of its moves change"),
        )
        return [first, *flowed(findings, width, "   ")]
