"""What the saves of stepwise learners share."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from players.learned.save import Count, Save
from players.learned.stepwise.position import SavedPosition


class StepwiseProgress(Struct, frozen=True):
    """How far a run has come. The tallies count from the last point of the history."""

    games: Count
    epsilon: Annotated[float, Meta(ge=0, le=1)]
    endings: tuple[Count, Count, Count, Count]
    fruit: Count
    errors: Count
    loss: Annotated[float, Meta(ge=0)]
    position: SavedPosition


class StepwiseSave(Save, kw_only=True):
    """A subclass's checkpoint has a `progress`."""

    unit: ClassVar[Literal["steps"]] = "steps"
    home_rules = "rabbit"
    learning_rate = "learning_rate"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.checkpoint:
            self.checkpoint.progress.position.game(self.setup)
