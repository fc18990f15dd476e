import shutil
from pathlib import Path

import pytest

from players.learned.storage import SHIPPED
from players.roster.lookup import find_file, find_player
from players.system.errors import InputError
from players.system.home import saves_folder, user_folders
from snaketui.library.catalogue import entry_for, rename


def save_at(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return entry_for(Path(shutil.copy(SHIPPED / "qtable.json", path)))


@pytest.mark.parametrize("name", ["con", "NUL", "com1", "Lpt9.old", "aux.json", "prn .x"])
def test_a_name_that_windows_keeps_for_a_device_is_refused(name):
    entry = save_at(saves_folder() / "mine.json")
    with pytest.raises(InputError, match="device"):
        rename(entry, name)
    assert entry.path.exists()


@pytest.mark.parametrize("name", ["Mine", "console", "com10"])
def test_a_rename_may_change_only_the_case_or_start_like_a_device(name):
    renamed = rename(save_at(saves_folder() / "mine.json"), name)
    assert (renamed.name, list(saves_folder().glob("*.json"))) == (f"{name}.json", [renamed])


def test_each_file_has_a_name_that_leads_back_to_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = [saves_folder() / name for name in ("neat.json", "greedy.json", "mine.json")]
    elsewhere = [tmp_path / "other" / "neat.json", Path("mine.json"), Path("dqn.json")]
    for path in own + elsewhere:
        save_at(path)
    paths = [SHIPPED / "neat.json", *own, *elsewhere]
    names = [find_player(str(path)).name for path in paths]
    assert names[:4] == ["neat", "neat.json", "greedy.json", "mine"]
    assert [find_file(name, user_folders()) for name in names] == paths
