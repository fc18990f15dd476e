"""The shipped `neat` and `dqn`, and a rule over their senses, on odd, thin and large boards.

python -m tests.benchmarks.any_board [neat] [dqn] [rule]
"""

import sys
from itertools import product

from players.arena.summary import summarise
from players.game.setup import Setup
from players.learned.kinds import player_of
from players.learned.storage import SHIPPED, load_save
from tests.benchmarks.hand_rules import FIRST_SEED, RULES, rule_player
from tests.support import play_games

GAMES = {
    "10x10": 10_000,
    "4x4": 1000,
    "5x5": 1000,
    "9x9": 1000,
    "5x33": 100,
    "4x64": 100,
    "20x20": 50,
    "99x5": 20,
    "99x99": 1,
    "100x100": 1,
}
SMALL_SIDES, SMALL_GAMES = range(4, 17), 5


def share_of_top(player, setup, games):
    result = summarise(play_games(player, setup, games, FIRST_SEED))
    return result, result.mean_score / setup.top_score


def report(name, player):
    for size, games in GAMES.items():
        result, share = share_of_top(player, Setup().changed(size=size), games)
        moves = result.mean_moves_to_win or 0
        print(f"{name} {size}: {share:.2%}, won {result.won} of {games} in {moves:.0f}", flush=True)
    small = [Setup("classic", *sides) for sides in product(SMALL_SIDES, repeat=2)]
    share, size = min((share_of_top(player, each, SMALL_GAMES)[1], each.size) for each in small)
    print(f"{name}, at its worst on the {len(small)} small boards: {share:.2%} on {size}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("neat", "dqn", "rule"):
        if name == "rule":
            report(name, rule_player("streets", RULES["streets"]))
        else:
            report(name, player_of(load_save(SHIPPED / f"{name}.json")))
