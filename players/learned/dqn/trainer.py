"""Trains a DQN."""

from players.game.chance import derive
from players.game.record import Array
from players.learned.dqn.format import DqnCheckpoint, DqnSave
from players.learned.dqn.learning import Hints, Method, Mind, best_move, learn, notice
from players.learned.dqn.network import new_circuit
from players.learned.dqn.player import DqnPlayer
from players.learned.dqn.settings import DqnSettings
from players.learned.dqn.shape import Shape
from players.learned.dqn.state import State
from players.learned.save import TrainingPlan
from players.learned.stepwise.loop import step_kernel
from players.learned.stepwise.trainer import BATCHES, FIRST_WEIGHTS, StepwiseTrainer
from players.senses.sets import senses_named

_ABSURD = 100  # times the most that a move could be worth
_WORK_A_CALL = 10**8  # weights times samples: about 20 ms


class DqnTrainer(StepwiseTrainer):
    save_type = DqnSave

    def __init__(self, plan: TrainingPlan, resumed: DqnSave | None, workers: int) -> None:
        self._shape = shape = Shape.of(senses_named(plan.senses), plan.settings)
        self._state = state = State.blank(shape, plan.settings.replay)
        if resumed and resumed.checkpoint:
            state.unpack(resumed.checkpoint.arrays)
        else:
            first = shape.first_weights(derive(plan.seed, FIRST_WEIGHTS))
            state.weights[:] = state.target[:] = state.average[:] = first
        method = new_method(plan.settings, plan.seed)
        mind = Mind(method, Hints.blank(), new_circuit(shape), state, shape.zeros())
        super().__init__(plan, resumed, step_kernel(notice, best_move, learn, shape.senses), mind)
        if resumed:
            self._champion = shape.weights(resumed.champion)

    def save(self, budget: int, checkpoint: bool = True) -> DqnSave:
        return DqnSave(
            **self.shared_fields(budget),
            champion=self._shape.layers(self._champion_now()),
            checkpoint=DqnCheckpoint(self._progress(), self._state.packed())
            if checkpoint
            else None,
        )

    def _take_steps(self, steps: int) -> int:
        # Steps turn slow all at once when updates begin, too late for a call sized by the clock.
        settings = self.plan.settings
        updates = _WORK_A_CALL // (settings.batch * self._state.weights.size)
        return super()._take_steps(min(steps, updates * settings.update_every))

    def _acting(self) -> Array:
        return self._state.weights

    def _learned(self) -> Array:
        return self._state.average

    def _player(self, parameters: Array) -> DqnPlayer:
        return DqnPlayer(parameters, self._shape, self._settings.off)


def new_method(settings: DqnSettings, seed: int) -> Method:
    method = Method.blank()
    for name in Method.__annotations__.keys() & set(settings.__struct_fields__):
        setattr(method, name, getattr(settings, name))
    method.batch_stream = derive(seed, BATCHES)
    hints = settings.nearer_reward + settings.trap_cost + settings.turn_cost + settings.lane_cost
    largest_reward = max(1.0, settings.fruit_reward, settings.crash_cost) + hints
    method.absurd_error = _ABSURD * largest_reward / (1 - settings.gamma)
    return method
