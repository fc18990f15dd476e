"""Which game is played: the rules and the size of the board."""

import re
from typing import NamedTuple, Self

from msgspec import Struct

from players.system.errors import InputError

MIN_SIDE = 4
MAX_SIDE = 64
MAX_SEED = 10**18  # training draws its games from far above this


class Rules(NamedTuple):
    summary: str
    size: tuple[int, int]
    min_width: int
    start_length: int
    start_divisor: int  # the head starts in column width // start_divisor
    # A player stalls after more moves without fruit than the sum of these three allow.
    stall_moves: int = 0
    stall_moves_per_tile: int = 0
    stall_moves_per_length: int = 0


RULES = {
    "classic": Rules(
        "start with length 1; a player may take its time",
        size=(10, 10),
        min_width=MIN_SIDE,
        start_length=1,
        start_divisor=2,
        stall_moves_per_tile=10,
    ),
    "rabbit": Rules(
        "start with length 3; a player that dawdles starves",
        size=(24, 14),
        min_width=8,
        start_length=3,
        start_divisor=4,
        stall_moves=100,
        stall_moves_per_length=4,
    ),
}


class Setup(Struct, frozen=True):
    """Rules and a board that they can be played on."""

    rules: str = "classic"
    width: int = 10
    height: int = 10

    def __post_init__(self) -> None:
        min_width = rules_named(self.rules).min_width
        if not (MIN_SIDE <= self.width <= MAX_SIDE and MIN_SIDE <= self.height <= MAX_SIDE):
            raise InputError(
                f"A board cannot be {self.size}: each side is from {MIN_SIDE} to {MAX_SIDE}."
            )
        if self.width < min_width:
            raise InputError(
                f"The {self.rules} rules need a width of at least {min_width}, not {self.width}."
            )

    def __str__(self) -> str:
        return f"{self.rules} {self.size}"

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def tiles(self) -> int:
        return self.width * self.height

    @property
    def top_score(self) -> int:
        return self.tiles - RULES[self.rules].start_length

    @classmethod
    def of(cls, rules: str) -> Self:
        """These rules on their own board."""
        return cls(rules, *rules_named(rules).size)

    def changed(self, rules: str | None = None, size: str | None = None) -> "Setup":
        """This setup after `--rules` and `--size`. Other rules bring their own board."""
        base = self if rules in (None, self.rules) else Setup.of(str(rules))
        return base if size is None else Setup(base.rules, *parse_size(size))


def rules_named(name: str) -> Rules:
    if name not in RULES:
        raise InputError(f"There are no rules called {name!r}. Choose {' or '.join(RULES)}.")
    return RULES[name]


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(f"{text!r} is not a size. Give width and height, such as 20x15.")
    return int(match[1]), int(match[2])


def check_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed is a whole number from 0 to 10^18, not {seed}.")
    return seed
