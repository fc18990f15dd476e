"""Questions about a directed graph given as (source, target) pairs."""

from collections import defaultdict
from collections.abc import Iterable

Pair = tuple[int, int]


def upstream(nodes: Iterable[int], pairs: Iterable[Pair]) -> set[int]:
    """The given nodes, and every node with a path to one of them."""
    sources = defaultdict(list)
    for source, target in pairs:
        sources[target].append(source)
    found = set(nodes)
    pending = list(found)
    while pending:
        for source in sources[pending.pop()]:
            if source not in found:
                found.add(source)
                pending.append(source)
    return found


def feed_order(nodes: Iterable[int], pairs: Iterable[Pair]) -> list[int]:
    """The nodes, each after all that feed it. Pairs from outside `nodes` are ignored.

    Raises ValueError if the pairs form a cycle.
    """
    targets: dict[int, list[int]] = {node: [] for node in nodes}
    waiting = dict.fromkeys(targets, 0)
    for source, target in pairs:
        if source in targets:
            targets[source].append(target)
            waiting[target] += 1
    order = [node for node in targets if not waiting[node]]
    for node in order:
        for target in targets[node]:
            waiting[target] -= 1
            if not waiting[target]:
                order.append(target)
    if len(order) < len(targets):
        raise ValueError("a feed-forward network has a cycle")
    return order
