"""Trains a DQN."""

from players.custom.own_code import LIMITS
from players.game.chance import derive
from players.game.record import Array
from players.learned.dqn.arrays import DqnArrays
from players.learned.dqn.format import DqnCheckpoint, DqnSave
from players.learned.dqn.learning import DqnAgent, UpdateRule, best_move, learn, notice
from players.learned.dqn.network import QNetwork
from players.learned.dqn.player import DqnPlayer
from players.learned.dqn.settings import DqnSettings
from players.learned.rewards import largest_reward, own_step, rewards_of, shaped_step
from players.learned.save import TrainingPlan
from players.learned.stepwise.loop import step_kernel
from players.learned.stepwise.trainer import BATCHES, FIRST_WEIGHTS, StepwiseTrainer
from players.networks.layered.passes import new_gradient
from players.networks.layered.saved import SavedNetwork, pack_all

_ABSURD = 100  # times the most that a move could be worth
_WORK_A_CALL = 10**8  # weights times samples: about 20 ms


class DqnTrainer(StepwiseTrainer):
    save_type = DqnSave

    def __init__(self, plan: TrainingPlan, resumed: DqnSave | None, workers: int) -> None:
        self._network = network = QNetwork.of(plan.sense_set, plan.settings)
        self._arrays = arrays = DqnArrays.blank(network, plan.settings.replay)
        if resumed and resumed.checkpoint:
            arrays.unpack(resumed.checkpoint.arrays)
        else:
            first = network.architecture.first_weights(derive(plan.seed, FIRST_WEIGHTS))
            arrays.weights[:] = arrays.target[:] = arrays.average[:] = first
        rule, gradient = _update_rule(plan), new_gradient(network.architecture)
        kernel = step_kernel(
            notice, best_move, learn, network.senses, own_step if plan.reward else shaped_step
        )
        agent = DqnAgent(rule, arrays, network.new_workspace(), gradient)
        super().__init__(plan, resumed, kernel, agent)
        if resumed:
            self._champion = resumed.weights()

    def save(self, budget: int, checkpoint: bool = True) -> DqnSave:
        kept = None
        if checkpoint:
            kept = DqnCheckpoint(self._progress(), pack_all(self._arrays._asdict()))
        champion = SavedNetwork.of(self._network.architecture, self._champion_now())
        return DqnSave(**self.shared_fields(budget), champion=champion, checkpoint=kept)

    def _take_steps(self, steps: int) -> int:
        # Steps turn slow all at once when updates begin, too late for a call sized by the clock.
        settings = self.plan.settings
        updates = max(1, _WORK_A_CALL // (settings.batch * self._arrays.weights.size))
        return super()._take_steps(min(steps, updates * settings.update_every))

    def _acting(self) -> Array:
        return self._arrays.weights

    def _learned(self) -> Array:
        return self._arrays.average

    def _player(self, parameters: Array) -> DqnPlayer:
        return DqnPlayer(parameters, self._network, self._settings.off)


def _update_rule(plan: TrainingPlan) -> UpdateRule:
    settings: DqnSettings = plan.settings
    rule = UpdateRule.blank()
    rule.take_fields(settings)
    rule.batch_stream = derive(plan.seed, BATCHES)
    largest = LIMITS["reward"] if plan.reward else largest_reward(rewards_of(settings))
    rule.absurd_error = _ABSURD * largest / (1 - settings.gamma)
    return rule
