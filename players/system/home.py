"""Where the user's files live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("SNAKETUI_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("snaketui")


def saves_folder() -> Path:
    return home() / "saves"


def replays_folder() -> Path:
    return home() / "replays"


def mazes_folder() -> Path:
    return home() / "mazes"


def user_folders() -> tuple[Path, Path]:
    return saves_folder(), replays_folder()
