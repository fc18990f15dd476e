"""Trains NEAT from scratch on several seeds, and scores each champion on unseen games.

    python -m tests.benchmarks.neat_training [--seeds N] [--workers N] [KEY=VALUE ...]

With one worker, seconds are CPU time; with more, they are wall time. Neither counts compiling.
"""

import argparse
import time

from players.arena.contest import Contest, seed_range
from players.arena.summary import summarise
from players.learned.kinds import player_of, trainer_for
from players.learned.neat.format import NeatSave
from players.learned.planning import make_plan, read_assignments

FIRST_SEED, GAMES = 1_000_000, 2000
PUBLISHED_SCORE = 94.5


def scored(save, workers):
    seeds = seed_range(FIRST_SEED, GAMES)
    return summarise(Contest(player_of(save), save.setup, seeds, workers).run())


def train(plan, budget, workers):
    clock = time.process_time if workers == 1 else time.perf_counter
    trainer = trainer_for(plan, workers=workers)
    trainer.warm_up()
    seconds, passed, tried = 0.0, None, None
    while trainer.done < budget:
        started = clock()
        trainer.advance(budget, 0.05)
        seconds += clock() - started
        if not passed and trainer.score != tried and trainer.score > PUBLISHED_SCORE:
            tried = trainer.score
            if scored(trainer.save(budget, False), workers).mean_score > PUBLISHED_SCORE:
                passed = f"generation {trainer.done}, {seconds:.1f} s, {trainer.moves / 1e6:.0f}M"
    trainer.close()
    result = scored(trainer.save(budget, False), workers)
    print(
        f"seed {plan.seed}: score {result.mean_score:.2f}, won {result.won / GAMES:.2%} in "
        f"{result.mean_moves_to_win or 0:.0f} moves; {trainer.moves / 1e6:.0f}M moves in "
        f"{seconds:.0f} s ({trainer.moves / seconds / 1e6:.2f}M/s); "
        f"passed {PUBLISHED_SCORE}: {passed or 'never'}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=11)
    parser.add_argument("--generations", type=int)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        plan = make_plan("neat", read_assignments(options.settings) | {"seed": seed})
        train(plan, options.generations or NeatSave.recipes[plan.recipe].budget, options.workers)


if __name__ == "__main__":
    main()
