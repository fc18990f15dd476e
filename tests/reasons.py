"""Checks a reason by running the network again, apart from the player that gave it."""

from itertools import combinations
from statistics import mode

import numpy as np

from players.game.grid import MOVE_NAMES


def runner_up_of(thought):
    ways = thought.directions
    safe = [
        at for at, way in enumerate(ways) if way != ways[thought.move] and not thought.fatal[at]
    ]
    return max(safe, key=thought.outputs.__getitem__)


def turn_of(thought, output):
    """Of four outputs, two lead straight on: reversing is carrying on."""
    heading = mode(thought.directions) if len(thought.moves) == 4 else thought.directions[1]
    return MOVE_NAMES[(thought.directions[output] - heading + 1) % 4]


def things_that_differ(thought):
    """By the rule in the docs: pairs of inputs to make equal, and groups to set to 0."""
    senses, values, names = thought.senses, thought.inputs, thought.senses.names
    mine, theirs = turn_of(thought, thought.move), turn_of(thought, runner_up_of(thought))
    if senses.name == "rays":  # a quarter turn moves each line of sight two places, or six inputs
        turns = [6 * (MOVE_NAMES.index(move) - 1) for move in (mine, theirs)]
        pairs = [tuple((at + turn) % 24 for turn in turns) for at in range(24)]
        return [(True, pair) for pair in pairs if values[pair[0]] != values[pair[1]]]
    pairs, groups = [], {}
    for at, each in enumerate(senses.inputs):
        if each.group in MOVE_NAMES and all(f"{move}.{each.label}" in names for move in MOVE_NAMES):
            other = names.index(f"{theirs}.{each.label}")
            pairs += [(at, other)] if each.group == mine and values[at] != values[other] else []
        elif values[at] and not each.steady and (each.group or not senses.move_inputs):
            groups.setdefault(each.about or at, []).append(at)
    return [(True, pair) for pair in pairs] + [(False, tuple(group)) for group in groups.values()]


def lead_without(run, thought, things):
    rows = np.array([thought.inputs] * 2)
    for paired, places in things:
        if paired:
            rows[0, places[1]], rows[1, places[0]] = (thought.inputs[at] for at in places)
        else:
            rows[:, places] = 0
    outputs = np.array(run(rows))
    if thought.senses.name == "rays":  # each move keeps its own view while the other borrows it
        for row, at in enumerate((thought.move, runner_up_of(thought))):
            outputs[row, at] = run(np.array([thought.inputs]))[0][at]
    return np.mean(outputs[:, thought.move] - outputs[:, runner_up_of(thought)])


def check_named(run, thought):
    """Returns how many things the reason names."""
    if not thought.deciding:
        return 0
    things = things_that_differ(thought)
    named = [thing for thing in things if set(thing[1]) <= set(thought.deciding)]
    if thought.senses.name == "rays":  # each line is in two pairs
        named = [(True, pair) for pair in zip(*[iter(thought.deciding)] * 2, strict=True)]
        assert set(named) <= set(things)
    assert sorted(at for _, places in named for at in places) == sorted(thought.deciding)
    left = lead_without(run, thought, named)
    assert left < lead_without(run, thought, [])
    others = (lead_without(run, thought, choice) for choice in combinations(things, len(named)))
    assert left <= min(others) + 1e-4
    return len(named)
