import math
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game import rules
from players.game.board import is_wall, neighbour, tile_rows
from players.game.grid import MOVE_NAMES, follows_lane, point_of, turned
from players.game.setup import Setup
from players.scripted.planner.streets import NO_NODE, STREET_WAYS, streets_of
from players.senses.street_map import follows_street
from players.senses.streets import SENSES
from tests.benchmarks.hand_rules import RULES, rule_player
from tests.geometry import any_boards
from tests.support import body_points, drawn, inputs_of, play_games, seeds, sensed, wandered


def exits(board, tile):
    onward = (neighbour(board, tile, way) for way in range(4) if follows_street(board, tile, way))
    return {int(each) for each in onward if not is_wall(board, each)}


@pytest.mark.parametrize(("width", "height"), list(product((4, 5, 8, 9), repeat=2)))
def test_they_are_the_planners_streets(width, height):
    board = Setup("classic", width, height).board
    streets = streets_of(board)
    for tile in tile_rows(board).ravel().tolist():
        planned = set(streets.exits[streets.nodes[tile], :STREET_WAYS].tolist()) - {NO_NODE}
        assert {int(streets.nodes[each]) for each in exits(board, tile)} == planned


@pytest.mark.parametrize(
    "setup", [Setup(), Setup(wrap=True), drawn("@    ##", "     ##", "##    #", "##    #")]
)
def test_they_are_the_lanes_with_even_sides_and_in_mazes(setup):
    for tile, way in product(tile_rows(setup.board).ravel().tolist(), range(4)):
        assert follows_street(setup.board, tile, way) == follows_lane(tile, way)


def route_length(board, start, goal):
    found, queue = {start: 0}, [start]
    for tile in queue:
        for onward in exits(board, tile) - found.keys():
            found[onward] = found[tile] + 1
            queue.append(onward)
    return found.get(goal, math.inf)


@settings(max_examples=100)
@given(any_boards(8), seeds, st.integers(0, 100))
def test_inputs_mean_what_the_docs_say(setup, seed, moves):
    game = wandered(setup, seed, moves)
    head, fruit, body = int(game.head), int(game.fruit), body_points(game)
    twins = {(setup.width - 1, setup.height - 1), (setup.width - 2, setup.height - 2)}
    has_twins = setup.width % 2 and setup.height % 2 and not setup.walls
    waits = has_twins and point_of(fruit) in twins and twins & set(body)
    waits = waits and len(body) < setup.floor_count - 1
    expected, away = inputs_of(game, "lanes"), route_length(game, head, fruit)
    for move, name in enumerate(MOVE_NAMES):
        way = turned(game.heading, move)
        tile = int(neighbour(game, head, way))
        lane = follows_street(game, head, way) and not rules.is_fatal(game, tile)
        lane = bool(lane and not (waits and tile == fruit))
        wanted = lane and (
            point_of(tile) != body[-1] if waits else route_length(game, tile, fruit) < away
        )
        expected |= {f"{name}.lane": lane, f"{name}.route": wanted}
    assert inputs_of(game, "streets") == expected
    (shown,) = SENSES.show(game, sensed(game, "streets"), SENSES.names.index("ahead.route"))
    route = [head, *shown.tiles.tolist()]
    assert all(onward in exits(game, tile) for tile, onward in pairwise(route))
    assert (len(route) - 1, route[-1]) == ((0, head) if away == math.inf else (away, fruit))


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("size", ["4x4", "4x5", "7x4", "5x5", "7x9", "5x21"])
def test_a_snake_that_takes_the_route_or_else_a_lane_wins(size, wrap):
    rule = rule_player("streets", RULES["streets"])
    games = play_games(rule, Setup().changed(size=size, wrap=wrap), 40)
    assert set(games["outcome"]) == {rules.WON}


def test_only_a_maze_that_is_not_of_blocks_has_a_caveat():
    assert SENSES.caveat(Setup("classic", 9, 9)) is None
    assert SENSES.caveat(drawn("@   ##", "    ##", "      ", "      ")) is None
    assert "2x2 blocks" in SENSES.caveat(drawn("@    #", "      ", "      ", "      "))
