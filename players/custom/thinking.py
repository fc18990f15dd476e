"""The dict that `choose` may return: its move, and the thinking that the board and panels draw."""

import math
import pickle
import reprlib
from collections import OrderedDict
from collections.abc import Mapping
from itertools import islice, pairwise
from operator import index
from typing import Any

import numpy as np

from players.custom.view import View
from players.explanation import Explanation, Thought
from players.game.grid import DIRECTION_NAMES, MAX_TILES, Point, tile_at
from players.game.overlay import Overlay, Shape
from players.senses.own import names_problem, own_senses

_KEYS = ("move", "route", "marks", "scores", "inputs", "note")
_DIRECTIONS = '"up", "right", "down" or "left"'
_MOST_NOTE = 500  # characters
_MOST_LOG_BYTES = 2**26


class BadAnswer(Exception):
    """The message goes on from "choose returned"."""


def read_answer(answer: Any, view: View) -> tuple[str, dict[str, Any]]:
    """The move, and the rest checked and as built-in types."""
    if not isinstance(answer, Mapping):
        raise BadAnswer(
            f'{reprlib.repr(answer)}. It must return {_DIRECTIONS}, or a dict with a "move".'
        )
    for key in answer.keys() - _KEYS:
        raise BadAnswer(f"a dict with the key {reprlib.repr(key)}. Choose: {', '.join(_KEYS)}.")
    move, route, marks, scores, inputs, note = map(answer.get, _KEYS)
    if not (isinstance(move, str) and move in DIRECTION_NAMES):
        raise BadAnswer(f'a dict whose "move" is {reprlib.repr(move)}. It must be {_DIRECTIONS}.')
    route = _tiles("route", route, view)
    route = route[1:] if route[:1] == [view.body[0]] else route
    return move, {
        "move": str(move),
        "route": route,
        "is_joined": all(_are_beside(*pair, view) for pair in pairwise([view.body[0], *route])),
        "marks": _tiles("marks", marks, view),
        "scores": _scores(scores),
        "inputs": _inputs(inputs),
        "note": "" if note is None else str(note)[:_MOST_NOTE],
    }


class ThinkingLog:
    """The thinking behind one game's moves, pickled. A full log drops the earliest."""

    def __init__(self) -> None:
        self._seed: int | None = None
        self._by_move: OrderedDict[int, bytes] = OrderedDict()
        self._bytes = 0
        self._end = 0  # the first move that has yet to be chosen

    def start_from(self, seed: int, move: int) -> None:
        while self._by_move and (seed != self._seed or next(reversed(self._by_move)) >= move):
            self._bytes -= len(self._by_move.popitem()[1])
        self._seed, self._end = seed, move

    def add(self, first_move: int, thinking: list[bytes]) -> None:
        self._by_move.update(pair for pair in enumerate(thinking, first_move) if pair[1])
        self._bytes += sum(map(len, thinking))
        self._end = first_move + len(thinking)
        while self._bytes > _MOST_LOG_BYTES:
            self._bytes -= len(self._by_move.popitem(last=False)[1])

    def of_move(self, seed: int, move: int) -> Explanation:
        if seed != self._seed or move >= self._end or not self._by_move:
            return Explanation()
        if pickled := self._by_move.get(move):
            return _explanation_of(pickle.loads(pickled))
        return Explanation("No thinking is kept for this move.")


def _explanation_of(thinking: Explanation | dict[str, Any]) -> Explanation:
    """From `read_answer`. A champion's is ready as it is."""
    if isinstance(thinking, Explanation):
        return thinking
    shapes = {"marks": Shape.AREA, "route": Shape.ROUTE if thinking["is_joined"] else Shape.AREA}
    overlays = [
        Overlay(shape, key, np.array([tile_at(x, y) for x, y in thinking[key]]))
        for key, shape in shapes.items()
        if thinking[key]
    ]
    inputs, scores, move = thinking["inputs"], thinking["scores"], thinking["move"]
    if scores:  # the move is shown among them, whatever its score
        scores = {
            way: scores.get(way, math.nan) for way in DIRECTION_NAMES if way in (*scores, move)
        }
    thought = None
    if inputs or scores:
        senses, moves = own_senses("choose", tuple(inputs)), tuple(scores) or (move,)
        values = list(inputs.values()), list(scores.values())
        thought = Thought(
            senses,
            *values,
            "score",
            moves=moves,
            directions=[*map(DIRECTION_NAMES.index, moves)],
            chosen=moves.index(move),
        )
    return Explanation(thinking["note"] or f"It chose {move}.", overlays=overlays, thought=thought)


def _tiles(key: str, given: Any, view: View) -> list[Point]:
    """Those off the board are left out, as a player may well mark the wall that it fears."""
    try:
        tiles = [(index(x), index(y)) for x, y in islice(() if given is None else given, MAX_TILES)]
    except (TypeError, ValueError):
        raise _bad(key, given, "a list of tiles, such as [(3, 4), (3, 5)]") from None
    return [(x, y) for x, y in tiles if 0 <= x < view.width and 0 <= y < view.height]


def _are_beside(one: Point, other: Point, view: View) -> bool:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    if view.wrap:
        across, down = min(across, view.width - across), min(down, view.height - down)
    return across + down == 1


def _scores(given: Any) -> dict[str, float]:
    if given is None:
        return {}
    try:
        named = (
            given if isinstance(given, Mapping) else dict(zip(DIRECTION_NAMES, given, strict=True))
        )
        if named.keys() <= set(DIRECTION_NAMES):
            return {way: _number(named[way]) for way in DIRECTION_NAMES if way in named}
    except (TypeError, ValueError, OverflowError):
        pass
    raise _bad("scores", given, 'a number for each direction, such as {"up": 0.7, "left": 0.3}')


def _inputs(given: Any) -> dict[str, float]:
    if given is None or (isinstance(given, Mapping) and not given):
        return {}
    try:
        inputs = {name: _number(value) for name, value in given.items()}
        if any(map(math.isinf, inputs.values())):
            raise ValueError
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise _bad("inputs", given, 'finite named numbers, such as {"danger": 1.0}') from None
    if problem := names_problem(list(inputs)):
        raise BadAnswer(f"a dict with {problem}.")
    return {str(name): value for name, value in inputs.items()}


def _number(value: Any) -> float:
    """An infinity is one, as it is often a fatal move's score. Text and NaN are not."""
    if math.isnan(value):
        raise ValueError
    return float(value)


def _bad(key: str, given: Any, wanted: str) -> BadAnswer:
    return BadAnswer(f'a dict whose "{key}" is {reprlib.repr(given)}. It must be {wanted}.')
