"""Trains by PPO: the rounds, the validation games, the champions and the history."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from players.game.chance import derive, training_seed
from players.game.grid import MOVE_NAMES, turned
from players.game.record import Array
from players.game.rules import RUNNING, STALLED, WON, new_game
from players.learned.choice import next_move
from players.learned.ppo.format import PpoChampion, PpoCheckpoint, PpoSave, thinned
from players.learned.ppo.learning import PpoArrays
from players.learned.ppo.network import architecture_of, first_weights
from players.learned.ppo.player import PpoPlayer
from players.learned.ppo.positions import no_positions
from players.learned.ppo.rounds import FIRST_WEIGHTS, SHARDS, VALIDATION, Rounds
from players.learned.ppo.settings import PpoSettings
from players.learned.save import Point, TrainingPlan
from players.learned.trainer import Diverged, Trainer, TrainingView
from players.learned.validation import Validation
from players.networks.layered.rounded import RoundedNetwork
from players.networks.layered.saved import pack_all

_CRAWL_SECONDS = 0.05
_VALIDATION_MOVES_A_CALL = 10_000
_VALIDATION_MOVES_A_GAME = 2500  # on average; a large board plays fewer, whole, games


class PpoTrainer(Trainer):
    """A round's last step counts as done only once the round has been learned from and validated.

    Until then a save holds the run as the round began, and a resumed run plays the round again.
    """

    save_type = PpoSave

    def __init__(self, plan: TrainingPlan, resumed: PpoSave | None, workers: int) -> None:
        super().__init__(plan, resumed)
        self._settings: PpoSettings = plan.settings
        self._senses = plan.sense_set
        self._architecture = architecture = architecture_of(self._senses, self._settings)
        self._endings, self._fruit = np.zeros(4, np.int64), 0
        if resumed and resumed.checkpoint:
            arrays, positions = resumed.unpack(resumed.checkpoint)
            self._endings[:], self._fruit = resumed.checkpoint.endings, resumed.checkpoint.fruit
            self._champions = [*resumed.earlier, resumed.champion]
        else:
            arrays = PpoArrays.blank(architecture)
            positions = no_positions(plan.setup, self._settings.games)
            first = first_weights(self._senses, architecture, derive(plan.seed, FIRST_WEIGHTS))
            arrays.weights[:] = arrays.average[:] = first
            self._champions = [
                PpoChampion(0, None, 0.0, None, RoundedNetwork.of(architecture, first))
            ]
        self._rounds = Rounds(plan, arrays, positions, workers)
        self._rounds.begin(self.done - self.done % self._settings.round_steps)
        self._before = PpoArrays.blank(architecture)  # a copy, while `_closing` changes them
        self._closing: Iterator[None] | None = None
        self._diverged = False

    def warm_up(self) -> None:
        self._rounds.warm_up()
        self._player(self._rounds.arrays.weights).warm_up()

    def close(self) -> None:
        self._rounds.close()

    def advance(self, budget: int, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self.done < budget:
            self._work_towards(budget)
            if time.perf_counter() >= deadline:
                return

    def crawl(self, budget: int, moves: int) -> TrainingView:
        self.advance(min(budget, self.done + moves), _CRAWL_SECONDS)
        step, weights = self.done - self._rounds.first_step, self._settled.weights
        (game, move), player = self._rounds.replay(step, weights), self._player(weights)
        direction, explanation = player.explain(game, player.new_memory(), 0)
        caption = f"game {step // self._settings.horizon + 1} of {self._settings.games}"
        if explanation.thought and move != explanation.thought.move:
            direction, caption = int(turned(game.heading, move)), f"{caption}, exploring"
            chance = explanation.thought.outputs[move]
            reason = f"Exploring: {MOVE_NAMES[move]} was drawn, with a chance of {chance:.0%}."
            explanation = replace(explanation, reason=reason, overlays=next_move(game, direction))
        if self._closing:
            caption = "learning from these games"
        return TrainingView(game, direction, explanation, caption)

    def save(self, budget: int, checkpoint: bool = True) -> PpoSave:
        kept = None
        if checkpoint:
            arrays = self._settled._asdict() | {"positions": self._rounds.starts}
            kept = PpoCheckpoint(self._tally, self._fruit, pack_all(arrays, quickly=True))
        *earlier, champion = self._champions
        fields = self.shared_fields(budget)
        return PpoSave(**fields, champion=champion, earlier=earlier, checkpoint=kept)

    @property
    def _settled(self) -> PpoArrays:
        """The arrays as the round began."""
        return self._before if self._closing else self._rounds.arrays

    @property
    def _tally(self) -> tuple[int, int, int, int]:
        won, wall, body, stalled = self._endings.tolist()
        return won, wall, body, stalled

    def _player(self, weights: Array) -> PpoPlayer:
        return PpoPlayer(weights, self._architecture, self._senses, self._settings.off)

    def _work_towards(self, budget: int) -> None:
        """Do a few milliseconds of work."""
        rounds, horizon = self._rounds, self._settings.horizon
        last = rounds.first_step + self._settings.round_steps - 1
        goal = min(budget, last)
        games = math.ceil((goal - rounds.first_step) / horizon)
        if rounds.games_played < games or self.done < goal:
            if rounds.games_played < games:
                rounds.play_some(games)
            self._reach(
                max(self.done, min(goal, rounds.first_step + rounds.games_played * horizon))
            )
            return
        if not self._closing:
            for copy, array in zip(self._before, rounds.arrays, strict=True):
                copy[:] = array
            self._closing = self._close_round(last + 1)
        next(self._closing, None)
        if self.done > last:
            self._closing = None
        elif self._diverged:
            raise Diverged(
                f"Learning diverged at step {self.done:,}: the network's numbers overflowed."
                " The last good champion is kept. Start again with a lower learning_rate."
            )

    def _reach(self, done: int) -> None:
        self.done, self.moves = done, self.moves + done - self.done

    def _close_round(self, end: int) -> Iterator[None]:
        """Learn, and perhaps validate. Nothing that a save holds changes before the last pause."""
        rounds = self._rounds
        changes = [change.value for change in self.changes if change.at < end - 1]
        yield from rounds.learn(changes[-1] if changes else self._settings.learning_rate)
        self._diverged = rounds.has_overflowed
        if self._diverged:
            return
        if self._validation_is_due(end):
            network = RoundedNetwork.of(self._architecture, rounds.arrays.average)
            parts = self._validations(network)
            while not all(part.done for part in parts):
                rounds.share_out(
                    lambda at: at < len(parts) and parts[at].advance(_VALIDATION_MOVES_A_CALL)
                )
                yield
            self._count_games()
            self._reach(end)
            self._record(network, np.concatenate([part.games for part in parts]))
        else:
            self._count_games()
            self._reach(end)
        rounds.go_on()

    def _validation_is_due(self, end: int) -> bool:
        """Also after rounds 1, 2, 4 and so on before that, as the first steps teach the most."""
        every, steps = self._settings.validate_every, self._settings.round_steps
        if end < every:
            return (end // steps).bit_count() == 1
        return end % every < steps

    def _validations(self, network: RoundedNetwork) -> list[Validation]:
        """They are played by the rounded weights, which are those that a save holds."""
        player = self._player(network.weights(self._architecture))
        stream, games = derive(self.plan.seed, VALIDATION), self._settings.validation_games
        seeds = [training_seed(stream, game) for game in range(games)]
        return [
            Validation(
                player, new_game(self.plan.setup, part[0]), np.array(part), _VALIDATION_MOVES_A_GAME
            )
            for part in filter(None, (seeds[shard::SHARDS] for shard in range(SHARDS)))
        ]

    def _count_games(self) -> None:
        steps = self._rounds.rollout.steps
        ended = steps[steps["outcome"] != RUNNING]
        self._endings += np.bincount(ended["outcome"], minlength=STALLED + 1)[WON:]
        self._fruit += int(ended["score"].sum())

    def _record(self, network: RoundedNetwork, games: Array) -> None:
        """Add a point to the history, and crown the network if it has earned that."""
        won, steps = games[games["outcome"] == WON], self._rounds.rollout.steps
        score, wins = round(float(games["score"].mean()), 3), round(len(won) / len(games), 4)
        moves_to_win = round(float(won["moves"].mean()), 1) if len(won) else None
        rival = PpoChampion(self.done, score, wins, moves_to_win, network)
        if self.score is None:
            self._champions = [rival]
        elif rival.merit >= self._champions[-1].merit or not self._settings.keep_best:
            self._champions = thinned([*self._champions, rival])
        self.score = self._champions[-1].score
        self.moves += int(games["moves"].sum())

        ended = int(self._endings.sum())
        exploring = self._fruit / ended if ended else float(steps["score"].mean())
        values = {"validation": score, "exploring": round(exploring, 2), "wins": wins}
        values["entropy"] = round(-float(steps["log_chance"].mean()), 4)
        values |= {"moves to win": moves_to_win} if moves_to_win else {}
        self.record(Point(self.done, self.moves, values, self._tally))
        self._endings[:] = self._fruit = 0
