"""Which inputs did most to decide a move.

An input's influence is how far the chosen move's lead over the next best would fall if that input
alone were neutral. Neutral is 0, or for one move's sense the mean of that sense for the other
moves: room that is the same every way decides nothing.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from neat import evaluator
from neat.network import Cell, Link, flatten, slots_of
from players.game.grid import MOVE_NAMES
from players.networks.description import Brain, NetworkGraph, Table
from players.networks.genomes import genome_of
from players.networks.topics import by_topic, state_of
from players.networks.wiring import Floats, Wiring

_NEGLIGIBLE = 0.1  # of the greatest influence


class Influence:
    """Prepared once for a brain, and then quick enough to ask on every move."""

    def __init__(self, brain: Brain) -> None:
        self._judge = _TableJudge(brain) if isinstance(brain, Table) else _NetworkJudge(brain)

    def deciders(
        self, inputs: Sequence[float], move: int, activations: Mapping[int, float]
    ) -> list[int]:
        """The positions of the inputs that favoured the move, the most influential first."""
        with np.errstate(all="ignore"):
            falls = np.nan_to_num(self._judge.falls(np.array(inputs), move, activations))
        least = max(1e-9, _NEGLIGIBLE * falls.max())
        return [at for at in np.argsort(-falls, kind="stable").tolist() if falls[at] > least]


def _leads(outputs: Floats, move: int) -> Floats:
    leads: Floats = outputs[:, move] - np.delete(outputs, move, axis=1).max(axis=1)
    return leads


class _NetworkJudge:
    def __init__(self, network: NetworkGraph) -> None:
        names = network.inputs
        self._to_neutral = np.zeros((len(names), len(names)))
        for peers in by_topic(names).values():
            if names[peers[0]].startswith(f"{MOVE_NAMES[0]}."):
                self._to_neutral[np.ix_(peers, peers)] = 1 / (len(peers) - 1)
        np.fill_diagonal(self._to_neutral, 0)
        self._run = _Layered(network) if network.layers else _Evolved(network)

    def falls(self, inputs: Floats, move: int, activations: Mapping[int, float]) -> Floats:
        neutral = self._to_neutral @ inputs
        tried = np.flatnonzero(neutral != inputs)
        rows = np.tile(inputs, (len(tried) + 1, 1))
        rows[np.arange(len(tried)), tried] = neutral[tried]
        leads = _leads(self._run(rows, activations), move)
        falls = np.zeros(len(inputs))
        falls[tried] = leads[-1] - leads[:-1]
        return falls


class _Evolved:
    """Runs each row as one step. A recurrent network takes it from the state that it is in."""

    def __init__(self, network: NetworkGraph) -> None:
        genome = genome_of(Wiring(network).used_part())
        cells, links, values = flatten(genome)
        self._cells = list(map(Cell._make, cells.tolist()))
        self._links = list(map(Link._make, links.tolist()))
        self._ids = list(slots_of(genome))
        self._working_room = [0.0] * (len(values) - len(self._ids))
        self._outputs = len(genome.outputs)

    def __call__(self, rows: Floats, activations: Mapping[int, float]) -> Floats:
        inputs = rows.shape[1]
        state = [activations.get(node, 0.0) for node in self._ids[inputs:]] + self._working_room
        outputs = []
        for row in rows.tolist():
            values = row + state
            evaluator.step(self._cells, self._links, values)
            outputs.append(values[inputs : inputs + self._outputs])
        return np.array(outputs)


class _Layered:
    """A DQN has too many edges to interpret on every move, so it runs as matrices."""

    def __init__(self, network: NetworkGraph) -> None:
        wiring = Wiring(network)
        weights = np.zeros((len(wiring.nodes), len(wiring.nodes)))
        weights[wiring.sources, wiring.targets] = wiring.weights
        biases = np.array([node.bias for node in wiring.nodes])
        floors = np.array([0 if node.activation == "relu" else -np.inf for node in wiring.nodes])
        layers = [[wiring.position[node] for node in layer] for layer in network.layers]
        self._layers = [
            (weights[np.ix_(before, layer)], biases[layer], floors[layer])
            for before, layer in pairwise(layers)
        ]

    def __call__(self, rows: Floats, activations: Mapping[int, float]) -> Floats:
        for weights, biases, floors in self._layers:
            rows = np.maximum(rows @ weights + biases, floors)
        return rows


class _TableJudge:
    """Most states cannot occur, so an input is judged by the nearest states seen without it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._states = np.array(list(table.rows), np.int64)
        self._values = np.array(list(table.rows.values()), np.float64)

    def falls(self, inputs: Floats, move: int, activations: Mapping[int, float]) -> Floats:
        state, falls = state_of(inputs.tolist()), np.zeros(len(inputs))
        if state not in self._table.rows:
            return falls
        leads = _leads(self._values, move)
        distances = np.bitwise_count(self._states ^ state)
        for bit in np.flatnonzero(inputs):
            without = self._states >> bit & 1 == 0
            if without.any():
                distance = distances[without].min()
                nearest = without & (distances == distance)
                # The inputs that differ there share the credit.
                falls[bit] = (leads[distances.argmin()] - leads[nearest].mean()) / distance
        return falls
