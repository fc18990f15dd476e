"""Calls a user's `senses`, `reward` and `fitness` for compiled code, and checks their answers."""

import ctypes
import math
import reprlib
import struct
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from players.custom.errors import PlayerError, bad_return, error_in, file_of
from players.custom.own_code import LIMITS, SIGNATURES, Code, OwnCode
from players.custom.seeding import KeptGenerators, borrowed_chance, chance_state, seed_chance
from players.custom.source import Source
from players.custom.view import View, Viewer, view_of
from players.game import rules
from players.game.chance import derive
from players.game.setup import Setup
from players.jit.callback import handled_by
from players.senses.own import BEFORE_MOVE, REWARD, SENSE, names_problem
from players.senses.sense_set import MAX_INPUTS, SenseSet
from players.system.remote import Remote

_SAMPLE_MOVES = 12
_Values = ctypes.c_double * MAX_INPUTS


class _Loaded(NamedTuple):
    role: str
    call: Callable[..., Any]
    path: Path  # for errors


class OwnFunctions:
    """Loads the code and tries it on a few views. Files take over the process, so give it its own.

    Resuming must change nothing. So a function that draws random numbers is seeded by its view,
    and one that remembers earlier calls is refused.
    """

    def __init__(self, code: OwnCode, setup: Setup) -> None:
        self.names: tuple[str, ...] = ()  # of the inputs
        self._sources: dict[Path, Source] = {}
        self._functions: dict[str, _Loaded] = {}
        self._generators: KeptGenerators | None = None
        self._seeded = {"fitness"}  # roles; fitness always is, as once a game costs nothing
        self._calls = {role: count(1) for role in code.given}
        self._answers = defaultdict[str, list[tuple[Sequence[View], object]]](list)  # of a few
        self._yes_or_no = False
        self._viewer = Viewer()
        self._one_thread = threading.Lock()
        with borrowed_chance():
            seed_chance(0)
            if code.is_in_files:
                self._generators = KeptGenerators(partial(self._load, code))
            else:
                self._load(code)
            self._try_out(_sample_views(setup))

    @property
    def files(self) -> list[Path]:
        """Those that were run, with the user's own modules that they imported."""
        return sorted({file for source in self._sources.values() for file in source.files})

    def fit(self, senses: SenseSet) -> None:
        """From now on give the inputs of this set, in its order."""
        if change := _difference(senses.names, self.names):
            raise PlayerError(
                f"{self._functions['senses'].path}: the inputs are not those that this player was "
                f"trained on: {change}. Put them back, or train anew."
            )
        self._name_inputs(senses.names)
        self._yes_or_no = senses.yes_or_no

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Meanwhile, compiled code's questions come here."""
        with borrowed_chance(), handled_by(self._answer):
            yield

    def _answer(self, question: int, trail: int, answers: int) -> float:
        if question == SENSE:
            values = self._ask("senses", self._viewer.at(trail))
            self._pack(_Values.from_address(answers), 0, *values)
        elif question == BEFORE_MOVE:
            self._before = self._viewer.at(trail)
        elif question == REWARD:
            return float(self._ask("reward", self._before, self._viewer.at(trail)))
        else:
            with self._one_thread:  # NEAT's games end in several
                return float(self._ask("fitness", self._viewer.at(trail)))
        return 0.0

    def _ask(self, role: str, *views: View) -> Any:
        answer = self._read(role, views)
        if next(self._calls[role]).bit_count() == 1:  # often at first, and then ever more seldom
            self._answers[role].append((views, answer))
            self._check_same_answers(role)
        return answer

    def _check_same_answers(self, role: str) -> None:
        was_seeded, earlier = role in self._seeded, self._answers[role][::-1]
        with self._noting_chance(role):
            is_same = all(self._read(role, views) == answer for views, answer in earlier)
        if role in self._seeded and not was_seeded:  # it draws only now and then
            self._answers[role].clear()
        elif not is_same:
            raise PlayerError(
                f"{self._functions[role].path}: {role} gave another answer when it was asked about "
                "the same view again. It must keep nothing between calls, since many games take "
                "turns, and a run may be stopped and resumed."
            )

    def _read(self, role: str, views: Sequence[View]) -> list[float] | float:
        return self._sense(*views) if role == "senses" else self._number(role, *views)

    def _sense(self, view: View) -> list[float]:
        answer = self._call("senses", view)
        try:
            values = [answer[name] for name in self.names]
            is_plain = len(answer) == len(values) and math.hypot(*values) <= LIMITS["senses"]
        except Exception:
            is_plain = False
        if not is_plain or (self._yes_or_no and not {0, 1}.issuperset(map(float, values))):
            self._check_inputs(view, answer)
        return values

    def _check_inputs(self, view: View, answer: Any) -> None:
        problem = None
        if not isinstance(answer, Mapping):
            problem = f'{reprlib.repr(answer)}. It must return a dict, such as {{"danger": 1.0}}'
        elif not self.names:
            problem = names_problem(list(answer))
        elif change := _difference(self.names, list(answer)):
            problem = f"other names than before: {change}. They must be the same for every view"
        for name, value in () if problem else answer.items():
            if not _is_within(value, LIMITS["senses"]):
                problem = f"{reprlib.repr(value)} for {name!r}. {_wanted('senses')}"
            elif self._yes_or_no and value not in (0, 1):
                problem = f"{value} for {name!r}. A Q-table's inputs must each be 0 or 1"
        if problem:
            raise self._bad_return("senses", (view,), answer, problem)

    def _number(self, role: str, *views: View) -> float:
        answer = self._call(role, *views)
        if not _is_within(answer, LIMITS[role]):
            raise self._bad_return(role, views, answer, f"{reprlib.repr(answer)}. {_wanted(role)}")
        return float(answer)

    def _call(self, role: str, *views: View) -> Any:
        if role in self._seeded:
            self._seed(views[-1])
        try:
            return self._functions[role].call(*views)
        except (Exception, SystemExit) as error:
            raise error_in(self._functions[role].path, error) from error

    def _seed(self, view: View) -> None:
        seed = derive(hash((view.body, view.fruit, view.hunger)), 0)
        seed_chance(seed)
        if self._generators:
            self._generators.seed(seed)

    def _bad_return(self, role: str, views: Sequence[View], answer: Any, what: str) -> PlayerError:
        function = self._functions[role]
        if role in self._seeded:
            self._seed(views[-1])
        return bad_return(function.path, function.call, views, answer, f"{role} returned {what}.")

    def _name_inputs(self, names: Sequence[str]) -> None:
        self.names, self._pack = tuple(names), struct.Struct(f"{len(names)}d").pack_into

    def _load(self, code: OwnCode) -> None:
        for role, each in code.given.items():
            self._functions[role] = self._function(role, each)

    def _function(self, role: str, code: Code) -> _Loaded:
        if not isinstance(code, Path):
            return _Loaded(role, code, file_of(code))
        if (file := code.resolve()) not in self._sources:
            ours = dict(sys.modules)
            self._sources[file] = Source(code)
            self._sources[file].run()
            # The file keeps any helper that it imported under one of our modules' names.
            sys.modules.update({name: ours[name] for name in ours.keys() - {"__main__"}})
        if function := self._sources[file].function(role):
            return _Loaded(role, function, code)
        raise PlayerError(f"{code}: --{role} needs a function in this file: def {SIGNATURES[role]}")

    def _try_out(self, views: Sequence[View]) -> None:
        """Learn the inputs' names, and which functions draw random numbers or keep state."""
        if "senses" in self._functions:
            with self._noting_chance("senses"):
                self._check_inputs(views[0], first := self._call("senses", views[0]))
            self._name_inputs(list(first))
        for role, samples in (("reward", pairwise(views)), ("senses", zip(views))):
            if role in self._functions:
                with self._noting_chance(role):
                    self._answers[role] = [(each, self._read(role, each)) for each in samples]
                if role in self._seeded:  # those answers were left to chance
                    self._answers[role].clear()
                self._check_same_answers(role)

    @contextmanager
    def _noting_chance(self, role: str) -> Iterator[None]:
        def state() -> object:
            return chance_state(), self._generators and self._generators.state()

        before = state()
        yield
        if state() != before:
            self._seeded.add(role)


def input_names(path: Path, setup: Setup | None = None) -> tuple[str, ...]:
    """The names that a file's `senses` gives. It runs in another process."""
    with closing(Remote(partial(OwnFunctions, OwnCode(path), setup or Setup()))) as functions:
        names: tuple[str, ...] = functions.call(attrgetter("names"))
    return names


def _sample_views(setup: Setup) -> list[View]:
    """The first positions of a game that heads for the fruit."""
    game = rules.new_game(setup, 0)
    views = [view_of(game)]
    for _ in range(_SAMPLE_MOVES):
        way = max(range(4), key=lambda way: (rules.can_go(game, way), rules.fruit_gain(game, way)))
        rules.step(game, way, 0)
        if game.outcome != rules.RUNNING:
            break
        views.append(view_of(game))
    return views


def _is_within(value: Any, limit: float) -> bool:
    with suppress(TypeError, ValueError, OverflowError):
        return math.fabs(value) <= limit
    return False


def _wanted(role: str) -> str:
    return f"It must be a number from -{LIMITS[role]:.0e} to {LIMITS[role]:.0e}"


def _difference(old: Sequence[str], new: Sequence[Any]) -> str:
    gone = [f"{name!r} is gone" for name in old if name not in new]
    added = [f"{reprlib.repr(name)} is new" for name in new if name not in old]
    return ", ".join([*gone[:3], *added[:3]])
