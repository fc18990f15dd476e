"""One game that can be stepped, rewound, and passed between a person and a player."""

import time
from bisect import bisect_right
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from players.engine.series import Pace
from players.explanation import Explanation
from players.game import rules
from players.game.grid import NO_TILE
from players.game.record import Array
from players.game.replay import PERSON, Hand, Replay, record_replay
from players.game.rules import OUTCOME_NAMES, RUNNING, GameState
from players.game.setup import Setup
from players.jit.kernels import kernel
from players.playback.keyframes import Keyframes
from players.player import Player, games_for, move_log
from players.system.errors import InputError

_SECONDS_BETWEEN_KEYFRAMES = 0.003  # of computing, which is the most that a step back repeats
_LONGEST_PLAIN_REPLAY = 5000
_compiled_follow = kernel(rules.follow)


class Timeline:
    """`game` is the position in view, anywhere from move 0 to the `recorded` moves.

    A player's moves are reached again by running it from a keyframe, which restores its memory
    too. Everyone else's are followed from the log.
    """

    def __init__(self, setup: Setup, seed: int, name: str, player: Player | None) -> None:
        self.setup = setup
        self.seed = seed
        self.game = rules.new_game(setup, seed)
        self.hands: list[Hand] = []
        self.recorded = 0
        self._players: list[Player | None] = []
        self._memory: Any = None
        self._log = move_log(1024)
        self._last = self.game  # the position after all recorded moves
        self._fruits: Array | None = None  # a replay's; other games find theirs in `_last`
        self._games = games_for([seed])
        self._keyframes = Keyframes()
        self._unsaved_seconds = 0.0
        self._pace = Pace()
        self._follow: Callable[[GameState, Array, Array], int] = rules.follow
        self._may_stall_from = 0
        self.hand_to(name, player)

    @staticmethod
    def is_quick(replay: Replay) -> bool:
        """Whether it is short enough to need no compiled code."""
        return len(replay.moves) <= _LONGEST_PLAIN_REPLAY

    @classmethod
    def of_replay(cls, replay: Replay) -> Self:
        """Plays the replay through, so one that does not hold together is refused here."""
        line = cls(replay.setup, replay.seed, replay.player, None)
        if not cls.is_quick(replay):
            line._follow = _compiled_follow
        line.game = line._last = replay.first_position()
        line.hands = list(replay.hands) or line.hands
        line._players = [None] * len(line.hands)
        line._log, line._fruits = replay.directions(), replay.fruit_tiles()
        line.recorded = len(replay.moves)
        # Only the file's word tells a person from a player, so it alone says if a stall counts.
        line._may_stall_from = line.hands[-1].move if replay.outcome == "stalled" else 2**62
        line._take_up(0)
        while line.position < line.recorded and line.advance(100_000):
            pass
        _check_ending(replay, line.game)
        line.seek(0)
        return line

    @property
    def position(self) -> int:
        return int(self.game.moves)

    @property
    def over(self) -> bool:
        """Whether the position in view is the end of the game."""
        return bool(self.game.outcome != RUNNING)

    @property
    def complete(self) -> bool:
        """Whether the recorded moves reach the end of the game."""
        return bool(self._last.outcome != RUNNING)

    @property
    def mover(self) -> str:
        """Who makes the next move from here."""
        return self.hands[self._hand_index()].player

    @property
    def can_advance(self) -> bool:
        return not self.over and (self.position < self.recorded or self._players[-1] is not None)

    def hand_to(self, name: str, player: Player | None) -> None:
        """Let a person (no `player`) or a player go on from here. What came after is forgotten."""
        while self.hands and self.hands[-1].move >= self.position:
            del self.hands[-1], self._players[-1]
        self.hands.append(Hand(self.position, name))
        self._players.append(player)
        self._keyframes.forget_after(self.position)
        self.recorded, self._last, self._fruits = self.position, self.game, None
        self._may_stall_from = min(self._may_stall_from, self.position)
        self._take_up(len(self.hands) - 1)

    def steer(self, direction: int) -> None:
        """A person's move, at the end of the recorded ones."""
        started = time.perf_counter()
        rules.step(self.game, direction, self.seed)
        self._record(np.array([self.game.heading], np.uint8))
        self._count_work(started)

    def advance(self, moves: int) -> int:
        """Go on by up to `moves` moves, and return how many were made."""
        made = 0
        while made < moves and self.can_advance:
            started, index = time.perf_counter(), self._hand_index()
            handover = self.hands[index + 1].move if index + 1 < len(self.hands) else 2**62
            count = self._run(self._players[index], min(moves - made, handover - self.position))
            if not count:
                break
            made += count
            if self.position == handover:
                self._take_up(index + 1)
            self._count_work(started)
        return made

    def run_for(self, seconds: float, most_moves: int = 2**62) -> int:
        """Like `advance`, but stops after about `seconds`."""
        end = self.position + most_moves
        return self._pace.run(lambda moves: self.advance(min(moves, end - self.position)), seconds)

    def seek(self, move: int, seconds: float = 0.01) -> bool:
        """Work towards a recorded move for about `seconds`. True once it is in view."""
        move = max(0, min(move, self.recorded))
        keyframe = self._keyframes.last_up_to(move)
        if not keyframe <= self.position <= move:
            if self.position == self.recorded:
                self._keyframes.add(self.game, self._memory)
            self.game, self._memory = self._keyframes.restore(keyframe)
            self._unsaved_seconds = 0
        self.run_for(seconds, move - self.position)
        return self.position == move

    def explain(self) -> Explanation | None:
        """Why the next move will be made, if a player makes it."""
        player = self._players[self._hand_index()]
        if player is None or self.over:
            return None
        return player.explain(self.game, self._memory, self.seed)[1]

    def replay(self) -> Replay:
        """All the recorded moves, wherever the view is."""
        hands = [hand for hand in self.hands if hand.move < self.recorded] or self.hands[:1]
        return record_replay(self.setup, self.seed, hands, self._last, self._log[: self.recorded])

    def _hand_index(self) -> int:
        return bisect_right(self.hands, self.position, key=lambda hand: hand.move) - 1

    def _take_up(self, index: int) -> None:
        hand, player = self.hands[index], self._players[index]
        rules.hand_over(self.game, to_person=hand.player == PERSON)
        self.game.may_stall &= hand.move >= self._may_stall_from
        self._memory = player.new_memory() if player else None
        if player:
            player.play(self.game, self._memory, True, self._games, move_log(0))
        self._keyframes.add(self.game, self._memory)

    def _run(self, player: Player | None, moves: int) -> int:
        start = self.position
        if player and (player.pure or start == self.recorded):
            log = move_log(moves)
            made, _ = player.play(self.game, self._memory, False, self._games, log)
            self._record(log[:made])
            return made
        fruits = self._last.fruits[: self._last.score + 1] if self._fruits is None else self._fruits
        made = self._follow(self.game, self._log[start : min(start + moves, self.recorded)], fruits)
        if self.position == self.recorded:
            self._last = self.game
        return made

    def _record(self, directions: Array) -> None:
        """Note the moves that led to the position in view."""
        if self.position >= self.recorded:
            if self.position > len(self._log):
                self._log = np.resize(self._log, self.position * 3 // 2)
            self._log[self.position - len(directions) : self.position] = directions
            self.recorded, self._last = self.position, self.game

    def _count_work(self, started: float) -> None:
        self._unsaved_seconds += time.perf_counter() - started
        if self._unsaved_seconds > _SECONDS_BETWEEN_KEYFRAMES:
            self._keyframes.add(self.game, self._memory)
            self._unsaved_seconds = 0


def _check_ending(replay: Replay, game: GameState) -> None:
    outcome = OUTCOME_NAMES[game.outcome]
    if game.outcome == RUNNING and game.fruit == NO_TILE:
        problem = f"fruit {game.score + 1} is missing or lies on the snake"
    elif game.moves < len(replay.moves):
        problem = f"the game ends ({outcome}) at move {game.moves} of {len(replay.moves)}"
    elif (game.score, outcome) != (replay.score, replay.outcome):
        problem = (
            f"its moves give score {game.score} and outcome {outcome}, "
            f"not {replay.score} and {replay.outcome}"
        )
    else:
        return
    raise InputError(f"This replay does not hold together: {problem}.")
