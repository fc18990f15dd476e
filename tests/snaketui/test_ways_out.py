import signal

import pytest

from players.learned.storage import load_save
from tests.terminal import SNAKETUI, Terminal

WAYS_OUT = {
    "q": lambda terminal: (terminal.type("q"), terminal.wait_for("quit\\?"), terminal.type("y")),
    "Ctrl+C": lambda terminal: terminal.type("\x03"),
    "Ctrl+Q": lambda terminal: terminal.type("\x11"),
    "SIGTERM": lambda terminal: terminal.process.send_signal(signal.SIGTERM),
    "closed terminal": Terminal.hang_up,
}


def the_save(home):
    (path,) = (home / "saves").glob("*.json")
    return load_save(path)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_every_way_out_of_the_app_leaves_a_checkpoint_and_a_sound_terminal(home, way):
    with Terminal(*SNAKETUI) as terminal:
        terminal.wait_for("Steer to start")
        terminal.type("2")
        terminal.wait_for("population")
        terminal.type(" ")
        terminal.wait_for("validation")
        WAYS_OUT[way](terminal)
        terminal.wait_for_exit()
        if way != "closed terminal":
            assert terminal.restored
            assert b"--resume" in terminal.output
    assert the_save(home).checkpoint and the_save(home).done > 0


@pytest.mark.parametrize("redirection", ["2>{log}", "2>&-"])
def test_the_app_draws_on_the_terminal_wherever_errors_are_sent(tmp_path, redirection):
    (log := tmp_path / "log").touch()
    script = f'exec "$@" {redirection.format(log=log)}'
    with Terminal("/bin/sh", "-c", script, "sh", *SNAKETUI) as terminal:
        terminal.wait_for("Steer to start")
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
    assert log.read_text() == ""


def test_keys_that_come_in_one_burst_act_in_order(home):
    with Terminal(*SNAKETUI) as terminal:
        terminal.wait_for("Steer to start")
        terminal.type("2")
        terminal.wait_for("population")
        terminal.type("\x1b[D ")
        terminal.wait_for("has finished")
    assert the_save(home).kind == "qtable"


@pytest.mark.parametrize("way", ["Ctrl+C", "SIGTERM", "closed terminal"])
def test_a_stopped_train_command_leaves_a_checkpoint(home, way):
    with Terminal(*SNAKETUI, "train", "qtable", "--steps", 10**12) as terminal:
        terminal.wait_for("moves/s")
        WAYS_OUT[way](terminal)
        assert terminal.wait_for_exit() > 0
        assert way == "closed terminal" or b"train qtable --resume" in terminal.output
    assert the_save(home).checkpoint and the_save(home).done > 0


@pytest.mark.parametrize("command", ["watch", "bench"])
def test_a_stuck_player_does_not_block_quitting(tmp_path, command):
    marker = tmp_path / "stuck"
    source = f"def choose(view):\n    open({str(marker)!r}, 'w')\n    while True: pass"
    (tmp_path / "stuck.py").write_text(source)
    with Terminal(*SNAKETUI, command, tmp_path / "stuck.py") as terminal:
        while not marker.exists():
            assert terminal.process.poll() is None
            terminal.read(0.05)
        terminal.type("\x03")
        terminal.wait_for_exit()
        assert b"Traceback" not in terminal.output
