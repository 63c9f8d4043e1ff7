"""`docs/playing.md` and the README say what the app does."""

import re
import shlex
from pathlib import Path

from hexcrawl_tui.files.user.settings import read_settings
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.commands import key_name
from hexcrawl_tui.screen.play.bindings import GROUPS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
COMMANDS = [command for group in GROUPS.values() for command in group]


def test_every_command_exists_and_is_listed_with_its_keys():
    for command in COMMANDS:
        keys = "".join(f"`{key_name(key)}` " for key in command.bound_keys({}))
        assert f"| {keys}| {command.name} |" in PAGE
        assert callable(load(command.function))


def test_no_key_has_two_commands():
    keys = [key for command in COMMANDS for key in command.bound_keys({})]
    assert len(keys) == len(set(keys))


def test_the_settings_example_is_read(home):
    home.mkdir()
    (home / "settings.toml").write_text(re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    assert set(read_settings().keys) == {"undo", "go to"} <= {one.name for one in COMMANDS}


def test_the_readmes_commands_run(hexcrawl, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.findall("^hexcrawl (.*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE):
        hexcrawl(*shlex.split(line))
    assert (tmp_path / "shore.svg").exists()


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub("```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
