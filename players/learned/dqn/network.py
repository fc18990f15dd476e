"""The DQN's network: a layered one that gives each move a Q-value."""

from typing import NamedTuple, Self

import numpy as np
from msgspec import structs

from players.game.grid import AHEAD, MOVE_NAMES, MOVES, TURN_LEFT, TURN_RIGHT
from players.game.record import Array
from players.jit.kernels import inlined, jitable
from players.learned.choice import highest
from players.learned.dqn.settings import DqnSettings
from players.networks.description import NetworkGraph
from players.networks.layered.architecture import Architecture
from players.networks.layered.estimates import estimate_output, estimate_tiny, is_tiny
from players.networks.layered.graph import graph_of
from players.networks.layered.passes import Workspace, feed_values, forward, new_workspace, output
from players.networks.layered.settings import layer_sizes
from players.senses.sense_set import SenseSet


class QNetwork(NamedTuple):
    """One network with three outputs or, if it is shared, a copy for each move with one output."""

    senses: SenseSet
    architecture: Architecture
    feeds: list[list[int]]  # the senses that go to each copy

    @classmethod
    def of(cls, senses: SenseSet, settings: DqnSettings) -> Self:
        feeds = [list(range(len(senses.inputs)))]
        if settings.shared and senses.move_inputs:
            feeds = [list(positions) for positions in senses.move_inputs]
        sizes = len(feeds[0]), layer_sizes(settings.hidden), MOVES // len(feeds)
        return cls(senses, Architecture(*sizes, settings.activation, copies=len(feeds)), feeds)

    def new_workspace(self) -> Workspace:
        return new_workspace(self.architecture, self.feeds)

    def graph(self, weights: Array) -> NetworkGraph:
        graph = graph_of(self.architecture, weights, self.senses.names, MOVE_NAMES, self.feeds)
        return structs.replace(graph, move_inputs=self.feeds) if len(self.feeds) > 1 else graph


@jitable
@inlined
def best_move_of(work: Workspace, weights: Array, senses: Array) -> int:
    """The move with the highest Q-value; the first of equals."""
    best, top, second, doubt = 0, -np.inf, -np.inf, 0.0
    in_one_loop = len(work.feeds) == MOVES and is_tiny(work)
    for move in range(MOVES):
        if in_one_loop:
            value, error = estimate_tiny(work, weights, senses, move)
        else:
            if move < len(work.feeds):
                feed_values(work, senses, move)
                forward(work, weights)
            value, error = estimate_output(work, weights, output_for(work, move))
        best = move if value > top else best
        top, second = max(top, value), max(second, min(top, value))
        doubt += error
    return best if top - second > doubt else _settle(work, weights, senses)


@jitable
def _settle(work: Workspace, weights: Array, senses: Array) -> int:
    """Exact values decide a close call, so that every processor makes the same move."""
    left = rate_move(work, weights, senses, TURN_LEFT)
    ahead = rate_move(work, weights, senses, AHEAD)
    return highest((left, ahead, rate_move(work, weights, senses, TURN_RIGHT)))


@jitable
def rate_move(work: Workspace, weights: Array, senses: Array, move: int) -> float:
    feed_values(work, senses, move - output_for(work, move))
    forward(work, weights)
    return float(output(work, weights, output_for(work, move)))


@jitable
@inlined
def output_for(work: Workspace, move: int) -> int:
    return move if len(work.feeds) == 1 else 0
