"""Every test has a data folder of its own, and can run commands without starting a process."""

import json
import shlex
from typing import NamedTuple

import pytest
import tomli_w

from hexcrawl_tui.commands import run


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXCRAWL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def hexcrawl(capsys, home):
    """Runs a command, and insists on its exit status."""

    def command(*arguments, status=0):
        capsys.readouterr()
        result = Result(run([str(argument) for argument in arguments]), *capsys.readouterr())
        reports = (report.read_text("utf-8") for report in home.glob("crash-*.txt"))
        assert result.status == status, result.err + "".join(reports)
        return result

    return command


class Game:
    """A campaign folder, played through the commands."""

    def __init__(self, folder, hexcrawl):
        self.folder, self.hexcrawl = folder, hexcrawl

    def do(self, line):
        return self.hexcrawl("do", self.folder, *shlex.split(line)).out

    def refuses(self, line):
        """Gives the message, and insists that nothing changed."""
        before = self.show()
        message = self.hexcrawl("do", self.folder, *shlex.split(line), status=2).err
        assert message.strip()
        assert self.show() == before
        return message

    def text(self, *arguments):
        return self.hexcrawl("show", self.folder, *arguments).out

    def show(self, *arguments):
        """The truth, unless `--players` is among the arguments."""
        return json.loads(self.text(*arguments, "--json", "--gm"))


@pytest.fixture
def game(tmp_path, hexcrawl):
    """Makes a campaign from TOML text, from data, or from a rule set's sample."""

    def make(campaign=None, *, sample=None, seed=1, name="campaign"):
        folder = tmp_path / name
        if sample:
            hexcrawl("new", folder, "--rules", sample, "--sample", "--seed", seed)
        else:
            folder.mkdir()
            text = campaign if isinstance(campaign, str) else tomli_w.dumps(campaign)
            (folder / "campaign.toml").write_text(text, encoding="utf-8")
        return Game(folder, hexcrawl)

    return make
