"""A DQN's settings, whose defaults are our own recipe, and the other recipes."""

from typing import Annotated

from msgspec import Meta, structs

from players.learned.rewards import CrashCost, reward_setting
from players.learned.save import Recipe
from players.learned.stepwise.settings import (
    EpsilonDecay,
    EpsilonFloor,
    Gamma,
    StepwiseSettings,
)
from players.networks.layered.settings import ActivationSetting, HiddenSetting, layer_sizes

MAX_REPLAY = 200_000


def _count(description: str, least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, description=description)


class DqnSettings(StepwiseSettings, frozen=True, kw_only=True):
    learning_rate: Annotated[float, Meta(gt=0, le=1, description="Size of each learning step")] = (
        0.001
    )
    gamma: Gamma = 0.8  # the senses already look ahead, so a long horizon adds mostly noise
    epsilon_decay: EpsilonDecay = 0.9
    epsilon_floor: EpsilonFloor = 0.002
    crash_cost: CrashCost = 30.0

    hidden: HiddenSetting = (32,)
    activation: ActivationSetting = "relu"
    # This and `trap_cost` each add a lot to the score: see docs/experiments.md.
    shared: Annotated[
        bool, Meta(description="One network rates each move in turn, if the senses allow")
    ] = True
    replay: Annotated[int, _count("Past steps kept to learn from", 1, MAX_REPLAY)] = 20_000
    learn_after: Annotated[int, _count("Steps stored before any update", 1, 10**9)] = 128
    batch: Annotated[int, _count("Past steps learned from in each update", 1, 1024)] = 32
    update_every: Annotated[int, _count("Steps between updates", 1, 1000)] = 1
    target_every: Annotated[
        int, _count("Steps between refreshes of the target, a frozen copy", 1, 10**9)
    ] = 500
    double: Annotated[
        bool, Meta(description="Double DQN: it picks the next move, and its copy rates it")
    ] = True
    error_clip: Annotated[
        float, reward_setting("Errors are cut down to this size; 0 for no limit")
    ] = 0.0
    averaging: Annotated[
        int, _count("Updates over which the champion's weights are averaged; 1 for none", 1, 10**7)
    ] = 1000

    nearer_reward: Annotated[
        float, reward_setting("Reward for nearing the fruit; cost of leaving")
    ] = 0.05
    trap_cost: Annotated[
        float, reward_setting("Cost of a move that puts the tail out of reach")
    ] = 20.0
    turn_cost: Annotated[float, reward_setting("Cost of turning left or right")] = 0.0
    lane_cost: Annotated[float, reward_setting("Cost of a move against the one-way lanes")] = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        structs.force_setattr(self, "hidden", layer_sizes(self.hidden))


# In full, so that tuning our own recipe never alters it.
_BASELINE = {
    "learning_rate": 0.001,
    "gamma": 0.95,
    "epsilon": 1.0,
    "epsilon_decay": 0.985,
    "epsilon_floor": 0.002,
    "fruit_reward": 10.0,
    "crash_cost": 10.0,
    "validation_games": 5,
    "keep_best": False,
    "hidden": (64,),
    "activation": "relu",
    "shared": False,
    "replay": 20_000,
    "learn_after": 128,
    "batch": 32,
    "update_every": 2,
    "target_every": 500,
    "double": False,
    "error_clip": 1.0,
    "averaging": 1,
    "nearer_reward": 0.0,
    "trap_cost": 0.0,
    "turn_cost": 0.0,
    "lane_cost": 0.0,
}

# The lanes keep the tail in reach by themselves, and the route along them never circles.
_FULL_BOARD = {
    "gamma": 0.5,
    "nearer_reward": 2.0,
    "trap_cost": 0.0,
    "lane_cost": 10.0,
    "validate_every": 10_000,
}

RECIPES = {
    "default": Recipe("our own: a strong player in seconds", "open", 50_000),
    "baseline": Recipe("the published DQN, untuned", "window", 50_000, _BASELINE),
    "full-board": Recipe(
        "rewarded for keeping to the lanes; wins", "streets", 100_000, _FULL_BOARD
    ),
}
