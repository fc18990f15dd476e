"""What is kept of finished games: a player's results on a board, and a person's high scores."""

from collections import Counter, deque
from datetime import date
from functools import partial

from players.game.rules import OUTCOME_NAMES, WON, GameState
from players.playback.timeline import Timeline
from snaketui.library.scores import HighScore, Placing, Scores
from snaketui.shell import Shell

_RECENT = 200


def enter_high_score(shell: Shell, line: Timeline, speed: str) -> Placing:
    game, outcome = line.game, OUTCOME_NAMES[line.game.outcome]
    entry = HighScore(int(game.score), int(game.moves), outcome, line.seed, date.today())
    placing = shell.scores.contents.placing(line.setup, speed, entry)
    shell.scores.update(partial(Scores.add, setup=line.setup, speed=speed, entry=entry))
    return placing


class Results:
    def __init__(self) -> None:
        self.scores: Counter[int] = Counter()
        self.recent: deque[int] = deque(maxlen=_RECENT)
        self.endings = dict.fromkeys(OUTCOME_NAMES[WON:], 0)
        self._winning_moves = 0
        self._seeds: list[range] = []  # in runs, as turbo goes through millions

    def add(self, game: GameState) -> None:
        self.scores[int(game.score)] += 1
        self.recent.append(int(game.score))
        self.endings[OUTCOME_NAMES[game.outcome]] += 1
        self._winning_moves += int(game.moves) if game.outcome == WON else 0

    def add_once(self, game: GameState, seed: int) -> None:
        """For a player whose game on a seed is always the same."""
        if not any(seed in run for run in self._seeds):
            follows = self._seeds and self._seeds[-1].stop == seed
            self._seeds.append(range(self._seeds.pop().start if follows else seed, seed + 1))
            self.add(game)

    @property
    def games(self) -> int:
        return sum(self.endings.values())

    @property
    def mean(self) -> float:
        return sum(score * count for score, count in self.scores.items()) / self.games

    @property
    def moves_to_win(self) -> float | None:
        return self._winning_moves / self.endings["won"] if self.endings["won"] else None
