import random
from itertools import product

import pytest

from players.game import rules
from players.game.board import is_wall, neighbour, tile_rows
from players.game.grid import follows_lane
from players.game.setup import Setup
from players.scripted.planner.streets import NO_NODE, STREET_WAYS, streets_of
from players.senses.streets import SENSES, follows_street
from tests.support import drawn


def exits(board, tile):
    onward = (neighbour(board, tile, way) for way in range(4) if follows_street(board, tile, way))
    return {int(each) for each in onward if not is_wall(board, each)}


@pytest.mark.parametrize(("width", "height"), list(product((4, 5, 8, 9), repeat=2)))
def test_they_are_the_planners_streets(width, height):
    board, streets = Setup("classic", width, height).board, streets_of(width, height)
    for tile in tile_rows(board).ravel().tolist():
        planned = set(streets.exits[streets.nodes[tile], :STREET_WAYS].tolist()) - {NO_NODE}
        assert {int(streets.nodes[each]) for each in exits(board, tile)} == planned


@pytest.mark.parametrize(
    "setup", [Setup(), Setup(wrap=True), drawn("@    ##", "     ##", "##    #", "##    #")]
)
def test_they_are_the_lanes_with_even_sides_and_in_mazes(setup):
    for tile, way in product(tile_rows(setup.board).ravel().tolist(), range(4)):
        assert follows_street(setup.board, tile, way) == follows_lane(tile, way)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("width", "height"), [(4, 5), (7, 4), (6, 6)])
def test_a_snake_that_keeps_to_them_always_has_a_way_on(width, height, wrap):
    setup, chance = Setup("classic", width, height, wrap), random.Random(0)
    game = rules.new_game(setup, 0)
    while game.outcome == rules.RUNNING:
        ways = [way for way in range(4) if follows_street(game, game.head, way)]
        rules.step(game, chance.choice([way for way in ways if rules.can_go(game, way)]), 0)
        game.hunger = 0
        assert game.moves < 50_000
    assert game.outcome == rules.WON


def test_only_a_maze_that_is_not_of_blocks_has_a_caveat():
    assert SENSES.caveat(Setup("classic", 9, 9)) is None
    assert SENSES.caveat(drawn("@   ##", "    ##", "      ", "      ")) is None
    assert "2x2 blocks" in SENSES.caveat(drawn("@    #", "      ", "      ", "      "))
