"""The planner's invariant, checked at every move from what it shows, by rules written afresh."""

import random
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game import rules
from players.game.grid import point_of, tile_at
from players.game.setup import Setup
from players.player import games_for, move_log
from players.scripted.planner import PLAYER
from tests.geometry import around, block_mazes, floor_of, open_tiles
from tests.support import body_points, seeds


def adjacent(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def driven(body, path, meals, setup):
    """The body (head first) after `path`, growing at the steps in `meals`. It must not crash."""
    for index, point in enumerate(path):
        assert point in open_tiles(setup) and point in around(setup, body[0])
        assert point not in body[1:2], "reversed"
        rest = body if index in meals else body[:-1]
        assert point not in rest
        body = [point, *rest]
    return body


def assert_lies_on_full_cycle(body, cycle, setup):
    board = floor_of(setup)
    assert len(set(cycle)) == len(cycle) == len(board) - len(board) % 2
    assert set(cycle) <= board
    assert all(onward in around(setup, point) for point, onward in pairwise([*cycle, cycle[0]]))
    tail = cycle.index(body[-1])
    assert (cycle[tail:] + cycle[:tail])[: len(body)] == body[::-1]


def extends_to_a_spanning_tree(body, setup):
    """Whether the body follows the streets, round a part of some spanning tree of 2x2 blocks."""
    columns, rows = setup.width // 2, setup.height // 2
    steps = list(pairwise(body[::-1]))
    open_sides, walls = set(), set()
    for (x, y), (to_x, to_y) in steps:
        if max(x, to_x) >= 2 * columns or max(y, to_y) >= 2 * rows:
            continue  # the detour through an odd side: the rim, where there is no choice
        assert (to_x - x, to_y - y) in ((1 if y % 2 else -1, 0), (0, -1 if x % 2 else 1))
        block, to_block = (x // 2, y // 2), (to_x // 2, to_y // 2)
        if block != to_block:
            open_sides.add(frozenset((block, to_block)))
        else:  # along a side of the block, which is on the snake's right
            walls.add(frozenset((block, (block[0] + y - to_y, block[1] + to_x - x))))
    group = {block: {block} for block in product(range(columns), range(rows))}

    def join(one, other):
        if group[one] is group[other]:
            return False
        joined = group[one] | group[other]
        group.update(dict.fromkeys(joined, joined))
        return True

    if open_sides & walls or not all(join(*side) for side in open_sides):
        return False
    for one, other in product(group, repeat=2):
        if adjacent(one, other) and frozenset((one, other)) not in walls:
            join(one, other)
    return len(group[0, 0]) == len(group)


def assert_no_fruit_blocks_both(body, escapes, setup):
    stem = next(
        index for index, (one, other) in enumerate(zip(*escapes, strict=True)) if one != other
    )
    assert not set(escapes[0][stem:]) & set(escapes[1][stem:])
    for escape, eaten in product(escapes, range(stem + 1)):
        after = driven(body, escape, range(eaten), setup)
        assert not setup.is_plain or extends_to_a_spanning_tree(after, setup)


def assert_invariant(game, explanation, setup):
    """Returns the tiles that keep the snake safe after its route."""
    shown = {each.label: [point_of(tile) for tile in each.tiles] for each in explanation.overlays}
    route, fruit = shown["route"], point_of(game.fruit)
    assert fruit not in route[:-1]
    body = driven(body_points(game), route, [len(route) - 1] * (route[-1] == fruit), setup)
    if len(body) == setup.floor_count:
        return []
    if "cycle" in shown:
        assert_lies_on_full_cycle(body, shown["cycle"], setup)
        return shown["cycle"]
    escapes = [shown["escape 1"], shown["escape 2"]]
    assert_no_fruit_blocks_both(body, escapes, setup)
    return [point for pair in zip(*escapes, strict=True) for point in pair]


def carries_on(earlier, later):
    """Whether a plan is the last one less its first move, and so as sound."""
    (*safety, route), (*later_safety, later_route) = earlier.overlays, later.overlays
    return route.tiles[1:].tolist() == later_route.tiles.tolist() and [
        each.tiles.tobytes() for each in safety
    ] == [each.tiles.tobytes() for each in later_safety]


def play_checked(setup, seed, spite=0.0, until_length=None):
    """Play a game. With `spite`, that share of fruit falls just ahead on the way to safety."""
    game, memory, chance = rules.new_game(setup, seed), PLAYER.new_memory(), random.Random(seed)
    PLAYER.play(game, memory, True, games_for([seed]), move_log(0))
    reasons, earlier = set(), None
    while game.outcome == rules.RUNNING and game.length != until_length:
        before = game.copy()
        PLAYER.play(game, memory, False, games_for([seed]), move_log(1))
        explanation = PLAYER.describe(before, memory)
        assert explanation.overlays[-1].tiles[0] == game.head
        if not (earlier and carries_on(earlier, explanation)):
            safety = assert_invariant(before, explanation, setup)
        earlier = explanation
        reasons.add(explanation.reason)
        if game.score > before.score and chance.random() < spite:
            ahead = [tile_at(*point) for point in safety if rules.is_free(game, tile_at(*point))]
            if ahead:
                rules.place_fruit(game, chance.choice(ahead[:6]))
    assert game.outcome == (rules.RUNNING if until_length else rules.WON)
    return reasons


@given(st.integers(4, 8), st.integers(4, 8), seeds, st.sampled_from([0, 0.5, 1]))
def test_the_invariant_holds_at_every_move_wherever_fruit_falls(width, height, seed, spite):
    play_checked(Setup("classic", width, height), seed, spite)


@given(block_mazes(5), seeds, st.sampled_from([0, 0.5, 1]))
def test_the_invariant_holds_in_a_maze_of_blocks(setup, seed, spite):
    play_checked(setup, seed, spite)


@given(st.integers(4, 7), st.integers(4, 7), seeds, st.sampled_from([0, 0.5, 1]))
def test_the_invariant_holds_on_a_wrapping_board(width, height, seed, spite):
    play_checked(Setup("classic", width, height, wrap=True), seed, spite)


@pytest.mark.parametrize("size", ["4x4", "4x5", "5x4", "5x5", "10x10", "11x11", "4x64", "33x4"])
def test_the_invariant_holds_on_each_kind_of_board(size):
    play_checked(Setup().changed(size=size), 1)


def test_the_invariant_holds_along_an_escape():
    games = (
        play_checked(Setup("classic", 7, 7), seed, 0.5, until_length=13) for seed in range(300)
    )
    assert any("takes an escape" in reason for reasons in games for reason in reasons)


def test_the_invariant_holds_along_a_cycle():
    assert any("follows its cycle" in reason for reason in play_checked(Setup("classic", 7, 5), 0))
