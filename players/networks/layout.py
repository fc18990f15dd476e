"""Where a network's nodes go: in columns from inputs to outputs, ordered to cross few edges."""

from typing import NamedTuple

import numpy as np

from neat.topology import Pair, feed_order
from players.networks.wiring import Floats, Ints, Wiring

_SWEEPS = 12


class GraphLayout(NamedTuple):
    column: Ints  # of each node
    height: Floats  # of each node, from 0 at the top to 1; at least 1 / `tallest` apart in a column
    columns: list[Ints]  # the nodes of each, from the top

    @property
    def tallest(self) -> int:
        return max(map(len, self.columns))


def lay_out(wiring: Wiring) -> GraphLayout:
    """Inputs and outputs keep their order, which means something. Hidden nodes move."""
    column, height = np.zeros(len(wiring.nodes), np.intp), np.zeros(len(wiring.nodes))
    layers = [wiring.positions(layer) for layer in wiring.network.layers]
    for depth, nodes in enumerate(layers or (wiring.inputs, wiring.hidden, wiring.outputs)):
        column[nodes], height[nodes] = depth, _evenly(len(nodes))
    if not layers:
        column = _columns(wiring)
        _untangle(wiring, height)
    in_order = np.lexsort((height, column))
    columns = np.split(in_order, np.flatnonzero(np.diff(column[in_order])) + 1)
    gap = 1 / max(map(len, columns))
    for nodes in columns[1:-1]:
        height[nodes] = _apart(height[nodes], gap)
    return GraphLayout(column, height, columns)


def _evenly(count: int) -> Floats:
    return (np.arange(count) + 0.5) / max(1, count)


def _columns(wiring: Wiring) -> Ints:
    """Each hidden node goes one column after the last that feeds it."""
    hidden = wiring.hidden.tolist()
    inner = np.isin(wiring.sources, hidden) & np.isin(wiring.targets, hidden)
    pairs = _without_cycles(hidden, wiring.pairs(inner))
    enabled = wiring.pairs(inner & wiring.enabled)
    if not set(pairs).issuperset(enabled):  # a disabled edge must not turn an enabled one round
        pairs = _without_cycles(hidden, enabled)
    rank = {node: place for place, node in enumerate(feed_order(hidden, pairs))}
    depth = dict.fromkeys(hidden, 1)
    for source, target in sorted(pairs, key=lambda pair: rank[pair[0]]):
        depth[target] = max(depth[target], depth[source] + 1)
    column = np.zeros(len(wiring.nodes), np.intp)
    column[hidden] = list(depth.values())
    column[wiring.outputs] = column.max() + 1
    return column


def _without_cycles(nodes: list[int], pairs: list[Pair]) -> list[Pair]:
    """All but the pairs that lead back to a node on the path of a depth-first search."""
    targets: dict[int, list[int]] = {node: [] for node in nodes}
    for source, target in pairs:
        targets[source].append(target)
    finished: dict[int, int] = {}
    seen: set[int] = set()
    for root in nodes:
        path = [root]
        while path:
            node = path[-1]
            seen.add(node)
            if not targets[node]:
                finished.setdefault(path.pop(), len(finished))
            elif (target := targets[node].pop()) not in seen:
                path.append(target)
    return [(source, target) for source, target in pairs if finished[source] > finished[target]]


def _untangle(wiring: Wiring, height: Floats) -> None:
    """Draws each hidden node towards its neighbours, and most to those on strong edges.

    Spreading them out again by rank keeps a dense network from gathering in the middle.
    """
    ends = np.concatenate((wiring.sources, wiring.targets))
    others = np.concatenate((wiring.targets, wiring.sources))
    pull = np.tile(np.where(wiring.enabled, 0.2 + wiring.strengths, 0.05), 2)
    total = np.bincount(ends, pull, len(height)) + 1e-9
    hidden = wiring.hidden
    height[hidden] = 0.5
    for _ in range(_SWEEPS):
        height[hidden] = (np.bincount(ends, pull * height[others], len(height)) / total)[hidden]
    ranked = hidden[np.argsort(height[hidden], kind="stable")]
    height[ranked] = 0.25 * height[ranked] + 0.75 * _evenly(len(hidden))


def _apart(heights: Floats, gap: float) -> Floats:
    """Rising heights, moved no more than it takes to leave `gap` between them."""
    steps = gap * np.arange(len(heights))
    slack = heights - steps
    pushed = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
    spaced: Floats = np.clip(pushed / 2, gap / 2, 1 - gap / 2 - steps[-1]) + steps
    return spaced
