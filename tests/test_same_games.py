"""A seed gives the game that it gave in every release, whoever plays it.

`same_games.json` holds a checksum of each case as the first release played it. It is never made
again, except for a player that is changed on purpose.
"""

import json
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import players.gym
from players.api import InputError, play, train

RECORDED = json.loads(Path(__file__).with_name("same_games.json").read_text())
BOARDS = ["classic 4x4", "classic 10x10", "classic 7x9", "classic 64x5", "rabbit 24x14"]
# Other champions now go by these names.
RELEASED = {
    name: str(Path(__file__).parent / "formats" / "1" / f"{name}-shipped.json")
    for name in ("neat", "dqn")
}


def checksum(*parts):
    return f"{zlib.crc32(repr(parts).encode()):08x}"


def games_of(player, board):
    rules, size = board.split()
    try:
        replays = [play(player, rules=rules, size=size, seed=seed) for seed in (0, 1, 10**18)]
    except InputError:
        return "refused"
    return checksum([(each.moves, each.fruits, each.outcome) for each in replays])


def inputs_of(senses, board):
    """What the senses show along one of `safe`'s games. A learner cannot start by turning round."""
    rules, size = board.split()
    replays = (play("safe", rules=rules, size=size, seed=seed) for seed in range(20))
    replay = next(each for each in replays if each.moves[0] != "L")
    env = gymnasium.make(players.gym.ENV_ID, rules=rules, size=size, senses=senses).unwrapped
    seen, heading = [env.reset(seed=replay.seed)[0]], "R"
    for letter in replay.moves[:3000]:
        seen.append(env.step(("URDL".index(letter) - "URDL".index(heading) + 1) % 4)[0])
        heading = letter
    return checksum(np.array(seen).tobytes())


def training_of(kind):
    budget = {"generations": 3, "population": 30} if kind == "neat" else {"steps": 6000}
    senses = "lanes" if kind == "neat" else "basic"
    save = train(kind, seed=5, size="8x6", senses=senses, **budget)
    return checksum(save.moves, save.score, play(save).moves)


@pytest.mark.parametrize("player", RECORDED["players"])
def test_a_player_plays_as_it_did(player):
    played = {board: games_of(RELEASED.get(player, player), board) for board in BOARDS}
    assert played == RECORDED["players"][player]


@pytest.mark.parametrize("senses", RECORDED["senses"])
def test_senses_show_what_they_did(senses):
    assert {board: inputs_of(senses, board) for board in BOARDS} == RECORDED["senses"][senses]


@pytest.mark.parametrize("kind", RECORDED["training"])
def test_training_gives_the_champion_that_it_did(kind):
    assert training_of(kind) == RECORDED["training"][kind]
