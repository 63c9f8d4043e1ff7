"""The app in a real terminal that is closed, in a process that is killed, and after an error."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds, after which a test has hung
LAUNCH = """
import fcntl, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
{}
from hexcrawl_tui.commands import main
main()
"""
FAILING = """
import hexcrawl_tui.screen.dialogs.form as form
def fail(self):
    secret = "the miller is a " + "wolf"
    raise KeyError(secret)
form.Form.cancel = fail
"""


class Terminal:
    def __init__(self, folder, prelude):
        self.end, other = os.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", LAUNCH.format(prelude), str(folder)],
            stdin=other, stdout=other, stderr=other, cwd=ROOT, start_new_session=True,
            env=os.environ | {"COLUMNS": "120", "LINES": "40", "TERM": "xterm-256color"},
        )  # fmt: skip
        os.close(other)

    def until(self, condition):
        limit = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < limit, self.shown[-2000:]
            if select.select([self.end], [], [], 0.02)[0]:
                with suppress(OSError):  # The app has ended.
                    self.shown += os.read(self.end, 1 << 16)

    def type(self, keys, until):
        os.write(self.end, keys)
        self.until(lambda: until in self.shown)

    def close(self):
        if self.end is not None:
            os.close(self.end)
            self.end = None


@contextmanager
def half_typed_note(folder, prelude="", before=lambda: None):
    terminal = Terminal(folder, prelude)
    try:
        terminal.type(b"", until=b"LOG")
        before()
        os.write(terminal.end, b"w")
        terminal.type(b"n", until=b"Ctrl+S done")
        terminal.type(b"eels rise", until=b"eels rise")
        yield terminal
        terminal.process.wait(PATIENCE)
    finally:
        terminal.process.kill()
        terminal.process.wait()
        terminal.close()


async def note_on_return(opened, folder):
    async with opened(folder) as user:
        await user.press("n")
        return user.screen


@pytest.mark.parametrize("ending", ["closed", "terminated", "killed"])
async def test_a_half_typed_note_outlasts_the_app(game, opened, ending):
    folder = game(sample="thar").folder
    with half_typed_note(folder) as terminal:
        if ending == "closed":
            terminal.close()
        elif ending == "terminated":
            terminal.process.send_signal(signal.SIGTERM)
            terminal.until(lambda: terminal.process.poll() is not None)
        else:
            drafts = folder / ".drafts.json"
            terminal.until(lambda: drafts.exists() and b"eels rise" in drafts.read_bytes())
            terminal.process.kill()
    assert "eels rise" in await note_on_return(opened, folder)


async def test_closing_the_terminal_rescues_a_game_whose_folder_has_gone(game, opened, home):
    folder = game(sample="thar").folder
    with half_typed_note(folder, before=lambda: folder.rename(folder.with_name("x"))) as terminal:
        terminal.close()
    assert "eels rise" in await note_on_return(opened, home / "campaign-rescued")


async def test_an_unforeseen_error_saves_and_says_three_lines(game, opened, home):
    folder = game(sample="thar").folder
    with half_typed_note(folder, FAILING) as terminal:
        terminal.type(b"\x1b", until=b".txt")
    said = terminal.shown[terminal.shown.index(b"hexcrawl has stopped") :].decode().splitlines()
    assert len(said) == 3 and said[1] == "The game is saved."
    assert b"wolf" not in terminal.shown and b"Traceback" not in terminal.shown
    assert "KeyError" in next(home.glob("crash-*.txt")).read_text("utf-8")
    assert terminal.process.returncode == 1
    assert "eels rise" in await note_on_return(opened, folder)


def test_escape_acts_at_once_however_long_textual_would_wait(game, monkeypatch):
    """This fails if Textual no longer reads its keys in the way that `escape_key` relies on."""
    monkeypatch.setenv("ESCDELAY", str(10_000 * PATIENCE))  # milliseconds
    with half_typed_note(game(sample="thar").folder) as terminal:
        terminal.type(b"\x1b", until=b"Esc again throws it away")
        terminal.process.kill()
