"""The learners, by the `kind` in their saves. A new one is a package here and a line below."""

from pkgutil import resolve_name
from typing import NamedTuple

from players.learned.save import Save, TrainingPlan
from players.learned.trainer import Trainer
from players.player import Player
from players.system.errors import InputError


class Learner(NamedTuple):
    """Three entry points, as `module:name` in the package `players.learned.KIND`.

    Each is imported on first use, so that opening a save loads no code that plays or trains.
    """

    save: str  # a subclass of `Save`
    player: str  # takes a save
    trainer: str  # takes a plan, a save to resume or None, and a number of workers


LEARNERS = {
    "neat": Learner("format:NeatSave", "player:NeatPlayer.of", "trainer:NeatTrainer"),
    "dqn": Learner("format:DqnSave", "player:DqnPlayer.of", "trainer:DqnTrainer"),
    "ppo": Learner("format:PpoSave", "player:PpoPlayer.of", "trainer:PpoTrainer"),
    "qtable": Learner("format:QTableSave", "player:QTablePlayer.of", "trainer:QTableTrainer"),
}
KINDS = tuple(LEARNERS)
IMPORTED = "imported"  # the kind of a save that plays, but that no learner here trained


def save_type(kind: str) -> type[Save]:
    """Its class variables describe the learner: its title, recipes, settings and charts."""
    if kind not in LEARNERS:
        problem = f"There is no learner called {kind!r}" if kind else "Name a learner"
        raise InputError(f"{problem}. Choose: {', '.join(KINDS)}.")
    found: type[Save] = resolve_name(f"{__package__}.{kind}.{LEARNERS[kind].save}")
    return found


def player_of(save: Save) -> Player:
    """The save's champion, to play."""
    entry = "player:imported_player" if save.kind == IMPORTED else LEARNERS[save.kind].player
    player: Player = resolve_name(f"{__package__}.{save.kind}.{entry}")(save)
    return player


def trainer_for(plan: TrainingPlan, resumed: Save | None = None, workers: int = 1) -> Trainer:
    """A new run of `plan`, or the one in the checkpoint `resumed`."""
    trainer_type = resolve_name(f"{__package__}.{plan.kind}.{LEARNERS[plan.kind].trainer}")
    trainer: Trainer = trainer_type(plan, resumed, workers)
    return trainer
