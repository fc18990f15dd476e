"""One game on screen, without the screen: who steers, and when the next move falls due."""

from dataclasses import replace

from players.explanation import Explanation
from players.game.replay import PERSON
from players.playback.timeline import Timeline
from players.player import Player
from snaketui.runtime.speeds import TURBO
from snaketui.runtime.steering import Turns

FRAME = 1 / 60
TURBO_SECONDS = 0.015  # of computing between two frames
_COUNT_FROM = 3
_COUNT_SECONDS = 0.4
_PATIENT_BEATS = 100
_TO_THE_END = 2**60


class Session:
    def __init__(
        self, timeline: Timeline, name: str = PERSON, player: Player | None = None
    ) -> None:
        """A person's game, a player's, or (with a name and no player) a replay."""
        self.timeline = timeline
        self.paused = False
        self.steering = name == PERSON  # a person has the controls
        self.waiting = self.steering  # for their first key
        self.unaided = self.steering  # so far, with no help and no second tries
        self.counted = False  # among the games so far
        self.countdown = 0  # before a person's paused game moves again
        self.cue = ""  # "fruit" or "end", if the last beat brought a person that
        self._name = name
        self._player = player
        self._turns = Turns()
        self._target: int | None = None
        self._back_off = 0  # moves to go back once the target is reached
        self._owed = 0.0
        self._idle_beats = 0

    @property
    def running(self) -> bool:
        """Whether the clock has anything to do."""
        if self._target is not None:
            return True
        if self.paused or self.timeline.over:
            return False
        return not self.waiting if self.steering else self.timeline.can_advance

    @property
    def seeking(self) -> bool:
        return self._target is not None

    @property
    def kept_waiting(self) -> bool:
        """Whether a player in another process is taking long over its move."""
        return self.running and self._idle_beats > _PATIENT_BEATS

    @property
    def at_stake(self) -> bool:
        """Whether a person is in the middle of a game."""
        return self.steering and self.timeline.position > 0 and not self.timeline.over

    @property
    def can_hand_back(self) -> bool:
        return self._player is not None

    def explain(self) -> Explanation | None:
        """While a person steers for a learner: what it would make of the position."""
        line, player = self.timeline, self._player
        if line.mover != PERSON or line.over or not (player and player.learned):
            return line.explain()
        return replace(player.advise(line.game, line.seed), overlays=())

    def wait_at(self, rate: float) -> float:
        """Seconds from a key to the next beat, so that the key's effect is drawn first."""
        return _COUNT_SECONDS if self.countdown else 0 if self.seeking else max(FRAME, 1 / rate)

    def steer(self, direction: int) -> bool:
        """True if this key starts the game, or takes it up again."""
        game, stood_still = self.timeline.game, self.waiting or self.paused
        if not self.steering or self.timeline.over:
            return False
        if self.paused:
            self.resume()
        if self.countdown:  # there is time for second thoughts
            self._turns.clear()
        self._turns.ask(direction, game.heading, game.length)
        self.waiting = False
        return stood_still

    def pause(self) -> None:
        self._target, self.countdown = None, 0
        self.paused = not self.waiting

    def resume(self) -> None:
        if self.paused and self.steering and not self.timeline.over:
            self.countdown = _COUNT_FROM
        self.paused = False

    def toggle_pause(self) -> None:
        if self.paused and not self.seeking:
            self.resume()
        else:
            self.pause()

    def go_to(self, move: int) -> None:
        """Pause and head for a move, which `tick` may take a few frames to reach."""
        if self.unaided and not self.timeline.complete:
            return
        self.steering, self.paused, self.countdown = False, True, 0
        self.waiting = False
        self._target, self._back_off = max(0, move), 0

    def step(self, by: int) -> None:
        heading_for = self._target is not None and self._target != _TO_THE_END
        self.go_to(by + (self._target or 0 if heading_for else self.timeline.position))

    def go_to_end(self, moves_before: int = 0) -> None:
        """To the last move seen so far; from there, to the end of the game or just before it."""
        line = self.timeline
        self.go_to(line.recorded if line.position < line.recorded else _TO_THE_END)
        self._back_off = moves_before

    def take_over(self) -> None:
        self.timeline.hand_to(PERSON, None)
        self.steering = self.waiting = True
        self.paused = self.unaided = self.counted = False
        self._target = None
        self._turns.clear()

    def hand_back(self) -> None:
        self.timeline.hand_to(self._name, self._player)
        self.steering = self.waiting = self.paused = False
        self.countdown = 0

    def tick(self, rate: float) -> float:
        """Make the moves of one beat at `rate` moves a second. Returns the seconds to the next."""
        before, self.cue = self.timeline.position, ""
        seconds = self._beat(rate)
        self._idle_beats = self._idle_beats + 1 if self.timeline.position == before else 0
        return seconds

    def _beat(self, rate: float) -> float:
        line = self.timeline
        if self._target is not None:
            self._seek(self._target)
            return FRAME
        if self.steering:
            return self._persons_beat(rate)
        if rate == TURBO:
            line.run_for(TURBO_SECONDS)
            return 0
        beat = max(FRAME, 1 / rate)
        self._owed = self._owed % 1 + rate * beat + 1e-9
        # A player in another process may not have answered yet.
        return beat if line.run_for(FRAME / 2, int(self._owed)) else FRAME / 2

    def _persons_beat(self, rate: float) -> float:
        line = self.timeline
        self.countdown = max(0, self.countdown - 1)
        if self.countdown:
            return _COUNT_SECONDS
        line.steer(self._turns.take(line.game.heading))
        self.cue = "end" if line.over else "fruit" if line.game.hunger == 0 else ""
        return 1 / rate

    def _seek(self, target: int) -> None:
        line = self.timeline
        if line.seek(target) and target > line.position:
            line.run_for(TURBO_SECONDS, target - line.position)
        if line.position == target or (target > line.position and not line.can_advance):
            self._target = max(0, line.position - self._back_off) if self._back_off else None
            self._back_off = 0
