"""Steps a second of the Gymnasium environment, resets included, by processor time.

The moves are those of the greedy player, so the snake grows long enough for its senses to matter.
"""

import time
from itertools import pairwise

import gymnasium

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


if __name__ == "__main__":
    for size in ("10x10", "64x64"):
        games = list(episodes(size))
        print(size, *(f"{name} {rate(size, name, games):,.0f}" for name in SENSE_SETS), sep="  ")
