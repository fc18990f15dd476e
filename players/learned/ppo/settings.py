"""PPO's settings, whose defaults are the default recipe, and the other recipes."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from players.learned.rewards import FruitReward, reward_setting
from players.learned.save import Recipe
from players.networks.layered.settings import ActivationSetting, HiddenSetting, layer_sizes

MAX_ROUND = 100_000  # steps


def _between(least: float, most: float, description: str) -> Meta:
    return Meta(ge=least, le=most, description=description)


class PpoSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A round plays `horizon` steps of each of `games` games, and then learns from those steps."""

    learning_rate: Annotated[
        float, Meta(gt=0, le=1, description="Size of each learning step, at first")
    ] = 0.002
    # With less entropy and no hunger cost, about one run in eight learns a round that misses the
    # corners, and keeps to it.
    entropy: Annotated[float, _between(0, 1, "Reward for keeping moves varied, at first")] = 0.04
    schedule: Annotated[
        int,
        _between(1, 10**12, "Steps over which learning slows down, and crash cost and gamma grow"),
    ] = 10_000_000
    final_share: Annotated[
        float, _between(0, 1, "Share of the learning rate and entropy left after the schedule")
    ] = 0.02
    gamma: Annotated[
        float, _between(0, 0.9999, "How much future rewards count: 0 is not at all")
    ] = 0.999
    first_gamma: Annotated[
        float, _between(0, 0.9999, "If this is lower, gamma starts here and rises")
    ] = 0.995
    gae_lambda: Annotated[
        float, _between(0, 1, "Judge a move by what really followed (1) or was predicted (0)")
    ] = 0.9
    clip: Annotated[
        float, _between(0.01, 1, "How far one round may change a move's probability, as a share")
    ] = 0.1
    value_weight: Annotated[
        float, _between(0, 100, "How much it works on predicting its rewards")
    ] = 0.5
    weight_decay: Annotated[
        float, _between(0, 1, "How fast the inputs' weights fade, unless learning renews them")
    ] = 0.3

    games: Annotated[int, _between(1, 2000, "Training games that go on side by side")] = 250
    horizon: Annotated[int, _between(2, 2000, "Steps of each game in a round")] = 80
    batch: Annotated[int, _between(4, 10_000, "Steps in each update")] = 1000
    epochs: Annotated[int, _between(1, 20, "Times that each round's steps are learned from")] = 1

    hidden: HiddenSetting = (128, 64)
    activation: ActivationSetting = "relu"
    normalised: Annotated[
        bool, Meta(description="Rescale each hidden layer to a steady size (RMS norm)")
    ] = True
    averaging: Annotated[
        int, _between(1, 10**6, "Rounds over which the champion's weights are averaged")
    ] = 10

    fruit_reward: FruitReward = 1.0
    win_reward: Annotated[float, reward_setting("Reward for filling the board")] = 1.0
    first_crash_cost: Annotated[float, reward_setting("Cost of a crash, at first")] = 1.0
    crash_cost: Annotated[float, reward_setting("Cost of a crash, once it has grown")] = 50.0
    stall_cost: Annotated[float, reward_setting("Cost of going too long without fruit")] = 0.0
    hunger_cost: Annotated[
        float, reward_setting("Cost of each move, once it has circled for twice the board's tiles")
    ] = 0.2

    validate_every: Annotated[
        int, _between(100, 10**9, "Steps between validations: games with no random moves")
    ] = 500_000
    validation_games: Annotated[int, _between(1, 10_000, "Games in each validation")] = 200
    keep_best: Annotated[
        bool, Meta(description="The champion is the best in validation, not the latest")
    ] = True
    off: Annotated[tuple[str, ...], Meta(description="Inputs to switch off, such as far-body")] = ()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "hidden", layer_sizes(self.hidden))
        if self.round_steps > MAX_ROUND:
            raise ValueError(f"games times horizon cannot be over {MAX_ROUND:,}. Lower either.")

    @property
    def round_steps(self) -> int:
        return self.games * self.horizon

    def _scheduled(self, step: int, first: float, last: float) -> float:
        return first + (last - first) * min(1, step / self.schedule)

    def share_at(self, step: int) -> float:
        """How much of the learning rate and entropy is left at this step."""
        return self._scheduled(step, 1, self.final_share)

    def gamma_at(self, step: int) -> float:
        """A short-sighted snake learns quick routes, and a far-sighted one learns care."""
        return self._scheduled(step, min(self.first_gamma, self.gamma), self.gamma)

    def crash_cost_at(self, step: int, filled: float) -> float:
        """A snake that fears crashing more than it can gain only circles.

        So the cost grows with the schedule, and with the share of the floor that the training games
        have `filled`. That averages a half once they are being won.
        """
        earned = (self.crash_cost - self.first_crash_cost) * min(1, 2 * filled)
        return self._scheduled(step, self.first_crash_cost, self.first_crash_cost + earned)


# A long run has time to learn more care: it looks further ahead, and fears a crash more.
_LONG_RUN = {"gamma": 0.9997, "crash_cost": 100.0, "averaging": 40, "validate_every": 10_000_000}

_CHAMPION = _LONG_RUN | {
    "schedule": 360_000_000,
    "first_gamma": 0.997,
    "entropy": 0.02,
    "gae_lambda": 0.93,
    "weight_decay": 0.05,
    "games": 500,
    "batch": 4000,
    "validation_games": 400,
    "keep_best": False,
}

# A long snake is read several times faster without its far part.
_LARGE = _LONG_RUN | {
    "schedule": 240_000_000,
    "first_gamma": 0.999,
    "entropy": 0.01,
    "weight_decay": 0.03,
    "validation_games": 1500,
    "off": ("far-body",),
}

RECIPES = {
    "default": Recipe("learns to win 10x10 in under a minute", "sight", 10_000_000),
    "champion": Recipe("the shipped ppo; wins more, and sooner", "sight", 360_000_000, _CHAMPION),
    "large": Recipe("for boards of about 20x20; ten minutes", "sight", 240_000_000, _LARGE),
}
