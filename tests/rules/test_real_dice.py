"""Whatever is shipped or generated asks only for dice that people own."""

import pytest

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.tables.library import on_common_die
from hexcrawl_tui.store.store import Store

OWNED = {2, 3, 4, 6, 8, 10, 12, 20, 100}
ASKED_FOR = ("encounters", "combat", "terrain", "patrol")  # words in the tables' names
SAMPLES = [(rules, "--sample") for rules in ("thar", "island", "province")]
GENERATED = [(rules,) for rules in ("thar", "island", "province", "5e", "watches")]


@pytest.mark.parametrize("options", SAMPLES + GENERATED, ids=" ".join)
def test_encounter_tables_use_dice_that_people_own(hexcrawl, tmp_path, options):
    hexcrawl("new", tmp_path / "c", "--seed", 1, "--rules", *options)
    with Store(tmp_path / "c") as store:
        scene, library = store.scene, store.campaign.tables
        tables = [library[name] for name in library.names() if set(name.split()) & set(ASKED_FOR)]
        if options[0] != "island":
            near = scene.layout.ring(scene.party.at, 1)
            tables += [scene.true_map.encounters(hex) for hex in near]
        assert tables
        assert {one.name: one.dice.text for one in tables if set(one.dice.sides) - OWNED} == {}


@pytest.mark.parametrize(
    ("weights", "faces"),
    [([1] * 5, [2] * 5), ([1, 2], [2, 4]), ([1] * 7, [14, 15, 14, 14, 14, 15, 14])],
)
def test_rows_keep_their_odds_as_nearly_as_a_real_die_allows(weights, faces):
    assert [row.weight for row in on_common_die([Row(weight=one) for one in weights])] == faces
