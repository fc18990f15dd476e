"""The figures of docs/training-ppo.md.

    python -m tests.benchmarks.ppo_training [default | champion | large | maze | speed | ship]

`default` trains ten seeds on two threads, and `large` and `maze` one each. `champion` plays the
shipped one, and `ship` trains it again and writes it to saves/. Scores are on games from seed 0 up,
which training never draws.
`speed` also times Stable-Baselines3, if it is installed: it is no dependency of ours.
"""

import argparse
import time
from importlib.util import find_spec

from players.arena.summary import summarise
from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.learned.ppo.settings import RECIPES
from players.learned.storage import SHIPPED, load_save
from players.system.files import write_json
from tests.support import play_games, trained

TIMED_STEPS = 200_000


def report(name, save, games):
    result = summarise(play_games(player_of(save), save.setup, games))
    print(
        f"{name}: won {result.won / games:.2%} of {games:,}, died {result.died}, "
        f"stalled {result.stalled}, mean {result.mean_score:.2f}, "
        f"{result.mean_moves_to_win or 0:,.1f} moves to win",
        flush=True,
    )


def timed(trainer, budget, clock=time.process_time):
    trainer.warm_up()
    started = clock()
    trained(trainer, budget)
    return clock() - started


def train_and_play(games, **choices):
    plan = make_plan("ppo", choices)
    trainer, budget = trainer_for(plan, workers=2), RECIPES[plan.recipe].budget
    seconds = timed(trainer, budget, time.perf_counter)
    report(f"{plan.setup}, seed {plan.seed}, {seconds:.1f} s", trainer.save(budget, False), games)


def default():
    for seed in range(10, 20):  # the lower ones were used to tune the recipe
        train_and_play(2000, seed=seed)


def large():
    train_and_play(1000, recipe="large", size="20x20")


def maze():
    train_and_play(1000, maze="pillars")


def champion():
    report("ppo", load_save(SHIPPED / "ppo.json"), 20_000)


def ship():
    budget = RECIPES["champion"].budget
    trainer = trainer_for(make_plan("ppo", {"recipe": "champion"}), workers=2)
    print(f"{timed(trainer, budget):.0f} CPU s")
    write_json(SHIPPED / "ppo.json", trainer.save(budget, False))


def speed():
    """Ours is timed once its snakes are long, and so slowest, with validation games."""
    save = trained(trainer_for(make_plan("ppo", {}), workers=2), 3_000_000).save(0)
    for workers, clock in (1, time.process_time), (1, time.perf_counter), (2, time.perf_counter):
        seconds = timed(trainer_for(save.plan, save, workers), save.done + 500_000, clock)
        print(f"{workers} threads, by {clock.__name__}: {500_000 / seconds:,.0f} steps/s")
    if find_spec("stable_baselines3"):
        print(f"Stable-Baselines3, by process_time: {stable_baselines(save.settings):,.0f} steps/s")


def stable_baselines(settings):
    """The same inputs, layers, rounds and batches, on one thread, without normalising."""
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor, create_mlp
    from stable_baselines3.common.vec_env import DummyVecEnv

    from players.gym import SnakeEnv

    class SharedLayers(BaseFeaturesExtractor):
        def __init__(self, space):
            super().__init__(space, settings.hidden[-1])
            self.layers = torch.nn.Sequential(*create_mlp(space.shape[0], -1, settings.hidden))

        def forward(self, seen):
            return self.layers(seen)

    torch.set_num_threads(1)
    model = PPO(
        "MlpPolicy",
        DummyVecEnv([lambda: SnakeEnv(senses="sight")] * settings.games),
        n_steps=settings.horizon,
        batch_size=settings.batch,
        n_epochs=settings.epochs,
        policy_kwargs={"features_extractor_class": SharedLayers, "net_arch": []},
        device="cpu",
    )
    model.learn(settings.round_steps)
    started = time.process_time()
    model.learn(TIMED_STEPS)
    return TIMED_STEPS / (time.process_time() - started)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (default, champion, large, maze, speed, ship)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, nargs="?", default="default")
    parts[parser.parse_args().part]()
