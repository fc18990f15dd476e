"""One round after another: playing, then learning, each shared out among threads.

No result depends on the number of threads. Each game's steps depend on the round alone, a batch is
always cut into the same shards, and the shards' gradients are added in order.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from players.game.chance import derive
from players.game.record import Array
from players.game.rules import GameState, new_game
from players.jit.kernels import kernel
from players.learned.ppo.learning import PpoArrays, add_gradient, shuffle, update_rows
from players.learned.ppo.network import architecture_of
from players.learned.ppo.positions import LENGTH
from players.learned.ppo.rollout import Actor, Rollout, RoundRule, rollout_kernel
from players.learned.ppo.settings import PpoSettings
from players.learned.rewards import rewards_of
from players.learned.save import TrainingPlan
from players.networks.layered.adam import blend
from players.networks.layered.architecture import aligned_zeros
from players.networks.layered.passes import new_gradient, new_workspace

GAMES, BATCHES, VALIDATION, FIRST_WEIGHTS = range(4)  # the streams of a run's seed
SHARDS = 4  # and so the most threads that can help
_STEPS_A_CALL = 5000  # of one thread: a few milliseconds
_LEAST_SPREAD = 1e-3  # of advantages, which are all alike in a round without a reward

_blend = kernel(blend)


class Rounds:
    def __init__(
        self, plan: TrainingPlan, arrays: PpoArrays, positions: Array, workers: int
    ) -> None:
        self.arrays, self.starts, self._ends = arrays, positions, positions.copy()
        self._settings: PpoSettings = plan.settings
        self._seed, senses = plan.seed, plan.sense_set
        architecture = architecture_of(senses, self._settings)
        self._threads = min(workers, SHARDS)
        self._pool = ThreadPoolExecutor(self._threads, "ppo")
        self._play = rollout_kernel(senses, bool(plan.reward))
        self.rollout = Rollout.blank(senses, self._settings.round_steps)
        eyes = senses.new_senses(self._settings.off)
        self._actors = [
            Actor(new_game(plan.setup, 0), eyes.copy(), new_workspace(architecture))
            for _ in range(SHARDS)
        ]
        rows, columns = arrays.weights.shape
        self._totals = aligned_zeros(SHARDS * rows, columns).reshape(SHARDS, rows, columns)
        self._gradients = [new_gradient(architecture)._replace(total=each) for each in self._totals]
        self._touched = np.zeros((SHARDS, rows), np.bool_)
        self._inputs = architecture.inputs
        self._sparse_inputs = architecture.inputs if senses.sparse else 0
        self._rule = RoundRule.blank()
        self._rule.take_fields(self._settings)
        self._rule.game_stream = derive(plan.seed, GAMES)
        self._rule.rewards = rewards_of(self._settings)

    @property
    def has_overflowed(self) -> bool:
        """Every step's gradient reaches the rows after the inputs', so only those are looked at."""
        variance = self.arrays.variance[self._sparse_inputs :]
        return not np.isfinite([self._rule.advantage_spread, variance.max()]).all()

    def close(self) -> None:
        self._pool.shutdown()

    def share_out(self, job: Callable[[int], object]) -> None:
        """Call `job(shard)` for every shard, and wait for them all."""
        shards = iter(range(SHARDS))

        def work() -> None:
            for shard in shards:
                job(shard)

        helpers = [self._pool.submit(work) for _ in range(self._threads - 1)]
        work()
        for helper in helpers:
            helper.result()

    def begin(self, first_step: int) -> None:
        settings, rule = self._settings, self._rule
        self.first_step, self.games_played = first_step, 0
        rule.first_step, rule.entropy = first_step, settings.entropy * settings.share_at(first_step)
        rule.gamma = settings.gamma_at(first_step)
        filled = self.starts[:, LENGTH].mean() / self._actors[0].game.floor_count
        rule.rewards.crash_cost = settings.crash_cost_at(first_step, filled)

    def go_on(self) -> None:
        """Begin the next round, where this one's games left off."""
        self.starts, self._ends = self._ends, self.starts
        self.begin(self.first_step + self._settings.round_steps)

    def play_some(self, last: int) -> None:
        """Play more of the round's games, but none from `last` on."""
        horizon = self._settings.horizon
        last = min(last, self.games_played + self._threads * math.ceil(_STEPS_A_CALL / horizon))
        cuts, weights = _cuts(self.games_played, last), self.arrays.weights
        self.share_out(lambda at: self._play_games(at, weights, cuts[at], cuts[at + 1], horizon))
        self.games_played = last

    def replay(self, step: int, weights: Array) -> tuple[GameState, int]:
        """The game before one of the round's steps, and the move that is drawn in it."""
        game, moves = divmod(step, self._settings.horizon)
        self._play_games(0, weights, game, game + 1, moves)
        before = self._actors[0].game.copy()
        self._play_games(0, weights, game, game + 1, moves + 1)
        return before, int(self.rollout.steps["move"][step])

    def _play_games(self, shard: int, weights: Array, first: int, last: int, moves: int) -> None:
        actor, rule, rollout = self._actors[shard], self._rule, self.rollout
        self._play(actor, weights, rule, rollout, self.starts, self._ends, first, last, moves)

    def learn(self, learning_rate: float) -> Iterator[None]:
        """Learn from the round that has been played, pausing after each batch."""
        settings, advantages = self._settings, self.rollout.steps["advantage"]
        self._rule.advantage_mean = advantages.mean()
        self._rule.advantage_spread = max(advantages.std(), _LEAST_SPREAD)
        rate = learning_rate * settings.share_at(self.first_step)
        number = self.first_step // settings.round_steps
        order = np.zeros(settings.round_steps, np.int64)
        batches = np.array_split(order, max(1, round(len(order) / settings.batch)))
        for epoch in range(number * settings.epochs, (number + 1) * settings.epochs):
            shuffle(order, derive(derive(self._seed, BATCHES), epoch))
            for updates, batch in enumerate(batches, epoch * len(batches) + 1):
                self._update(batch, rate, updates)
                yield
        kept = (1 - rate * settings.weight_decay) ** (len(batches) * settings.epochs)
        self.arrays.weights[: self._inputs] *= kept
        _blend(self.arrays.average, self.arrays.weights, 1 / min(number + 1, settings.averaging))

    def _update(self, batch: Array, rate: float, updates: int) -> None:
        steps, rows = _cuts(0, len(batch)), _cuts(0, len(self.arrays.weights))
        self.share_out(
            lambda at: self._add_gradient(at, batch[steps[at] : steps[at + 1]], 1 / len(batch))
        )
        self.share_out(lambda at: self._update_rows(rate, updates, rows[at], rows[at + 1]))

    def _add_gradient(self, shard: int, chosen: Array, share: float) -> None:
        own = self._actors[shard].work, self.arrays.weights, self._gradients[shard]
        add_gradient(*own, self._touched[shard], self._rule, self.rollout, chosen, share)

    def _update_rows(self, rate: float, updates: int, first: int, last: int) -> None:
        shards = self._totals, self._touched, self._sparse_inputs
        update_rows(self.arrays, *shards, rate, updates, first, last)

    def warm_up(self) -> None:
        """Call each kernel with nothing to do."""
        nothing = np.zeros(0, np.int64)
        self._play_games(0, self.arrays.weights, 0, 0, 0)
        shuffle(nothing, 0)
        self._add_gradient(0, nothing, 1.0)
        self._update_rows(0.0, 1, 0, 0)
        _blend(self.arrays.average, self.arrays.weights, 0.0)


def _cuts(first: int, last: int) -> list[int]:
    """Where each shard's part of a range starts, and then where the last one ends."""
    return [first + (last - first) * shard // SHARDS for shard in range(SHARDS + 1)]
