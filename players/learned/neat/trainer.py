"""Evolves snake players.

A generation is written top to bottom as a generator, which stops whenever it has queued matches and
goes on once they are played. A checkpoint holds the finished matches' results, so a resumed run
goes through the same steps and plays only what is missing.
"""

import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

from msgspec import structs

from neat.evolution import Evolution
from neat.genotype import Genome
from players.game.chance import derive, training_seed
from players.learned.neat.fitness import GameTotals, genome_fitness
from players.learned.neat.format import Champion, NeatCheckpoint, NeatSave
from players.learned.neat.matches import Match, MatchQueue
from players.learned.neat.player import NeatPlayer
from players.learned.neat.settings import NeatSettings
from players.learned.neat.sharing import WeightSharing
from players.learned.neat.workload import Workload
from players.learned.save import Point, TrainingPlan
from players.learned.trainer import Trainer, TrainingView
from players.senses.sense_set import SenseSet

Outcome = TypeVar("Outcome")
Steps: TypeAlias = Generator[None, None, Outcome]

KEPT_CHAMPIONS = 16
VALIDATION_STREAM = 0  # generation n draws its games from stream n
FIRST_HEAT_GAMES = 12
GAMES_A_MATCH = 4  # small, so that workers finish a heat together
ALLOWED_DEFICIT = 1.0  # standard errors by which a challenger may trail and still play on


def most_genes(population: int) -> int:
    """A genome's limit. Unused genes pile up in a long run, and a checkpoint holds them all."""
    return max(200, min(1000, 150_000 // population))


class NeatTrainer(Trainer):
    save_type = NeatSave

    def __init__(self, plan: TrainingPlan, resumed: NeatSave | None, workers: int) -> None:
        super().__init__(plan, resumed)
        self._settings: NeatSettings = plan.settings
        self._senses = plan.sense_set
        self._boards = self._settings.boards(plan.setup)
        self._sharing = WeightSharing(self._senses, self._settings.shared)
        self._played: dict[int, GameTotals] = {}
        if resumed is None:
            shape = self._sharing.genome_shape
            self._evolution = Evolution(*shape, self._settings.for_library(), plan.seed)
            self._champion = Champion(
                0, None, None, self._sharing.network(self._evolution.ask()[0])
            )
            self._earlier: tuple[Champion, ...] = ()
        elif resumed.checkpoint:
            self._evolution = Evolution.resume(resumed.checkpoint.evolution)
            self._played.update(resumed.checkpoint.played)
            self._champion, self._earlier = resumed.champion, resumed.earlier
        else:
            raise ValueError("a champion without its checkpoint cannot be trained further")
        self._evolution.most_genes = most_genes(self._settings.population)
        self._queue = MatchQueue(plan, workers, self._finish)
        self._steps: Iterator[None] = iter(())
        self._matches_made = 0

    def warm_up(self) -> None:
        self._player(self._champion.genome)().warm_up()
        self._queue.warm_up(self._champions_match())

    def advance(self, budget: int, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._has_matches(budget):
            self.moves += self._queue.play_for(max(deadline - time.perf_counter(), seconds / 4))
            if time.perf_counter() >= deadline:
                return

    def crawl(self, budget: int, moves: int) -> TrainingView:
        while moves > 0 and self._has_matches(budget):
            made = self._queue.play(moves)
            self.moves += made
            moves -= made
        match = self._queue.waiting[0] if self._has_matches(budget) else self._champions_match()
        series = match.series
        series.advance(0)  # lets the player take up a game that has not begun
        move = series.player.explain(series.game, series.memory, match.seeds[series.finished])
        return TrainingView(series.game.copy(), *move, match.caption)

    def save(self, budget: int, checkpoint: bool = True) -> NeatSave:
        # Unfinished matches are played again after a resume, so their moves are not saved.
        fields = self.shared_fields(budget)
        fields["moves"] -= sum(match.moves for match in self._queue.waiting)
        state = None
        if checkpoint:
            state = NeatCheckpoint(self._evolution.snapshot(), dict(sorted(self._played.items())))
        return NeatSave(
            **fields,
            champion=self._champion,
            earlier=self._earlier,
            checkpoint=state,
        )

    @property
    def position(self) -> float:
        if self._evolution.generation < self.done:  # `_played` is still the last generation's
            return self.done
        # How many validation games there will be is not known, so this counts one full set.
        games = self._workload(self.done + 1).validation_games
        matches = self._settings.population + math.ceil(games / GAMES_A_MATCH)
        return self.done + min(len(self._played) / (matches * len(self._boards)), 0.99)

    def close(self) -> None:
        self._queue.close()

    def _has_matches(self, budget: int) -> bool:
        """Take the run on until matches are waiting, or the budget is spent."""
        while self.done < budget and not self._queue.waiting:
            try:
                next(self._steps)
            except StopIteration:
                self._steps = self._generation()
        return self.done < budget

    def _generation(self) -> Steps[None]:
        if self._evolution.generation < self.done:
            self._breed()
        self._matches_made = 0
        genomes = self._evolution.ask()
        results = yield from self._play(self._training_matches(genomes))
        fitness = self._fitness()
        ranking = sorted(range(len(genomes)), key=fitness.__getitem__, reverse=True)
        best = [self._sharing.network(genomes[at]) for at in ranking[: self._settings.candidates]]
        if winner := (yield from self._challenge(best)):
            self._promote(winner)
        self.done += 1
        self.record(self._point(results))

    def _breed(self) -> None:
        """Left until the next generation starts, so that a finished run's genomes have fitness."""
        # A change made during a generation misses its breeding, so it counts from the next one.
        steps = [change.value for change in self.changes if change.at < self.done]
        evolution, original = self._evolution, self._evolution.settings
        if steps:
            evolution.settings = structs.replace(original, weight_step=steps[-1])
        evolution.tell(self._fitness())
        evolution.settings = original
        self._played = {}

    def _challenge(self, genomes: Sequence[Genome]) -> Steps[Champion | None]:
        """The genome, if any, that beats the champion over all the validation games.

        They play in heats of doubling length. After each, the weaker half drops out, and so does
        any that clearly trails the champion.
        """
        champion, workload = self._champion, self._workload(self.done + 1)
        to_beat = -math.inf if champion.fitness is None else champion.fitness
        challengers: dict[Genome, list[GameTotals]] = {
            genome: [] for genome in genomes if genome != champion.genome or not self.done
        }
        if self.done and workload != self._workload(self.done):  # its figures are of shorter games
            to_beat, challengers = -math.inf, {champion.genome: [], **challengers}
        played, total = 0, workload.validation_games
        while challengers and played < total:
            heat = range(played, min(total, max(FIRST_HEAT_GAMES, 2 * played)))
            matches = [self._validation_matches(genome, heat) for genome in challengers]
            results = iter((yield from self._play([each for own in matches for each in own])))
            for parts, own in zip(challengers.values(), matches, strict=True):
                parts += [next(results) for _ in own]
            challengers = _leaders(challengers, to_beat)
            played = heat.stop
        for genome, parts in challengers.items():
            if (fitness := GameTotals.total(parts).mean_fitness) > to_beat:
                home = GameTotals.total(parts[:: len(self._boards)])
                stays = self.done and genome == champion.genome
                generation = champion.generation if stays else self.done + 1
                wins = home.share_won, home.mean_moves_to_win
                return Champion(generation, home.mean_score, fitness, genome, *wins)
        return None

    def _champions_match(self) -> Match:
        seeds = self._seeds(VALIDATION_STREAM, range(1))
        return Match(self._player(self._champion.genome), self.plan.setup, seeds, "champion")

    def _workload(self, generation: int) -> Workload:
        return Workload.of(self._settings, self.plan.setup, generation)

    def _training_matches(self, genomes: Sequence[Genome]) -> list[Match]:
        generation = self.done + 1
        games, _, moves = self._workload(generation)
        seeds = self._seeds(generation, range(games))
        boards = self._settings.training_boards(self.plan.setup, generation)
        return [
            Match(self._member(genome), board, seeds, f"genome {number} of {len(genomes)}", moves)
            for number, genome in enumerate(genomes, 1)
            for board in boards
        ]

    def _validation_matches(self, genome: Genome, games: range) -> list[Match]:
        player = self._player(genome)
        seeds = self._seeds(VALIDATION_STREAM, games)
        caption, moves = "validating a challenger", self._workload(self.done + 1).game_moves
        return [
            Match(player, board, seeds[first : first + GAMES_A_MATCH], caption, moves)
            for first in range(0, len(seeds), GAMES_A_MATCH)
            for board in self._boards
        ]

    def _play(self, matches: Sequence[Match]) -> Steps[list[GameTotals]]:
        for match in matches:
            match.number, match.judged = self._matches_made, bool(self.plan.fitness)
            self._matches_made += 1
        self._queue.add(match for match in matches if match.number not in self._played)
        yield
        return [self._played[match.number] for match in matches]

    def _finish(self, match: Match) -> None:
        assert match.results is not None
        self._played[match.number] = GameTotals.of(
            match.results, match.board, self._settings, match.fitness
        )

    def _fitness(self) -> list[float]:
        known = genome_fitness(self._played, self._settings.population, len(self._boards))
        return [fitness or 0.0 for fitness in known]

    def _promote(self, champion: Champion) -> None:
        if 0 < self._champion.generation < champion.generation:
            self._earlier = _thinned((*self._earlier, self._champion))
        self._champion, self.score = champion, champion.score

    def _point(self, results: Sequence[GameTotals]) -> Point:
        at_home, genome = results[:: len(self._boards)], self._champion.genome
        values = {
            "best": max(games.mean_score for games in at_home),
            "mean": GameTotals.total(at_home).mean_score,
            "validation": self.score or 0.0,
            "hidden nodes": genome.hidden_count,
            "edges": genome.enabled_count,
        }
        if self._champion.wins is not None:
            values["wins"] = self._champion.wins
        if self._champion.moves_to_win:
            values["moves to win"] = self._champion.moves_to_win
        return Point(
            self.done,
            self.moves,
            {name: round(float(value), 3) for name, value in values.items()},
            GameTotals.total(results).endings,
            tuple(len(species.members) for species in self._evolution.species),
            tuple(species.id for species in self._evolution.species),
        )

    def _player(self, genome: Genome) -> Callable[[], NeatPlayer]:
        return partial(NeatPlayer, genome, self._senses, self._settings.off)

    def _member(self, genome: Genome) -> Callable[[], NeatPlayer]:
        return partial(_member, self._sharing, genome, self._senses, self._settings.off)

    def _seeds(self, stream: int, games: range) -> list[int]:
        source = derive(self.plan.seed, stream)
        return [training_seed(source, game) for game in games]


def _member(
    sharing: WeightSharing, genome: Genome, senses: SenseSet, off: Sequence[str]
) -> NeatPlayer:
    return NeatPlayer(sharing.network(genome), senses, off)


def _leaders(
    challengers: dict[Genome, list[GameTotals]], to_beat: float
) -> dict[Genome, list[GameTotals]]:
    """The better half of the challengers, best first, without those that are clearly behind."""
    totals = [(GameTotals.total(parts), genome) for genome, parts in challengers.items()]
    totals.sort(key=lambda entry: entry[0].mean_fitness, reverse=True)
    return {
        genome: challengers[genome]
        for total, genome in totals[: max(1, len(totals) // 2)]
        if total.mean_fitness + ALLOWED_DEFICIT * total.standard_error > to_beat
    }


def _thinned(champions: tuple[Champion, ...]) -> tuple[Champion, ...]:
    """Keeps them evenly spread in log(generation), as most is learned early."""
    if len(champions) <= KEPT_CHAMPIONS:
        return champions
    ages = [champion.generation + 1 for champion in champions]
    gone = min(range(1, len(ages) - 1), key=lambda at: ages[at + 1] / ages[at - 1])
    return champions[:gone] + champions[gone + 1 :]
