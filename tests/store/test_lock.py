"""The lock that lets one program at a time write to a campaign."""

import subprocess
import sys
from pathlib import Path

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves import lock
from hexcrawl_tui.files.saves.lock import LOCK, hold_lock

COUNTER = """
import sys, pathlib
from hexcrawl_tui.files.saves import lock
lock.TIMEOUT = 60
count = pathlib.Path(sys.argv[1], "count")
for _ in range(200):
    release = lock.hold_lock(count.parent)
    count.write_text(str(int(count.read_text()) + 1))
    release()
"""


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(lock, "TIMEOUT", 0)


def test_a_folder_is_refused_until_it_is_released_and_nothing_is_left(tmp_path):
    (tmp_path / LOCK).write_text("left by a crash")
    release = hold_lock(tmp_path)
    with pytest.raises(Refusal, match="open in another hexcrawl"):
        hold_lock(tmp_path)
    release()
    hold_lock(tmp_path)()
    assert not list(tmp_path.iterdir())


def test_programs_that_take_turns_never_hold_it_together(tmp_path):
    (tmp_path / "count").write_text("0")
    command = [sys.executable, "-c", COUNTER, str(tmp_path)]
    processes = [subprocess.Popen(command, cwd=Path(__file__).parents[2]) for _ in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert (tmp_path / "count").read_text() == "800"


@pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be removed.")
def test_releasing_leaves_the_lock_of_a_folder_that_has_taken_its_place(tmp_path):
    release_old = hold_lock(tmp_path)
    (tmp_path / LOCK).unlink()
    release_new = hold_lock(tmp_path)
    release_old()
    with pytest.raises(Refusal, match="open in another hexcrawl"):
        hold_lock(tmp_path)
    release_new()
