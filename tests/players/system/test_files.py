import gzip
import json
import os
import pickle
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.game.replay import Replay
from players.learned.kinds import player_of
from players.learned.storage import SHIPPED, open_file
from players.playback.timeline import Timeline
from players.system.errors import InputError
from players.system.files import FileError, exclusive, read_text, write_json, write_whole
from tests.players.playback.test_timeline import EXAMPLE
from tests.support import damaged_copies, full_disk, json_values


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "save"
    write_whole(path, b"good")
    with full_disk(), pytest.raises(FileError, match=r"No space left.*Make room"):
        write_whole(path, b"newer")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"good", [path])


def test_a_file_too_large_to_open_again_does_not_replace_one_that_opens(tmp_path, monkeypatch):
    monkeypatch.setattr("players.system.files.MAX_FILE_BYTES", 9)
    write_json(tmp_path / "save", "good")
    with pytest.raises(FileError, match="would be over"):
        write_json(tmp_path / "save", "far too long")
    assert (tmp_path / "save").read_text() == '"good"\n'


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege there")
def test_writing_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_whole(tmp_path / "link", b"x")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"x"


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    write_whole(path := tmp_path / "save", b"old")
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        write_whole(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a reader is never in the way")
def test_a_reader_that_never_lets_go_is_named_as_the_cause(tmp_path):
    write_whole(path := tmp_path / "save", b"old")
    with path.open("rb"), pytest.raises(FileError, match="another program has it open"):
        write_whole(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        (b"PK\x03\x04\x14\0", "binary file"),
        (b"\x93NUMPY\x01\0v\0{'descr'", "binary file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "binary file"),
        ('{"name": "café"}'.encode("cp1252"), "Save it as UTF-8"),
        ('{"name": "café"}'.encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_only_text_is_told_to_change_its_encoding(tmp_path, data, advice):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(FileError, match=advice):
        read_text(tmp_path / "file")


def test_only_one_holder_may_write_a_file(tmp_path):
    path = tmp_path / "run.json"
    with exclusive(path), pytest.raises(FileError, match="another run"), exclusive(path):
        pass
    with exclusive(path):
        pass
    assert list(tmp_path.iterdir()) == []


def test_the_next_run_clears_away_what_a_killed_one_left(tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(os, "replace", lambda *_: None)
        killed.setattr(os, "unlink", lambda *_: None)
        for name in ("[run]", "other"):
            write_whole(tmp_path / name, b"half")
    with exclusive(tmp_path / "[run]"):
        pass
    assert [path.name[:7] for path in tmp_path.iterdir()] == [".other."]


@settings(max_examples=15)
@given(json_values)
def test_laying_out_json_changes_no_value(tmp_path, value):
    write_json(tmp_path / "file", [value] * 9 + [{"wide": [value] * 30}])
    assert json.loads((tmp_path / "file").read_bytes()) == [value] * 9 + [{"wide": [value] * 30}]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "it is empty"),
        (json.dumps(EXAMPLE).encode()[:60], "damaged"),
        (b"score,moves\n", "not a snaketui save"),
        (b'{"kind": "spreadsheet", "version": 1}', "its kind is 'spreadsheet'"),
        (b'{"kind": "neat", "version": 99}', "Upgrade snaketui"),
        (b'{"kind": "neat", "version": 1}', "missing required field"),
        (b'{"a":' * 100_000, "damaged"),
        (pickle.dumps({}), "export_network_json"),
        (gzip.compress(pickle.dumps({})), "export_network_json"),
        (json.dumps(EXAMPLE).encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause_and_left_alone(
    tmp_path, contents, cause
):
    path = tmp_path / "file.json"
    path.write_bytes(contents)
    with pytest.raises(FileError, match=cause) as raised:
        open_file(path)
    assert str(path) in str(raised.value)
    assert path.read_bytes() == contents


def test_a_file_saved_by_a_windows_editor_opens(tmp_path):
    text = json.dumps(EXAMPLE, indent=2).replace("\n", "\r\n")
    (tmp_path / "file").write_bytes(text.encode("utf-8-sig"))
    assert open_file(tmp_path / "file").score == 1


@pytest.mark.parametrize("source", ["replay", *sorted(path.name for path in SHIPPED.iterdir())])
@settings(max_examples=60)
@given(st.data())
def test_a_damaged_file_is_refused_or_plays(tmp_path, source, data):
    good = EXAMPLE if source == "replay" else json.loads((SHIPPED / source).read_text())
    (tmp_path / "file").write_text(json.dumps(data.draw(damaged_copies(good))))
    try:
        opened = open_file(tmp_path / "file")
        if isinstance(opened, Replay):
            line = Timeline.of_replay(opened)
        else:
            line = Timeline(opened.setup, 0, "champion", player_of(opened))
    except InputError as error:
        assert str(error)
    else:
        assert line.advance(20) == line.position <= 20
