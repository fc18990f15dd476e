"""Inputs gathered by what they are about, and a table's states in words."""

from collections.abc import Sequence

from players.game.grid import MOVE_NAMES
from players.networks.description import Table

_YES = "yes"


def topic_and_part(name: str) -> tuple[str, str]:
    """The input "left.room" is about room, and "fruit-up" about fruit."""
    group, dot, label = name.partition(".")
    if dot:
        return label, group
    topic, _, part = name.partition("-")
    return topic, part


def by_topic(names: Sequence[str]) -> dict[str, list[int]]:
    """The positions of the inputs on each topic. Those for the moves go left, ahead, right."""
    topics: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        topics.setdefault(topic_and_part(name)[0], []).append(position)
    for topic, positions in topics.items():
        for_moves = [f"{move}.{topic}" for move in MOVE_NAMES]
        if {names[position] for position in positions} == set(for_moves):
            positions[:] = map(names.index, for_moves)
    return topics


def state_of(inputs: Sequence[float]) -> int:
    return sum(1 << bit for bit, value in enumerate(inputs) if value)


def state_parts(table: Table, state: int) -> dict[str, list[str]]:
    """What holds in a state, such as {"danger": ["left"], "facing": ["up"], "fruit": []}.

    An input with no part to its name, as a user's may be, holds as "yes".
    """
    return {
        topic: [topic_and_part(table.inputs[bit])[1] or _YES for bit in bits if state >> bit & 1]
        for topic, bits in by_topic(table.inputs).items()
    }


def state_in_words(table: Table, state: int) -> str:
    return ", ".join(
        f"{topic} {' and '.join(parts)}".removesuffix(f" {_YES}") if parts else f"no {topic}"
        for topic, parts in state_parts(table, state).items()
    )
