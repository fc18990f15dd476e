"""The budget and settings options that `train` and `experiment` share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from players.system.errors import InputError
from snaketui.cli.output import print_table

if TYPE_CHECKING:
    from players.learned.save import TrainingPlan


def choices_from(
    kind: str, config: Path | None, assignments: Sequence[str] | None, named: Mapping[str, Any]
) -> dict[str, Any]:
    """The config file, under `--set`, under the options with names of their own."""
    from players.learned.planning import read_assignments, read_config

    given = {key: value for key, value in named.items() if value is not None}
    return (
        (read_config(config, kind) if config else {}) | read_assignments(assignments or ()) | given
    )


def budget_from(kind: str, generations: int | None, steps: int | None) -> int | None:
    from players.learned.kinds import save_type

    given = {"generations": generations, "steps": steps}
    unit = save_type(kind).unit
    for other, value in given.items():
        if other != unit and value is not None:
            raise InputError(f"{kind} is trained for --{unit}, not --{other}.")
    return given[unit]


def list_settings(plan: "TrainingPlan") -> None:
    from players.learned.kinds import save_type
    from players.senses.sets import senses_named
    from players.system.values import as_typed, setting_help

    save = save_type(plan.kind)
    recipes = [(name, f"{r.budget:,}", r.senses, r.summary) for name, r in save.recipes.items()]
    print_table(("Recipe", save.unit.title(), "Senses", ""), recipes, words=4)
    print()
    print_table(("Senses", ""), [(n, senses_named(n).summary) for n in save.sense_sets()], words=2)
    print()
    settings = [
        (name, as_typed(getattr(plan.settings, name)), setting_help(field))
        for name, field in save.setting_fields().items()
    ]
    print_table(("Setting", "Value", ""), settings, words=3)
