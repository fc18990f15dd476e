"""Play, measure, load and train from Python. A mistake raises `InputError`, a `ValueError`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from players.arena.contest import MAX_WORKERS, Contest, Summary, all_cores, seed_range, summarise
from players.custom.view import View, view_of
from players.game import rules as game_rules
from players.game.grid import DIRECTION_NAMES
from players.game.replay import Hand, Replay, record_replay
from players.game.setup import Setup, check_seed
from players.learned.kinds import player_of, save_type, trainer_for
from players.learned.planning import make_plan
from players.learned.run import NO_BUDGET
from players.learned.save import Save
from players.learned.storage import load_save
from players.player import Player
from players.roster.lookup import find_file, find_player
from players.system.errors import InputError
from players.system.files import FileError, write_json
from players.system.values import read_count

__all__ = ["Game", "InputError", "View", "bench", "load", "play", "train", "write"]

FileName: TypeAlias = str | os.PathLike[str]
AnyPlayer: TypeAlias = FileName | Save | Callable[[View], str]


class Game:
    """A game that you play a move at a time. Like any player, you can stall."""

    def __init__(self, *, rules: str | None = None, size: str | None = None, seed: int = 0) -> None:
        self._setup, self._seed = Setup().changed(rules, size), check_seed(seed)
        self._game = game_rules.new_game(self._setup, seed)
        self._directions = bytearray()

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
        if direction not in DIRECTION_NAMES:
            raise InputError(f"{direction!r} is not one of: {', '.join(DIRECTION_NAMES)}.")
        if self.over:
            raise InputError(f"This game is over ({self.outcome}). Start a new Game.")
        game_rules.step(self._game, DIRECTION_NAMES.index(direction), self._seed)
        self._directions.append(self._game.heading)

    def replay(self) -> Replay:
        directions = np.array(self._directions, np.uint8)
        return record_replay(self._setup, self._seed, [Hand(0, "python")], self._game, directions)


def play(
    player: AnyPlayer, *, rules: str | None = None, size: str | None = None, seed: int = 0
) -> Replay:
    """One whole game. The replay has its `score`, `outcome` and `moves`."""
    name, loaded, setup = _entered(player, rules, size)
    replays: list[Replay] = []
    Contest(loaded, setup, seed_range(seed, 1), keep=(name, replays.append)).run()
    return replays[0]


def bench(
    player: AnyPlayer,
    games: int = 1000,
    *,
    rules: str | None = None,
    size: str | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Summary:
    """The figures of `snaketui bench`, from the same games."""
    seeds, threads = seed_range(seed, games), _threads(workers)
    _, loaded, setup = _entered(player, rules, size)
    return summarise(Contest(loaded, setup, seeds, threads).run())


def load(name: FileName) -> Save:
    """A shipped champion by its name, or any save by its path."""
    return load_save(find_file(os.fspath(name)))


def train(kind: str, *, workers: int | None = None, **choices: Any) -> Save:
    """What `snaketui train` makes. Takes `generations` or `steps`, and any key of `--set`."""
    save = save_type(kind)
    budget = choices.pop(save.unit, None)
    for other in choices.keys() & {"generations", "steps", "minutes"}:
        raise InputError(f"{kind} is trained for {save.unit} here, not {other}.")
    plan = make_plan(kind, choices)
    budget = save.recipes[plan.recipe].budget if budget is None else _count(save.unit, budget)
    trainer = trainer_for(plan, workers=_threads(workers))
    try:
        while trainer.done < budget:
            trainer.advance(budget, seconds=0.1)
        return trainer.save(budget)
    finally:
        trainer.close()


def write(path: FileName, saved: Save | Replay, *, overwrite: bool = False) -> None:
    """Write a file that `snaketui watch` opens."""
    if os.path.lexists(path) and not overwrite:
        raise FileError(Path(path), "this exists already. Pass overwrite=True, or another name.")
    write_json(Path(path), saved)


def _entered(player: AnyPlayer, rules: str | None, size: str | None) -> tuple[str, Player, Setup]:
    """Its name, itself, and the board: a champion's own, unless another is asked for."""
    if isinstance(player, Save):
        return player.kind, player_of(player), player.setup.changed(rules, size)
    if callable(player):
        from players.custom.local import LocalPlayer

        code = getattr(player, "__code__", None)
        name = getattr(player, "__name__", type(player).__name__)
        local = LocalPlayer(player, Path(code.co_filename if code else name))
        return name, local, Setup().changed(rules, size)
    contender = find_player(os.fspath(player))
    setup = (contender.home or Setup()).changed(rules, size)
    contender.check(setup)
    return contender.name, contender.load(), setup


def _threads(workers: int | None) -> int:
    return all_cores() if workers is None else _count("workers", workers, MAX_WORKERS)


def _count(name: str, value: Any, most: int = NO_BUDGET) -> int:
    try:
        return read_count(value, most)
    except InputError as error:
        raise InputError(f"{name} {error}") from error
