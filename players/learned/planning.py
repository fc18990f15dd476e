"""Turns a recipe and what the user typed into a checked `Plan`."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import inspect, structs

from players.files import FileError, read_text
from players.game.errors import InputError
from players.game.setup import Setup, check_seed
from players.learned.kinds import learner
from players.learned.save import Plan

PLAN_KEYS = ("recipe", "senses", "rules", "size", "seed")
_MAX_CONFIG_BYTES = 2**20


class SettingsError(InputError):
    """Everything that is wrong with some settings, by key; "" is for the settings as a whole."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        lines = (f"{key}: {problem}" if key else problem for key, problem in problems.items())
        super().__init__("\n".join(lines))
        self.problems = problems


def setting_fields(kind: str) -> dict[str, structs.FieldInfo]:
    return {field.name: field for field in structs.fields(_settings_type(kind))}


def setting_help(field: structs.FieldInfo) -> str:
    described = inspect.type_info(field.type)
    schema = described.extra_json_schema if isinstance(described, inspect.Metadata) else None
    return str((schema or {}).get("description", ""))


def setting_options(field: structs.FieldInfo) -> list[str]:
    """Its values as typed, if it has only a few."""
    described = _bare(inspect.type_info(field.type))
    if isinstance(described, inspect.LiteralType):
        return list(map(as_typed, described.values))
    return ["true", "false"] if isinstance(described, inspect.BoolType) else []


def _bare(described: inspect.Type) -> inspect.Type:
    return described.type if isinstance(described, inspect.Metadata) else described


def make_plan(kind: str, choices: Mapping[str, Any]) -> Plan:
    """`choices` holds settings and any of `PLAN_KEYS`, as values or as typed text."""
    save = learner(kind)
    problems: dict[str, str] = {}

    def checked(key: str, default: Any, check: Any) -> Any:
        try:
            return check(choices[key]) if key in choices else default
        except ValueError as error:
            problems[key] = str(error)
            return default

    def known_recipe(name: Any) -> str:
        if str(name) not in save.recipes:
            raise InputError(f"there is no recipe {name!r}. Choose: {', '.join(save.recipes)}.")
        return str(name)

    def known_senses(name: Any) -> str:
        save.check_senses(str(name), ())
        return str(name)

    recipe = checked("recipe", "default", known_recipe)
    senses = checked("senses", save.recipes[recipe].senses, known_senses)
    home = checked("rules", Setup.of(save.home_rules), lambda name: Setup.of(str(name)))
    setup = checked("size", home, lambda size: home.changed(size=str(size)))
    seed = checked("seed", 0, lambda seed: check_seed(read_value(seed, int)))

    fields = setting_fields(kind)
    values = dict(save.recipes[recipe].settings)
    for key in [key for key in choices if key not in PLAN_KEYS]:
        if key in fields:
            values[key] = checked(key, None, lambda raw, key=key: read_value(raw, fields[key].type))
        else:
            close = difflib.get_close_matches(key, [*fields, *PLAN_KEYS], 1)
            hint = f"Did you mean {close[0]}?" if close else "See --list-settings."
            problems[key] = f"{save.title} has no such setting. {hint}"
    try:
        settings = _settings_type(kind)(**{k: v for k, v in values.items() if k not in problems})
    except ValueError as error:
        raise SettingsError({**problems, "": str(error)}) from error
    checked("off", None, lambda _: save.check_senses(senses, settings.off))
    if problems:
        raise SettingsError(problems)
    return Plan(kind=kind, setup=setup, seed=seed, recipe=recipe, senses=senses, settings=settings)


def choices_of(plan: Plan) -> dict[str, Any]:
    """What `make_plan` would need to make this plan."""
    named = plan.recipe, plan.senses, plan.setup.rules, plan.setup.size, plan.seed
    return dict(zip(PLAN_KEYS, named, strict=True)) | structs.asdict(plan.settings)


def check_unchanged(plan: Plan, choices: Mapping[str, Any]) -> None:
    """A resumed run may be told its own settings again, but no others."""
    own = choices_of(plan)
    wanted = choices_of(make_plan(plan.kind, {**own, **choices}))
    if differing := [key for key in choices if wanted[key] != own[key]]:
        kept = ", ".join(f"{key}={as_typed(own[key])}" for key in differing)
        raise InputError(f"A resumed run keeps its settings ({kept}). To change them, start anew.")


def as_typed(value: Any) -> str:
    """The text that `read_value` reads as this value."""
    if isinstance(value, tuple):
        return "+".join(map(as_typed, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_value(raw: Any, wanted: Any) -> Any:
    """A value from a file, or typed text, as the type `wanted`. A list is typed as `a+b`."""
    bare = _bare(inspect.type_info(wanted))
    value = raw
    if isinstance(raw, str):
        value = raw.strip()
        if isinstance(bare, inspect.CollectionType):
            parts = value.replace("+", " ").replace(",", " ").split()
            value = [] if parts == ["none"] else parts
        elif isinstance(bare, inspect.BoolType):
            value = {"yes": True, "on": True, "no": False, "off": False}.get(value.lower(), value)
        elif isinstance(bare, inspect.IntType | inspect.FloatType):
            value = _number(value)
    try:
        return msgspec.convert(value, wanted, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"must be {_expected(bare)}, not {raw!r}.") from error


def read_count(raw: Any, most: int) -> int:
    count: int = read_value(raw, Annotated[int, msgspec.Meta(ge=1, le=most)])
    return count


def _number(text: str) -> Any:
    for parse in (int, float):
        try:
            return parse(text)
        except ValueError:
            continue
    return text


def _expected(described: inspect.Type) -> str:
    match described:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(described, inspect.IntType) else "a number"
            limits = {
                "at least": described.ge,
                "above": described.gt,
                "at most": described.le,
                "below": described.lt,
            }
            said = [f"{words} {limit:,}" for words, limit in limits.items() if limit is not None]
            return ", ".join([noun, *said])
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, described.values))
        case inspect.CollectionType():
            return f"a list (a+b) in which each is {_expected(_bare(described.item_type))}"
    return "a name"


def _settings_type(kind: str) -> Any:
    return next(field.type for field in structs.fields(learner(kind)) if field.name == "settings")


def read_config(path: Path, kind: str) -> dict[str, Any]:
    """The choices in a TOML file: at its top level, or under `[settings]` or the learner's name."""
    try:
        choices = tomllib.loads(read_text(path, _MAX_CONFIG_BYTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FileError(path, f"this is not valid TOML: {error}") from error
    for section in ("settings", kind):
        if isinstance(choices.get(section), dict):
            choices |= choices.pop(section)
    return choices


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """The choices in `--set KEY=VALUE` options."""
    choices = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{assignment!r} is not KEY=VALUE, such as population=300.")
        choices[key.strip().replace("-", "_")] = value
    return choices
