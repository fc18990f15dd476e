"""One run of an experiment: train a variant from a seed, and score its champion."""

import math
import time
from collections.abc import Callable
from contextlib import closing

from msgspec import Struct

from players.arena.contest import Contest, seed_range
from players.arena.summary import Summary, summarise
from players.experiments.design import Design
from players.learned.kinds import player_of, trainer_for
from players.learned.run import NO_BUDGET
from players.learned.save import Count
from players.learned.trainer import Diverged, Trainer

CURVE_POINTS = 100
_SLICE_SECONDS = 0.1


class Trial(Struct, frozen=True, kw_only=True):
    variant: Count  # its place in the design
    seed: int
    done: Count  # generations or steps
    moves: Count  # in training and validation
    seconds: float  # of processor time in training, without compiling
    diverged: bool  # training blew up, so the champion is the last good one
    held_out: Summary
    curve: list[tuple[Count, float]]  # the validation score by generations or steps


def run_trial(
    design: Design, variant: int, seed: int, threads: int, report: Callable[[float], None]
) -> Trial:
    """`report` is told the share that is done. The clock is the process's: run one at a time."""
    plan = design.plan(variant, seed)
    with closing(trainer_for(plan, workers=threads)) as trainer:
        trainer.warm_up()
        started, diverged = time.process_time(), False
        try:
            _train(trainer, design, report)
        except Diverged:
            diverged = True
        seconds = time.process_time() - started
        save = trainer.save(trainer.done, checkpoint=False)
    games = seed_range(design.first_game, design.games)
    stride = math.ceil(len(save.history) / CURVE_POINTS) or 1
    points = save.history[::-stride][::-1]  # counted from the end, so that the last is kept
    return Trial(
        variant=variant,
        seed=seed,
        done=save.done,
        moves=save.moves,
        seconds=round(seconds, 3),
        diverged=diverged,
        held_out=summarise(Contest(player_of(save), design.board, games, threads).run()),
        curve=[(point.at, point.values["validation"]) for point in points],
    )


def _train(trainer: Trainer, design: Design, report: Callable[[float], None]) -> None:
    budget, seconds = design.budget or NO_BUDGET, 60 * (design.minutes or math.inf)
    started = time.process_time()
    while (share := max(trainer.done / budget, (time.process_time() - started) / seconds)) < 1:
        report(share)
        trainer.advance(budget, min(_SLICE_SECONDS, seconds / 20))
