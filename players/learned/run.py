"""A trainer tied to its file: autosaves, a time limit, and progress that a screen can show."""

import os
import shlex
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from players.learned.kinds import save_type, trainer_for
from players.learned.save import MAX_COUNT, Point, Save, TrainingPlan
from players.learned.trainer import Trainer, TrainingView
from players.system.errors import InputError
from players.system.files import FileError, exclusive, is_code, write_json

AUTOSAVE_SECONDS = 5.0
NO_BUDGET = MAX_COUNT
MAX_MINUTES = 525_600
_SLICE_SECONDS = 0.05
_RATE_SECONDS = 3.0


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

    def __post_init__(self) -> None:
        unit = save_type(self.plan.kind).unit
        if not 1 <= self.budget <= NO_BUDGET:
            raise InputError(f"The number of {unit} must be from 1 to 10^15, not {self.budget}.")
        if is_code(self.path):
            raise FileError(self.path, "a name that ends in .py is for a player's code. Try .json.")
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            raise InputError(f"Minutes must be above 0 and at most a year, not {self.minutes}.")

    def trainer(self) -> Trainer:
        trainer = trainer_for(self.plan, self.resumed, self.workers)
        trainer.warm_up()
        return trainer


def check_resumable(path: Path, save: Save) -> None:
    if save.checkpoint is None:
        raise FileError(path, "this holds a champion alone, with no checkpoint to resume from.")


class RunProgress(NamedTuple):
    done: int
    budget: int
    fraction: float
    seconds: float  # of training in this run, without pauses
    seconds_left: float | None
    moves: int  # in this run
    moves_a_second: float
    score: float | None
    history: list[Point]


class TrainingRun:
    """Holds the job's file from construction until `close`, so that no other run can write it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.seconds = 0.0
        self.save_failing = False  # the last try did
        self._cleanup = ExitStack()
        self._cleanup.enter_context(exclusive(job.path))
        if job.path.is_dir() or (job.path.exists() and not job.overwrite):
            self.close()
            fix = "Name a file." if job.path.is_dir() else "Use --resume, --force or another name."
            raise FileError(job.path, f"this exists already. {fix}")

    def start(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._cleanup.callback(trainer.close)
        self._moves_before = trainer.moves
        self._saved_at = time.monotonic()
        self._recent = deque([(0.0, trainer.done, trainer.moves)])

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
    def autosave_due(self) -> bool:
        return time.monotonic() - self._saved_at > AUTOSAVE_SECONDS

    def advance(self) -> None:
        started = time.perf_counter()
        try:
            self.trainer.advance(self.job.budget, _SLICE_SECONDS)
        finally:
            self._count(time.perf_counter() - started)

    def crawl(self, moves: int, seconds: float) -> TrainingView:
        """A few moves, which the caller spreads over `seconds`."""
        view = self.trainer.crawl(self.job.budget, moves)
        self._count(seconds)
        return view

    def snapshot(self, checkpoint: bool = True) -> Save:
        # A run that only the clock ends is reproduced by giving its length as the budget.
        budget = self.trainer.done if self.job.budget == NO_BUDGET else self.job.budget
        return self.trainer.save(max(budget, self.trainer.done), checkpoint)

    def save(self) -> None:
        self._saved_at = time.monotonic()
        try:
            write_json(self.job.path, self.snapshot())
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
        if self.job.budget == NO_BUDGET:
            command += ["--minutes", f"{self.job.minutes:g}"]
        return shlex.join(command)

    def progress(self) -> RunProgress:
        job, trainer = self.job, self.trainer
        then, done_then, moves_then = self._recent[0]
        span = max(self.seconds - then, 1e-9)
        fraction, limits = trainer.done / job.budget, []
        if trainer.done > done_then and job.budget != NO_BUDGET:
            limits.append(span * (job.budget - trainer.done) / (trainer.done - done_then))
        if job.minutes is not None:
            fraction = max(fraction, self.seconds / (60 * job.minutes))
            limits.append(60 * job.minutes - self.seconds)
        return RunProgress(
            done=trainer.done,
            budget=job.budget,
            fraction=min(1.0, fraction),
            seconds=self.seconds,
            seconds_left=max(0.0, min(limits)) if limits else None,
            moves=trainer.moves - self._moves_before,
            moves_a_second=(trainer.moves - moves_then) / span,
            score=trainer.score,
            history=trainer.history,
        )

    def _count(self, seconds: float) -> None:
        self.seconds += seconds
        self._recent.append((self.seconds, self.trainer.done, self.trainer.moves))
        while len(self._recent) > 2 and self.seconds - self._recent[1][0] > _RATE_SECONDS:
            self._recent.popleft()
