"""What the planner achieves: wins, few moves, and a way back from a person's moves."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.engine.series import Series
from players.game import rules
from players.game.grid import DOWN, MAX_TILES, RIGHT, point_of
from players.game.overlay import Shape
from players.game.setup import Setup
from players.player import games_for, move_log
from players.roster.built_in import BUILT_IN
from players.scripted import safe
from players.scripted.planner import PLAYER
from tests.geometry import any_boards, block_mazes
from tests.support import body_points, play_games, position, seeds, setups, wandered


def taken_over(game, seed, moves=100_000, memory=None):
    """Let the planner play on. Returns its memory."""
    memory = PLAYER.new_memory() if memory is None else memory
    PLAYER.play(game, memory, True, games_for([seed]), move_log(moves))
    return memory


@pytest.mark.parametrize(
    ("size", "games"),
    [
        *[(size, 1000) for size in ("4x4", "4x5", "5x4", "5x5", "6x6", "7x7")],
        *[(size, 50) for size in ("11x11", "9x12", "12x9")],
        *[(size, 3) for size in ("4x64", "64x4", "63x5", "21x21")],
    ],
)
def test_it_wins_every_game(size, games):
    results = play_games(PLAYER, Setup().changed(size=size), games)
    assert (results["outcome"] == rules.WON).all()


@pytest.mark.parametrize(("size", "games", "most"), [("10x10", 500, 930), ("20x20", 20, 10_000)])
def test_it_wins_in_few_moves(size, games, most):
    assert play_games(PLAYER, Setup().changed(size=size), games)["moves"].mean() < most


@settings(max_examples=150)
@given(block_mazes(8), seeds)
def test_it_wins_in_every_maze_of_blocks(setup, seed):
    assert BUILT_IN["planner"].caveat(setup) is None
    assert (play_games(PLAYER, setup, 8, seed // 2)["outcome"] == rules.WON).all()


def test_open_edges_save_it_an_eighth_of_its_moves():
    results = play_games(PLAYER, Setup(wrap=True), 300)
    assert (results["outcome"] == rules.WON).all() and results["moves"].mean() < 810


def test_in_any_other_maze_it_promises_nothing_and_still_fills_most_of_it():
    setup = Setup().changed(maze="slalom")
    assert "no guarantee" in BUILT_IN["planner"].caveat(setup)
    results = play_games(PLAYER, setup, 5)
    assert set(results["outcome"]) <= {rules.WON, rules.STALLED}
    assert results["score"].mean() > 0.7 * setup.top_score


def test_it_plays_the_largest_board():
    game = rules.new_game(Setup("classic", 100, 100), 0)
    taken_over(game, 0, 20_000)
    assert game.outcome == rules.RUNNING
    assert game.score > 150


def test_it_does_not_starve_under_rabbit_rules():
    assert BUILT_IN["planner"].objection(Setup.of("rabbit")) is None
    assert (play_games(PLAYER, Setup.of("rabbit"), 20)["outcome"] == rules.WON).all()


@given(setups(), seeds)
def test_a_game_does_not_depend_on_what_the_memory_held_before(setup, seed):
    alone, later = rules.new_game(setup, seed), rules.new_game(setup, seed)
    memory = taken_over(rules.new_game(Setup("classic", 8, 7), 1), 1, 150)
    taken_over(rules.new_game(setup, seed), seed, 40, memory)
    taken_over(later, seed, memory=memory)
    taken_over(alone, seed)
    assert later.moves == alone.moves
    assert np.array_equal(later.trail, alone.trail)


def test_watching_move_by_move_gives_the_benchmarks_game():
    watched, benched = (Series(PLAYER, Setup(), games_for([3])) for _ in range(2))
    benched.advance(2000)
    for direction in benched.log:
        watched.advance(1)
        assert watched.log[0] == direction
    assert watched.done


@given(any_boards() | block_mazes(), seeds, st.integers(0, 200))
def test_it_finishes_any_game_that_it_is_handed_and_never_dies_by_choice(setup, seed, moves):
    game = wandered(setup, seed, moves)
    memory = taken_over(game, seed, 0)
    direction, explanation = PLAYER.explain(game, memory, seed)
    can_live = any(rules.can_go(game, way) for way in range(4))
    assert rules.can_go(game, direction) == can_live and explanation.reason
    taken_over(game, seed, 2_000_000)
    assert game.outcome != rules.RUNNING


def tangled(setup, seed, share):
    """A game in which `safe` has filled this share of the board."""
    tangler = Series(safe.PLAYER, setup, games_for([seed]))
    while tangler.game.length < share * setup.floor_count and not tangler.done:
        tangler.advance(10)
    return tangler.game


@pytest.mark.parametrize("share", [0.4, 0.75])
@pytest.mark.parametrize("size", ["10x10", "9x9", "9x8"])
def test_it_gets_back_to_a_cycle_and_wins_from_a_tangle(size, share):
    setup, rescues = Setup().changed(size=size), 0
    for seed in range(20):
        game = tangled(setup, seed, share)
        _, explanation = PLAYER.explain(game, taken_over(game, seed, 0), seed)
        rescues += "No safe cycle" in explanation.reason
        taken_over(game, seed)
        assert game.outcome == rules.WON
    assert rescues


@pytest.mark.parametrize("size", ["10x10", "9x9", "9x8", "8x9"])
def test_the_mirror_image_of_its_own_game_needs_no_rescue_and_changes_no_later_game(size):
    setup = Setup().changed(size=size)
    own = Series(PLAYER, setup, games_for([0]))
    while own.game.length < 0.8 * setup.floor_count:
        own.advance(1)
    points = [point_of(own.game.fruit), *body_points(own.game)]
    fruit, *body = [(setup.width - 1 - x, y) for x, y in points]
    game, games = position(body, fruit, setup), games_for([0, 1])

    memory = taken_over(game, 0, 0)
    assert PLAYER.explain(game, memory, 0)[1].facts["safe by"] == "a cycle"
    PLAYER.play(game, memory, False, games, move_log(100_000))
    assert games["outcome"][0] == rules.WON
    assert games["moves"][1] == play_games(PLAYER, setup, 1, first_seed=1)["moves"][0]


def test_off_any_cycle_it_still_takes_the_fruit_that_wins():
    zigzag = [(x if y % 2 else 3 - x, y) for y in range(4) for x in range(4)]
    game = position(zigzag[:-1][::-1], zigzag[-1], Setup("classic", 4, 4))
    taken_over(game, 0, 1)
    assert (game.outcome, game.heading) == (rules.WON, RIGHT)


def test_it_turns_away_from_a_dead_end_even_with_fruit_in_it():
    closed = [(0, 2), (1, 2), (1, 1), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0)]
    game = position(closed, (0, 1))
    taken_over(game, 0, 1)
    assert game.heading == DOWN


def test_it_shows_its_route_over_its_cycle():
    series = Series(PLAYER, Setup(), games_for([0]))
    series.advance(400)
    _, explanation = PLAYER.explain(series.game, series.memory, 0)
    cycle, route = explanation.overlays
    assert (cycle.shape, route.shape) == (Shape.CYCLE, Shape.ROUTE)
    assert route.tiles[-1] == series.game.fruit
    assert explanation.facts["moves on the route"] == str(len(route.tiles))


def test_its_memory_is_small_enough_to_copy_for_every_keyframe():
    assert PLAYER.new_memory().nbytes < 110 * MAX_TILES
