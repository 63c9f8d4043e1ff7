"""The shipped tables and the samples agree with the bestiary."""

import re
from pathlib import Path

import msgspec
import pytest
import rtoml

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.world.creatures import Bestiary, Creature

ROOT = Path(__file__).parents[2]
RULES = ROOT / "hexcrawl_tui" / "game" / "rules"


def read(path):
    return rtoml.loads(path.read_text(encoding="utf-8"))


def naming_a_creature(value):
    if isinstance(value, dict):
        if "creature" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from naming_a_creature(part)


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
@pytest.mark.parametrize("folder", [RULES, ROOT / "saves"], ids=["shipped", "sample"])
def test_rows_and_features_name_creatures_that_exist(folder, rules):
    rules = "common/wilderness" if (folder, rules) == (RULES, "thar") else rules
    files = [read(path) for path in (folder / rules).rglob("*.toml")]
    own = {name: one for file in files for name, one in file.get("creatures", {}).items()}
    bestiary = Bestiary(msgspec.convert(own, dict[str, Creature]))
    rows = list(naming_a_creature(files))
    assert rows
    for row in rows:
        assert bestiary.find(row["creature"]) == row["creature"]
        assert is_dice(number := row.get("number", "1"))
        # The count is the roll of the bracket with the same dice, so there may be only one.
        brackets = re.findall(r"\[([^][\\]*)\\?\]", row["text"] + row.get("note", ""))
        assert brackets.count(number) <= 1, row["text"]


def test_every_type_of_creature_has_wants_and_every_sort_of_treasure_a_table():
    wants = read(RULES / "common" / "tables" / "wants.toml")["tables"]
    treasure = read(RULES / "common" / "tables" / "treasure.toml")["tables"]
    for creature in Bestiary({}).creatures.values():
        assert f"want {creature.type}" in wants
        assert creature.treasure == "none" or f"treasure {creature.treasure}" in treasure
