"""How every learner's outputs become its move, and the explanation of that move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from players.engine.play_loop import PlayKernel, play_kernel
from players.explanation import Explanation, Thought
from players.game.board import is_wall
from players.game.grid import AHEAD, DIRECTION_NAMES, MOVES, turned
from players.game.overlay import Overlay, Shape
from players.game.record import Array
from players.game.rules import GameState, can_go, next_tile, reverses
from players.jit.kernels import jitable, kernel, specialised
from players.learned.influence import Cause, Influence, Rater, differences, weigh
from players.learned.reason import reason_for
from players.senses.sense_set import Senses, SenseSet

Rate: TypeAlias = Callable[[Senses, Any, Array], None]

_TURNS = ["turning left", "going ahead", "turning right"]
_CALM_SHARE = 0.2  # of the board: the most that a reason's marks may cover
_FEW_TILES = 12
_MOST_LIT = 5  # tiles of a picture


@cache
def sensing_kernel(
    begin: Callable[[GameState, Any, int], None],
    choose: Callable[[GameState, Any], int],
    senses: SenseSet,
) -> PlayKernel:
    """`play_kernel` for a learner, whose `choose` calls `sense`."""
    return play_kernel(begin, specialised(choose, sense=senses.sense))


@jitable
def highest(values: Array | tuple[float, ...], first_output: int = 0) -> int:
    """The move with the highest output; the first of equals."""
    best = 0
    for move in range(1, MOVES):
        if values[first_output + move] > values[first_output + best]:
            best = move
    return best


def rate(senses: Senses, agent: Any, outputs: Array) -> None:
    """Work out the outputs from the inputs in `senses`. Each learner supplies its own `rate`."""
    raise NotImplementedError


def _rate_rows(senses: Senses, agent: Any, columns: Array, rows: Array, outputs: Array) -> None:
    for index in range(len(rows)):
        senses.one_count = 0
        for place in range(len(columns)):
            if not senses.is_sparse:
                senses.values[columns[place]] = rows[index, place]
            elif rows[index, place]:
                senses.ones[senses.one_count] = columns[place]
                senses.one_count += 1
        rate(senses, agent, outputs[index])


@cache
def _rating_kernel(rate: Rate) -> Callable[..., None]:
    return kernel(specialised(_rate_rows, rate=rate))


def rater_of(rate: Rate, senses: Senses, agent: Any, weights: int, outputs: int = MOVES) -> Rater:
    """`rate` is `jitable`, and may use `agent` as working room."""
    trial = senses.copy()

    def rate_rows(columns: Array, rows: Array) -> Array:
        results = np.empty((len(rows), outputs))
        _rating_kernel(rate)(trial, agent, columns, rows, results)
        return results

    return Rater(rate_rows, weights)


def explain_choice(
    game: GameState, senses: Senses, thought: Thought, rater: Rater | None
) -> Explanation:
    """Compares the move with the runner-up, which is the best of the other safe moves.

    A table has no `rater`: it goes by all of its inputs at once, and so all are named.
    """
    chosen, (directions, doing) = thought.move, _directions(game, thought.moves)
    turns = [(direction - int(game.heading) + AHEAD) & 3 for direction in directions]
    fatal = [not can_go(game, direction) for direction in directions]
    thought = replace(thought, directions=directions, fatal=fatal, seen=senses)
    others = [
        at for at, way in enumerate(directions) if way != directions[chosen] and not fatal[at]
    ]
    overlays = thought.senses.draw(game, senses, turns[chosen])
    if others:
        runner_up = max(others, key=thought.outputs.__getitem__)
        values = np.asarray(thought.inputs, np.float64)
        candidates = differences(thought.senses, values, (turns[chosen], turns[runner_up]))
        influence = Influence(candidates, 1.0, {})
        if rater:
            influence = weigh(
                rater, values, candidates, (chosen, runner_up), thought.senses.inputs_turn
            )
        reason = reason_for(thought, doing, runner_up, influence)
        marked = influence.strongest(_MOST_LIT) if thought.senses.sparse else influence.named
        thought = replace(thought, deciding=_inputs(influence.named), mattered=_inputs(marked))
        overlays += _shown(game, senses, thought.senses, marked)
    elif fatal[chosen]:
        reason = "Every move is fatal."
    else:
        reason = f"{doing[chosen].capitalize()} is the only safe move."
    overlays += next_move(game, directions[chosen])
    return Explanation(reason, overlays=overlays, thought=thought)


def _directions(game: GameState, moves: Sequence[str]) -> tuple[list[int], list[str]]:
    """Where each output would send the head, and that in words. To reverse is to carry on."""
    heading = int(game.heading)
    if len(moves) == MOVES:
        return [turned(heading, move) for move in range(MOVES)], _TURNS
    ways = [DIRECTION_NAMES.index(name) for name in moves]
    return [heading if reverses(game, way) else way for way in ways], [
        f"going {name}" + " (so straight on)" * bool(reverses(game, way))
        for name, way in zip(moves, ways, strict=True)
    ]


def next_move(game: GameState, direction: int) -> list[Overlay]:
    tile = next_tile(game, direction)
    return [] if is_wall(game, tile) else [Overlay(Shape.ROUTE, "next move", np.array([tile]))]


def _inputs(marked: list[Cause]) -> list[int]:
    return [position for each in marked for position in each.positions]


def _shown(
    game: GameState, senses: Senses, sense_set: SenseSet, marked: list[Cause]
) -> list[Overlay]:
    """Inputs on the board, less whatever would cover much of it or is drawn over."""
    label = "mattered most" * sense_set.sparse or "lines compared" * sense_set.inputs_turn
    drawn = [
        replace(overlay, label=label or overlay.label)
        for cause in reversed(marked)
        for position in cause.positions[: 1 + cause.paired]
        for overlay in sense_set.show(game, senses, position)
    ]
    most = max(_FEW_TILES, int(_CALM_SHARE * game.floor_count))
    kept: list[Overlay] = []
    covered = {int(game.head)}  # which stands out already
    for overlay in reversed(drawn):
        new = set(overlay.tiles[: most + 1].tolist()) - covered
        if new and len(covered) + len(new) <= most:
            kept.insert(0, overlay)
            covered |= new
    return kept
