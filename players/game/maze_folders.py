"""Where mazes are found: ours, the user's own, and the levels of an installed nsnake."""

import os
from pathlib import Path
from typing import NamedTuple

from players.game.maze_file import Maze, read_maze
from players.system.errors import InputError
from players.system.home import mazes_folder
from players.system.names import likely_meant, typed_path

NO_MAZE = "none"  # in place of a name: the plain board

_SHIPPED = Path(__file__).with_name("mazes")
_EASY_TO_HARD = "pillars pond corners heart cross slalom rooms spiral labyrinth arcade"
_NSNAKE_FOLDERS = (
    "~/.local/share/nsnake/levels",
    "/usr/share/games/nsnake/levels",
    "/usr/local/share/games/nsnake/levels",
    "/opt/homebrew/share/games/nsnake/levels",
)


class ListedMaze(NamedTuple):
    name: str  # what `find_maze` takes for it
    origin: str  # "shipped", "yours" or "nsnake"
    path: Path


def listed_mazes() -> list[ListedMaze]:
    """None is read yet. One whose name is taken goes by its file's name, or else by its path."""
    found = [("shipped", _SHIPPED / f"{name}.txt") for name in _EASY_TO_HARD.split()]
    found += [("yours", path) for path in sorted(mazes_folder().glob("[!.]*"))]
    for folder in map(os.path.expanduser, _NSNAKE_FOLDERS):
        found += [("nsnake", path) for path in sorted(Path(folder).glob("*.nsnake"))]
    mazes: dict[str, ListedMaze] = {}
    for origin, path in found:
        if path.is_file():
            names = (path.stem, path.name, str(path))
            name = next((each for each in names if each not in (*mazes, NO_MAZE)), str(path))
            mazes[name] = ListedMaze(name, origin, path)
    return list(mazes.values())


def find_maze(wanted: str) -> Maze:
    """A maze by its path, or by its name."""
    path = typed_path(wanted)
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        return read_maze(path)
    listed = listed_mazes()
    known = {each.path.name: each.path for each in listed} | {
        each.name: each.path for each in listed
    }
    if wanted in known or path.suffix or path.name != wanted:
        return read_maze(known.get(wanted, path))
    close = likely_meant(wanted, [each.name for each in listed])
    hint = f"Did you mean {close}?" if close else "`snaketui mazes` lists them."
    raise InputError(f"There is no maze or file called {wanted!r}. {hint}")
