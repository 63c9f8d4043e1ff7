"""Pipes, printed commands, dropped paths and editors, as Windows and macOS have them."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexcrawl_tui.basics import shell
from hexcrawl_tui.screen.dialogs.text_editor import edit_externally

ROOT = Path(__file__).parents[2]
APP = SimpleNamespace(suspend=nullcontext)


def piped(*arguments, given=b""):
    """Runs a command in a process whose pipes would be cp1252, as on Windows."""
    command = [sys.executable, "-m", "hexcrawl_tui", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, input=given, capture_output=True, env=environment, cwd=ROOT)


def test_pipes_are_utf8_in_and_out(game):
    folder = game(sample="thar").folder
    script = '\ufeffnote text="café 龍"\r\n'.encode()
    assert "café 龍" in piped("do", folder, "-", given=script).stdout.decode()
    log = json.loads(piped("show", folder, "log", "--json").stdout.decode())
    assert "café 龍" in str(log)
    assert "龍" in piped("do", folder, "龍").stderr.decode()


def test_a_long_forecast_starts_other_processes_quietly(game):
    done = piped("forecast", game(sample="thar").folder, "0908", "--json")
    assert (done.returncode, done.stderr) == (0, b"")
    assert [pace["trips"] for pace in json.loads(done.stdout)["paces"].values()] == [200] * 3


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_script_in_another_encoding_is_refused_and_not_garbled(game, encoding):
    thar = game(sample="thar")
    done = piped("do", thar.folder, "-", given='note text="café"\n'.encode(encoding))
    assert done.returncode == 2 and b"UTF-8" in done.stderr
    assert "caf" not in thar.text("log")


@pytest.mark.parametrize(
    ("name", "printed"),
    [("fen", "fen"), ("café", "café"), ("Bob's fen", '"Bob\'s fen"'), ("D&D", '"D&D"')],
)
def test_printed_commands_suit_cmd_and_powershell(hexcrawl, monkeypatch, name, printed):
    monkeypatch.setattr(shell, "WINDOWS", True)
    assert hexcrawl("new", name, "--sample").out.endswith(f"hexcrawl {printed}\n")


@pytest.mark.skipif(sys.platform != "win32", reason="It needs cmd.exe.")
def test_cmd_runs_a_printed_command(hexcrawl, tmp_path):
    word = hexcrawl("new", tmp_path / "Bob's D&D (1)", "--sample").out.rpartition(": hexcrawl ")[2]
    command = f'"{sys.executable}" -m hexcrawl_tui check {word.strip()}'
    assert subprocess.run(command, shell=True, input=b"", capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("windows", "dropped", "path"),
    [
        (False, r"/a/Encounters\ \(1\).csv ", "/a/Encounters (1).csv"),
        (False, r"/a/D\&D/Bob\'s\ map.wxx", "/a/D&D/Bob's map.wxx"),
        (False, r"/a/the\ Smiths\'", "/a/the Smiths'"),
        (False, r"'/a/Bob'\''s map.wxx' ", "/a/Bob's map.wxx"),
        (False, "/a/Bob's map.wxx", "/a/Bob's map.wxx"),
        (False, "'/a/half typed", "/a/half typed"),
        (False, "file:///a/D%26D%20map.wxx", str(Path("/a/D&D map.wxx"))),
        (True, r'"C:\My maps\(old)\Bob.wxx"', r"C:\My maps\(old)\Bob.wxx"),
        (True, r"\\server\maps\_a.wxx", r"\\server\maps\_a.wxx"),
        (True, r"& 'C:\maps\Bob''s map.wxx'", r"C:\maps\Bob's map.wxx"),
    ],
)
def test_dropped_paths(monkeypatch, windows, dropped, path):
    monkeypatch.setattr(shell, "WINDOWS", windows)
    assert shell.dropped_path(dropped) == path


def install_editor(folder, name):
    """A program that writes its first argument into the file that is its last."""
    folder.mkdir()
    script = folder / "edit.py"
    script.write_text(
        "import sys, pathlib\npathlib.Path(sys.argv[-1]).write_text(sys.argv[1], 'utf-8-sig')"
    )
    if sys.platform == "win32":
        (program := folder / f"{name}.cmd").write_text(f'@"{sys.executable}" "{script}" %*\n')
    else:
        (program := folder / name).write_text(f'#!/bin/sh\n"{sys.executable}" "{script}" "$@"\n')
        program.chmod(0o755)
    return program


@pytest.mark.parametrize("setting", ["code --wait", '"{}" --wait', "{} --wait"])
def test_an_editor_is_started_by_its_name_or_its_path(tmp_path, monkeypatch, setting):
    program = install_editor(tmp_path / "Program Files", "code")
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", setting.format(program))
    assert edit_externally(APP, "before") == "--wait"


@pytest.mark.skipif(sys.platform == "win32", reason="It stands in for the platforms' editors.")
@pytest.mark.parametrize(
    ("platform", "name"), [("win32", "notepad"), ("darwin", "open"), ("linux", "vi")]
)
def test_with_no_editor_set_the_platforms_own_is_used(tmp_path, monkeypatch, platform, name):
    monkeypatch.setenv("PATH", str(install_editor(tmp_path / "bin", name).parent))
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)
    module = "hexcrawl_tui.screen.dialogs.text_editor"
    monkeypatch.setattr(f"{module}.sys", SimpleNamespace(platform=platform))
    assert edit_externally(APP, "before") != "before"


def test_an_unforeseen_error_is_three_lines_and_a_report(game, hexcrawl, home, monkeypatch):
    def fail(*_, **__):
        raise KeyError("the miller is a wolf")

    thar = game(sample="thar")
    monkeypatch.setattr("hexcrawl_tui.store.store.Store.play", fail)
    said = hexcrawl("do", thar.folder, "rest", status=1).err
    (report,) = home.glob("crash-*.txt")
    assert len(said.splitlines()) == 3 and str(report) in said and "wolf" not in said
    assert "KeyError" in report.read_text("utf-8")
