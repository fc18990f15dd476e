"""A sense set's picture of what it sees, in colour."""

from typing import NamedTuple

from rich.style import Style
from textual.color import Color

from players.explanation import Thought
from players.game.grid import Point
from players.senses.sense_set import SenseSet
from snaketui.themes import Palette, ink

_SYMBOLS = {
    "^": "↑ ",
    ">": "→ ",
    "v": "↓ ",
    "<": "← ",
    ".": "· ",
    "*": "()",
    "@": "◆ ",
    "o": "∘ ",
    "#": "# ",
}


class Patch(NamedTuple):
    text: str
    style: Style
    position: int | None  # of the input that it shows


class _Pixel(NamedTuple):
    mark: str
    colour: Color
    position: int | None


class InputPicture:
    """What lies off the board is cut away. The picture keeps the largest size that it has had."""

    def __init__(self, senses: SenseSet) -> None:
        self._senses = senses
        self._at: dict[Point, list[int]] = {}
        for position, each in enumerate(senses.inputs):
            if each.place:
                self._at.setdefault(each.place, []).append(position)
        self._width = self._height = 0

    @property
    def least_rows(self) -> int:
        return (self._height + 1) // 2

    def draw(
        self, thought: Thought, pointed: int | None, width: int, rows: int, palette: Palette
    ) -> list[list[Patch]]:
        """Two columns a tile if there is room, and else half a cell."""
        pixels = self._pixels(thought, pointed, palette)
        if self._height <= rows and 2 * self._width <= width:
            return [[_whole(pixel, palette) for pixel in row] for row in pixels]
        pixels.append([_Pixel(" ", palette.background, None)] * self._width)
        return [list(map(_halves, *pixels[y : y + 2])) for y in range(0, self._height, 2)]

    def _pixels(
        self, thought: Thought, pointed: int | None, palette: Palette
    ) -> list[list[_Pixel]]:
        assert self._senses.picture
        marks, inputs = self._senses.picture(thought.inputs), self._senses.inputs
        middle = len(marks) // 2
        ys = [y for y, row in enumerate(marks) if row.strip()]
        left = min(len(marks[y]) - len(marks[y].lstrip()) for y in ys)
        right = max(len(marks[y].rstrip()) for y in ys)
        self._width, self._height = max(self._width, right - left), max(self._height, len(ys))
        colours = {
            " ": palette.background,
            ".": palette.surface,
            "#": palette.wall,
            "*": palette.red,
            "@": palette.foreground,
        }
        lit = {inputs[at].place: palette.gold for at in thought.mattered}
        if pointed is not None:
            lit[inputs[pointed].place] = palette.blue
        body, pixels = palette.faded(palette.green, 0.75), []
        for y in range(ys[0], ys[0] + self._height):
            row = []
            for x in range(left, left + self._width):
                mark, place = (
                    marks[y][x : x + 1] if y < len(marks) else "",
                    (x - middle, y - middle),
                )
                mark = mark or " "
                here = self._at.get(place, []) if mark != " " else []
                on = (at for at in here if thought.inputs[at])
                colour = colours.get(mark, body)
                if place in lit and (mark != "*" or lit[place] == palette.blue):
                    colour = lit[place]
                row.append(_Pixel(mark, colour, next(on, here[-1] if here else None)))
            pixels.append(row)
        return pixels


def _whole(pixel: _Pixel, palette: Palette) -> Patch:
    line = palette.shadow if pixel.mark == "." else palette.background
    return Patch(_SYMBOLS.get(pixel.mark, "  "), ink(line, pixel.colour), pixel.position)


def _halves(upper: _Pixel, lower: _Pixel) -> Patch:
    position = lower.position if upper.mark in ". " and lower.mark != " " else upper.position
    return Patch("▄", ink(lower.colour, upper.colour), position)
