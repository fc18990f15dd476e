"""What the app remembers between runs."""

from msgspec import Struct

from players.game.setup import Setup
from snaketui.runtime.speeds import PLAY_SPEEDS, WATCH_SPEEDS


class Preferences(Struct, tag_field="kind", tag="settings"):
    version: int = 1
    rules: str = "classic"
    width: int = 10
    height: int = 10
    play_speed: str = "normal"
    watch_speed: str = "15/s"
    overlay: bool = True
    theme: str = "dark"
    keys: dict[str, str] = {}  # those that were changed, by id

    def __post_init__(self) -> None:
        Setup(self.rules, self.width, self.height)
        for name, known in (("play_speed", PLAY_SPEEDS), ("watch_speed", WATCH_SPEEDS)):
            if getattr(self, name) not in known:
                raise ValueError(f"{name} must be one of: {', '.join(known)}")

    @property
    def setup(self) -> Setup:
        return Setup(self.rules, self.width, self.height)
