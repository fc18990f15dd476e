"""The options that `train` and `experiment` share: what to train, how, and for how long."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from players.system.errors import InputError
from players.system.names import typed_path
from snaketui.cli import options
from snaketui.cli.output import print_table, say


@dataclass(frozen=True)
class TrainingOptions:
    """Each field is an option of both commands. One named in `PLAN_KEYS` goes into the plan."""

    kind: Annotated[
        str, Argument(metavar="LEARNER", help="neat, dqn, ppo or qtable.", show_default=False)
    ] = ""
    generations: Annotated[
        int | None, Option(metavar="N", help="For neat: train until it has had this many in all.")
    ] = None
    steps: Annotated[
        int | None,
        Option(
            parser=options.large_count,
            metavar="N",
            help="For other learners: train until it has had this many in all, such as 2M.",
        ),
    ] = None
    minutes: Annotated[
        float | None,
        Option(
            metavar="M", help="Stop a run after this long; in an experiment, of processor time."
        ),
    ] = None
    recipe: Annotated[str | None, Option(metavar="NAME", help="A named set of settings.")] = None
    senses: Annotated[
        str | None, Option(metavar="NAME|FILE.py", help="What the learner is shown.")
    ] = None
    reward: Annotated[
        str | None, Option(metavar="FILE.py", help="Your own reward(before, after).")
    ] = None
    fitness: Annotated[
        str | None, Option(metavar="FILE.py", help="For neat: your own fitness(view).")
    ] = None
    rules: options.Rules = None
    size: options.Size = None
    wrap: options.Wrap = None
    maze: options.Maze = None
    seed: options.Seed = None
    config: Annotated[
        Path | None,
        Option(
            parser=typed_path,
            metavar="FILE",
            help="Settings, in TOML or from neat-python.",
        ),
    ] = None
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting; may be repeated.")
    ] = None
    list_settings: Annotated[
        bool, Option("--list-settings", help="List the recipes, senses and settings, and stop.")
    ] = False
    workers: options.Workers = None
    json: options.Json = False

    def choices(self) -> dict[str, Any]:
        """The config file, under `--set`, under the options with names of their own."""
        from players.learned.config import read_config
        from players.learned.kinds import save_type
        from players.learned.planning import PLAN_KEYS, read_assignments

        save_type(self.kind)  # a wrong learner would otherwise be blamed on the config file
        choices, unused = read_config(self.config, self.kind) if self.config else ({}, [])
        if unused:
            say(f"These keys have no counterpart here, and are ignored: {', '.join(unused)}.")
        named = {key: value for key in PLAN_KEYS if (value := getattr(self, key)) is not None}
        return choices | read_assignments(self.assignments or ()) | named

    def budget(self) -> int | None:
        from players.learned.kinds import save_type

        given = {"generations": self.generations, "steps": self.steps}
        unit = save_type(self.kind).unit
        for other, value in given.items():
            if other != unit and value is not None:
                raise InputError(f"{self.kind} is trained for --{unit}, not --{other}.")
        return given[unit]


def with_training_options(command: Callable[..., None]) -> Callable[..., None]:
    """For a command whose first parameter is a `TrainingOptions`. Typer sees its fields instead."""
    shared = inspect.signature(TrainingOptions).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        asked = TrainingOptions(**{name: given.pop(name) for name in shared})
        if asked.list_settings:
            _list_settings(asked)
        else:
            command(asked, **given)

    run.__signature__ = inspect.Signature([*shared.values(), *own])  # type: ignore[attr-defined]
    return run


def _list_settings(asked: TrainingOptions) -> None:
    from players.learned.kinds import save_type
    from players.learned.planning import make_plan
    from players.senses.sets import senses_named
    from players.system.values import as_typed, setting_help, setting_range

    plan = make_plan(asked.kind, asked.choices())
    save = save_type(plan.kind)
    recipes = [(name, f"{r.budget:,}", r.senses, r.summary) for name, r in save.recipes.items()]
    print_table(("Recipe", save.unit.title(), "Senses", ""), recipes, words=4)
    print()
    senses = [(name, senses_named(name).summary) for name in save.sense_sets()]
    print_table(("Senses", ""), [*senses, ("FILE.py", "your own senses(view)")], words=2)
    print()
    settings = [
        (name, as_typed(getattr(plan.settings, name)), setting_help(field), setting_range(field))
        for name, field in save.setting_fields().items()
    ]
    print_table(("Setting", "Value", "Means", "May be"), settings, words=4)
