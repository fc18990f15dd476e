"""Runs any learner's trainer with a user's own senses, reward or fitness.

Files run in a child process, and the trainer with them, since a message for each move would be
far too slow.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from players.custom.errors import PlayerError
from players.custom.functions import OwnFunctions
from players.custom.own_code import OwnCode
from players.learned.kinds import save_type, trainer_for
from players.learned.save import Save, TrainingPlan
from players.learned.trainer import Diverged, Trainer, TrainingView
from players.system.remote import NoAnswer, Remote

_SHARED = ("done", "moves", "score", "history", "changes")


def prepare(plan: TrainingPlan) -> tuple[OwnFunctions, TrainingPlan]:
    """Runs the plan's code in this process. The plan that comes back knows its inputs."""
    functions = OwnFunctions(plan.code, plan.setup)
    if plan.code.senses:
        if not plan.sense_set.inputs:
            senses = save_type(plan.kind).senses_for(plan.senses, functions.names)
            senses.matching(plan.settings.off)
            plan = structs.replace(plan, sense_set=senses)
        functions.fit(plan.sense_set)
    return functions, plan


def with_senses(file: Path, job: Callable[..., Any], save: Save, *arguments: Any) -> Any:
    """`job(save, *arguments)`, in a process in which this file senses for the save's champion."""
    plan = structs.replace(save.plan, code=OwnCode(file))
    with closing(Remote(partial(prepare, plan))) as process:
        return process.call(answered, job, save, *arguments)


def answered(
    prepared: tuple[OwnFunctions, TrainingPlan], job: Callable[..., Any], *arguments: Any
) -> Any:
    """Does a job with the code that `prepare` has loaded."""
    with prepared[0].answering():
        return job(*arguments)


def ready_trainer(
    plan: TrainingPlan,
    resumed: Save | None = None,
    workers: int = 1,
    on_print: Callable[[str], object] | None = None,
    is_stopping: Callable[[], bool] = lambda: False,
) -> Trainer:
    """A warmed-up trainer for any plan. Once `is_stopping`, a stuck file is not waited for."""
    if plan.code.given:
        trainer: Trainer = OwnCodeTrainer(plan, resumed, workers, on_print, is_stopping)
    else:
        trainer = trainer_for(plan, resumed, workers)
    try:
        trainer.warm_up()
    except BaseException:
        trainer.close()
        raise
    return trainer


class _Inside:
    """The learner's own trainer, in the process of the user's code."""

    def __init__(self, plan: TrainingPlan, resumed: Save | None, workers: int) -> None:
        self._functions, plan = prepare(plan)
        if callable(plan.code.senses) or save_type(plan.kind).learns_from == "reward":
            workers = 1  # threads would only wait for each other's turn in Python
        with self._functions.answering():
            self._trainer = trainer_for(plan, resumed, workers)
        self._sent: dict[str, Any] = {}

    def run(self, method: str, *arguments: Any) -> tuple[Any, dict[str, Any], float]:
        """The result, those of the trainer's figures that have changed, and its position."""
        trainer = self._trainer
        try:
            with self._functions.answering():
                result = getattr(trainer, method)(*arguments)
        except Diverged as error:  # which leaves a run that can be saved
            result = error
        now = {name: getattr(trainer, name) for name in _SHARED} | {"changes": [*trainer.changes]}
        news = {name: value for name, value in now.items() if value is not self._sent.get(name)}
        self._sent = now
        return result, news, trainer.position


class OwnCodeTrainer(Trainer):
    """After a `PlayerError` it is in the middle of a move, and must not be saved."""

    def __init__(
        self,
        plan: TrainingPlan,
        resumed: Save | None,
        workers: int,
        on_print: Callable[[str], object] | None,
        is_stopping: Callable[[], bool],
    ) -> None:
        super().__init__(plan, resumed)
        self._position = float(self.done)
        self._is_saving = False  # which runs none of the user's code, so is always waited for
        self._remote: Remote | None = None
        self._run: Callable[..., Any]
        if plan.code.is_in_files:
            make = partial(_Inside, plan, resumed, workers)
            self._remote = Remote(make, on_print, lambda: is_stopping() and not self._is_saving)
            self._run = partial(self._remote.call, _Inside.run)
        else:
            self._run = _Inside(plan, resumed, workers).run

    def warm_up(self) -> None:
        self._call("warm_up")

    def advance(self, budget: int, seconds: float) -> None:
        self._call("advance", budget, seconds)

    def crawl(self, budget: int, moves: int) -> TrainingView:
        view: TrainingView = self._call("crawl", budget, moves)
        return view

    def save(self, budget: int, checkpoint: bool = True) -> Save:
        save: Save = self._call("save", budget, checkpoint)
        return save

    def change(self, setting: str, value: float) -> None:
        self._call("change", setting, value)

    @property
    def position(self) -> float:
        return self._position

    def close(self) -> None:
        if self._remote:
            self._remote.close()
        else:
            self._call("close")

    def _call(self, method: str, *arguments: Any) -> Any:
        self._is_saving = method == "save"
        try:
            result, news, self._position = self._run(method, *arguments)
        except NoAnswer as error:
            files = " and ".join(dict.fromkeys(map(str, self.plan.code.given.values())))
            raise PlayerError(f"{files}: {error}") from error
        vars(self).update(news)
        if isinstance(result, Diverged):
            raise result
        return result
