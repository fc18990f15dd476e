"""Two games on one seed that keep step, move for move, and which of them wins."""

from collections.abc import Sequence
from typing import NamedTuple

from players.playback.timeline import Timeline
from snaketui.runtime.session import FRAME, Session


class Verdict(NamedTuple):
    winner: int | None  # the side, or None for a dead heat
    fruit: int  # the margin, once both games are over
    moves: int  # the margin between equal scores


class Race:
    """Only the first side may be a person's."""

    def __init__(self, sessions: Sequence[Session]) -> None:
        self.sessions = sessions

    @property
    def steering(self) -> bool:
        return self.sessions[0].steering and not self.sessions[0].timeline.over

    @property
    def over(self) -> bool:
        return all(session.timeline.over for session in self.sessions)

    @property
    def pacer(self) -> Session:
        """The side that keeps the beat, and whose pause stops both: a person, or the one behind."""
        going = [session for session in self.sessions if not session.timeline.over]
        return min(going or self.sessions, key=lambda s: (not s.steering, s.timeline.position))

    @property
    def running(self) -> bool:
        return self.pacer.running

    def pause(self) -> None:
        if not self.pacer.waiting:
            for session in self.sessions:
                session.pause()

    def toggle_pause(self) -> None:
        if self.pacer.paused:
            for session in self.sessions:
                session.resume()
        else:
            self.pause()

    def steer(self, direction: int) -> bool:
        """True if this key starts the race, or takes it up again."""
        if started := self.sessions[0].steer(direction):
            self.sessions[1].resume()
        return started

    def tick(self, rate: float) -> float:
        pacer = self.pacer
        seconds = pacer.tick(rate)
        for other in self.sessions:
            if (behind := pacer.timeline.position - other.timeline.position) > 0:
                other.timeline.run_for(FRAME / 2, behind)
        return seconds

    def verdict(self) -> Verdict | None:
        """More fruit wins, then fewer moves to reach it. None while either side could still win."""
        lines = [session.timeline for session in self.sessions]
        now = [_standing(line) for line in lines]
        for side, other in ((0, 1), (1, 0)):
            if now[side] > _best_possible(lines[other]):
                fruit, moves = (a - b for a, b in zip(now[side], now[other], strict=True))
                return Verdict(side, fruit, moves) if self.over else Verdict(side, 0, 0)
        return Verdict(None, 0, 0) if self.over else None


def _standing(line: Timeline) -> tuple[int, int]:
    """The greater is the better."""
    game = line.game
    return int(game.score), -int(game.fruit_moves[: game.score].sum())


def _best_possible(line: Timeline) -> tuple[int, int]:
    """If it ate with every move from now on."""
    top = line.setup.top_score
    return _standing(line) if line.over else (top, -(line.position + top - int(line.game.score)))
