"""What each number of a rule set means, from the comments in its `defaults.toml`."""

import re
from functools import cache
from pathlib import Path

from hexcrawl_tui.game.rules.common.rule_set import COMMON

_LINE = re.compile(r"(?:\[(?P<table>[\w.]+)\]|(?P<key>\w+) = [^#]*)?\s*(?:# (?P<note>.*))?")


@cache
def _notes(folder: Path) -> dict[str, str]:
    """A comment explains its own line, or on a line of its own, the keys beneath it."""
    notes = {}
    for path in (COMMON / "defaults.toml", folder / "defaults.toml"):
        table = above = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if not (found := _LINE.fullmatch(line)):
                continue
            if found["table"]:
                table = found["table"]
            if not (found["table"] or found["key"]):
                above = found["note"] or ""
            elif note := found["note"] or above:
                notes[".".join(filter(None, (table, found["key"])))] = note
    return notes


def note_on(folder: Path, key: str) -> str:
    """The comment on a dotted key, or else on the nearest table that holds it."""
    while key and key not in _notes(folder):
        key = key.rpartition(".")[0]
    return _notes(folder).get(key, "")
