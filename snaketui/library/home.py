"""Where the user's files live."""

import os
import re
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

if TYPE_CHECKING:
    from players.game.replay import Replay


def home() -> Path:
    chosen = os.environ.get("SNAKETUI_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("snaketui")


def saves_folder() -> Path:
    return home() / "saves"


def replays_folder() -> Path:
    return home() / "replays"


def user_folders() -> tuple[Path, Path]:
    return saves_folder(), replays_folder()


def file_stem(text: str) -> str:
    """A name that is safe on any file system, made from any text."""
    return re.sub(r"[^\w+-]+", "-", text).strip("-")[:80] or "game"


def replay_stem(replay: "Replay") -> str:
    return f"{file_stem(replay.player)[:40]}-{replay.setup.size}-seed{replay.seed}"


def unused_path(folder: Path, stem: str) -> Path:
    """`stem-1.json`, or the first like it that no file or starting run has taken."""
    paths = (folder / f"{file_stem(stem)}-{number}.json" for number in count(1))
    return next(
        path
        for path in paths
        if not (os.path.lexists(path) or os.path.lexists(path.with_name(f".{path.name}.lock")))
    )
