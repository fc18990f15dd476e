"""What all saves share. Each learner's `format` module subclasses `Save` and adds its champion."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Meta, Struct, structs

from players.game.setup import MAX_SEED, Setup, Walls
from players.networks.description import Brain, Family, Specimen
from players.senses.sense_set import SenseSet
from players.senses.sets import SENSE_SETS, senses_named
from players.system.errors import InputError
from players.system.values import read_value

MAX_COUNT = 10**15
MAX_HISTORY = 10_000
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Point(Struct, omit_defaults=True):
    """One point of a learning curve."""

    at: Count  # generations or steps
    moves: Count  # played so far, validation included
    values: dict[str, float]  # by the names in `Save.charts`; "validation" is in every learner's
    endings: tuple[Count, Count, Count, Count]  # training games since: won, wall, body, stalled
    species: tuple[Count, ...] = ()  # their sizes
    species_ids: tuple[Count, ...] = ()  # in the same order; the first release kept none


class Change(Struct):
    """A setting that was changed while the run went on."""

    at: Count
    setting: str
    value: float


class Recipe(NamedTuple):
    summary: str
    senses: str
    budget: int
    settings: Mapping[str, Any] = {}  # where it differs from the settings' own defaults


class TrainingPlan(Struct, kw_only=True, frozen=True):
    """All that decides a run's result. How far it goes and how it is sliced do not."""

    kind: str
    setup: Setup
    seed: int
    recipe: str
    senses: str
    settings: Any  # the learner's own struct


class Save(Struct, kw_only=True, tag_field="kind"):
    """A champion, what made it, and (in a checkpoint) all that is needed to go on.

    A subclass sets its `tag`, the class variables, and the types of `settings`, `champion` and
    `checkpoint`. Its `__post_init__` checks everything that compiled code will rely on.

    Settings are one flat frozen struct. Each field has a default and `Meta` with its limits and a
    description; `off: tuple[str, ...]` names inputs to hold at 0; checks across fields raise
    `ValueError` from `__post_init__`.
    """

    title: ClassVar[str]
    summary: ClassVar[str]
    unit: ClassVar[Literal["generations", "steps"]]
    home_rules: ClassVar[str]
    recipes: ClassVar[Mapping[str, Recipe]]  # one is called "default"
    main_settings: ClassVar[Sequence[str]]  # the handful that a form offers
    learning_rate: ClassVar[str]  # the setting that can be changed during a run
    charts: ClassVar[Mapping[str, Sequence[str]]]  # title: names in `Point.values`; "score" first

    version: int = 1
    rules: str
    width: int
    height: int
    wrap: bool = False
    walls: Walls = ()
    start: tuple[int, int] | None = None
    maze: str = ""
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    recipe: str
    senses: str
    budget: Count  # the generations or steps that the run was to reach
    done: Count  # those that it has
    moves: Count
    seconds: Annotated[float, Meta(ge=0, le=MAX_COUNT)] = 0.0  # of training; checkpoints only
    score: float | None  # the champion's mean on validation games, once it has played them
    settings: Any  # as the run began
    changes: list[Change] = []
    champion: Any
    history: Annotated[list[Point], Meta(max_length=MAX_HISTORY)]
    checkpoint: Any = None

    def __post_init__(self) -> None:
        self.version = max(self.version, self.setup.file_version)
        self.check_senses(self.senses, self.settings.off)
        for setting, value in {(change.setting, change.value) for change in self.changes}:
            self.check_change(setting, value)

    @classmethod
    def can_use(cls, senses: SenseSet) -> bool:
        return not senses.sparse

    @classmethod
    def sense_sets(cls) -> list[str]:
        return [name for name, senses in SENSE_SETS.items() if cls.can_use(senses)]

    @classmethod
    def check_senses(cls, name: str, off: Sequence[str]) -> None:
        if name not in cls.sense_sets():
            choices = ", ".join(cls.sense_sets())
            raise InputError(f"{cls.title} has no senses called {name!r}. Choose: {choices}.")
        senses_named(name).matching(off)

    @classmethod
    def settings_type(cls) -> Any:
        return next(field.type for field in structs.fields(cls) if field.name == "settings")

    @classmethod
    @cache
    def setting_fields(cls) -> Mapping[str, structs.FieldInfo]:
        return {field.name: field for field in structs.fields(cls.settings_type())}

    @classmethod
    def check_change(cls, setting: str, value: float) -> None:
        if setting != cls.learning_rate:
            raise InputError(f"only {cls.learning_rate} can change during a run, not {setting!r}")
        try:
            read_value(value, cls.setting_fields()[setting].type)
        except InputError as error:
            raise InputError(f"{setting} {error}") from error

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def setup(self) -> Setup:
        return Setup(*(getattr(self, name) for name in Setup.__struct_fields__))

    @property
    def length(self) -> str:
        """How long it has trained, in words."""
        return f"{self.done:,} {self.unit[:-1] if self.done == 1 else self.unit}"

    @property
    def origin(self) -> str:
        """How it came to be, in words that follow its title."""
        return f"after {self.length} on {self.setup}"

    @property
    def sense_set(self) -> SenseSet:
        return senses_named(self.senses)

    @property
    def plan(self) -> TrainingPlan:
        return TrainingPlan(
            kind=self.kind,
            setup=self.setup,
            seed=self.seed,
            recipe=self.recipe,
            senses=self.senses,
            settings=self.settings,
        )

    def caveat(self, setup: Setup) -> str | None:
        """Why the champion is likely to play badly on this board, if it is."""
        return self.sense_set.caveat(setup)

    def champion_only(self) -> Self:
        return structs.replace(self, seconds=0.0, checkpoint=None)

    def brain(self) -> Brain:
        """The champion, for viewing and export."""
        raise NotImplementedError

    def past_champions(self) -> Sequence[Specimen]:
        """Oldest first, if this save keeps them."""
        return ()

    def families(self) -> Sequence[Family]:
        """The population's species, if this save has one."""
        return ()

    def only(self, specimen: Specimen) -> Self:
        """A save whose champion is this past champion or member of a species."""
        raise NotImplementedError
