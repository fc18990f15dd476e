import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game import rules
from players.game.chance import derive, training_seed
from players.game.grid import DOWN, LEFT, RIGHT, UP, point_of, tile_at
from players.game.rules import BODY, RUNNING, STALLED, WALL, WON, new_game, step
from players.game.setup import MAX_SEED, Setup
from players.game.tile_sets import tiles_in
from players.jit.kernels import kernel
from players.system.errors import InputError
from tests.geometry import any_boards
from tests.support import body_points, compiled_greedy_move, position, seeds, setups, wandered

compiled_step = kernel(rules.step)


def test_classic_starts_with_length_one_in_the_middle():
    game = new_game(Setup("classic", 9, 6), 1)
    assert (body_points(game), game.heading) == ([(4, 3)], RIGHT)


def test_rabbit_starts_with_length_three_on_its_own_board():
    setup = Setup.of("rabbit")
    assert body_points(new_game(setup, 1)) == [(6, 7), (5, 7), (4, 7)]
    assert (setup.size, setup.top_score) == ("24x14", 333)


def test_a_seed_gives_the_same_fruit_in_every_release():
    assert [point_of(new_game(Setup(), seed).fruit) for seed in (0, 7, MAX_SEED)] == [
        (6, 1),
        (5, 3),
        (9, 7),
    ]


def test_eating_grows_scores_and_moves_the_fruit():
    game = position([(2, 2), (1, 2)], (3, 2))
    step(game, RIGHT, 0)
    assert (body_points(game), game.score, game.hunger) == ([(3, 2), (2, 2), (1, 2)], 2, 0)
    assert point_of(game.fruit) not in body_points(game)


def test_the_head_may_enter_the_tile_that_the_tail_is_leaving():
    game = position([(0, 1), (1, 1), (1, 0), (0, 0)], (5, 5))
    step(game, UP, 0)
    assert (game.outcome, body_points(game)[0]) == (RUNNING, (0, 0))


@pytest.mark.parametrize(("direction", "outcome"), [(UP, BODY), (LEFT, WALL)])
def test_a_fatal_move_counts_and_leaves_the_body_in_view(direction, outcome):
    body = [(0, 2), (1, 2), (1, 1), (0, 1), (0, 0)]
    game = position(body, (5, 5))
    step(game, direction, 0)
    assert (game.outcome, game.moves, body_points(game)) == (outcome, 1, body)


def test_only_a_snake_of_length_one_can_reverse():
    single, double = position([(5, 5)], (0, 0)), position([(5, 5), (4, 5)], (0, 0))
    step(single, LEFT, 0)
    step(double, LEFT, 0)
    assert (body_points(single), body_points(double)) == ([(4, 5)], [(6, 5), (5, 5)])


def test_filling_the_board_wins():
    rows = [[(x, y) for x in range(4)][:: 1 if y % 2 == 0 else -1] for y in range(4)]
    fruit, *body = [point for row in rows for point in row]
    game = position(body, fruit, Setup("classic", 4, 4))
    step(game, LEFT, 0)
    assert (game.outcome, game.score) == (WON, 15)


@pytest.mark.parametrize(
    ("setup", "limit"), [(Setup("classic", 6, 6), 360), (Setup.of("rabbit"), 112)]
)
@pytest.mark.parametrize("person", [False, True])
def test_a_player_stalls_just_past_the_limit_and_a_person_never(setup, limit, person):
    game = new_game(setup, 0)
    rules.place_fruit(game, tile_at(0, 0))
    rules.hand_over(game, to_person=person)
    for move in range(limit + 1):
        assert game.outcome == RUNNING
        step(game, (RIGHT, DOWN, LEFT, UP)[move % 4], 0)
    assert game.outcome == (RUNNING if person else STALLED)


def test_fruit_falls_evenly_on_the_free_tiles():
    game = position([(0, 0), (1, 0), (2, 0), (3, 0)], (4, 3), Setup("classic", 5, 4))
    counts = Counter(rules.random_free_tile(game, seed) for seed in range(4800))
    assert len(counts) == 16
    assert sum((count - 300) ** 2 / 300 for count in counts.values()) < 37.7  # chi-squared, 0.1%


@given(any_boards(100), seeds, st.lists(st.integers(0, 7), max_size=60))
def test_plain_and_compiled_rules_play_the_same_game(setup, seed, orders):
    plain, compiled = new_game(setup, seed), new_game(setup, seed)
    for order in orders:
        if plain.outcome == RUNNING:
            direction = order if order < 4 else compiled_greedy_move(plain.copy())
            step(plain, direction, seed)
            compiled_step(compiled, direction, seed)
    assert plain == compiled


@given(setups(), seeds, st.integers(0, 120))
def test_the_body_is_one_path_and_the_rest_is_free(setup, seed, moves):
    game = wandered(setup, seed, moves)
    body = np.array(body_points(game))
    assert (np.abs(np.diff(body, axis=0)).sum(axis=1) == 1).all()
    free = {point_of(tile) for tile in tiles_in(game.free)}
    assert len(free | set(body_points(game))) == len(free) + game.length == setup.floor_count
    assert point_of(game.fruit) in free


@given(seeds, st.integers(0, 2**40))
def test_training_games_lie_above_every_seed_of_a_user(seed, index):
    assert MAX_SEED < training_seed(derive(seed, 1), index) < 2**63


@pytest.mark.parametrize(
    ("named", "size", "cause"),
    [
        ("classic", "3x9", "from 4 to 100"),
        ("classic", "9x101", "from 4 to 100"),
        ("rabbit", "7x9", "width of at least 8"),
        ("classic", "ten", "such as 20x15"),
        ("snail", None, "classic or rabbit"),
    ],
)
def test_an_impossible_board_is_refused_with_the_cause(named, size, cause):
    with pytest.raises(InputError, match=cause):
        Setup().changed(named, size)


def test_a_persons_game_needs_no_numba():
    check = "import sys, snaketui.launch; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
