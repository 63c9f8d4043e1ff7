"""Shipped tables and creatures are read a section at a time, with the result of a whole parse."""

from pathlib import Path

import msgspec
import pytest
import rtoml

import hexcrawl_tui
from hexcrawl_tui.basics.lazy import LazyMapping, shipped_sections
from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.world.creatures import Creature

PACKAGE = Path(hexcrawl_tui.__file__).parent
KINDS = {"tables": TableSpec, "creatures": Creature}
FILES = [
    (heading, path)
    for heading, pattern in (
        ("tables", "*/**/tables/*.toml"),
        ("tables", "**/wilderness/*.toml"),
        ("creatures", "**/creatures/*.toml"),
    )
    for path in sorted(PACKAGE.glob(pattern))
    if "saves" not in path.parts
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_shipped_file_reads_the_same_in_sections_as_whole(tmp_path, line_end):
    assert {heading for heading, _ in FILES} == set(KINDS)
    for heading, path in FILES:
        text, kind = path.read_text(encoding="utf-8"), KINDS[heading]
        (copy := tmp_path / path.name).write_text(text, encoding="utf-8", newline=line_end)
        whole = msgspec.convert(rtoml.loads(text)[heading], dict[str, kind])
        assert list(shipped_sections([copy], heading, kind).items()) == list(whole.items()), path


def test_a_value_is_made_once_and_only_when_it_is_read():
    made = []
    lazy = LazyMapping({"a": 1, "b": 2}, lambda number: made.append(number) or -number)
    assert ("a" in lazy, "c" in lazy, list(lazy), len(lazy)) == (True, False, ["a", "b"], 2)
    assert (lazy["b"], lazy.get("b"), lazy.get("c"), lazy.get("c", 0)) == (-2, -2, None, 0)
    assert made == [2]
