"""What the senses give away: one-line rules over NEAT's inputs, beside the shipped `neat-open`.

    python -m tests.benchmarks.hand_rules [--games N] [--champion]

A rule rates each move by a weighted sum of its own inputs, and takes the best.
"""

import argparse

from neat.genotype import Edge, Genome, Node
from players.arena.contest import Contest, seed_range
from players.arena.summary import summarise
from players.game.setup import Setup
from players.learned.kinds import player_of
from players.learned.neat.player import NeatPlayer
from players.learned.neat.sharing import WeightSharing
from players.learned.storage import SHIPPED, load_save
from players.senses.sets import senses_named

FIRST_SEED = 1_000_000
BOARDS = [Setup("classic", side, side) for side in (10, 6, 9, 20)] + [Setup.of("rabbit")]
RULES = {
    "streets": {"lane": 1, "route": 1},
    "open": {"tail": 16, "nearer": 2, "room": 1, "ahead": 1},
}


def rule_player(name, weights):
    senses = senses_named(name)
    labels = [senses.inputs[at].label for at in senses.move_inputs[0]]
    ids = {label: -1 - place for place, label in enumerate([*labels, "ahead", "side"])}
    edges = tuple(Edge(n, ids[label], 0, weights[label]) for n, label in enumerate(weights))
    rule = Genome(tuple(ids.values()), (0,), (Node(0, 0.0, "identity"),), edges)
    return NeatPlayer(WeightSharing(senses, shared=True).network(rule), senses)


def report(title, player, games, workers):
    print(title)
    for board in BOARDS:
        count = games if board == Setup() else max(1, games // 10)
        result = summarise(Contest(player, board, seed_range(FIRST_SEED, count), workers).run())
        print(
            f"  {board}: {count} games, score {result.mean_score:.2f} of {board.top_score}, "
            f"won {result.won}, died {result.died}, stalled {result.stalled}, "
            f"{result.mean_moves_to_win or 0:.0f} moves to win",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="on 10x10; a tenth on the others")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--champion", action="store_true", help="score it, not the rules")
    options = parser.parse_args()
    if options.champion:
        player = player_of(load_save(SHIPPED / "neat-open.json"))
        report("neat-open", player, options.games, options.workers)
        return
    for name, weights in RULES.items():
        formula = " + ".join(f"{weight} {label}" for label, weight in weights.items())
        report(f"{name}: {formula}", rule_player(name, weights), options.games, options.workers)


if __name__ == "__main__":
    main()
