"""The app's training run, in a thread of its own. The screens only read it and queue requests."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import partial

from players.custom.errors import PlayerError
from players.jit.warming import Unwanted
from players.learned.kinds import save_type
from players.learned.run import Job, RunProgress, TrainingRun
from players.learned.save import Save
from players.learned.trainer import Diverged, Trainer, TrainingView
from players.roster.lookup import name_of
from players.system.errors import InputError
from snaketui.runtime.background import describe_error, readied
from snaketui.runtime.speeds import TURBO

_CHAMPION_SECONDS = 1.0
_OWN_CHAMPION_SECONDS = 10.0  # with the user's senses, each one shown starts a process
_MOST_VIEWS_A_SECOND = 30
_RETRY_SECONDS = 2.0
_STOP_SECONDS = 10.0  # only a stuck disk makes it wait so long


class Stage(Enum):
    LOADING = "loading"
    COMPILING = "compiling"
    RUNNING = "running"
    PAUSED = "paused"
    UNSAVED = "not saved"  # it has ended, and waits in memory until its file can be written
    FINISHED = "finished"
    STOPPED = "stopped"
    FAILED = "failed"
    GIVEN_UP = "given up"


class Training:
    """Claims the job's file at once, or raises `InputError`. `tell` and `complain` get its news."""

    def __init__(
        self, job: Job, tell: Callable[[str], object], complain: Callable[[str], object]
    ) -> None:
        self._run = TrainingRun(job)
        self.job = self._run.job  # with the name that a new run was given
        self.learner = save_type(job.plan.kind)
        self.paused = False
        self.rate = TURBO  # moves a second
        self.progress: RunProgress | None = None
        self.champion: Save | None = None
        self.view: TrainingView | None = None  # while it goes move by move
        self.learning_rate: float | None = None
        self.saved = False  # whether the file holds the run as it stands
        self._tell, self._complain = tell, complain
        self._stage = Stage.LOADING
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._stopping = self._giving_up = self._closing = False
        self._last_save_tried = threading.Event()
        self._rescued = ""
        self._champion_due = 0.0
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def stage(self) -> Stage:
        """A pause shows at once, though the thread has a slice to finish."""
        return Stage.PAUSED if self.paused and self._stage is Stage.RUNNING else self._stage

    @property
    def active(self) -> bool:
        return self.stage not in (Stage.FINISHED, Stage.STOPPED, Stage.FAILED, Stage.GIVEN_UP)

    @property
    def save_failing(self) -> bool:
        return self._run.save_failing

    @property
    def status(self) -> tuple[str, float]:
        """A few words and a fraction, for the top of every screen."""
        state = "" if self.stage is Stage.RUNNING else f" {self.stage.value}"
        state = state or " not saved" * self.save_failing
        return f"{self.learner.title}{state}", self.progress.fraction if self.progress else 0.0

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self._requests.put(self._save_if_paused)

    def set_rate(self, rate: float) -> None:
        self.rate = rate
        self._requests.put(lambda: None)  # ends the wait between two slow moves

    def step(self) -> None:
        """Pause, and make one move."""
        if self.stage is not Stage.UNSAVED:
            self.paused = True
            self._requests.put(self._step)

    def scale_learning_rate(self, factor: float) -> None:
        if self.learning_rate is None:
            return
        setting, value = self.learner.learning_rate, float(f"{self.learning_rate * factor:.2g}")
        try:
            self.learner.check_change(setting, value)
        except InputError as error:
            self._complain(str(error))
        else:
            self.learning_rate = value
            self._requests.put(partial(self._change, setting, value))

    def save(self) -> None:
        self._requests.put(lambda: self._save() and self._tell(f"Saved to {self.job.path}"))

    def stop(self) -> None:
        """With a checkpoint."""
        self._stopping = True
        self._requests.put(lambda: None)

    def give_up(self) -> None:
        """Stop, even if there can be no checkpoint."""
        self._giving_up = True
        self.stop()

    def stop_and_wait(self) -> bool:
        """False if the checkpoint could not be written, so that the run waits in memory."""
        self.stop()
        if self.progress is not None:
            self._last_save_tried.wait(_STOP_SECONDS)
        return self.stage is not Stage.UNSAVED

    def close(self) -> str:
        """The app is ending. Returns what to say about the run afterwards."""
        self._closing = True
        self.stop()
        if self.progress is None:
            self._run.close()
            return ""
        self._thread.join(_STOP_SECONDS)
        if self._rescued:
            return f"{self.job.path} could not be written. {self._rescued}"
        if self.stage is Stage.FINISHED or not os.path.lexists(self.job.path):
            return ""
        kept = "is saved" if self.saved else "has its last good save"
        return f"The training run {kept}. Resume it: {self._run.resume_command()}"

    def _work(self) -> None:
        last_stage = Stage.FAILED
        try:
            self._run.start(self._ready_trainer())
            self.learning_rate = self._run.trainer.setting_now(self.learner.learning_rate)
            self._stage = Stage.RUNNING
            self._publish()
            self._save()
            while not self._stopping and not self._run.finished:
                self._serve_requests(self._advance())
            last_stage = self._save_at_end(Stage.FINISHED if self._run.finished else Stage.STOPPED)
        except Unwanted:
            last_stage = Stage.STOPPED
        except Diverged as error:
            self._complain(str(error))
            last_stage = self._save_at_end(Stage.FAILED)
        except Exception as error:
            self._complain(f"Training stopped. {describe_error(error)} The last good save stays.")
        finally:
            self._run.close()
            self._stage = last_stage
            self._last_save_tried.set()

    def _ready_trainer(self) -> Trainer:
        if self.job.plan.code.given:  # in a process of its own, which does its own compiling
            return self.job.trainer(is_stopping=lambda: self._stopping)
        return readied(self.job.trainer, self._compiling, lambda: not self._stopping)

    def _save_at_end(self, stage: Stage) -> Stage:
        """A run that cannot be saved is kept in memory until it can be, or is given up."""
        self.view = None
        self._publish(champion=True)
        while not self._save(quietly=True):
            self._stage = Stage.UNSAVED
            self._last_save_tried.set()
            if self._closing and not self._giving_up:
                self._rescued = self._run.rescue()
            if self._closing or self._giving_up:
                return Stage.GIVEN_UP
            self._serve_requests(_RETRY_SECONDS)
        if stage is Stage.FINISHED:
            self._tell(f"Training has finished. It is saved as {name_of(self.job.path)}.")
        return stage

    def _compiling(self) -> None:
        self._stage = Stage.COMPILING

    def _advance(self) -> float | None:
        """One slice. Returns how long to wait before the next, or None to wait for a request."""
        if self.paused:
            return None
        rate, wait = self.rate, 0.0
        self.saved = False
        if rate == TURBO:
            self.view = None
            self._run.advance()
        else:
            moves = max(1, round(rate / _MOST_VIEWS_A_SECOND))
            wait = moves / rate
            self.view = self._run.crawl(moves, wait)
        self._publish()
        if self._run.autosave_due:
            self._save(quietly=True)
        return wait

    def _serve_requests(self, wait: float | None) -> None:
        """Carry out every request that is waiting, or that comes first within `wait`."""
        with suppress(queue.Empty):
            self._requests.get(timeout=wait)()
            while True:
                self._requests.get_nowait()()

    def _publish(self, champion: bool = False) -> None:
        trainer = self._run.trainer
        improved = self.champion is None or self.champion.score != trainer.score
        if champion or (improved and time.monotonic() > self._champion_due):
            self.champion = self._run.snapshot(checkpoint=False)
            wait = _OWN_CHAMPION_SECONDS if self.job.plan.code.senses else _CHAMPION_SECONDS
            self._champion_due = time.monotonic() + wait
        self.progress = self._run.progress()

    def _save_if_paused(self) -> None:
        if self.paused and not self.saved:
            self._publish(champion=True)
            self._save()

    def _step(self) -> None:
        self.saved = False
        self.view = self._run.crawl(1, 0)
        self._publish()

    def _change(self, setting: str, value: float) -> None:
        self._run.trainer.change(setting, value)
        self.saved = False

    def _save(self, quietly: bool = False) -> bool:
        """`quietly` says nothing of a failure that has been reported already."""
        reported = self.save_failing
        try:
            self._run.save()
        except PlayerError:  # the run itself is gone, with the process of the user's code
            raise
        except InputError as error:
            if not (quietly and reported):
                self._complain(f"{error} The run keeps trying to save.")
            return False
        self.saved = True
        return True
