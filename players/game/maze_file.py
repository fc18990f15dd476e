"""Reads a maze from text: `#` is a wall, `@` is the start, and anything else is floor."""

import os
import re
from pathlib import Path

from msgspec import Struct

from players.game.grid import MAX_SIDE, MIN_SIDE, Point
from players.system.files import FileError, read_text

WALL, START = "#", "@"
_MAX_BYTES = 2**20
_MAX_LINES = 2000  # and as many characters in each
_MAX_NAME = 40
_FIELD = re.compile(r"\s*(name|author|date|comment)\s*[=:](.*)", re.IGNORECASE)
_WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])(?!\1|\2)[^\W\d_]")  # three different letters


class Maze(Struct, frozen=True):
    name: str
    width: int
    height: int
    walls: tuple[Point, ...]
    start: Point
    comment: str = ""

    def __str__(self) -> str:
        return self.name


def read_maze(path: Path) -> Maze:
    lines = re.split(r"\r\n?|\n", read_text(path, _MAX_BYTES))
    for number, line in enumerate(lines, 1):
        if max(number, len(line)) > _MAX_LINES:
            raise FileError(path, f"line {number}: the file is far too large for a maze.")
    first, end = _picture_span(path, lines)
    matches = filter(None, map(_FIELD.match, lines[:first] + lines[end:]))
    fields = {match[1].lower(): match[2].strip() for match in matches}
    first, rows = _trimmed(first, lines[first:end])
    _check_marks(path, first, rows)
    if _has_border(rows):
        first, rows = first + 1, [row[1:-1] for row in rows[1:-1]]
    _check_size(path, first, rows)

    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    floor = [point for point, mark in marks.items() if mark != WALL]
    if not floor:
        raise FileError(path, "this maze is all wall. Leave some floor.")
    width, height = len(rows[0]), len(rows)
    start = min(
        floor,
        key=lambda at: (marks[at] != START, (at[0] - width // 2) ** 2 + (at[1] - height // 2) ** 2),
    )
    walls = tuple(point for point, mark in marks.items() if mark == WALL)
    name = fields.get("name") or os.fsencode(path.stem).decode(errors="replace")
    return Maze(name[:_MAX_NAME], width, height, walls, start, fields.get("comment", ""))


def _picture_span(path: Path, lines: list[str]) -> tuple[int, int]:
    """The index of the picture's first line, and of the one after its last."""
    words = [line.strip().lower() for line in lines]
    if "start" not in words:
        if "end" in words:
            raise FileError(path, f"line {words.index('end') + 1}: `end` has no `start` above it.")
        header = [at for at, line in enumerate(lines) if _FIELD.match(line)]
        late = [at for at in header if any(words[n] for n in range(at) if n not in header)]
        notes = [at for at, line in enumerate(words) if at not in header and _is_note(line)]
        if stray := notes or late:
            raise FileError(
                path,
                f"line {stray[0] + 1}: this is no row of the picture. Put the picture between a "
                "line `start` and a line `end`.",
            )
        return (header[-1] + 1 if header else 0), len(lines)
    first = words.index("start") + 1
    if "end" not in words[first:]:
        raise FileError(path, f"line {first}: `start` has no `end` below it.")
    return first, words.index("end", first)


def _is_note(line: str) -> bool:
    """Such as a title or a comment, which would otherwise be taken for floor."""
    return bool(_WORD.search(line)) and not line.endswith(WALL)


def _trimmed(first: int, rows: list[str]) -> tuple[int, list[str]]:
    """The rows without the blank space around the picture, filled out to one width.

    Spaces are floor too, so they only count as a margin if the picture shows where it ends: with
    walls in its corners, or with another mark for its floor.
    """
    drawn = [row.rstrip() for row in rows if row.strip()]
    margin = min((row[: len(row) - len(row.lstrip())] for row in drawn), key=len, default="")
    bare = [row.removeprefix(margin) for row in drawn]
    corners = {row[at] for row in bare[:1] + bare[-1:] for at in (0, -1)}
    if corners == {WALL} or set("".join(bare)) - {WALL, START, " ", "\t"}:
        rows = [row.rstrip().removeprefix(margin) for row in rows]
    used = [at for at, row in enumerate(rows) if row] or [0]
    width = max(map(len, rows), default=0)
    return first + used[0], [row.ljust(width) for row in rows[used[0] : used[-1] + 1]]


def _has_border(rows: list[str]) -> bool:
    return len(rows) > 2 and set(rows[0] + rows[-1] + "".join(r[0] + r[-1] for r in rows)) == {WALL}


def _check_marks(path: Path, first: int, rows: list[str]) -> None:
    starts = 0
    for number, row in enumerate(rows, first + 1):
        starts += row.count(START)
        if "\t" in row:
            raise FileError(path, f"line {number}: a tab has no certain width. Use spaces.")
        if starts > 1:
            raise FileError(path, f"line {number}: this is a second @, and a maze has one start.")
    marks = set("".join(rows)) - {START}
    if WALL not in marks and len(marks) > 1 and (others := marks - {" ", "."}):
        raise FileError(path, f"there is no # in it. Only # is a wall, and {max(others)} is floor.")


def _check_size(path: Path, first: int, rows: list[str]) -> None:
    limits = f"Inside its border, each side of a maze is from {MIN_SIDE} to {MAX_SIDE} tiles."
    if not (rows and rows[0]):
        raise FileError(path, "there is no picture. Draw walls as # and the start as @.")
    width, height = len(rows[0]), len(rows)
    if width > MAX_SIDE:
        longest = max(range(height), key=lambda at: len(rows[at].rstrip()))
        raise FileError(path, f"line {first + longest + 1}: the maze is {width} wide. {limits}")
    if height > MAX_SIDE:
        raise FileError(path, f"line {first + MAX_SIDE + 1}: the maze is {height} high. {limits}")
    if min(width, height) < MIN_SIDE:
        raise FileError(path, f"line {first + 1}: the maze is only {width}x{height}. {limits}")
