from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from players.game import rules
from players.game.grid import DOWN, point_of
from players.game.overlay import Shape
from players.game.rules import RUNNING, STALLED, WON
from players.game.setup import Setup
from players.player import games_for, move_log
from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from tests.geometry import any_boards, around, distances, floor_of
from tests.support import body_points, drawn, play_games, position, seeds, wandered

TOURS = ("tour", "shortcut", "cycle")
NINE = ("random", "greedy", "bfs", "astar", "longest", "safe", *TOURS)


def load(name):
    return BUILT_IN[name].load()


def explained(name, game):
    player = load(name)
    memory = player.new_memory()
    player.play(game, memory, True, games_for([0]), move_log(0))
    return player.explain(game, memory, 0)


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("random", 5.7, 6.5),
        ("greedy", 21, 23),
        ("bfs", 28, 30.5),
        ("astar", 28, 30.5),
        ("longest", 19, 22),
    ],
)
def test_short_sighted_players_score_about_what_the_docs_say(name, low, high):
    assert low < play_games(load(name), Setup(), 2000)["score"].mean() < high


def test_safe_nearly_fills_the_board():
    assert play_games(load("safe"), Setup(), 300)["score"].mean() >= 97


@given(any_boards(10), seeds)
def test_safe_never_dies(setup, seed):
    assume(setup.rules == "classic" or not setup.walls)  # a long snake may start in a dead end
    assert set(play_games(load("safe"), setup, 5, seed // 2)["outcome"]) <= {WON, STALLED}


@pytest.mark.parametrize("name", TOURS)
@given(st.integers(2, 7), st.integers(4, 13), st.booleans(), st.booleans(), seeds)
def test_tour_players_win_on_any_board_with_an_even_side(name, half, other, turned, wrap, seed):
    sides = (2 * half, other)[:: -1 if turned else 1]
    assert set(
        play_games(load(name), Setup("classic", *sides, wrap), 10, seed // 2)["outcome"]
    ) == {WON}


def test_shortcut_saves_a_third_of_the_tours_moves():
    tour, shortcut = (play_games(load(name), Setup(), 500)["moves"].mean() for name in TOURS[:2])
    assert 2400 < tour < 2650
    assert shortcut < 1650


@pytest.mark.parametrize("name", TOURS)
def test_tour_players_say_why_they_cannot_play(name):
    contender = Contender.built_in(name)
    assert "two odd sides" in contender.objection(Setup("classic", 7, 9))
    assert "without walls" in contender.objection(drawn("@...", ".#..", "....", "...."))
    assert "starve" in contender.objection(Setup.of("rabbit"))
    assert contender.objection(Setup("classic", 7, 8)) is None


@given(any_boards(12), seeds, st.integers(0, 200))
def test_astar_routes_are_as_short_as_bfs_routes(setup, seed, moves):
    game = wandered(setup, seed, moves)
    bfs, astar = (explained(name, game)[1].facts for name in ("bfs", "astar"))
    assert astar["moves on the route"] == bfs["moves on the route"]
    free = floor_of(setup) - set(body_points(game))
    shortest = distances(setup, point_of(game.head), free).get(point_of(game.fruit), "no route")
    assert bfs["moves on the route"] == str(shortest)
    assert astar["bfs would search"] == bfs["tiles searched"]


def test_astar_searches_under_half_the_tiles():
    facts = [explained("astar", wandered(Setup(), seed, 3 * seed))[1].facts for seed in range(40)]
    own, rival = (
        sum(int(each[key]) for each in facts) for key in ("tiles searched", "bfs would search")
    )
    assert 2 * own < rival


def test_greedy_goes_round_a_wall_that_lies_between_it_and_the_fruit():
    setup = drawn("@#..", ".#..", ".#..", "....")
    direction, explanation = explained("greedy", position([(0, 1)], (2, 0), setup))
    assert (direction, explanation.facts["moves to the fruit"]) == (DOWN, "7")


def test_longest_stretches_over_most_of_an_empty_board():
    route = explained("longest", position([(5, 5)], (6, 5)))[1].overlays[0].tiles
    assert len(set(route.tolist())) == len(route) > 80


@pytest.mark.parametrize("name", NINE)
@given(any_boards(8), seeds, st.integers(0, 120))
def test_handed_any_game_a_player_explains_the_move_that_it_makes(name, setup, seed, moves):
    if BUILT_IN[name].objection(setup):
        setup = Setup("classic", setup.width // 2 * 2, setup.height, setup.wrap)
    player, game, games = load(name), wandered(setup, seed, moves), games_for([seed])
    memory, log = player.new_memory(), move_log(1)
    player.play(game, memory, True, games, log[:0])
    for _ in range(12):
        if game.outcome != RUNNING:
            break
        before, had_a_way = game.copy(), any(rules.can_go(game, way) for way in range(4))
        direction, explanation = player.explain(game, memory, seed)
        assert game == before
        player.play(game, memory, False, games, log)
        assert log[0] == direction
        assert rules.can_go(before, direction) == had_a_way
        for overlay in explanation.overlays:
            if overlay.shape is Shape.ROUTE and len(overlay.tiles):
                path = overlay.tiles.astype(np.int64).tolist()
                assert path[0] == rules.next_tile(before, direction)
                for tile, onward in pairwise(map(point_of, path)):
                    assert onward in around(setup, tile)
    assert player.play(game, memory, False, games, move_log(2_000_000))[1] == 1


@pytest.mark.parametrize("name", TOURS)
def test_tour_players_mostly_win_a_game_that_a_person_began(name):
    player, outcomes = load(name), []
    for seed in range(40):
        game = wandered(Setup(), seed, 70)
        player.play(game, player.new_memory(), True, games_for([seed]), move_log(100_000))
        outcomes.append(game.outcome)
    assert outcomes.count(WON) >= 36
