"""Helpers that several test modules share."""

from itertools import pairwise

from hypothesis import strategies as st

from players.game import rules
from players.game.grid import direction_to, point_of, tile_at
from players.game.setup import Setup
from players.player import games_for
from players.series import Series

seeds = st.integers(0, 10**18)


def setups(largest=9):
    sides = st.integers(4, largest)
    classic = st.builds(Setup, st.just("classic"), sides, sides)
    return classic | st.builds(Setup, st.just("rabbit"), st.integers(8, max(8, largest)), sides)


def position(body, fruit, setup=Setup()):  # noqa: B008
    """A game with this body (points, head first) and fruit."""
    game = rules.new_game(setup, 0)
    for tile in rules.body_of(game):
        rules._flip_free(game, int(tile))
        game.entered[tile] = 0
    game.clock, game.length = 0, len(body)
    game.score = max(0, len(body) - game.start_length)
    tiles = [tile_at(*point) for point in reversed(body)]
    for tile in tiles:
        rules._enter(game, tile)
    for behind, ahead in pairwise(tiles):
        game.heading = direction_to(behind, ahead)
    rules.place_fruit(game, tile_at(*fruit))
    return game


def body_points(game):
    return [point_of(tile) for tile in rules.body_of(game)]


def play_games(player, setup, count, first_seed=0):
    """A table of results: score, moves and outcome by seed."""
    return Series(player, setup, games_for(range(first_seed, first_seed + count))).finish()


def trained(trainer, budget):
    while trainer.done < budget:
        trainer.advance(budget, 1.0)
    return trainer


def wandered(setup, seed, moves):
    """A running game after up to `moves` moves of a snake that mostly heads for the fruit."""
    import random

    from players.scripted.greedy import greedy_move

    chance = random.Random(seed)
    game = rules.new_game(setup, seed)
    for _ in range(moves):
        ways = [way for way in range(4) if rules.can_go(game, way)]
        after = game.copy()
        way = chance.choice(ways) if ways and chance.random() < 0.2 else greedy_move(game)
        rules.step(after, way, seed)
        if after.outcome != rules.RUNNING:
            break
        game = after
    return game
