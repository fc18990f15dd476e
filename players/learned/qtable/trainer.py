"""Q-learning: after each step, the move's value shifts towards the reward and what can follow."""

import numpy as np

from players.game.grid import AHEAD
from players.game.record import Array, Record
from players.jit.kernels import jitable
from players.learned.choice import highest
from players.learned.qtable.format import SEEN, QTableCheckpoint, QTableSave, rows_of, table_of
from players.learned.qtable.player import QTablePlayer, state_of
from players.learned.rewards import own_step, rewarded_step
from players.learned.save import TrainingPlan
from players.learned.stepwise.loop import LoopState, step_kernel
from players.learned.stepwise.trainer import StepwiseTrainer
from players.senses.sense_set import Senses

# Settles ties in a new row. A snake that turns when in doubt goes in circles, and learns less.
_HEAD_START = 1e-6


class LastStates(Record):
    """The rows of the table for the last two positions."""

    before: int
    now: int


TableAgent = tuple[LastStates, Array]


@jitable
def notice(senses: Senses, loop: LoopState, agent: TableAgent) -> None:
    states, _ = agent
    states.before, states.now = states.now, state_of(senses)


@jitable
def best_move(loop: LoopState, agent: TableAgent) -> int:
    states, table = agent
    return highest(table[states.now])


@jitable
def learn(loop: LoopState, agent: TableAgent, move: int, reward: float, ended: bool) -> None:
    states, table = agent
    for state in (states.before, states.now):
        if not table[state, SEEN]:
            table[state, AHEAD], table[state, SEEN] = _HEAD_START, 1
    future = 0.0 if ended else table[states.now, best_move(loop, agent)]
    error = reward + loop.gamma * future - table[states.before, move]
    table[states.before, move] += loop.learning_rate * error
    loop.errors += 1
    loop.loss += error * error


class QTableTrainer(StepwiseTrainer):
    save_type = QTableSave

    def __init__(self, plan: TrainingPlan, resumed: QTableSave | None, workers: int) -> None:
        self._table = table_of(resumed.checkpoint.table if resumed and resumed.checkpoint else {})
        super().__init__(
            plan,
            resumed,
            step_kernel(
                notice, best_move, learn, plan.sense_set, own_step if plan.reward else rewarded_step
            ),
            (LastStates.blank(), self._table),
        )
        if resumed:
            self._champion = table_of(resumed.champion)

    def save(self, budget: int, checkpoint: bool = True) -> QTableSave:
        return QTableSave(
            **self.shared_fields(budget),
            champion=rows_of(self._champion_now()),
            checkpoint=QTableCheckpoint(self._progress(), rows_of(self._table))
            if checkpoint
            else None,
        )

    def _acting(self) -> Array:
        return self._table

    def _player(self, parameters: Array) -> QTablePlayer:
        return QTablePlayer(parameters, self.plan.sense_set, self._settings.off)

    def _own_figures(self) -> dict[str, float]:
        return {"states": float(np.count_nonzero(self._table[:, SEEN]))}
