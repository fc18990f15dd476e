"""What a move earns. Every learner that is trained by rewards, and Gymnasium, asks here."""

from typing import Annotated, Any

from msgspec import Meta

from players.game.grid import AHEAD, follows_lane, turned
from players.game.record import Record
from players.game.rules import RUNNING, STALLED, WON, GameState, fruit_gain, step
from players.jit.kernels import jitable
from players.senses.outlook import look
from players.senses.own import BEFORE_MOVE, REWARD, ask
from players.senses.sense_set import Senses

MAX_REWARD = 1000


def reward_setting(description: str) -> Meta:
    return Meta(ge=0, le=MAX_REWARD, description=description)


FruitReward = Annotated[float, reward_setting("Reward for fruit")]
CrashCost = Annotated[float, reward_setting("Cost of a crash or a stall")]


class Rewards(Record):
    """Each is 0 or more. A learner's settings go by the same names."""

    fruit_reward: float
    win_reward: float  # on top of the last fruit's
    crash_cost: float
    stall_cost: float
    hunger_cost: float  # of each move by a snake that has had time to go round the board twice

    # Shaping, which tells a learner what we think of a move. Only `shaped_step` pays it.
    nearer_reward: float
    trap_cost: float
    turn_cost: float
    lane_cost: float


def rewards_of(settings: Any) -> Rewards:
    """Those that the settings lack are 0, except that stalling costs what a crash does."""
    rewards = Rewards.blank()
    rewards.stall_cost = settings.crash_cost
    rewards.take_fields(settings)
    return rewards


def largest_reward(rewards: Rewards) -> float:
    """No move earns or costs more."""
    outcome = max(rewards.fruit_reward + rewards.win_reward, rewards.crash_cost, rewards.stall_cost)
    shaping = rewards.nearer_reward + rewards.trap_cost + rewards.turn_cost + rewards.lane_cost
    return float(max(1.0, outcome, rewards.hunger_cost) + shaping)


@jitable
def rewarded_step(game: GameState, senses: Senses, rewards: Rewards, move: int, seed: int) -> float:
    """Make a move in the game that `senses` has just seen, and return its reward."""
    score = game.score
    step(game, turned(game.heading, move), seed)
    if game.outcome == RUNNING:
        is_circling = game.hunger > 2 * game.floor_count
        return rewards.fruit_reward * (game.score - score) - rewards.hunger_cost * is_circling
    if game.outcome == WON:
        return rewards.fruit_reward + rewards.win_reward
    return 0 - (rewards.stall_cost if game.outcome == STALLED else rewards.crash_cost)  # never -0.0


@jitable
def own_step(game: GameState, senses: Senses, rewards: Rewards, move: int, seed: int) -> float:
    """`rewarded_step`, with the user's own reward in place of all those in `rewards`."""
    ask(BEFORE_MOVE, game, 0)
    step(game, turned(game.heading, move), seed)
    return ask(REWARD, game, 0)


@jitable
def shaped_step(game: GameState, senses: Senses, rewards: Rewards, move: int, seed: int) -> float:
    """`rewarded_step`, with shaping. A learner that is shown the streets is judged by them."""
    direction, streets = turned(game.heading, move), senses.streets
    if streets.is_surveyed:
        gain, in_lane = 1 if streets.on_route[move] else -1, streets.in_lane[move] != 0
    else:
        gain, in_lane = fruit_gain(game, direction), follows_lane(game.head, direction)
    shaping = rewards.nearer_reward * gain
    if rewards.trap_cost:
        look(game, senses.outlook)
        if not senses.outlook.tail[move]:
            shaping -= rewards.trap_cost
    if move != AHEAD:
        shaping -= rewards.turn_cost
    if not in_lane:
        shaping -= rewards.lane_cost
    return rewarded_step(game, senses, rewards, move, seed) + shaping
