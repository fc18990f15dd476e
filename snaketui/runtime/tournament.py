"""Several players on the same seeds, played in a thread while a screen reads the standings."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from players.arena.contest import Contest
from players.arena.summary import Summary, summarise
from players.game.record import Array
from players.game.setup import Setup
from players.jit.warming import Unwanted
from players.roster.contender import Contender
from snaketui.runtime.background import describe_error, readied


@dataclass(eq=False)
class Standing:
    name: str
    find: Callable[[], Contender]
    chosen: bool = True
    path: Path | None = None  # of its save or its code
    note: str = ""  # in place of figures: waiting, or why it is not playing
    caveat: str = ""  # why it may have done badly on this board
    summary: Summary | None = None
    score_counts: Array | None = None  # games by score
    moves_a_second: float = 0.0


class Tournament:
    def __init__(self, standings: Sequence[Standing], setup: Setup, seeds: Array) -> None:
        self.standings = standings
        self.setup = setup
        self.games = len(seeds)
        self.cancelled = False
        self._seeds = seeds
        for standing in standings:
            standing.note, standing.summary = "waiting", None
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.cancelled

    def cancel(self) -> None:
        """What has been played stays in the standings."""
        self.cancelled = True
        for standing in self.standings:
            if standing.note in ("waiting", "compiling", "playing"):
                standing.note = ""

    def _work(self) -> None:
        for standing in self.standings:
            try:
                self._play(standing)
            except Unwanted:
                return
            except Exception as error:
                self._note(standing, describe_error(error))

    def _note(self, standing: Standing, note: str) -> None:
        if not self.cancelled:
            standing.note = note

    def _play(self, standing: Standing) -> None:
        if self.cancelled:
            raise Unwanted
        contender = standing.find()
        if contender.lacks_senses:
            self._note(standing, "skipped: its senses are your code. Tick it anew to allow that.")
            return
        if objection := contender.objection(self.setup):
            self._note(standing, f"skipped: {objection.partition(': ')[2]}")
            return
        standing.caveat = contender.caveat(self.setup) or ""
        player = readied(
            contender.load, partial(self._note, standing, "compiling"), lambda: not self.cancelled
        )
        contest = Contest(player, self.setup, self._seeds)

        def report() -> None:
            if self.cancelled:
                raise Unwanted
            if len(games := contest.finished()):
                standing.score_counts = np.bincount(
                    games["score"], minlength=self.setup.top_score + 1
                )
                summary = summarise(games)
                standing.moves_a_second = summary.moves / max(contest.seconds, 1e-9)
                standing.summary = summary

        self._note(standing, "playing")
        contest.run(report)
        report()
        self._note(standing, "")
