"""Which game is played: the rules and the board."""

import re
import zlib
from typing import Annotated, Any, NamedTuple, Self, TypeAlias

from msgspec import Meta, Struct, structs

from players.game.board import Board, board_of, is_wall, neighbour
from players.game.grid import (
    DOWN,
    LEFT,
    MAX_SIDE,
    MAX_TILES,
    MIN_SIDE,
    RIGHT,
    UP,
    Point,
    opposite,
    tile_at,
)
from players.game.maze_file import Maze
from players.game.maze_folders import NO_MAZE, find_maze
from players.system.errors import InputError

Walls: TypeAlias = Annotated[tuple[Point, ...], Meta(max_length=MAX_TILES)]

SETUP_OPTIONS = ("rules", "size", "wrap", "maze")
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
LONGEST_START = max(rules.start_length for rules in RULES.values())


class Setup(Struct, frozen=True, cache_hash=True):
    """Rules and a board that they can be played on."""

    rules: str = "classic"
    width: int = 10
    height: int = 10
    wrap: bool = False
    # A maze, held whole so that no file is needed to open it again.
    walls: Walls = ()
    start: Point | None = None  # of the head; without a maze, the rules choose it
    maze: str = ""  # its name

    def __post_init__(self) -> None:
        min_width = rules_named(self.rules).min_width
        if not (MIN_SIDE <= self.width <= MAX_SIDE and MIN_SIDE <= self.height <= MAX_SIDE):
            raise InputError(
                f"A board cannot be {self.size}: each side is from {MIN_SIDE} to {MAX_SIDE}."
            )
        for x, y in (*self.walls, self._head):
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise InputError(f"The tile [{x}, {y}] is off the {self.size} board.")
        if self.is_maze:
            self.first_snake()
        elif self.width < min_width:
            raise InputError(
                f"The {self.rules} rules need a width of at least {min_width}, not {self.width}."
            )

    def __str__(self) -> str:
        return f"{self.rules} {self.board_name}"

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def board_name(self) -> str:
        """Such as "10x10", "10x10 wrapping" or "pillars 24x14"."""
        # The name comes from a file, and is shown in many places: it must hold no terminal escape.
        name = "".join(char if char.isprintable() else " " for char in self.maze)
        maze = (name or "maze") if self.is_maze else ""
        return " ".join(filter(None, (maze, self.size, "wrapping" if self.wrap else "")))

    @property
    def key(self) -> str:
        """The same for two setups that give the same games, whatever their mazes are called."""
        layout = repr((sorted(set(self.walls)), self._head))
        return str(structs.replace(self, maze=f"maze-{zlib.crc32(layout.encode()):08x}"))

    @property
    def is_maze(self) -> bool:
        return bool(self.walls or self.start)

    @property
    def is_plain(self) -> bool:
        return not (self.wrap or self.is_maze)

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of `changed` that give this setup, with no need for the maze's file."""
        maze = Maze(self.maze, self.width, self.height, self.walls, self._head)
        values = self.rules, self.size, self.wrap, maze if self.is_maze else NO_MAZE
        return dict(zip(SETUP_OPTIONS, values, strict=True))

    @property
    def facts(self) -> dict[str, Any]:
        """As `--json` reports it."""
        return self.options | {"maze": self.maze if self.is_maze else None}

    @property
    def file_version(self) -> int:
        """The oldest format that holds it. The first release would take any board for plain."""
        return 1 if self.is_plain else 2

    @property
    def board(self) -> Board:
        return board_of(self.width, self.height, self.wrap, self.walls, self._head)

    @property
    def floor_count(self) -> int:
        """The tiles that can be reached, and so the length of a snake that has won."""
        return int(self.board.floor_count) if self.walls else self.width * self.height

    @property
    def top_score(self) -> int:
        return self.floor_count - RULES[self.rules].start_length

    @property
    def _head(self) -> Point:
        return self.start or (self.width // RULES[self.rules].start_divisor, self.height // 2)

    def first_snake(self) -> tuple[int, list[int]]:
        """Its heading, and its tiles from the head. It faces right, or the first open way."""
        board, head, length = self.board, tile_at(*self._head), RULES[self.rules].start_length
        if is_wall(board, head):
            raise InputError(f"The snake cannot start in the wall at {list(self._head)}.")
        for heading in (RIGHT, DOWN, LEFT, UP):
            ahead = int(neighbour(board, head, heading))
            tiles = not is_wall(board, ahead) and _grown(board, [ahead, head], heading, length + 1)
            if tiles:
                return heading, tiles[1:]
        raise InputError(
            f"The start of this maze has no room for the {self.rules} snake, of length {length}, "
            "and a move ahead. Put @ on more open floor."
        )

    @classmethod
    def of(cls, rules: str) -> Self:
        """These rules on their own board."""
        return cls(rules, *rules_named(rules).size)

    @classmethod
    def in_maze(cls, maze: Maze, rules: str = "classic", wrap: bool = False) -> Self:
        return cls(rules, maze.width, maze.height, wrap, maze.walls, maze.start, maze.name)

    def changed(
        self,
        rules: str | None = None,
        size: str | None = None,
        wrap: bool | None = None,
        maze: str | Maze | None = None,
    ) -> "Setup":
        """This setup after the options of the same names. None changes nothing.

        A maze sets the size. Without one, other rules bring their own size, and another size ends
        the maze that there was.
        """
        rules = self.rules if rules is None else rules
        wrap = self.wrap if wrap is None else wrap
        sides = None if size is None else parse_size(size)
        if maze not in (None, NO_MAZE):
            found = maze if isinstance(maze, Maze) else find_maze(str(maze))
            if sides not in (None, (found.width, found.height)):
                own = f"{found.width}x{found.height}"
                raise InputError(f"The maze {found.name} is {own}, not {size}. Leave the size out.")
            return Setup.in_maze(found, rules, wrap)
        if self.is_maze and maze is None and sides in (None, (self.width, self.height)):
            return Setup.in_maze(self.options["maze"], rules, wrap)
        keeps_size = rules == self.rules and not self.is_maze
        usual = (self.width, self.height) if keeps_size else rules_named(rules).size
        return Setup(rules, *(sides or usual), wrap)


def _grown(board: Board, tiles: list[int], heading: int, length: int) -> list[int] | None:
    """`tiles` lengthened backwards, straight where the walls allow. None if there is no room."""
    if len(tiles) == length:
        return tiles
    for turn in (0, 1, 3):
        onward = (heading + turn) % 4
        behind = int(neighbour(board, tiles[-1], opposite(onward)))
        is_open = behind not in tiles and not is_wall(board, behind)
        if is_open and (grown := _grown(board, [*tiles, behind], onward, length)):
            return grown
    return None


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
