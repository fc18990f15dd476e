"""One run of an experiment: train a variant from a seed, and score its champion."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from msgspec import Struct

from players.arena.contest import Contest, seed_range
from players.arena.summary import Summary, summarise
from players.experiments.design import Design
from players.learned.kinds import player_of, trainer_for
from players.learned.own_training import prepare
from players.learned.run import NO_BUDGET
from players.learned.save import Count
from players.learned.trainer import Diverged, Trainer
from players.system.files import write_json
from players.system.names import file_stem

CURVE_POINTS = 100
_SLICE_SECONDS = 0.1


class Trial(Struct, frozen=True, kw_only=True, omit_defaults=True):
    variant: Count  # its place in the design
    seed: int
    done: Count  # generations or steps
    moves: Count  # in training and validation
    seconds: float  # of processor time in training, without compiling
    diverged: bool  # training blew up, so the champion is the last good one
    held_out: Summary
    curve: list[tuple[Count, float]]  # the validation score by generations or steps
    curve_seconds: list[float] = []  # when each of those was reached, if learners are compared

    @property
    def points(self) -> list[tuple[float, float]]:
        """The curve, by the unit of its design."""
        places: Sequence[float] = self.curve_seconds or [at for at, _ in self.curve]
        return [(at, score) for at, (_, score) in zip(places, self.curve, strict=False)]


def champion_path(folder: Path, design: Design, variant: int, seed: int) -> Path:
    """It bears the experiment's name, so it can only replace a champion of this same run."""
    label = file_stem(design.variants[variant].label)[:40]
    return folder / f"{design.name}-{variant + 1}-{label}-seed{seed}.json"


def run_trial(
    design: Design,
    variant: int,
    seed: int,
    threads: int,
    report: Callable[[float], None],
    champions: Path | None = None,
) -> Trial:
    """`report` is told the share that is done. The champion is kept in the folder `champions`.

    The clock is the process's, and any files of the user's are run in it: give it its own.
    """
    plan, times = design.plan(variant, seed), {0: 0.0}
    with ExitStack() as stack:
        if plan.code.given:
            functions, plan = prepare(plan)
            stack.enter_context(functions.answering())
            threads = 1
        with closing(trainer_for(plan, workers=threads)) as trainer:
            trainer.warm_up()
            started, diverged = time.process_time(), False
            try:
                _train(trainer, design, report, times)
            except Diverged:
                diverged = True
            seconds = time.process_time() - started
            save = trainer.save(trainer.done, checkpoint=False)
        games = seed_range(design.first_game, design.games)
        held_out = summarise(Contest(player_of(save), design.board, games, threads).run())
    if champions:
        write_json(champion_path(champions, design, variant, seed), save.champion_only())
    stride = math.ceil(len(save.history) / CURVE_POINTS) or 1
    points = save.history[::-stride][::-1]  # counted from the end, so that the last is kept
    when = np.interp([point.at for point in points], list(times), list(times.values()))
    return Trial(
        variant=variant,
        seed=seed,
        done=save.done,
        moves=save.moves,
        seconds=round(seconds, 3),
        diverged=diverged,
        held_out=held_out,
        curve=[(point.at, point.values["validation"]) for point in points],
        curve_seconds=when.round(3).tolist() if design.unit == "seconds" else [],
    )


def _train(
    trainer: Trainer, design: Design, report: Callable[[float], None], times: dict[int, float]
) -> None:
    """Notes in `times` the seconds by which each count of generations or steps was reached."""
    budget, seconds = design.budget or NO_BUDGET, 60 * (design.minutes or math.inf)
    started = time.process_time()
    while (share := max(trainer.done / budget, (time.process_time() - started) / seconds)) < 1:
        report(share)
        trainer.advance(budget, min(_SLICE_SECONDS, seconds / 20))
        times.setdefault(trainer.done, time.process_time() - started)
