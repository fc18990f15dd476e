"""Genomes as flat arrays, and a way to run them from Python."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neat import evaluator
from neat.genotype import ACTIVATIONS, AGGREGATIONS, Edge, Genome
from neat.topology import feed_order


class Cell(NamedTuple):
    """Fills one slot of the values from links[start:stop]."""

    bias: float
    response: float
    slot: int
    start: int
    stop: int
    activation: int
    aggregation: int


class Link(NamedTuple):
    weight: float
    slot: int


def _record(fields: dict[str, type]) -> np.dtype[Any]:
    # Unsigned indices spare compiled code the test for a negative one.
    layout = [(name, "f8" if kind is float else "u4") for name, kind in fields.items()]
    return np.dtype((np.record, np.dtype(layout, align=True)))  # fields are attributes, as in Numba


CELL = _record(Cell.__annotations__)
LINK = _record(Link.__annotations__)


class Flat(NamedTuple):
    """The arguments of `step`. `values` starts with the inputs, then the outputs."""

    cells: NDArray[np.void]
    links: NDArray[np.void]
    values: NDArray[np.float64]


def slots_of(genome: Genome) -> dict[int, int]:
    """Where each node's value lies: inputs, outputs, then hidden nodes."""
    slots = dict(_end_slots(genome.inputs, genome.outputs))
    for node in genome.nodes:
        slots.setdefault(node.id, len(slots))
    return slots


@lru_cache(maxsize=1)
def _end_slots(inputs: tuple[int, ...], outputs: tuple[int, ...]) -> dict[int, int]:
    return {node: slot for slot, node in enumerate(inputs + outputs)}


def flatten(genome: Genome) -> Flat:
    slots = slots_of(genome)
    nodes = {node.id: node for node in genome.nodes}
    enabled = [edge for edge in genome.edges if edge.enabled]
    incoming: dict[int, list[Edge]] = {node: [] for node in nodes}
    for edge in enabled:
        incoming[edge.target].append(edge)

    # A recurrent step reads the previous step's values, so it first writes to a second set of
    # slots, and then copies them back. As in neat-python, a node that nothing feeds stays 0.
    if genome.recurrent:
        order, staging = [node for node in nodes if incoming[node]], len(nodes)
    else:
        inner = [(edge.source, edge.target) for edge in enabled if edge.source in nodes]
        order, staging = feed_order(nodes, inner), 0

    cells = []
    wired: list[Edge] = []
    for node in map(nodes.__getitem__, order):
        start = len(wired)
        wired += incoming[node.id]
        functions = ACTIVATIONS.index(node.activation), AGGREGATIONS.index(node.aggregation)
        slot = slots[node.id] + staging
        cells.append((node.bias, node.response, slot, start, len(wired), *functions))
    weights = [edge.weight for edge in wired]
    sources = [slots[edge.source] for edge in wired]
    if genome.recurrent:
        for start, slot in enumerate(map(slots.__getitem__, order), len(wired)):
            cells.append((0.0, 1.0, slot, start, start + 1, evaluator.IDENTITY, evaluator.SUM))
            weights.append(1.0)
            sources.append(slot + staging)

    links = np.empty(len(weights), LINK)
    links["weight"], links["slot"] = weights, sources
    room_for_terms = max(map(len, incoming.values()))
    return Flat(np.array(cells, CELL), links, np.zeros(len(slots) + staging + room_for_terms))


@cache
def _compiled_run_rows() -> Any:
    from neat.kernels import run_rows

    return run_rows


class Network:
    """Runs a genome. A recurrent one remembers its last step until `reset`.

    `compiled=False` interprets the same evaluator and never imports Numba, which suits a few steps.
    """

    def __init__(self, genome: Genome, *, compiled: bool = True) -> None:
        self.genome = genome
        self._compiled = compiled
        self._flat = flatten(genome)

    def activate(self, inputs: Sequence[float] | NDArray[Any]) -> list[float]:
        """Take one step, and return the outputs."""
        row, results = self._one_step
        if len(inputs) != row.size:
            raise ValueError(f"the network takes rows of {row.size} inputs, not {len(inputs)}")
        row[0] = inputs
        self._fill(row, results)
        outputs: list[float] = results.tolist()[0]
        return outputs

    def run(self, rows: ArrayLike) -> NDArray[np.float64]:
        """Take one step for each row of inputs, and return a row of outputs for each."""
        inputs = np.ascontiguousarray(rows, np.float64)
        width = len(self.genome.inputs)
        if len(inputs) == 0:
            inputs = inputs.reshape(0, width)
        if inputs.shape[1:] != (width,):
            raise ValueError(f"the network takes rows of {width} inputs, not shape {inputs.shape}")
        outputs = np.empty((len(inputs), len(self.genome.outputs)))
        self._fill(inputs, outputs)
        return outputs

    def node_values(self) -> dict[int, float]:
        """Every node's value after the last step, inputs included, by id."""
        return dict(zip(slots_of(self.genome), self._flat.values.tolist(), strict=False))

    def reset(self) -> None:
        self._flat.values[:] = 0.0

    @cached_property
    def _one_step(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Making these for each step would cost more than the step."""
        return np.empty((1, len(self.genome.inputs))), np.empty((1, len(self.genome.outputs)))

    def _fill(self, inputs: NDArray[np.float64], outputs: NDArray[np.float64]) -> None:
        if self._compiled:
            _compiled_run_rows()(*self._flat, inputs, outputs)
            return
        cells = list(map(Cell._make, self._flat.cells.tolist()))
        links = list(map(Link._make, self._flat.links.tolist()))
        values = self._flat.values.tolist()
        evaluator.run_rows(cells, links, values, inputs.tolist(), outputs)
        self._flat.values[:] = values
