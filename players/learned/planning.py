"""Turns a recipe and what the user typed into a checked `TrainingPlan`."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import structs

from players.game.setup import SETUP_OPTIONS, Setup, check_seed
from players.learned.kinds import save_type
from players.learned.neat.neat_python_config import COUNTERPARTS
from players.learned.save import Save, TrainingPlan
from players.system.errors import InputError
from players.system.values import as_typed, read_value

PLAN_KEYS = ("recipe", "senses", *SETUP_OPTIONS, "seed")


class PlanError(InputError):
    """Everything that is wrong with some settings, by key; "" is for the settings as a whole."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        lines = (f"{key}: {problem}" if key else problem for key, problem in problems.items())
        super().__init__("\n".join(lines))
        self.problems = problems


def make_plan(kind: str, choices: Mapping[str, Any]) -> TrainingPlan:
    """`choices` holds settings and any of `PLAN_KEYS`, as values or as typed text."""
    save = save_type(kind)
    problems: dict[str, str] = {}

    def checked(key: str, default: Any, check: Any) -> Any:
        try:
            return check(choices[key]) if key in choices else default
        except ValueError as error:
            problems[key] = str(error)
            return default

    def known_recipe(name: Any) -> str:
        if (recipe := str(name).lower()) not in save.recipes:
            raise InputError(f"there is no recipe {name!r}. Choose: {', '.join(save.recipes)}.")
        return recipe

    def known_senses(name: Any) -> str:
        save.check_senses(senses := str(name).lower(), ())
        return senses

    recipe = checked("recipe", "default", known_recipe)
    senses = checked("senses", save.recipes[recipe].senses, known_senses)
    home = checked("rules", Setup.of(save.home_rules), lambda name: Setup.of(str(name)))
    home = checked("wrap", home, lambda wrap: home.changed(wrap=read_value(wrap, bool)))
    maze = choices.get("maze")
    setup = checked("maze", home, lambda maze: home.changed(maze=maze))
    if "maze" not in problems:
        setup = checked("size", setup, lambda size: home.changed(size=str(size), maze=maze))
    seed = checked("seed", 0, lambda seed: check_seed(read_value(seed, int)))

    fields = save.setting_fields()
    values = dict(save.recipes[recipe].settings)
    for key in [key for key in choices if key not in PLAN_KEYS]:
        if key in fields:
            values[key] = checked(key, None, lambda raw, key=key: read_value(raw, fields[key].type))
        else:
            problems[key] = f"{save.title} has no such setting. {_hint(key, save)}"
    try:
        settings = save.settings_type()(**{k: v for k, v in values.items() if k not in problems})
    except ValueError as error:
        raise PlanError({**problems, "": str(error)}) from error
    checked("off", None, lambda _: save.check_senses(senses, settings.off))
    if problems:
        raise PlanError(problems)
    return TrainingPlan(
        kind=kind, setup=setup, seed=seed, recipe=recipe, senses=senses, settings=settings
    )


def _hint(key: str, save: type[Save]) -> str:
    """What the user may have meant by a key that is not a setting."""
    known = [*save.setting_fields(), *PLAN_KEYS]
    if key in ("generations", "steps", "minutes", "workers"):
        return f"Use the option --{key}."
    if COUNTERPARTS.get(key) in known:
        return f"Did you mean {COUNTERPARTS[key]}? {key} is neat-python's word."
    close = difflib.get_close_matches(key, known, 1)
    return f"Did you mean {close[0]}?" if close else "See --list-settings."


def choices_of(plan: TrainingPlan) -> dict[str, Any]:
    """What `make_plan` would need to make this plan."""
    named = plan.recipe, plan.senses, *plan.setup.options.values(), plan.seed
    return dict(zip(PLAN_KEYS, named, strict=True)) | structs.asdict(plan.settings)


def check_unchanged(save: Save, choices: Mapping[str, Any]) -> None:
    """A resumed run may be told its settings again, as they now stand, but no others."""
    own = choices_of(save.plan) | {change.setting: change.value for change in save.changes}
    asked = {**own, **choices}
    if "maze" in choices and "size" not in choices:  # it would set the size
        del asked["size"]
    elif "size" in choices and "maze" not in choices:
        asked["maze"] = None
    wanted = choices_of(make_plan(save.kind, asked))
    if differing := [key for key in choices if wanted[key] != own[key]]:
        kept = ", ".join(f"{key}={as_typed(own[key])}" for key in differing)
        raise InputError(f"A resumed run keeps its settings ({kept}). To change them, start anew.")


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """The choices in `--set KEY=VALUE` options."""
    choices = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{assignment!r} is not KEY=VALUE, such as population=300.")
        choices[key.strip().replace("-", "_")] = value
    return choices
