"""Asks for rules, board and seed, and for whatever else a screen adds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult

from players.game.maze_file import Maze
from players.game.record import Array
from players.game.setup import Setup, check_seed, parse_size
from players.system.errors import InputError
from players.system.files import FileError
from players.system.values import read_value
from snaketui.screens.board_fields import BoardFields
from snaketui.screens.dialogs import Dialog
from snaketui.widgets.drawing import fitted
from snaketui.widgets.form import Field, Form
from snaketui.widgets.panel import Line, Panel
from snaketui.widgets.thumbnail import thumbnail
from snaketui.wording import printable

_FLOOR, _WALL, _START = range(3)
_GAP = 3  # columns between two pictures


class BoardChoice(NamedTuple):
    setup: Setup
    seed: int
    more: Mapping[str, Any]


class MazeGallery(Panel):
    """The chosen board, and those that come before and after it. A click chooses one."""

    DEFAULT_CSS = "MazeGallery { height: 1fr; margin-top: 1; }"

    def __init__(self, board: BoardFields, choose: Callable[[str], None]) -> None:
        super().__init__()
        self._board, self._choose = board, choose
        self._places: dict[str, range] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        names, chosen = self._board.maze.options, self._board.maze.value
        if height < 3:
            return []
        at = names.index(chosen)
        pictures: dict[str, list[Line]] = {}
        for name in (
            chosen,
            *names[at + 1 : at + 2],
            *names[max(0, at - 1) : at],
            *names[at + 2 :],
        ):
            picture = self._picture(name, width, height)
            used = sum(Segment.get_line_length(each[0]) + _GAP for each in pictures.values())
            if used + Segment.get_line_length(picture[0]) > width and pictures:
                break
            pictures[name] = picture
        widths = {name: Segment.get_line_length(each[0]) for name, each in pictures.items()}
        x = max(0, width - sum(widths.values()) - _GAP * (len(widths) - 1)) // 2
        lines = [[Segment(" " * x)] for _ in range(height)]
        self._places = {}
        for name in sorted(pictures, key=names.index):
            self._places[name], x = range(x, x + widths[name]), x + widths[name] + _GAP
            for line, part in zip(lines, pictures[name], strict=True):
                line += Segment.adjust_line_length(part, widths[name] + _GAP)
        return lines

    def _picture(self, name: str, width: int, height: int) -> list[Line]:
        """`height` lines of one length, with the name under the board."""
        palette, chosen = self.palette, name == self._board.maze.value
        tiles = self._tiles(name)
        if tiles is None:
            lines = [[Segment("unreadable".center(14), palette.bad)], []]
        else:
            scale = 2 if height > 16 and len(tiles) < height and 2 * tiles.shape[1] <= width else 1
            step = -min(-len(tiles) // (2 * height - 2), -tiles.shape[1] // width)
            for axis in range(2):  # where it must shrink, a wall wins over the floor
                tiles = np.maximum.reduceat(tiles, range(0, tiles.shape[axis], step), axis)
            wall = palette.faded(palette.blue, 0.7) if chosen else palette.shadow
            colours = palette.background, wall, palette.green if chosen else palette.shadow
            lines = thumbnail(tiles, colours, scale)
        across = max(Segment.get_line_length(lines[0]), min(len(name) + 2, 14, width))
        margin = Segment(" " * ((across - Segment.get_line_length(lines[0])) // 2))
        label = fitted(f" {printable(name)} ", min(across, len(name) + 2))
        style = palette.badge(palette.green) if chosen else palette.muted
        lines = [[margin, *line] for line in lines]
        lines.append([Segment(" " * ((across - len(label)) // 2)), Segment(label, style)])
        padded = [Line()] * (height - len(lines)) + lines
        return [Segment.adjust_line_length(line, across) for line in padded]

    def _tiles(self, name: str) -> Array | None:
        """With a rim, which is dashed if the board wraps."""
        board, maze = self._board, self._board.maze_called(name)
        if isinstance(maze, FileError):
            return None
        if maze is None:
            plain = Setup.of(board.rules.value)
            if name == board.maze.value:
                with suppress(InputError):
                    plain = Setup(plain.rules, *parse_size(board.size.value))
            maze = Maze(name, plain.width, plain.height, (), (plain.width // 2, plain.height // 2))
        tiles = np.full((maze.height + 2, maze.width + 2), _WALL)
        if board.wrap.value == "yes":
            tiles[np.indices(tiles.shape).sum(axis=0) % 2 == 1] = _FLOOR
        tiles[1:-1, 1:-1] = _FLOOR
        for x, y in maze.walls:
            tiles[y + 1, x + 1] = _WALL
        tiles[maze.start[1] + 1, maze.start[0] + 1] = _START
        return tiles

    def on_click(self, event: events.Click) -> None:
        for name, columns in self._places.items():
            if event.x in columns:
                self._choose(name)
                break


def _read_seed(text: str) -> int:
    return check_seed(read_value(text, int))


class BoardDialog(Dialog[BoardChoice]):
    DEFAULT_CSS = """
    BoardDialog > .window {
        width: 120; height: 32; padding: 1 0 0 0;
        & > Form { margin: 0 1; }
        & > .buttons { padding: 1 2 0 0; }
    }
    """

    def __init__(
        self, setup: Setup, seed: int, more: Sequence[tuple[Field, Callable[[str], Any]]] = ()
    ) -> None:
        """`more` pairs each further field with the function that reads and checks it."""
        super().__init__("Board")
        seed_field = Field("seed", str(seed), "decides where the fruit falls")
        self._readers = [(seed_field, _read_seed), *more]
        self._board = BoardFields(setup)
        self._form = Form([*self._board.fields, *(each for each, _ in self._readers)], self._edited)
        self._gallery = MazeGallery(self._board, self._choose_maze)

    def compose_body(self) -> ComposeResult:
        yield from (self._form, self._gallery)

    def _choose_maze(self, name: str) -> None:
        self._board.maze.value = name
        self._form.go_to("maze")
        self._edited(self._board.maze)

    def _edited(self, field: Field) -> None:
        self._board.follow(field)
        self._gallery.redraw()
        self._read()

    def action_accept(self) -> None:
        if choice := self._read():
            self.dismiss(choice)

    def _read(self) -> BoardChoice | None:
        setup, board_errors = self._board.read()
        values, errors = {}, dict(board_errors)
        for field, read in self._readers:
            try:
                values[field.key] = read(field.value)
            except ValueError as error:
                errors[field.key] = str(error)
        self._form.complain(errors)
        return BoardChoice(setup, values.pop("seed"), values) if setup and not errors else None
