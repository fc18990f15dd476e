"""The one interface through which the command, the app and experiments drive every learner."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from msgspec import structs

from players.explanation import Explanation
from players.game.rules import GameState
from players.learned.save import Change, Point, Save, TrainingPlan
from players.senses.own import is_own

KEPT_POINTS = 400


class Diverged(Exception):
    """Learning has blown up. The message says so; the trainer's `save` has its last champion."""


class TrainingView(NamedTuple):
    """A training game as it stands, for those who watch move by move."""

    game: GameState  # a copy
    direction: int  # of the move that is about to be made
    explanation: Explanation
    caption: str  # such as "genome 17 of 150" or "exploring"


class Trainer(ABC):
    """A run that advances a slice at a time, and can be saved between any two slices.

    The result after a given number of generations or steps depends on the plan and on the recorded
    changes alone: not on slices, workers, crawling, the budget, or stopping and resuming.
    """

    save_type: ClassVar[type[Save]]

    def __init__(self, plan: TrainingPlan, resumed: Save | None) -> None:
        self.plan = plan
        self.done = resumed.done if resumed else 0
        self.moves = resumed.moves if resumed else 0
        self.score = resumed.score if resumed else None
        self.history = list(resumed.history) if resumed else []
        self.changes = list(resumed.changes) if resumed else []

    @abstractmethod
    def warm_up(self) -> None:
        """Compile or load every kernel that the run will use, its player's too. Trains nothing."""

    @abstractmethod
    def advance(self, budget: int, seconds: float) -> None:
        """Train for about `seconds`, on any board, and never past `budget`.

        The heavy work holds no GIL, so that an app beside it stays responsive.
        """

    @abstractmethod
    def crawl(self, budget: int, moves: int) -> TrainingView:
        """Train for just `moves` moves of one game after another, and show where that leaves it."""

    @abstractmethod
    def save(self, budget: int, checkpoint: bool = True) -> Save:
        """The run as it stands. Later training does not alter what this returns.

        There is always a champion, an untrained one at first. This plays no games.
        """

    @property
    def position(self) -> float:
        """`done`, and the share that is done of the next generation, which can take minutes."""
        return self.done

    def close(self) -> None:  # noqa: B027
        """Let go of worker threads."""

    def change(self, setting: str, value: float) -> None:
        """Change a setting for the generations or steps after this one, and record that."""
        self.save_type.check_change(setting, value)
        self.changes.append(Change(self.done, setting, value))

    def setting_now(self, setting: str) -> Any:
        """A setting's value, after any changes."""
        changed = [change.value for change in self.changes if change.setting == setting]
        return changed[-1] if changed else getattr(self.plan.settings, setting)

    def record(self, point: Point) -> None:
        """Add to the history. A full one loses the point that leaves the smallest gap."""
        history = [*self.history, point]  # a new list: another thread may be reading the old one
        if len(history) > KEPT_POINTS:
            inner = range(1, len(history) - 1)
            del history[min(inner, key=lambda at: history[at + 1].at - history[at - 1].at)]
        self.history = history

    def shared_fields(self, budget: int) -> dict[str, Any]:
        """The arguments of a `Save` that are the same for every learner."""
        plan = self.plan
        return {
            **structs.asdict(plan.setup),
            "seed": plan.seed,
            "recipe": plan.recipe,
            "senses": plan.senses,
            "inputs": tuple(plan.sense_set.names) if is_own(plan.sense_set) else (),
            "reward": plan.reward,
            "fitness": plan.fitness,
            "settings": plan.settings,
            "budget": budget,
            "done": self.done,
            "moves": self.moves,
            "score": self.score,
            "changes": list(self.changes),
            "history": self.history,
        }
