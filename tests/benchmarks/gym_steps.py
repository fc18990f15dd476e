"""Steps a second of the Gymnasium environment, resets included, by processor time.

The moves are those of the greedy player, so the snake grows long enough for its senses to matter.
"""

import time
from itertools import pairwise

import gymnasium
import numpy as np

from players.api import play
from players.gym import ENV_ID
from players.senses.sets import SENSE_SETS

STEPS = 200_000


def episodes(size):
    """Seeds with their actions, `STEPS` or more in all."""
    seed = steps = 0
    while steps < STEPS:
        ways = ["URDL".index(way) for way in "R" + play("greedy", size=size, seed=seed).moves]
        actions = [(after - before + 1) % 4 for before, after in pairwise(ways)]
        if 3 not in actions:  # a snake of length 1 may turn round, which no action does
            steps += len(actions)
            yield seed, actions
        seed += 1


def rate(size, senses, games):
    env = gymnasium.make(ENV_ID, size=size, senses=senses)
    env.reset()
    started = time.process_time()
    for seed, actions in games:
        env.reset(seed=seed)
        for action in actions:
            env.step(action)
    return sum(len(actions) for _, actions in games) / (time.process_time() - started)


def vector_rate(senses, games=1024, steps=2000):
    """With random moves, so a game starts again about every thirtieth step."""
    envs = gymnasium.make_vec(ENV_ID, games, senses=senses)
    actions = np.random.default_rng(0).integers(3, size=(steps, games))
    envs.reset(seed=0)
    started = time.process_time()
    for each in actions:
        envs.step(each)
    return games * steps / (time.process_time() - started)


if __name__ == "__main__":
    print(
        "1,024 games",
        *(f"{name} {vector_rate(name):,.0f}" for name in ("rays", "basic", "open", "planes")),
        sep="  ",
    )
    for size in ("10x10", "64x64"):
        games = list(episodes(size))
        print(size, *(f"{name} {rate(size, name, games):,.0f}" for name in SENSE_SETS), sep="  ")
