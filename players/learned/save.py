"""What all saves share. Each learner's `format` module subclasses `Save` and adds its champion."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Meta, Struct, structs

from players.custom.own_code import OwnCode
from players.game.setup import MAX_SEED, Setup, Walls
from players.networks.description import Brain, Family, Specimen
from players.senses.own import names_problem, own_senses
from players.senses.sense_set import MAX_INPUTS, SenseSet
from players.senses.sets import SENSE_SETS, senses_named
from players.system.errors import InputError
from players.system.values import read_value

MAX_COUNT = 10**15
MAX_HISTORY = 10_000
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Source = Annotated[str, Meta(max_length=4096)]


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
    senses: str  # a built-in set's name, or the `source_of` the user's own
    sense_set: SenseSet  # the user's own has no inputs until its code has been run
    reward: str = ""  # likewise, if it is the user's own
    fitness: str = ""
    code: OwnCode = OwnCode()  # for those three. A save's plan has none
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
    learns_from: ClassVar[Literal["reward", "fitness"]] = "reward"
    most_inputs: ClassVar[int] = MAX_INPUTS  # from the user's own senses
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
    senses: Source  # a built-in set's name, or the path or name of the user's own
    inputs: tuple[str, ...] = ()  # their names, if the senses are the user's own
    reward: Source = ""  # the path or name of the user's own
    fitness: Source = ""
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
        if self.own_sources:
            self.version = max(self.version, 2)
        self.sense_set.matching(self.settings.off)
        for setting, value in {(change.setting, change.value) for change in self.changes}:
            self.check_change(setting, value)

    @classmethod
    def can_use(cls, senses: SenseSet) -> bool:
        return not senses.sparse

    @classmethod
    def sense_sets(cls) -> list[str]:
        return [name for name, senses in SENSE_SETS.items() if cls.can_use(senses)]

    @classmethod
    def senses_for(cls, name: str, inputs: tuple[str, ...] = ()) -> SenseSet:
        """A set that this learner can use: a built-in one, or the user's own with these inputs."""
        if not inputs:
            if name not in SENSE_SETS or not cls.can_use(SENSE_SETS[name]):
                choices = ", ".join(cls.sense_sets())
                raise InputError(
                    f"{cls.title} has no senses called {name!r}. Choose: {choices}, or a .py file."
                )
            return senses_named(name)
        if problem := names_problem(inputs):
            raise InputError(f"its senses have {problem}.")
        for yes_or_no in (False, True):
            if cls.can_use(senses := own_senses(name, inputs, yes_or_no)):
                return senses
        raise InputError(
            f"{senses.name} has {len(inputs)} inputs, which is too many for a {cls.title}: "
            f"it takes {cls.most_inputs}."
        )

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
        return self.senses_for(self.senses, self.inputs)

    @property
    def own_sources(self) -> dict[str, str]:
        """Where its senses, reward and fitness came from, for those that are the user's own."""
        sources = self.senses if self.inputs else "", self.reward, self.fitness
        return {role: each for role, each in zip(OwnCode._fields, sources, strict=True) if each}

    @property
    def plan(self) -> TrainingPlan:
        return TrainingPlan(
            kind=self.kind,
            setup=self.setup,
            seed=self.seed,
            recipe=self.recipe,
            senses=self.senses,
            sense_set=self.sense_set,
            reward=self.reward,
            fitness=self.fitness,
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
