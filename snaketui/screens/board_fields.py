"""The fields that choose a game, for the board dialog and the train form."""

from collections.abc import Mapping
from typing import Any

from players.game.grid import MAX_SIDE, MIN_SIDE
from players.game.maze_file import Maze, read_maze
from players.game.maze_folders import NO_MAZE, listed_mazes
from players.game.setup import RULES, Setup
from players.system.files import FileError
from snaketui.widgets.form import Field

_ORIGINS = {"shipped": "", "yours": "yours", "nsnake": "from nsnake"}
_WRAP_HINTS = {"no": "the edges are walls", "yes": "leave by one edge, enter by the other"}


class BoardFields:
    """Rules, maze, wrap and size, each following the others as they are edited."""

    def __init__(self, setup: Setup) -> None:
        self._listed = {each.name: each for each in listed_mazes()}
        self._read: dict[str, Maze | FileError] = {}
        name = self._name_for(setup.options["maze"]) if setup.is_maze else NO_MAZE
        self.rules = Field("rules", setup.rules, options=list(RULES))
        self.maze = Field("maze", name, options=list(dict.fromkeys([NO_MAZE, *self._listed, name])))
        self.wrap = Field("wrap", "yes" if setup.wrap else "no", options=list(_WRAP_HINTS))
        self.size = Field("size", setup.size)
        self.fields = [self.rules, self.maze, self.wrap, self.size]
        self._write_hints()

    def _name_for(self, maze: Maze) -> str:
        """A maze that came from a save, or from a path, joins the list."""
        for name in self._listed:
            found = self.maze_called(name)
            if isinstance(found, Maze) and (found.walls, found.start) == (maze.walls, maze.start):
                return name
        name = maze.name or "maze"
        name += " (in use)" * (name in (*self._listed, NO_MAZE))
        self._read[name] = maze
        return name

    def maze_called(self, name: str) -> Maze | FileError | None:
        if name != NO_MAZE and name not in self._read:
            try:
                self._read[name] = read_maze(self._listed[name].path)
            except FileError as error:
                self._read[name] = error
        return self._read.get(name)

    def follow(self, edited: Field) -> None:
        """A maze sets the size, and another size ends it. Other rules bring their own size."""
        if edited is self.size:
            self.maze.value = NO_MAZE
        elif edited is self.maze or edited is self.rules:
            maze = self.maze_called(self.maze.value)
            own = Setup.of(self.rules.value).size
            self.size.value = f"{maze.width}x{maze.height}" if isinstance(maze, Maze) else own
        self._write_hints()

    def _write_hints(self) -> None:
        maze, listed = self.maze_called(self.maze.value), self._listed.get(self.maze.value)
        self.rules.hint, self.wrap.hint = (
            RULES[self.rules.value].summary,
            _WRAP_HINTS[self.wrap.value],
        )
        self.maze.hint = f"an empty board; there are {len(self._listed)} mazes"
        self.size.hint = f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
        if isinstance(maze, Maze):
            notes = _ORIGINS[listed.origin] if listed else "", maze.comment
            self.maze.hint, self.size.hint = ": ".join(filter(None, notes)), "set by the maze"

    def read(self) -> tuple[Setup | None, Mapping[str, str]]:
        """The game that they choose, or else what is wrong, by field."""
        maze = self.maze_called(self.maze.value)
        if isinstance(maze, FileError):
            return None, {"maze": maze.reason}
        options: dict[str, Any] = {"maze": maze} if maze else {"size": self.size.value}
        try:
            return Setup.of(self.rules.value).changed(wrap=self.wrap.value == "yes", **options), {}
        except ValueError as error:
            return None, {"maze" if maze else "size": str(error)}
