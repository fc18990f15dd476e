"""A user's `choose` in a process of its own, where it cannot freeze or crash the app."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np

from players.custom.local import LocalPlayer, UserPlayer
from players.custom.source import PlayerError, load_choose
from players.engine.play_loop import play_kernel
from players.game.record import Array, Record
from players.game.rules import RUNNING, Game, new_game
from players.game.setup import Setup
from players.jit.kernels import jitable
from players.player import games_for, move_log
from players.system.child import GONE, Child
from players.system.errors import InputError

_MOST_MOVES = 4096
_MOST_GAMES = 64
_ANSWER_SECONDS = 0.01
_PATIENCE_SECONDS = 1.0  # with an answer that nobody wants any more


class Script(Record):
    """Moves that the other process has chosen and this one has yet to make."""

    made: int
    count: int
    moves: Annotated[Array, np.uint8, _MOST_MOVES]


@jitable
def _begin(game: Game, script: Script, stream: int) -> None:
    pass


@jitable
def _next_move(game: Game, script: Script) -> int:
    script.made += 1
    return int(script.moves[script.made - 1])


_act_out = play_kernel(_begin, _next_move)


class Conversation:
    """The memory of one game or series. It only ever moves forwards, so copies share it."""

    def __init__(self) -> None:
        self.script = Script.blank()
        self.fresh = True
        self.failure = ""

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class RemotePlayer(UserPlayer):
    """`play` never waits: it makes no moves until the other process has answered."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._child: Child | None = None
        self._asker: Conversation | None = None
        self._asked_at = 0.0
        self._closed = False

    def new_memory(self) -> Conversation:
        return Conversation()

    def warm_up(self) -> None:
        LocalPlayer(str, self._path).warm_up()
        _act_out(new_game(Setup(), 0), Script.blank(), False, games_for([0]), move_log(0))

    def close(self) -> None:
        self._closed = True
        self._end_process()

    def _end_process(self) -> None:
        if self._child:
            self._child.kill()
        self._child = self._asker = None

    def play(
        self, game: Game, memory: Conversation, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        self._collect(memory)
        script = memory.script
        ready = log[: script.count - script.made]
        made, finished = _act_out(game, script, False, games, ready)
        if script.made == script.count and game.outcome == RUNNING and len(log):
            if memory.failure and not made:
                raise PlayerError(memory.failure)
            if not (memory.failure or self._closed) and self._asker is None:
                self._ask(game, memory, games[finished:], len(log))
        return made, finished

    def _ask(self, game: Game, memory: Conversation, games: Array, moves: int) -> None:
        self._child = self._child or Child(partial(_answer, self._path))
        seeds = games["seed"][:_MOST_GAMES].tolist()
        self._child.send((bytes(memoryview(game)), memory.fresh, seeds, moves))  # type: ignore[arg-type]
        self._asker, self._asked_at, memory.fresh = memory, time.monotonic(), False

    def _collect(self, memory: Conversation) -> None:
        if self._child is None or self._asker is None:
            return
        if self._child.messages.empty():
            if self._asker is not memory and time.monotonic() - self._asked_at > _PATIENCE_SECONDS:
                self._end_process()
            return
        answer, asker, self._asker = self._child.messages.get(), self._asker, None
        if answer == GONE:
            answer = b"", f"{self._path}: the player's process ended without an answer."
        moves, asker.failure = answer
        asker.script.made, asker.script.count = 0, len(moves)
        asker.script.moves[: len(moves)] = np.frombuffer(moves, np.uint8)
        if asker.failure:
            self._end_process()  # the next game reads the file again, mended or not


def _answer(path: Path, receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
    """The other process: plays on from each position that it is sent, for a moment."""
    chosen = bytearray()
    try:
        player = LocalPlayer(load_choose(path), path)
        while True:
            position, fresh, seeds, moves = receive()
            game = np.frombuffer(bytearray(position), Game.table(0).dtype)[0]
            games, deadline = games_for(seeds), time.monotonic() + _ANSWER_SECONDS
            log = move_log(1)  # a move at a time, so that those before an error are kept
            while len(games) and len(chosen) < min(moves, _MOST_MOVES):
                made, finished = player.play(game, None, fresh, games, log)
                chosen += log[:made].tobytes()
                games, fresh = games[finished:], False
                if time.monotonic() > deadline:
                    break
            send((bytes(chosen), ""))
            chosen.clear()
    except InputError as error:
        send((bytes(chosen), str(error)))
