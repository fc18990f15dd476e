"""A learner's reason for its move, in a sentence."""

from collections.abc import Sequence
from itertools import pairwise

from players.explanation import Thought
from players.learned.influence import Cause, Influence

_NEAR_TIE = 0.005  # of the larger output
_NEAR_TIE_IN_CHANCE = 0.1
_MOST_OF_IT = 0.5  # of the lead


def reason_for(thought: Thought, doing: Sequence[str], runner_up: int, influence: Influence) -> str:
    """`doing` has each output's move in words."""
    move, other = doing[thought.move], doing[runner_up]
    top, second = thought.outputs[thought.move], thought.outputs[runner_up]
    margin = _NEAR_TIE_IN_CHANCE if thought.are_chances else _NEAR_TIE * max(abs(top), abs(second))
    if top == second:
        tie = f"{move} and {other} get the same {thought.output_label}, and the first is taken."
        return f"A fatal tie: {tie}" if thought.is_fatal else f"A tie: {tie}"
    if thought.is_fatal:
        claim = f"{move.capitalize()} is fatal, yet it beats {other}"
    elif top - second < margin:
        claim = f"A near tie. {move.capitalize()} just beats {other}"
    else:
        claim = f"{move.capitalize()} beats {other}"
    if not influence.named:
        if not influence.alone:
            return f"{claim} by a built-in bias: the two look the same to it."
        if all(each.paired for each in influence.alone):
            return f"{claim} by a built-in bias: no input favours it."
        return f"{claim}, but no one input decides it."
    why = _joined([_clause(thought, each) for each in influence.named])
    return (
        f"{claim}: {why}." if influence.share >= _MOST_OF_IT else f"{claim}, partly because {why}."
    )


def _clause(thought: Thought, cause: Cause) -> str:
    inputs = thought.senses.inputs
    if cause.worded_as is not None:
        each, (own, other) = inputs[cause.worded_as], cause.positions
        gap = thought.inputs[own] - thought.inputs[other]
        plain = f"its {each.label} is {'higher' if gap > 0 else 'lower'}"
        return each.says(gap) if each.says else plain
    first = min(cause.positions, key=lambda position: not inputs[position].says)
    each, value = inputs[first], thought.inputs[first]
    return each.says(value) if each.says else f"{each.name} is {value:.3g}"


def _joined(clauses: list[str]) -> str:
    """Words that neighbours share are said once: "the fruit is further up and left"."""
    merged: list[str] = []
    for before, clause in pairwise(["", *dict.fromkeys(clauses)]):
        stem, _, last = clause.rpartition(" ")
        if merged and stem == before.rpartition(" ")[0]:
            merged[-1] += f" and {last}"
        else:
            merged.append(clause.removeprefix("it ") if before.startswith("it ") else clause)
    return " and ".join(filter(None, [", ".join(merged[:-1]), merged[-1]]))
