"""What the app remembers between runs."""

from typing import Annotated

from msgspec import Meta, Struct

from players.game.grid import Point
from players.game.setup import Setup, Walls
from snaketui.runtime.speeds import PLAY_SPEEDS, WATCH_SPEEDS

BELLS = {"off": "never", "end": "at the end", "fruit": "at each fruit too"}

_Keys = Annotated[str, Meta(pattern=r"^[^,\s]+(,[^,\s]+)*$")]


class Preferences(Struct, tag_field="kind", tag="settings"):
    version: int = 1
    # The board, with the fields of a `Setup`.
    rules: str = "classic"
    width: int = 10
    height: int = 10
    wrap: bool = False
    walls: Walls = ()
    start: Point | None = None
    maze: str = ""

    play_speed: str = "normal"
    watch_speed: str = "15/s"
    overlay: bool = True
    theme: str = "dark"
    bell: str = "off"
    keys: dict[str, _Keys] = {}  # those that were changed, by id

    def __post_init__(self) -> None:
        _ = self.setup  # which refuses a board that cannot be played
        for name, known in (
            ("play_speed", PLAY_SPEEDS),
            ("watch_speed", WATCH_SPEEDS),
            ("bell", BELLS),
        ):
            if getattr(self, name) not in known:
                raise ValueError(f"{name} must be one of: {', '.join(known)}")

    @property
    def setup(self) -> Setup:
        return Setup(**{name: getattr(self, name) for name in Setup.__struct_fields__})
