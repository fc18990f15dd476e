"""Which inputs did most to decide a move.

An input's influence is how far the chosen move's lead over the next best would fall if that input
alone were neutral. Neutral is 0, or for one move's sense the mean of that sense for the other
moves: room that is the same every way decides nothing.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from neat import evaluator
from neat.network import Cell, Link, flatten, slots_of
from players.game.grid import MOVE_NAMES
from players.networks.description import Brain, NetworkGraph, Table
from players.networks.genomes import genome_of
from players.networks.layered.graph import MatrixRunner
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
        # A layered network has too many edges to interpret on every move.
        self._runner = MatrixRunner(network) if network.layers else _Evolved(network)

    def falls(self, inputs: Floats, move: int, activations: Mapping[int, float]) -> Floats:
        neutral = self._to_neutral @ inputs
        tried = np.flatnonzero(neutral != inputs)
        rows = np.tile(inputs, (len(tried) + 1, 1))
        rows[np.arange(len(tried)), tried] = neutral[tried]
        if isinstance(self._runner, _Evolved):
            self._runner.state = activations
        leads = _leads(self._runner.run(rows), move)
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
        self.state: Mapping[int, float] = {}  # by node id

    def run(self, rows: Floats) -> Floats:
        inputs = rows.shape[1]
        state = [self.state.get(node, 0.0) for node in self._ids[inputs:]] + self._working_room
        outputs = []
        for row in rows.tolist():
            values = row + state
            evaluator.step(self._cells, self._links, values)
            outputs.append(values[inputs : inputs + self._outputs])
        return np.array(outputs)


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
