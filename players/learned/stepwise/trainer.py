"""Runs a stepwise learner: its steps, its validation games, its champion and its history."""

import time
from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from players.engine.series import Pace
from players.game.chance import derive, training_seed
from players.game.grid import MOVE_NAMES, turned
from players.game.record import Array
from players.game.rules import new_game
from players.learned.choice import next_move
from players.learned.rewards import rewards_of
from players.learned.save import Point, TrainingPlan
from players.learned.stepwise.format import StepwiseProgress, StepwiseSave
from players.learned.stepwise.loop import NO_MOVE, LoopState, StepKernel, random_move
from players.learned.stepwise.position import SavedPosition
from players.learned.stepwise.settings import StepwiseSettings
from players.learned.trainer import Diverged, Trainer, TrainingView
from players.learned.validation import Validation
from players.player import Player

# The streams of a run's seed.
GAMES, EXPLORATION, VALIDATION, FIRST_WEIGHTS, BATCHES = range(5)

_CRAWL_VALIDATION_SECONDS = 0.05


class StepwiseTrainer(Trainer):
    """What is learned is one array of parameters: a table's values or a network's weights.

    Validation games come just before each `validate_every`th step. That step ends them, so `done`
    never reaches a budget with games outstanding, and a resumed run merely plays them again.
    """

    def __init__(
        self, plan: TrainingPlan, resumed: StepwiseSave | None, kernel: StepKernel, agent: Any
    ) -> None:
        super().__init__(plan, resumed)
        self._settings: StepwiseSettings = plan.settings
        self._kernel, self._agent = kernel, agent
        self._senses = plan.sense_set.new_senses(self._settings.off)
        self._loop = _new_loop(plan)
        self._game = new_game(plan.setup, training_seed(int(self._loop.game_stream), 0))
        self._champion = self._learned().copy()
        stream = derive(plan.seed, VALIDATION)
        self._validation_seeds = np.array(
            [training_seed(stream, game) for game in range(self._settings.validation_games)]
        )
        self._validation_game = new_game(plan.setup, int(self._validation_seeds[0]))
        self._validation: Validation | None = None
        self._step_pace, self._validation_pace = Pace(), Pace()
        if resumed:
            self._restore(resumed.checkpoint.progress)

    @abstractmethod
    def _acting(self) -> Array:
        """The parameters that choose the moves of training games."""

    def _learned(self) -> Array:
        """The parameters that are validated, and may become the champion."""
        return self._acting()

    @abstractmethod
    def _player(self, parameters: Array) -> Player: ...

    def _own_figures(self) -> dict[str, float]:
        """What this learner adds to each point of the history."""
        return {}

    def warm_up(self) -> None:
        self._take_steps(0)
        self._player(self._champion).warm_up()

    def advance(self, budget: int, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self.done < budget:
            left = max(deadline - time.perf_counter(), seconds / 4)
            if self._steps_until_validation():
                self._step_pace.run(lambda steps: self._train(min(steps, budget - self.done)), left)
            else:
                self._validate(left)
            if time.perf_counter() >= deadline:
                return

    def crawl(self, budget: int, moves: int) -> TrainingView:
        goal = min(budget, self.done + moves)
        while self.done < goal:
            if self._steps_until_validation():
                self._train(goal - self.done)
            elif not self._validate(_CRAWL_VALIDATION_SECONDS):
                return self._view()._replace(caption="waiting for validation games")
        return self._view()

    def change(self, setting: str, value: float) -> None:
        super().change(setting, value)
        self._loop.learning_rate = value

    def shared_fields(self, budget: int) -> dict[str, Any]:
        fields = super().shared_fields(budget)
        if self._validation:  # a resumed run plays these games again
            fields["moves"] -= self._validation.moves
        return fields

    def _champion_now(self) -> Array:
        """Until the first validation, the champion is whatever has been learned."""
        return self._learned() if self.score is None and not self._loop.diverged else self._champion

    def _steps_until_validation(self) -> int:
        return -(self.done + 1) % self._settings.validate_every

    def _train(self, steps: int) -> int:
        taken = self._take_steps(min(steps, self._steps_until_validation()))
        self._check_health()
        return taken

    def _take_steps(self, steps: int) -> int:
        taken = self._kernel(self._game, self._senses, self._loop, self._agent, steps)
        self.done += taken
        self.moves += taken
        return taken

    def _check_health(self) -> None:
        if self._loop.diverged:
            raise Diverged(
                f"Learning diverged at step {self.done:,}: the Q-values grew far beyond any reward."
                " The last good champion is kept. Start again with a lower learning_rate."
            )

    def _validate(self, seconds: float) -> bool:
        """Play validation games. True if they are over, and the step after them was taken."""
        self._check_health()
        validation = self._validation = self._validation or Validation(
            self._player(self._learned()), self._validation_game, self._validation_seeds
        )
        before = validation.moves
        self._validation_pace.run(validation.advance, seconds)
        self.moves += validation.moves - before
        if not validation.done:
            return False
        self._validation = None
        score = validation.score
        if self.score is None or score >= self.score or not self._settings.keep_best:
            self._champion, self.score = self._learned().copy(), score
        self._take_steps(1)
        self._record_point(score)
        self._check_health()
        return True

    def _record_point(self, validation_score: float) -> None:
        loop = self._loop
        won, wall, body, stalled = endings = loop.endings.tolist()
        if any(endings):
            exploring = int(loop.fruit) / sum(endings)
        else:  # one long game: it has scored at least this, and the curve holds its level
            earlier = self.history[-1].values.get("exploring", 0.0) if self.history else 0.0
            exploring = max(earlier, float(self._game.score))
        values = {
            "validation": validation_score,
            "exploring": round(exploring, 2),
            "loss": round(float(loop.loss) / max(1, int(loop.errors)), 4),
            "epsilon": round(float(loop.epsilon), 5),
        }
        values |= self._own_figures()
        self.record(Point(self.done, self.moves, values, (won, wall, body, stalled)))
        loop.endings[:] = loop.fruit = loop.errors = 0
        loop.loss = 0.0

    def _view(self) -> TrainingView:
        game, player = self._game.copy(), self._player(self._acting())
        direction, explanation = player.explain(game, player.new_memory(), 0)
        caption = f"game {self._loop.games + 1:,}"
        if (move := random_move(self._loop)) != NO_MOVE:
            direction, caption = int(turned(game.heading, move)), f"{caption}, exploring"
            explanation = replace(
                explanation,
                reason=f"Exploring: {MOVE_NAMES[move]} was drawn at random.",
                overlays=next_move(game, direction),
            )
        return TrainingView(game, direction, explanation, caption)

    def _progress(self) -> StepwiseProgress:
        loop = self._loop
        return StepwiseProgress(
            games=int(loop.games),
            epsilon=float(loop.epsilon),
            endings=tuple(loop.endings.tolist()),
            fruit=int(loop.fruit),
            errors=int(loop.errors),
            loss=float(loop.loss),
            position=SavedPosition.of(self._game),
        )

    def _restore(self, progress: StepwiseProgress) -> None:
        loop = self._loop
        loop.steps, loop.learning_rate = self.done, self.setting_now(StepwiseSave.learning_rate)
        loop.games, loop.epsilon, loop.endings[:] = (
            progress.games,
            progress.epsilon,
            progress.endings,
        )
        loop.fruit, loop.errors, loop.loss = progress.fruit, progress.errors, progress.loss
        self._game = progress.position.game(self.plan.setup)


def _new_loop(plan: TrainingPlan) -> LoopState:
    loop = LoopState.blank()
    loop.take_fields(plan.settings)
    loop.game_stream, loop.explore_stream = derive(plan.seed, GAMES), derive(plan.seed, EXPLORATION)
    loop.rewards = rewards_of(plan.settings)
    return loop
