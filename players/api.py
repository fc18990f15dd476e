"""Play, measure, load and train from Python. A mistake raises `InputError`, a `ValueError`."""

import os
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Self, TypeAlias

import msgspec
import numpy as np

from players import arguments
from players.arena.contest import MAX_GAMES, MAX_WORKERS, Contest, all_cores, seed_range
from players.arena.summary import Summary, summarise
from players.arguments import FileName, Size
from players.custom.function_player import FunctionPlayer
from players.custom.sensing import sensed
from players.custom.view import View, view_of
from players.game import rules as game_rules
from players.game.grid import DIRECTION_NAMES
from players.game.replay import Hand, Replay, record_replay
from players.game.setup import SETUP_OPTIONS, Setup
from players.learned.kinds import save_type
from players.learned.own_training import ready_trainer
from players.learned.planning import make_plan
from players.learned.run import NO_BUDGET
from players.learned.save import Save
from players.learned.storage import load_save
from players.playback.timeline import Timeline
from players.player import Player
from players.roster.contender import Contender
from players.roster.lookup import find_file, find_player
from players.senses.sets import senses_named
from players.system.errors import InputError
from players.system.files import FileError, check_not_code, write_json
from players.system.home import user_folders
from players.system.names import typed_path
from players.system.values import as_builtin

__all__ = [
    "Game",
    "InputError",
    "View",
    "bench",
    "input_names",
    "load",
    "play",
    "senses",
    "train",
    "write",
]

AnyPlayer: TypeAlias = FileName | Save | Callable[[View], str | Mapping[str, Any]]
OwnSenses: TypeAlias = FileName | Callable[[View], Mapping[str, float]]

_print = partial(print, end="")


class Game:
    """A game that you play a move at a time. Like any player, you can stall."""

    def __init__(
        self,
        *,
        rules: str | None = None,
        size: Size | None = None,
        wrap: bool | None = None,
        maze: FileName | None = None,
        seed: int = 0,
    ) -> None:
        options = arguments.read_setup_options(rules=rules, size=size, wrap=wrap, maze=maze)
        self._setup = Setup().changed(**options)
        self._seed = arguments.read_seed(seed)
        self._game = game_rules.new_game(self._setup, self._seed)
        self._directions = bytearray()

    def __copy__(self) -> Self:
        """Any copy is a game of its own."""
        return deepcopy(self)

    @property
    def view(self) -> View:
        return view_of(self._game)

    @property
    def score(self) -> int:
        return int(self._game.score)

    @property
    def outcome(self) -> str:
        """One of "unfinished", "won", "wall", "body" and "stalled"."""
        return game_rules.OUTCOME_NAMES[self._game.outcome]

    @property
    def over(self) -> bool:
        return bool(self._game.outcome != game_rules.RUNNING)

    def step(self, direction: str) -> None:
        if as_builtin(direction) not in DIRECTION_NAMES:
            raise InputError(f"{direction!r} is not one of: {', '.join(DIRECTION_NAMES)}.")
        if self.over:
            raise InputError(f"This game is over ({self.outcome}). Start a new Game.")
        game_rules.step(self._game, DIRECTION_NAMES.index(direction), self._seed)
        self._directions.append(self._game.heading)

    def replay(self) -> Replay:
        directions = np.array(self._directions, np.uint8)
        return record_replay(self._setup, self._seed, [Hand(0, "python")], self._game, directions)


def play(
    player: AnyPlayer,
    *,
    rules: str | None = None,
    size: Size | None = None,
    wrap: bool | None = None,
    maze: FileName | None = None,
    seed: int = 0,
    senses: OwnSenses | None = None,
) -> Replay:
    """One whole game. The replay has its `score`, `outcome` and `moves`."""
    seeds = seed_range(arguments.read_seed(seed), 1)
    options = arguments.read_setup_options(rules=rules, size=size, wrap=wrap, maze=maze)
    name, loaded, setup = _prepare(player, options, senses)
    replays: list[Replay] = []
    Contest(loaded, setup, seeds, keep=(name, replays.append)).run()
    return replays[0]


def bench(
    player: AnyPlayer,
    games: int = 1000,
    *,
    rules: str | None = None,
    size: Size | None = None,
    wrap: bool | None = None,
    maze: FileName | None = None,
    seed: int = 0,
    workers: int | None = None,
    senses: OwnSenses | None = None,
) -> Summary:
    """The figures of `snaketui bench`, from the same games."""
    count = arguments.read_number_of("games", games, MAX_GAMES)
    seeds, workers = seed_range(arguments.read_seed(seed), count), _read_workers(workers)
    options = arguments.read_setup_options(rules=rules, size=size, wrap=wrap, maze=maze)
    _, loaded, setup = _prepare(player, options, senses)
    return summarise(Contest(loaded, setup, seeds, workers).run())


def load(name: FileName) -> Save:
    """A shipped champion or one of your saves by its name, or any save by its path."""
    wanted = arguments.read_file_name("name", name, "a save's name or path")
    return load_save(find_file(wanted, user_folders()))


def train(kind: str, *, workers: int | None = None, **choices: Any) -> Save:
    """What `snaketui train` makes. Takes `generations` or `steps`, and any key of `--set`.

    `senses`, `reward` and `fitness` may be your own functions, or the paths of files.
    """
    kind = arguments.read_argument("kind", kind, str)
    save = save_type(kind)
    budget = choices.pop(save.unit, None)
    for other in choices.keys() & {"generations", "steps", "minutes"}:
        raise InputError(f"{kind} is trained for {save.unit} here, not {other}.")
    options = arguments.read_setup_options(**{key: choices.pop(key, None) for key in SETUP_OPTIONS})
    plan = make_plan(kind, choices | options)
    if budget is None:
        budget = save.recipes[plan.recipe].budget
    budget = arguments.read_number_of(save.unit, budget, NO_BUDGET)
    trainer = ready_trainer(plan, None, _read_workers(workers), _print)
    try:
        while trainer.done < budget:
            trainer.advance(budget, seconds=0.1)
        return trainer.save(budget)
    finally:
        trainer.close()


def senses(view: View, name: str) -> list[float]:
    """What a built-in sense set makes of a view, in the order that the learners are given it."""
    if not isinstance(view, View):
        raise arguments.wrong_argument("view", "a View", view)
    return sensed(view, senses_named(str(name)))


def input_names(name: str) -> list[str]:
    """The name of each number that `senses` gives."""
    return senses_named(str(name)).names


def write(path: FileName, saved: Save | Replay, *, overwrite: bool = False) -> None:
    """Write a file that `snaketui watch` opens."""
    name = arguments.read_file_name("path", path, "a file's path")
    file = typed_path(name)
    if not isinstance(saved, Save | Replay):
        raise InputError(
            f"write takes a save from train or load, or a replay, not a {type(saved).__name__}."
        )
    check_not_code(file)
    if file.suffix.lower() == ".gif":
        raise FileError(file, "write makes JSON. `snaketui export` makes a GIF of a replay's file.")
    if name.endswith(("/", os.sep)):
        raise FileError(file, "this is a folder. Name a file to write.")
    if not arguments.read_argument("overwrite", overwrite, bool) and os.path.lexists(file):
        raise FileError(file, "this exists already. Pass overwrite=True, or another name.")
    write_json(file, _checked(saved))


def _checked(saved: Save | Replay) -> Save | Replay:
    """It as it would be read back from a file, since the caller may have changed it."""
    try:
        reread = msgspec.json.decode(
            msgspec.json.encode(saved, enc_hook=_numpy_as_builtin), type=type(saved)
        )
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(f"This could not be opened again, so it is not written: {error}") from None
    if isinstance(reread, Replay):
        Timeline.of_replay(reread)  # refuses moves that do not lead to its score
    return reread


def _numpy_as_builtin(value: Any) -> Any:
    if not isinstance(value, np.generic | np.ndarray):
        raise TypeError(f"it holds a {type(value).__name__}")
    return value.tolist()


def _prepare(
    player: AnyPlayer, options: dict[str, Any], own_senses: OwnSenses | None
) -> tuple[str, Player, Setup]:
    """Its name, itself, and the board: a champion's own, unless another is asked for."""
    if callable(player) and own_senses is None:
        function = FunctionPlayer(player)
        return function.name, function, Setup().changed(**options)
    if isinstance(player, Save):
        contender = Contender.champion(player.kind, player)
    else:
        wanted = "a name, a path, a save or a choose function"
        contender = find_player(arguments.read_file_name("player", player, wanted), user_folders())
    if own_senses is not None:
        contender = contender.with_senses(own_senses)
    setup = (contender.home or Setup()).changed(**options)
    contender.check(setup)
    return contender.name, contender.load(_print), setup


def _read_workers(workers: Any) -> int:
    if workers is None:
        return all_cores()
    return arguments.read_number_of("workers", workers, MAX_WORKERS)
