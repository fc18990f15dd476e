"""A game as an animated GIF."""

import math
import unicodedata
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from players.game.record import Array
from players.game.replay import Replay
from players.playback.timeline import Timeline
from snaketui.exports.gif_picture import Picture
from snaketui.themes import palette_for
from snaketui.widgets.outcome import outcome_badge
from snaketui.wording import printable

GIF_SECONDS = 65  # at most; 1,000 moves fit at the usual speed

_UNCHANGED = 255  # the transparent colour
_KEEP = 1  # what a viewer is to do with a frame before it draws the next
_TRAILER = b";"
# In milliseconds.
_USUAL_DELAY, _LEAST_DELAY, _RUSHED_DELAY = 60, 40, 100
_OPENING, _CLOSING, _SWEEP_DELAY = 500, 2000, 50
_SWEEP_FRAMES = 10
_AROUND_THE_MOVES = _OPENING + _CLOSING + _SWEEP_FRAMES * _SWEEP_DELAY
_MOST_FLUID_STRIDE = 3


class GifTiming(NamedTuple):
    stride: int  # moves a frame
    delay: int  # milliseconds a frame

    @classmethod
    def of(cls, moves: int, seconds: int) -> "GifTiming":
        """The app's usual speed, or the least faster one at which all ends within `seconds`."""
        room = seconds * 1000 - _AROUND_THE_MOVES
        stride = math.ceil(moves / (room // _LEAST_DELAY)) or 1
        if stride > _MOST_FLUID_STRIDE:  # no eye follows the moves now, and each frame is costly
            return cls(math.ceil(moves / (room // _RUSHED_DELAY)), _RUSHED_DELAY)
        frames = math.ceil(moves / stride) or 1
        return cls(stride, min(_USUAL_DELAY, room // frames // 10 * 10))


def gif_of(replay: Replay, theme: str = "dark", seconds: int = GIF_SECONDS) -> bytes:
    """Each frame holds only the pixels that changed, and none is kept in memory but the last."""
    timeline, palette = Timeline.of_replay(replay), palette_for(theme)
    stride, delay = GifTiming.of(len(replay.moves), seconds)
    caption = _in_ascii(replay.player[:80]) + f", {stride:,} moves a frame" * (stride > 1)
    picture = Picture(replay.setup, caption, palette, sped_up=stride > _MOST_FLUID_STRIDE)
    animation = _Animation(picture)
    while True:
        game = timeline.game
        picture.show(game)
        picture.show_status(f"Score {game.score:,}")
        animation.add(delay if timeline.position else _OPENING)
        if not timeline.advance(stride):
            break
    if timeline.over:
        ending, badge = outcome_badge(game)
        picture.show_status(f"{ending}. Score {game.score:,}", getattr(palette, badge))
        for step in range(_SWEEP_FRAMES):
            picture.show(game, (step + 1) / _SWEEP_FRAMES)
            animation.add(_SWEEP_DELAY)
    animation.add(_CLOSING)
    return animation.finished()


def _in_ascii(name: str) -> str:
    """Pillow's own font has no other letters. Accents are dropped, and the rest become "?"."""
    letters = unicodedata.normalize("NFKD", printable(name))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return bare.encode("ascii", "replace").decode()


class _Animation:
    def __init__(self, picture: Picture) -> None:
        self._pixels = picture.pixels
        self._shown = np.full_like(picture.pixels, _UNCHANGED)
        first = Image.fromarray(picture.pixels)
        first.putpalette(np.resize(picture.colours, (256, 3)).astype(np.uint8).tobytes())
        self._parts = GifImagePlugin.getheader(first, info={"loop": 0})[0]

    def add(self, delay: int) -> None:
        """The picture as it is now."""
        changed = self._pixels != self._shown
        rows = _span(changed.any(axis=1))
        columns = _span(changed[rows].any(axis=0))
        patch = np.where(changed[rows, columns], self._pixels[rows, columns], np.uint8(_UNCHANGED))
        self._shown[rows, columns] = self._pixels[rows, columns]
        self._parts += GifImagePlugin.getdata(
            Image.fromarray(patch),
            (columns.start, rows.start),
            duration=delay,
            transparency=_UNCHANGED,
            disposal=_KEEP,
        )

    def finished(self) -> bytes:
        return b"".join([*self._parts, _TRAILER])


def _span(flags: Array) -> slice:
    """From the first that is set to the last. A frame is never empty."""
    places = np.flatnonzero(flags).tolist() or [0]
    return slice(places[0], places[-1] + 1)
