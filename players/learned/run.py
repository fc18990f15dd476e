"""A trainer tied to its file: autosaves, a time limit, and progress that a screen can show."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from players.learned.clock import Speedometer, Stopwatch
from players.learned.kinds import save_type
from players.learned.own_training import ready_trainer
from players.learned.save import MAX_COUNT, Point, Save, TrainingPlan
from players.learned.trainer import Trainer, TrainingView
from players.system.errors import InputError
from players.system.files import (
    FileError,
    FileInUse,
    check_not_code,
    exclusive,
    write_json,
)
from players.system.names import check_not_device, unused_paths
from players.system.quoting import command_line

AUTOSAVE_SECONDS = 5.0
NO_BUDGET = MAX_COUNT
MAX_MINUTES = 525_600
_SLICE_SECONDS = 0.05
# Time left goes by the later part of a run, since games grow longer as the players improve.
_FORECAST_SHARE = 0.6


@dataclass(frozen=True)
class Job:
    """What to train, how far, and where to keep it."""

    plan: TrainingPlan
    path: Path
    budget: int
    minutes: float | None = None
    workers: int = 1
    resumed: Save | None = None
    overwrite: bool = False
    in_folder: bool = False  # `path` is a folder, in which the run takes a new name

    def __post_init__(self) -> None:
        unit = save_type(self.plan.kind).unit
        if not 1 <= self.budget <= NO_BUDGET:
            raise InputError(f"The number of {unit} must be from 1 to 10^15, not {self.budget}.")
        if not self.in_folder:
            check_not_code(self.path)
        if os.name == "nt":
            check_not_device(self.path.name)
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            raise InputError(f"Minutes must be above 0 and at most a year, not {self.minutes}.")

    def trainer(
        self,
        on_print: Callable[[str], object] | None = None,
        is_stopping: Callable[[], bool] = lambda: False,
    ) -> Trainer:
        return ready_trainer(self.plan, self.resumed, self.workers, on_print, is_stopping)


def check_resumable(path: Path, save: Save) -> None:
    if save.checkpoint is None:
        raise FileError(path, "this holds a champion alone, with no checkpoint to resume from.")


class RunProgress(NamedTuple):
    """The counts include what a resumed run had done before."""

    done: int
    budget: int
    fraction: float
    seconds: float  # of training, without pauses
    seconds_left: float | None
    may_be_longer: bool  # it is forecast from the quick start of the first generation
    moves: int
    moves_a_second: float
    score: float | None
    history: list[Point]


class TrainingRun:
    """Holds the job's file from construction until `close`, so that no other run can write it."""

    def __init__(self, job: Job) -> None:
        self.seconds = 0.0  # of training since it started or resumed
        self.save_failing = False  # the last try did
        self._seconds_before = job.resumed.seconds if job.resumed else 0.0
        self._cleanup = ExitStack()
        if job.in_folder:
            job = replace(job, path=self._claim_new(job.path, job.plan.kind), in_folder=False)
        else:
            self._claim(job.path, job.overwrite)
        self.job = job

    def start(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._cleanup.callback(trainer.close)
        self._moves_before = trainer.moves
        self._saved_at = time.monotonic()
        self._set_pace(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    @property
    def finished(self) -> bool:
        out_of_time = self.job.minutes is not None and self.seconds >= 60 * self.job.minutes
        return out_of_time or self.trainer.done >= self.job.budget

    @property
    def moves(self) -> int:
        """Played since it started or resumed."""
        return self.trainer.moves - self._moves_before

    @property
    def autosave_due(self) -> bool:
        return time.monotonic() - self._saved_at > AUTOSAVE_SECONDS

    def advance(self) -> None:
        if self._pace is not None:
            self._set_pace(None)
        stopwatch = Stopwatch()
        try:
            self.trainer.advance(self.job.budget, _SLICE_SECONDS)
        finally:
            self._count(stopwatch.lap())

    def crawl(self, moves: int, seconds: float) -> TrainingView:
        """A few moves, which the caller spreads over `seconds`."""
        if self._pace != (moves, seconds):
            self._set_pace((moves, seconds))
        view = self.trainer.crawl(self.job.budget, moves)
        self._count(seconds)
        return view

    def snapshot(self, checkpoint: bool = True) -> Save:
        # A run that only the clock ends is reproduced by giving its length as the budget.
        budget = self.trainer.done if self.job.budget == NO_BUDGET else self.job.budget
        save = self.trainer.save(max(budget, self.trainer.done), checkpoint)
        if checkpoint:
            save.seconds = round(self._seconds_before + self.seconds, 1)
        return save

    def save(self) -> None:
        self._saved_at, snapshot = time.monotonic(), self.snapshot()
        try:
            write_json(self.job.path, snapshot)
        except InputError:
            self.save_failing = True
            raise
        self.save_failing = False

    def rescue(self) -> str:
        """For a run that ends while its file cannot be written. Returns what became of it."""
        try:
            spare = Path(tempfile.gettempdir(), f"snaketui-{os.urandom(4).hex()}.json")
            write_json(spare, self.snapshot())
        except (FileError, OSError):
            if os.path.lexists(self.job.path):
                return f"Its last good save stays. Resume it: {self.resume_command()}"
            return "The run is lost."
        return f"The run is kept in a temporary file instead. Move it somewhere safe: {spare}"

    def resume_command(self) -> str:
        command = ["snaketui", "train", self.job.plan.kind, "--resume", str(self.job.path)]
        for role, file in self.job.plan.code.given.items():
            command += [f"--{role}", str(file)]
        if self.job.budget == NO_BUDGET:
            command += ["--minutes", f"{self.job.minutes:g}"]
        return command_line(*command)

    def progress(self) -> RunProgress:
        job, trainer = self.job, self.trainer
        fraction, limits = trainer.position / job.budget, []
        if self._advance_rate.speed > 0 and job.budget != NO_BUDGET:
            limits.append((job.budget - trainer.position) / self._advance_rate.speed)
        if job.minutes is not None:
            fraction = max(fraction, self.seconds / (60 * job.minutes))
            limits.append(60 * job.minutes - self.seconds)
        return RunProgress(
            done=trainer.done,
            budget=job.budget,
            fraction=min(1.0, fraction),
            seconds=self._seconds_before + self.seconds,
            seconds_left=max(0.0, min(limits)) if limits else None,
            may_be_longer=trainer.done == 0 and job.minutes is None,
            moves=trainer.moves,
            moves_a_second=self._move_rate.speed,
            score=trainer.score,
            history=trainer.history,
        )

    def _count(self, seconds: float) -> None:
        self.seconds += seconds
        self._move_rate.note(self.seconds, self.trainer.moves)
        self._advance_rate.note(self.seconds, self.trainer.position)

    def _set_pace(self, pace: tuple[int, float] | None) -> None:
        """`pace` is what `crawl` is given, or None at full speed. Earlier speeds no longer hold."""
        self._pace = pace
        self._move_rate = Speedometer(self.seconds, self.trainer.moves)
        self._advance_rate = Speedometer(self.seconds, self.trainer.position, _FORECAST_SHARE)

    def _claim(self, path: Path, overwrite: bool) -> None:
        self._cleanup.enter_context(exclusive(path))
        if path.is_dir() or (path.exists() and not overwrite):
            self.close()
            fix = "Name a file." if path.is_dir() else "Use --resume, --force or another name."
            raise FileError(path, f"this exists already. {fix}")

    def _claim_new(self, folder: Path, stem: str) -> Path:
        """Runs that start together find the same name free. All but one of them try the next."""
        for path in unused_paths(folder, stem):
            with suppress(FileInUse), ExitStack() as lock:
                lock.enter_context(exclusive(path))
                if not os.path.lexists(path):
                    self._cleanup.enter_context(lock.pop_all())
                    break
        return path
