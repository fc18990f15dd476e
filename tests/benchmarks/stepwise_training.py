"""The figures of docs/training-dqn.md.

    python -m tests.benchmarks.stepwise_training [recipes | champions | ship]

`ship` trains the three shipped champions again and writes them to saves/. Times are CPU times on
one core, without compiling. Scores are on the games of seeds 0 to 499.
"""

import argparse
import time
from statistics import mean, median

from players.arena.summary import summarise
from players.game.setup import Setup
from players.learned.kinds import player_of, save_type, trainer_for
from players.learned.planning import make_plan
from players.learned.storage import SHIPPED, load_save
from players.system.files import write_json
from tests.benchmarks.hand_rules import RULES, rule_player
from tests.support import play_games, trained

GAMES, SEEDS = 500, range(5)
RUNS = [
    ("qtable", {}),
    ("qtable", {"keep_best": False}),
    ("dqn", {"recipe": "baseline"}),
    ("dqn", {}),
    ("dqn", {"keep_best": False}),
]
CHAMPIONS = {
    "qtable": ("qtable", {"seed": 3}),  # the best in validation of seeds 0 to 4
    "dqn-baseline": ("dqn", {"recipe": "baseline"}),
    "dqn": ("dqn", {"recipe": "full-board", "rules": "classic", "size": "9x9"}),
}


def timed_run(kind, choices):
    plan = make_plan(kind, choices)
    trainer = trainer_for(plan)
    trainer.warm_up()
    started = time.process_time()
    trained(trainer, save_type(kind).recipes[plan.recipe].budget)
    return trainer, time.process_time() - started


def champion_of(trainer):
    return trainer.save(trainer.done, checkpoint=False)


def recipes():
    for kind, choices in RUNS:
        runs = [timed_run(kind, choices | {"seed": seed}) for seed in SEEDS]
        saves = [champion_of(trainer) for trainer, _ in runs]
        results = [summarise(play_games(player_of(save), save.setup, GAMES)) for save in saves]
        scores, seconds = [each.mean_score for each in results], median(run[1] for run in runs)
        print(
            f"{kind} {choices}: mean {mean(scores):.1f} ({min(scores):.1f} to {max(scores):.1f}), "
            f"best game {max(each.best_score for each in results)}, "
            f"won {sum(each.won for each in results)}, {seconds:.3f} s, "
            f"{saves[0].done / seconds:,.0f} steps/s",
            flush=True,
        )


def champions():
    players = {name: player_of(load_save(SHIPPED / f"{name}.json")) for name in CHAMPIONS}
    players |= {f"rule over {name}": rule_player(name, rule) for name, rule in RULES.items()}
    for name, player in players.items():
        player.warm_up()
        for setup in Setup.of("rabbit"), Setup():
            started = time.process_time()
            result = summarise(play_games(player, setup, GAMES))
            print(
                f"{name} on {setup}: mean {result.mean_score:.1f}, best {result.best_score}, "
                f"won {result.won}, died {result.died}, stalled {result.stalled}, "
                f"{result.mean_moves_to_win or 0:,.0f} moves to win, "
                f"{result.moves / (time.process_time() - started):,.0f} moves/s",
                flush=True,
            )


def ship():
    for name, (kind, choices) in CHAMPIONS.items():
        trainer, seconds = timed_run(kind, choices)
        write_json(SHIPPED / f"{name}.json", champion_of(trainer))
        print(f"{name}: {trainer.score} in validation, {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (recipes, champions, ship)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, nargs="?", default="recipes")
    parts[parser.parse_args().part]()
