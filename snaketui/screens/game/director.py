"""Decides what the game screen shows: who plays, on which board, and what follows each game."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs
from textual.message_pump import MessagePump

from players.game.replay import PERSON, Replay
from players.game.setup import MAX_SEED, Setup
from players.playback.timeline import Timeline
from players.player import Player
from players.roster.contender import Contender
from players.system.errors import InputError
from snaketui.library.scores import Placing
from snaketui.runtime.background import BackgroundJobs
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.session import TURBO_SECONDS, Session
from snaketui.runtime.speeds import (
    PLAY_SPEEDS,
    TURBO,
    WATCH_SPEEDS,
    play_rate,
    shifted,
    watch_speed_beside,
)
from snaketui.screens.game.results import Results, enter_high_score
from snaketui.shell import Shell

LINGER_SECONDS = 3.5  # on a player's finished game, before the next


def fresh_seed() -> int:
    return random.randrange(100_000)


class Director:
    def __init__(self, shell: Shell, owner: MessagePump, changed: Callable[[], None]) -> None:
        """`changed` is called whenever there is something new to draw."""
        self.contender: Contender | None = None  # None for a person or a replay
        self.replay: Replay | None = None
        self.senders_board: Setup | None = None  # the arena's, if that sent the player here
        self.setup = shell.preferences.setup
        self.seed = fresh_seed()
        self.session = Session(Timeline(self.setup, self.seed, PERSON, None))
        self.ready = True
        self.fault = ""  # what went wrong in a user's own player
        self.notice = ""  # why there is nothing to watch yet
        self.play_speed = shell.preferences.play_speed  # of this game
        self.placing: Placing | None = None  # of this game among the high scores
        self.untouched = True  # nothing has been played or watched in this run
        self._shell = shell
        self._changed = changed
        self._player: Player | None = None
        self._results: defaultdict[tuple[object, Setup], Results] = defaultdict(Results)
        self._loader = BackgroundJobs(owner)
        self._metronome = Metronome(self._beat, owner)
        self._suspended = False
        self._speed_chosen = False  # for looking back at this game
        self._ends_before: int | None = None

    @property
    def name(self) -> str:
        if self.replay:
            return self.replay.player
        return self.contender.name if self.contender else PERSON

    @property
    def results(self) -> Results:
        """A save that has been trained further starts afresh."""
        save = self.contender.save if self.contender else None
        who = self.name, save and (save.seed, save.done, save.score)
        return self._results[who, self.setup]

    @property
    def printed(self) -> Sequence[str]:
        return self._player.printed if self._player else ()

    @property
    def played_alone(self) -> bool:
        return [hand.player for hand in self.session.timeline.hands] == [self.name]

    @property
    def new_best(self) -> bool:
        return self.placing is not None and self.placing.place == 1

    @property
    def speed(self) -> str:
        """A person's moves are played back at their own speed, until they choose another."""
        own_moves = self.session.timeline.mover == PERSON and not self._speed_chosen
        if self.session.steering or own_moves:
            return self.play_speed
        return self._shell.preferences.watch_speed

    @property
    def rate(self) -> float:
        speed = self.speed
        return WATCH_SPEEDS.get(speed) or play_rate(speed, self.session.timeline.game.score)

    @property
    def moving_on(self) -> bool:
        """Whether a player's game is over and the next is coming."""
        session = self.session
        watched = self.contender is not None and not session.steering
        return watched and session.timeline.over and not session.paused

    def board_for(self, contender: Contender | None) -> Setup:
        if contender and self.senders_board:
            return self.senders_board
        if self._shell.named_board:
            return self._shell.named_board
        if contender and contender.home:
            return contender.home
        return self._shell.preferences.setup

    def choose_board(self, setup: Setup) -> None:
        """A board chosen while watching holds for every player; one chosen to play on does not."""
        self._shell.remember(**structs.asdict(setup))
        self._shell.named_board = setup if self.contender else None
        self.senders_board = None

    def shift_speed(self, by: int) -> None:
        preferences = self._shell.preferences
        if self.session.steering:
            self.set_play_speed(shifted(PLAY_SPEEDS, preferences.play_speed, by))
            return
        if self.speed in PLAY_SPEEDS:
            self._shell.remember(watch_speed=watch_speed_beside(self.rate, by))
            self._speed_chosen = True
        else:
            self._shell.remember(watch_speed=shifted(WATCH_SPEEDS, self.speed, by))
        self.carry_on()

    def set_play_speed(self, speed: str) -> None:
        """A high score is for one speed, so a game that may set one keeps its own."""
        if speed == self._shell.preferences.play_speed:
            return
        self._shell.remember(play_speed=speed)
        if self.session.unaided and self.session.timeline.recorded:
            self._shell.tell(f"The next game will be {speed}.")
        else:
            self.play_speed = speed
        self._changed()

    def open(self, contender: Contender | None, moves_before_end: int | None = None) -> None:
        """Start a player, or a person, on the current seed."""
        self._leave()
        self.contender, self.replay, self._ends_before = contender, None, moves_before_end
        self.setup = self.board_for(contender)
        self.untouched &= contender is None
        if contender is None:
            self.restart(self.seed)
        elif objection := contender.objection(self.setup):
            self._wait(
                f"{objection} Press {self._shell.key_name('game.board')} to change the board."
            )
        else:
            self._load(contender.load, self._loaded)

    def open_replay(self, replay: Replay) -> None:
        self._leave()
        self.contender, self.replay, self.untouched = None, replay, False
        self.setup, self.seed = replay.setup, replay.seed
        job = partial(Timeline.of_replay, replay)
        if Timeline.is_quick(replay):
            self._wait("")
            self._loader.run(job, self._replay_loaded, self._failed)
        else:
            self._load(job, self._replay_loaded)

    def restart(self, seed: int) -> None:
        if self.replay:
            self.open_replay(self.replay)
            return
        if self._player and seed == self.seed:
            self._player.close()  # a user's file is then read again
        self.seed = seed
        if self.contender and self._player is None:
            self.open(self.contender)
            return
        self.count_game()
        self._begin(self._new_session())

    def next_seed(self) -> int:
        """Players go through the seeds in order, as `bench` does."""
        return (self.seed + 1) % (MAX_SEED + 1) if self.contender else fresh_seed()

    def steer(self, direction: int) -> None:
        if self.ready and not self._suspended and self.session.steer(direction):
            self.untouched = False
            if self.session.countdown:
                self.carry_on()
            else:
                self._metronome.start()

    def carry_on(self) -> None:
        """After anything that may have started, stopped or moved the game."""
        session = self.session
        if not self.ready or self._suspended or not (session.running or self.moving_on):
            self._metronome.stop()
        elif not (session.steering and self._metronome.running):  # no key may upset a person's beat
            self._metronome.start(session.wait_at(self.rate))
        self._changed()

    def suspend(self, suspended: bool) -> None:
        """While the board is out of sight. A person's game stays paused afterwards."""
        self._suspended = suspended
        if suspended and self.session.at_stake:
            self.session.pause()
        self.carry_on()

    def count_game(self) -> None:
        """Enter the game in the results if it is over, and in the high scores if it earned that."""
        session, line, game = self.session, self.session.timeline, self.session.timeline.game
        if session.counted or not self.ready or self.replay:
            return
        session.counted, self.placing = True, None
        if line.over and self.played_alone:
            if self.contender and not self.contender.script:
                self.results.add_once(game, line.seed)
            else:
                self.results.add(game)
        if session.unaided and game.score:
            self.placing = enter_high_score(self._shell, line, self.play_speed)

    def _new_session(self) -> Session:
        timeline = Timeline(self.setup, self.seed, self.name, self._player)
        return Session(timeline, self.name, self._player)

    def _begin(self, session: Session) -> None:
        self.session, self.ready, self.notice, self.placing = session, True, "", None
        self._speed_chosen = False
        self.play_speed, self.fault = self._shell.preferences.play_speed, ""
        self.carry_on()

    def _leave(self) -> None:
        self.count_game()
        self._loader.drop()
        if self._player:
            self._player.close()
        self._player = None

    def _wait(self, notice: str) -> None:
        self.session = Session(Timeline(self.setup, self.seed, self.name, None), self.name)
        self.ready, self.notice, self.fault, self.placing = False, notice, "", None
        self.carry_on()

    def _load(self, job: Callable[[], object], done: Callable[..., None]) -> None:
        note = f"Compiling {self.name} for this machine. It can take a minute, but only this once."
        self._wait("")
        self._loader.run(job, done, self._failed, compiling=partial(self._wait, note))

    def _failed(self, message: str) -> None:
        self._shell.complain(message)
        self._wait(message)

    def _loaded(self, player: Player) -> None:
        self._player = player
        session = self._new_session()
        if self._ends_before is not None:
            session.go_to_end(moves_before=self._ends_before)
        self._begin(session)

    def _replay_loaded(self, timeline: Timeline) -> None:
        self._begin(Session(timeline, "replay"))

    def _beat(self) -> float | None:
        try:
            seconds = self._play()
        except InputError as error:  # a user's own player has failed
            self.fault = str(error)
            self._shell.complain(self.fault)
            self.session.pause()
            seconds = 0
        self._shell.ring(self.session.cue)
        self._changed()
        if self.moving_on and self.rate != TURBO:
            return LINGER_SECONDS
        return seconds if self.session.running or self.moving_on else None

    def _play(self) -> float:
        """One beat. Turbo fits as many games into it as it can."""
        deadline = time.perf_counter() + TURBO_SECONDS
        while True:
            if self.moving_on:
                self.seed = self.next_seed()
                self.session = self._new_session()
                if self.rate != TURBO:
                    return 1 / self.rate
            seconds = self.session.tick(self.rate)
            if self.session.timeline.over:
                self.count_game()
            if not (self.moving_on and self.rate == TURBO and time.perf_counter() < deadline):
                return seconds
