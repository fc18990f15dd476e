from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game import rules
from players.game.board import block_corner, neighbour
from players.game.grid import DOWN, LEFT, RIGHT, UP, direction_to, point_of, tile_at
from players.game.rules import RUNNING, WALL, WON, new_game, step
from players.game.setup import Setup
from players.game.tile_sets import tiles_in
from players.jit.kernels import kernel
from players.system.errors import InputError
from tests.geometry import any_boards, around, distances, floor_of
from tests.support import body_points, drawn, position, seeds, wandered

fruit_distance = kernel(rules.fruit_distance)


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [((0, 2), LEFT, (5, 2)), ((5, 2), RIGHT, (0, 2)), ((2, 0), UP, (2, 3)), ((2, 3), DOWN, (2, 0))],
)
def test_a_move_off_a_wrapping_edge_comes_in_opposite(start, direction, end):
    game = position([start], (3, 1), Setup("classic", 6, 4, wrap=True))
    step(game, direction, 0)
    assert (game.outcome, body_points(game)) == (RUNNING, [end])


def test_a_wall_at_the_opposite_edge_is_hit():
    game = new_game(drawn("@..#", "....", "....", "....", wrap=True), 0)
    step(game, LEFT, 0)
    assert game.outcome == WALL


@given(any_boards())
def test_neighbours_and_the_floor_are_those_of_a_plain_flood(setup):
    floor = floor_of(setup)
    assert set(map(point_of, tiles_in(setup.board.floor))) == floor
    assert setup.floor_count == len(floor)
    for point in sorted(floor)[:: 1 + len(floor) // 30]:
        for direction, beside in enumerate(around(setup, point)):
            if beside in floor:
                assert neighbour(setup.board, tile_at(*point), direction) == tile_at(*beside)
                assert direction_to(tile_at(*point), tile_at(*beside)) == direction


@given(any_boards(14), st.randoms(use_true_random=False))
def test_distances_go_round_walls_and_across_open_edges(setup, chance):
    game, floor = new_game(setup, 0), sorted(floor_of(setup))
    for _ in range(3):
        goal = chance.choice(floor)
        game.fruit, expected = tile_at(*goal), distances(setup, goal, set(floor))
        for point in chance.sample(floor, min(12, len(floor))):
            assert fruit_distance(game, tile_at(*point)) == expected[point]


@given(any_boards(), seeds, st.integers(0, 80))
def test_a_restarted_game_is_a_new_one_with_its_walls(setup, seed, moves):
    game, fresh = wandered(setup, seed, moves), new_game(setup, 1)
    rules.restart(game, 1)
    assert (game.entered == fresh.entered).all() and (game.free == fresh.free).all()
    assert (body_points(game), game.fruit) == (body_points(fresh), fresh.fruit)


SEALED = drawn("@.#..", "..#..", "#####", ".....")


def test_fruit_falls_evenly_in_reach_and_never_in_a_sealed_pocket():
    counts = Counter(point_of(new_game(SEALED, seed).fruit) for seed in range(900))
    assert set(counts) == {(1, 0), (0, 1), (1, 1)} and min(counts.values()) > 250


def test_covering_the_tiles_in_reach_wins_and_they_set_the_stall_limit():
    game = new_game(SEALED, 0)
    assert rules.stall_limit(game) == 40
    while game.outcome == RUNNING:
        step(game, (RIGHT, DOWN, LEFT, UP)[game.moves % 4], 0)
    assert (game.outcome, game.score, SEALED.top_score) == (WON, 3, 3)


@pytest.mark.parametrize(
    ("rows", "heading"),
    [
        (("....", ".@..", "....", "...."), RIGHT),
        (("....", ".@#.", "....", "...."), DOWN),
        (("....", ".@#.", ".#..", "...."), LEFT),
        (("....", "#@#.", ".#..", "...."), UP),
    ],
)
def test_the_snake_faces_the_first_open_way(rows, heading):
    assert new_game(drawn(*rows), 0).heading == heading


def test_a_long_start_bends_round_walls_or_is_refused():
    rows = ("#@..", "....", "....", "....")
    assert body_points(new_game(drawn(*rows, rules="rabbit"), 0)) == [(1, 0), (1, 1), (1, 2)]
    with pytest.raises(InputError, match="no room for the rabbit snake"):
        drawn("@.#.", "###.", "....", "....", rules="rabbit")


def test_a_floor_of_whole_blocks_is_recognised_at_any_offset():
    assert block_corner(Setup().board) == (0, 0)
    assert block_corner(drawn("#####", "#@...", "#....", "#####").board) == (1, 1)
    assert block_corner(drawn("@##.", ".##.", "####", "####", wrap=True).board) == (1, 0)
    assert block_corner(Setup("classic", 9, 10).board) is None
    assert block_corner(drawn("@...", ".#..", "....", "....").board) is None


def test_two_mazes_share_a_key_only_if_they_give_the_same_games():
    rows = ("@...", ".#..", "....", "....")
    same, moved = drawn(*rows, name="other"), drawn("@...", "..#.", "....", "....")
    assert drawn(*rows).key == same.key != moved.key
    assert Setup().key == "classic 10x10" != Setup(wrap=True).key
