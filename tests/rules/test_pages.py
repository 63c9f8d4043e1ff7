"""The examples on each rule set's page work as printed."""

import shlex
from pathlib import Path

import pytest

from hexcrawl_tui.game.rules import NAMES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("rules", NAMES)
def test_the_example_plays(rules, hexcrawl, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = (DOCS / f"{rules}.md").read_text(encoding="utf-8").splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("hexcrawl ")]
    assert len(commands) > 2
    for command in commands:
        assert hexcrawl(*command).out
