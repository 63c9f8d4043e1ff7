import re
from collections import Counter
from pathlib import Path

import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Library, Roller, Row, TableSpec
from hexcrawl_tui.basics.tables.library import shipped_tables
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.world.generation import places
from hexcrawl_tui.world.generation.places import (
    CARD,
    make_feature,
    make_hex_key,
    make_secret,
    make_settlement,
    rumour_text,
)
from hexcrawl_tui.world.grid import Terrains, built_in_terrains

SHEETS = shipped_tables(Path(places.__file__).with_name("tables"))
LANDS = [name for name, terrain in built_in_terrains().items() if not terrain.like]
COMMON_LANDS = ["grassland", "forest", "hills", "mountain", "desert", "swamp"]
BLEMISH = re.compile(
    r"[][|]|  | [,.]|\.\.|,,|[.!?] [a-z]|\b[Aa] (?!one|use|ewe|uni)[aeiou]|\b[Aa]n [^aeiouhAEIOU]"
    r"|\b([Aa]|[Tt]he) (a|the|The)\b|[^ -~]"
)


def library(own=None):
    return Library(own or {}, lambda: SHEETS)


TABLES = library()


def features(land, number, tables=TABLES, faces=None):
    return [make_feature(tables, [land], Stream(land, seed), faces) for seed in range(number)]


def assert_reads_well(text):
    assert not BLEMISH.search(text), text
    assert re.fullmatch(r'"?[A-Z].*[.!?]"?', text), text
    assert len(text) <= CARD, text


def test_every_table_is_sound_and_described():
    assert [(name, fault) for name in SHEETS for fault in TABLES[name].faults()] == []
    assert list(reference_faults(TABLES, SHEETS)) == []
    assert [name for name, sheet in SHEETS.items() if not sheet.about] == []


def test_every_row_can_be_filled_in_on_its_own():
    for name in SHEETS:
        for number, row in enumerate(TABLES[name].rows):
            filled = Roller(TABLES, Stream(name, number)).fill(row)
            assert not BLEMISH.search(filled.name), name
            assert not BLEMISH.search(filled.text), filled.text
            assert len(filled.text) <= CARD, filled.text


@pytest.mark.parametrize("land", LANDS)
def test_each_die_fits_its_table_and_each_kind_has_tables_to_go_on_with(land):
    sides = {f"feature {land}": 20, f"feature who {land}": 12, f"feature approach {land}": 4}
    for row in TABLES[f"feature {land}"].rows:
        sides[f"feature state {row.kind}".strip()] = 8
        sides[f"feature hook {row.kind}".strip()] = 10
    sides |= {f"feature want {row.kind}": 6 for row in TABLES[f"feature who {land}"].rows}
    assert [name for name, die in sides.items() if TABLES[name].dice.span[1] % die] == []


@pytest.mark.parametrize("land", LANDS)
def test_features_read_well_and_do_not_repeat(land):
    made = features(land, 300)
    for feature in made:
        assert_reads_well(feature.text)
        assert len(feature.name) <= 28
    assert len({feature.text for feature in made}) > 0.97 * 300
    assert len({feature.name for feature in made[:50]}) >= 48


@pytest.mark.parametrize("land", COMMON_LANDS)
def test_common_terrains_have_several_sites_to_a_face(land):
    assert len(TABLES[f"feature {land}"].rows) >= 60


def test_a_stranger_keeps_one_pronoun():
    roller = "[capitalize same he or she] [same his or her] [same him or her]"
    said = {Roller(TABLES, Stream(seed)).expand(roller) for seed in range(40)}
    assert said == {"He his him", "She her her"}


def numbered(word, number):
    return TableSpec(rows=tuple(f"{word} {face}" for face in range(1, number + 1)))


def test_each_die_of_the_set_reads_its_own_part():
    own = {
        "feature approach forest": numbered("way", 4),
        "feature want": numbered("want", 6),
        "feature state": numbered("state", 8),
        "feature hook": numbered("hook", 10),
        "feature who forest": numbered("who", 12),
        "feature forest": numbered("site", 20),
    }
    made = make_feature(library(own), ["forest"], Stream(), (2, 5, 7, 9, 11, 19))
    assert (made.name, made.text) == ("Site 19", "Way 2, site 19. State 7. Hook 9. Who 11. Want 5.")


def test_the_same_faces_give_the_same_site_whatever_the_stream():
    made = features("forest", 20, faces=(1, 2, 3, 4, 5, 6))
    assert len({feature.name.split()[-1] for feature in made}) == 1
    assert len({feature.name for feature in made}) > 10


def test_a_face_owns_a_run_of_rows_and_the_other_dice_pick_among_them():
    tables = library({"feature forest": numbered("site", 60)})
    throws = [(1, 1, 1, d10, d12, 2) for d10 in range(1, 11) for d12 in range(1, 13)]
    names = {make_feature(tables, ["forest"], Stream(), faces).name for faces in throws}
    assert names == {"Site 4", "Site 5", "Site 6"}


@pytest.mark.parametrize("dice", ["", "2d4-1"])
def test_a_table_that_the_die_does_not_fit_is_rolled(dice):
    sheet = TableSpec(dice=dice, rows=numbered("site", 7).rows)
    made = features("hills", 200, library({"feature hills": sheet}), faces=(1,) * 6)
    assert len({feature.name for feature in made}) == 7


def test_an_extended_table_gives_old_rows_and_new():
    row = Row(name="Glass Mill", text="A mill of glass", note="It is ice.", kind="new", weight=41)
    made = features("hills", 90, library({"feature hills": TableSpec(extend=True, rows=(row,))}))
    mills = [feature for feature in made if feature.name == "Glass Mill"]
    assert 15 < len(mills) < 50
    general = [row.text[:12] for row in TABLES["feature state"].rows]
    for mill in mills:
        assert mill.text.startswith(tuple(f"A mill of glass. {state}" for state in general))
        assert mill.note == "It is ice."


def test_a_terrain_uses_the_nearest_table_in_its_lineage_or_else_grassland():
    tables = library({"feature moor": numbered("moor", 1), "feature grassland": numbered("lea", 1)})
    assert make_feature(tables, Terrains({}).lineage("heath"), Stream()).name == "Moor 1"
    assert make_feature(tables, ["moon"], Stream()).name == "Lea 1"


@pytest.mark.parametrize("land", LANDS)
def test_secrets_and_settlements_read_well(land):
    for seed in range(150):
        secret = make_secret(TABLES, [land], Stream(seed))
        assert secret.kind == "secret"
        assert_reads_well(secret.text)
        assert_reads_well(rumour := rumour_text(TABLES, Stream(seed), secret.name, land))
        assert secret.name.removeprefix("The") in rumour
        assert land.removesuffix("s") in rumour
        town = make_settlement(TABLES, [land], Stream(seed))
        assert town.settlement and town.name and not town.features
        assert_reads_well(town.text)


def test_there_are_many_secrets_rumours_and_factions():
    assert len({make_secret(TABLES, ["hills"], Stream(n)).text[:20] for n in range(600)}) >= 40
    assert len(TABLES["rumour"].rows) >= 30
    assert len([row for row in TABLES["faction"].rows if row.name and row.text]) >= 24


def test_a_rumour_leaves_its_subject_as_written():
    told = {rumour_text(TABLES, Stream(seed), "The [d6] Inn", "moor") for seed in range(60)}
    assert all("the [d6] Inn" in rumour for rumour in told)


def test_a_stocked_hex_has_a_landmark_and_sometimes_a_hidden_feature():
    keys = [make_hex_key(TABLES, ["swamp"], Stream(seed)) for seed in range(600)]
    kinds = Counter(tuple(feature.kind for feature in key.features) for key in keys)
    assert set(kinds) == {("landmark",), ("landmark", "hidden")}
    assert 160 < kinds["landmark", "hidden"] < 240
    assert not any(key.name or key.settlement for key in keys)
    assert keys[0] == make_hex_key(TABLES, ["swamp"], Stream(0))


@pytest.mark.parametrize(
    "table",
    ["person name", "settlement name", "province name"]
    + [f"region name {land}" for land in LANDS if land != "ocean"],
)
def test_names_come_in_thousands(table):
    names = {Roller(TABLES, Stream(table, seed)).roll(table).text for seed in range(1500)}
    assert len(names) > 1000
    assert all(re.fullmatch(r"[A-Z][A-Za-z' ]+", name) for name in names)
