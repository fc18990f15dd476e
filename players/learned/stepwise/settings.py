"""The settings that every stepwise learner has."""

from typing import Annotated

from msgspec import Meta, Struct

from players.learned.rewards import CrashCost, FruitReward

Gamma = Annotated[
    float, Meta(ge=0, le=0.999, description="How much future rewards count: 0 is not at all")
]
EpsilonDecay = Annotated[
    float, Meta(ge=0, le=1, description="Share of epsilon that is kept after each game")
]
EpsilonFloor = Annotated[float, Meta(ge=0, le=1, description="The least chance of a random move")]


class StepwiseSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    learning_rate: Annotated[
        float, Meta(gt=0, le=1, description="Share of each error that is corrected (alpha)")
    ] = 0.1
    gamma: Gamma = 0.9
    epsilon: Annotated[
        float, Meta(ge=0, le=1, description="Chance of a random move in the first game")
    ] = 1.0
    epsilon_decay: EpsilonDecay = 0.98
    epsilon_floor: EpsilonFloor = 0.01
    fruit_reward: FruitReward = 10.0
    crash_cost: CrashCost = 10.0
    validate_every: Annotated[
        int,
        Meta(ge=100, le=10**9, description="Steps between validations: games with no random moves"),
    ] = 2500
    validation_games: Annotated[
        int, Meta(ge=1, le=10_000, description="Games in each validation")
    ] = 10
    keep_best: Annotated[
        bool, Meta(description="The champion is the best in validation, not the latest")
    ] = True
    off: Annotated[
        tuple[str, ...], Meta(description="Inputs to switch off, such as room+hunger")
    ] = ()

    def __post_init__(self) -> None:
        if self.epsilon_floor > self.epsilon:
            raise ValueError("epsilon_floor cannot be above epsilon. Lower it, or raise epsilon.")
