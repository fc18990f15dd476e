"""Turns a recipe and what the user typed into a checked `TrainingPlan`."""

import difflib
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from typing import Any

from msgspec import structs

from players.custom.own_code import Code, OwnCode, names_code, read_code, source_of
from players.game.setup import SETUP_OPTIONS, Setup, check_seed
from players.learned.kinds import save_type
from players.learned.neat.neat_python_config import COUNTERPARTS
from players.learned.save import Save, TrainingPlan
from players.senses.own import own_senses
from players.senses.sense_set import SenseSet
from players.system.errors import InputError
from players.system.quoting import command_line
from players.system.values import as_typed, read_value

PLAN_KEYS = ("recipe", "senses", *SETUP_OPTIONS, "seed", "reward", "fitness")
_NO_CODE = ("", "none", "default")  # ask for the built-in reward or fitness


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

    def known_senses(name: Any) -> SenseSet | Code:
        return read_code("senses", name) if names_code(name) else save.senses_for(str(name).lower())

    def own(role: str, value: Any) -> Code | None:
        if value is None or (isinstance(value, str) and value.strip().lower() in _NO_CODE):
            return None
        if role != save.learns_from:
            raise InputError(f"{save.title} has no {role}. It takes --{save.learns_from}.")
        return read_code(role, value)

    recipe = checked("recipe", "default", known_recipe)
    senses = checked("senses", save.senses_for(save.recipes[recipe].senses), known_senses)
    code = OwnCode(
        None if isinstance(senses, SenseSet) else senses,
        *(checked(role, None, partial(own, role)) for role in ("reward", "fitness")),
    )
    if code.is_in_files and any(map(callable, code)):
        problems[""] = "Give your own code as files or as functions, but not as both."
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
    if code.senses is None:
        checked("off", None, lambda _: senses.matching(settings.off))
    if problems:
        raise PlanError(problems)
    return TrainingPlan(
        kind=kind,
        setup=setup,
        seed=seed,
        recipe=recipe,
        senses=source_of(code.senses) or senses.name,
        sense_set=own_senses(source_of(code.senses), ()) if code.senses else senses,
        reward=source_of(code.reward),
        fitness=source_of(code.fitness),
        code=code,
        settings=settings,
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
    named = {"recipe": plan.recipe, "senses": plan.senses, **plan.setup.options, "seed": plan.seed}
    return named | plan.code.given | structs.asdict(plan.settings)


def resumed_plan(save: Save, choices: Mapping[str, Any]) -> TrainingPlan:
    """A resumed run may be told its settings again, as they now stand, but no others.

    It must be told its own code again, as a save never runs any. The files may have moved.
    """
    sources = save.own_sources
    if missing := [role for role in sources if not names_code(choices.get(role))]:
        options = command_line(*chain(*((f"--{role}", sources[role]) for role in missing)))
        raise InputError(f"This run uses your own code, which a save never runs. Add: {options}")
    code = OwnCode(**{role: read_code(role, choices[role]) for role in sources})
    plan = structs.replace(
        save.plan, code=code, **{role: source_of(each) for role, each in code.given.items()}
    )
    own = choices_of(plan) | {change.setting: change.value for change in save.changes}
    asked = {**own, **choices}
    if "maze" in choices and "size" not in choices:  # it would set the size
        del asked["size"]
    elif "size" in choices and "maze" not in choices:
        asked["maze"] = None
    wanted = choices_of(make_plan(save.kind, asked))
    if differing := [key for key in choices if wanted.get(key) != own.get(key)]:
        kept = ", ".join(f"{key}={as_typed(own.get(key, 'default'))}" for key in differing)
        raise InputError(f"A resumed run keeps its settings ({kept}). To change them, start anew.")
    return plan


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """The choices in `--set KEY=VALUE` options."""
    choices = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{assignment!r} is not KEY=VALUE, such as population=300.")
        choices[key.strip().replace("-", "_")] = value
    return choices
