"""What an experiment trains and plays, worked out and checked before anything runs."""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial, reduce
from itertools import chain, product
from operator import or_
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct, structs

from players.arena.contest import seed_range
from players.custom.functions import OwnFunctions
from players.custom.own_code import OwnCode
from players.game.maze_file import Maze
from players.game.setup import SETUP_OPTIONS, Setup, check_seed
from players.learned.kinds import save_type
from players.learned.own_training import prepare
from players.learned.planning import PlanError, choices_of, make_plan, read_assignments
from players.learned.run import NO_BUDGET, Job
from players.learned.save import TrainingPlan
from players.system.errors import InputError
from players.system.remote import Remote
from players.system.values import as_typed

MAX_VARIANTS = 100
MAX_RUNS = 10_000
FIRST_HELD_OUT_GAME = 5_000_000  # training and validation never draw a seed that a user can name
LEARNER = "learner"  # the key by which the learner itself is varied
BASE = "base"  # the label of the variant with every key's first value

_NOT_VARIED = {
    "seed": "Every variant gets the same seeds: use --seeds N.",
    **dict.fromkeys(("generations", "steps", "minutes"), "Every variant gets the same budget."),
}


class Variant(Struct, frozen=True, omit_defaults=True):
    label: str
    choices: dict[str, str]  # every setting, as it would be typed
    maze: Maze | None = None  # whole, so that a later edit to its file changes no run
    code: str = ""  # a digest of the user's own files, so that an edit makes another experiment

    def setting(self, key: str) -> str:
        return self.choices.get(key, "none")  # a reward or fitness that is not the user's own


class Design(Struct, frozen=True, kw_only=True):
    """All that decides a run's result but its seed, so that more seeds can be added later."""

    learner: str  # the first variant's
    varied: tuple[str, ...]
    variants: tuple[Variant, ...]  # the first is the one that the others are compared with
    budget: int | None  # generations or steps, for each run
    minutes: float | None  # of processor time, for each run
    board: Setup  # of the held-out games
    games: int
    first_game: int = FIRST_HELD_OUT_GAME

    @property
    def name(self) -> str:
        """Differs between any two designs, and is safe as a file's name."""
        fields = msgspec.to_builtins(self)
        # Without the unused fields, a plain board's experiment has the name that its sheets bear.
        fields["board"] = {key: value for key, value in fields["board"].items() if value}
        digest = hashlib.sha256(msgspec.json.encode(fields)).hexdigest()
        return "-".join((self.learner, *self.varied[:1], digest[:10]))

    @property
    def file_version(self) -> int:
        plans = [self.plan(variant, 0) for variant in range(len(self.variants))]
        is_new = LEARNER in self.varied or any(plan.code.given for plan in plans)
        return max(
            1 + is_new, self.board.file_version, *(each.setup.file_version for each in plans)
        )

    @property
    def unit(self) -> str:
        """What the curves go by. Different learners have only time in common."""
        return "seconds" if LEARNER in self.varied else save_type(self.learner).unit

    def plan(self, variant: int, seed: int) -> TrainingPlan:
        chosen = self.variants[variant]
        return _plan(self.learner, {**chosen.choices, "maze": chosen.maze, "seed": seed})

    def retyped(self) -> Self:
        """With each variant's settings listed as this release lists them."""
        variants = (
            structs.replace(variant, choices=_typed(self.plan(index, 0), self.varied))
            for index, variant in enumerate(self.variants)
        )
        return structs.replace(self, variants=tuple(variants))


def read_variations(options: Iterable[str]) -> dict[str, list[str]]:
    """The values by key in `--vary KEY=A,B` options."""
    variations: dict[str, list[str]] = {}
    for option in options:
        values = [value.strip() for value in option.partition("=")[2].split(",")]
        if len(values) < 2 or not all(values) or option.lstrip().startswith("="):
            raise InputError(
                f"--vary {option!r} needs a key and two or more values, such as off=none,hunger."
            )
        [key] = read_assignments([option])
        if key in variations:
            raise InputError(f"{key} is varied twice. List all its values in one --vary.")
        variations[key] = values
    return variations


def make_design(
    kind: str,
    variations: Mapping[str, Sequence[Any]],
    choices: Mapping[str, Any],
    *,
    games: int,
    budget: int | None = None,
    minutes: float | None = None,
    one_at_a_time: bool = False,
) -> Design:
    """`choices` are those of `make_plan`, and hold for every variant unless they are varied."""
    for key in variations.keys() & _NOT_VARIED:
        raise InputError(f"{key} cannot be varied. {_NOT_VARIED[key]}")
    seed_range(FIRST_HELD_OUT_GAME, games)
    first = {key: values[0] for key, values in variations.items()}
    if LEARNER in variations:
        if minutes is None or budget is not None:
            raise InputError(
                "Learners are compared by equal time. Give --minutes, and no other budget."
            )
        kind = str(first[LEARNER])
        choices = {"rules": save_type(kind).home_rules, **choices}  # the learners' own differ
    changes = _changes(variations, one_at_a_time)
    plans = [_checked(kind, {**choices, **first}, change) for change in changes]
    if budget is None and minutes is None:
        budget = max(save_type(kind).recipes[plan.recipe].budget for plan in plans)
    Job(plans[0], Path(), NO_BUDGET if budget is None else budget, minutes)  # checks both limits
    # Variants that train on different boards are still scored on one.
    board = {key: choices[key] for key in SETUP_OPTIONS if key in choices}
    return Design(
        learner=kind,
        varied=tuple(variations),
        variants=_variants(plans, changes, tuple(variations)),
        budget=budget,
        minutes=minutes,
        board=_plan(kind, {**choices, **first, **board}).setup,
        games=games,
    )


def training_seeds(design: Design, first: int, count: int) -> range:
    most = MAX_RUNS // len(design.variants)
    if not 1 <= count <= most:
        raise InputError(f"The number of seeds for these variants is 1 to {most:,}, not {count}.")
    return range(check_seed(first), check_seed(first + count - 1) + 1)


def _changes(variations: Mapping[str, Sequence[Any]], one_at_a_time: bool) -> list[dict[str, Any]]:
    """What sets each variant apart."""
    sizes = [len(values) for values in variations.values()]
    count = 1 + sum(sizes) - len(sizes) if one_at_a_time else math.prod(sizes)
    if count > MAX_VARIANTS:
        raise InputError(f"That makes {count:,} variants, and the limit is {MAX_VARIANTS}.")
    if len(variations) == 1:
        return [{key: value} for key, values in variations.items() for value in values]
    # With several keys, first values go without saying, which keeps the labels short.
    later = [[{key: value} for value in values[1:]] for key, values in variations.items()]
    if one_at_a_time:
        return [{}, *chain(*later)]
    return [reduce(or_, parts, {}) for parts in product(*([{}, *each] for each in later))]


def _plan(kind: str, choices: Mapping[str, Any]) -> TrainingPlan:
    others = dict(choices)
    return make_plan(others.pop(LEARNER, kind), others)


def _checked(kind: str, choices: Mapping[str, Any], change: Mapping[str, Any]) -> TrainingPlan:
    try:
        return _plan(kind, {**choices, **change})
    except PlanError as error:
        raise InputError(f"Variant {_label(change)}: {error}") from error


def _variants(
    plans: Sequence[TrainingPlan], changes: Sequence[Mapping[str, Any]], varied: Sequence[str]
) -> tuple[Variant, ...]:
    variants, labels, digests = [], [], {OwnCode(): ""}
    for plan, change in zip(plans, changes, strict=True):
        maze = plan.setup.options["maze"] if plan.setup.is_maze else None
        if plan.code not in digests:
            digests[plan.code] = _digest_of_code(plan)
        variant = Variant("", _typed(plan, varied), maze, digests[plan.code])
        labels.append(label := _label({key: variant.setting(key) for key in change}))
        repeat = labels.count(label)
        variants.append(
            structs.replace(variant, label=label if repeat == 1 else f"{label} #{repeat}")
        )
    return tuple(variants)


def _digest_of_code(plan: TrainingPlan) -> str:
    """Tries the code out in another process, so that a mistake in it is found before any run."""
    with closing(Remote(partial(prepare, plan))) as process:
        return str(process.call(_digest_of_loaded))


def _digest_of_loaded(prepared: tuple[OwnFunctions, TrainingPlan]) -> str:
    contents = [file.read_bytes() for file in prepared[0].files]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:16]


def _typed(plan: TrainingPlan, varied: Sequence[str]) -> dict[str, str]:
    typed = {key: as_typed(value) for key, value in choices_of(plan).items() if key != "seed"}
    return {LEARNER: plan.kind} | typed if LEARNER in varied else typed


def _label(change: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in change.items()) or BASE
