"""The commands printed in the docs work, and none is left out."""

import io
import re
import shlex
from pathlib import Path

import pytest

from hexcrawl_tui.commands.arguments import COMMANDS
from hexcrawl_tui.game.rules import NAMES, rule_set
from hexcrawl_tui.store.driver import AT_ANY_TIME
from tests.rules.headless import campaign_of

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS_PAGE = (DOCS / "commands.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", ["commands.md", "saves.md", "playing.md", "rule-files.md", "tables.md", "worlds.md"]
)
def test_the_printed_commands_run(hexcrawl, home, monkeypatch, tmp_path, page):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    commands = re.findall(r"(.+?)(?: <<'END'\n(.*?)END)?\n", "".join(blocks), re.DOTALL)
    assert len(commands) > 1
    for line, standard_input in commands:
        match shlex.split(line):
            case ["echo", text, ">", path]:
                Path(path.replace("$HEXCRAWL_HOME", str(home))).write_text(text)
            case [program, *arguments]:
                monkeypatch.setattr("sys.stdin", io.StringIO(standard_input))
                assert program == "hexcrawl" and hexcrawl(*arguments).out


def new_campaign_rules(name):
    return rule_set(name).under(campaign_of({"rules": name}).house)


def test_every_command_and_action_is_documented():
    actions = [action for name in NAMES for action in new_campaign_rules(name).actions]
    for word in (*(f"hexcrawl {name}" for name in COMMANDS), *actions, *AT_ANY_TIME):
        assert re.search(f"`{word}[` ]", COMMANDS_PAGE), word


@pytest.mark.parametrize("rules", NAMES)
def test_every_key_of_the_state_is_documented(game, rules):
    assert [key for key in game(sample=rules).show() if f"`{key}`" not in COMMANDS_PAGE] == []
