"""Running totals over the games that one player has finished on one board."""

from collections import Counter, deque

from players.game.rules import OUTCOME_NAMES, WON, Game

_RECENT = 200


class Tally:
    def __init__(self) -> None:
        self.scores: Counter[int] = Counter()
        self.recent: deque[int] = deque(maxlen=_RECENT)
        self.endings = dict.fromkeys(OUTCOME_NAMES[WON:], 0)
        self._winning_moves = 0

    def add(self, game: Game) -> None:
        self.scores[int(game.score)] += 1
        self.recent.append(int(game.score))
        self.endings[OUTCOME_NAMES[game.outcome]] += 1
        self._winning_moves += int(game.moves) if game.outcome == WON else 0

    @property
    def games(self) -> int:
        return sum(self.endings.values())

    @property
    def mean(self) -> float:
        return sum(score * count for score, count in self.scores.items()) / self.games

    @property
    def moves_to_win(self) -> float | None:
        return self._winning_moves / self.endings["won"] if self.endings["won"] else None
