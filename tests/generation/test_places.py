"""The generator's tables, and how their rows are dealt."""

import re
from collections import Counter
from pathlib import Path

import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.tables import Gives, Library, Roller, Row, TableSpec
from hexcrawl_tui.basics.tables.library import shipped_tables
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.world.creatures import Bestiary
from hexcrawl_tui.world.generation import places
from hexcrawl_tui.world.generation.area import Area, Ground, UniqueNames
from hexcrawl_tui.world.generation.dealer import SLOTS, Dealer, Slot
from hexcrawl_tui.world.generation.places import make_feature, make_secret, make_settlement
from hexcrawl_tui.world.grid import Terrains, built_in_terrains

SHIPPED = shipped_tables(Path(places.__file__).with_name("tables"))
LANDS = [name for name, terrain in built_in_terrains().items() if not terrain.like]
BLEMISH = re.compile(
    r"[][|]|  | [,.]|\.\.|,,|[.!?] [a-z]|\b[Aa] (?!one|use|ewe|uni)[aeiou]|\b[Aa]n [^aeiouhAEIOU18]"
    r"|\b([Aa]|[Tt]he) (a|the|The)\b|[^ -~\n]"
)
INVENTED = re.compile(r"(settlement name|person name|given name|family name|compass point)\]")
KITS = {
    "quarrel": {"goal", "end", "prize", "key", "clue", "job", "rumour"},
    "faction": {"leader", "seat", "sign", "band"},
    "trouble": {"lair", "clue", "job", "rumour"},
}
NOWHERE = frozenset()


def library(**own):
    specs = {name.replace("_", " "): spec for name, spec in own.items()}
    specs = {n: s if isinstance(s, TableSpec) else TableSpec(rows=s) for n, s in specs.items()}
    return Library(specs, lambda: SHIPPED)


TABLES = library()


def area(land, tables=TABLES, seed=0):
    ground = Ground(Layout(), Terrains({}), lambda hex: land, lambda hex: (), lambda hex: ())
    return Area(ground, Dealer(tables, Stream(seed)), UniqueNames())


def dealt(rows, number, facts=NOWHERE, slots=None, **options):
    dealer = Dealer(library(deck=rows), Stream(1), **options)
    return [dealer.deal(["deck"], frozenset(facts), slots or {}) for _ in range(number)]


def texts(*arguments, **options):
    return [one.text for one in dealt(*arguments, **options)]


def test_every_table_is_sound_and_described():
    assert [(name, fault) for name in SHIPPED for fault in TABLES[name].faults()] == []
    assert list(reference_faults(TABLES, SHIPPED)) == []
    assert [name for name, spec in SHIPPED.items() if not spec.about] == []


def test_every_row_reads_well_invents_no_name_and_has_a_real_creature():
    slots = {name: Slot("Some Name") for name in SLOTS} | {"land": Slot("hills")}
    dealer, creatures, faults = Dealer(TABLES, Stream()), Bestiary({}).creatures, []
    for name in (name for name in SHIPPED if not re.search("name|prefix|owner", name)):
        for row in TABLES[name].rows:
            one = dealer.fill(row, slots)
            parts = one.name, one.text, one.note, one.stored
            if any(map(BLEMISH.search, parts)) or INVENTED.search(row.text + row.note):
                faults.append(parts)
            assert row.creature in ("", *creatures)
    assert faults == []


@pytest.mark.parametrize("stem", KITS)
def test_every_kit_is_whole(stem):
    for heading in TABLES[stem].rows:
        assert {row.kind for row in TABLES[f"{stem} {heading.kind}"].rows} >= KITS[stem]


def test_no_row_comes_twice_until_all_have_come():
    told = texts(tuple("abcdef"), 12)
    assert len(set(told[:6])) == 6
    assert told[6:] == told[:6]


def test_a_row_that_has_been_told_counts_as_dealt():
    rows = ("An old [red|blue] mill turns here", "A new barn")
    assert texts(rows, 1, told="...an old red MILL TURNS HERE.") == ["A new barn."]
    assert texts(rows[::-1], 1, told="A new barn.")[0].endswith("mill turns here.")


@pytest.mark.parametrize(
    ("needs", "fits"),
    [("river", True), ("road", False), ("road|hills river", True), ("!river", False)],
)
def test_a_row_goes_only_where_its_needs_are_met(needs, fits):
    assert texts((Row(text="A ford", needs=needs),), 1, {"river", "hills"}) == [
        "A ford." if fits else ""
    ]


def test_wry_and_grim_never_join_and_a_slot_must_have_something_to_fill_it():
    rows = (Row(text="A joke", tags="wry"), "Off to [same town]", "Plain")
    assert set(texts(rows, 5, {"grim"})) == {"Plain."}


def test_other_tones_come_last():
    rows = tuple(Row(text=f"{tag} {n}", tags=tag) for n in "abc" for tag in ("wry", "grim", "x"))
    assert [text[:3] for text in texts(rows, 9, tone="grim")][6:] == ["Wry"] * 3


def test_numbers_are_spoken_in_words_and_agree_with_the_row():
    row = Row(
        text="[1d4+20] wolves. [1d1] is white",
        note="It ate [3d6 as coin] gold at [same town].",
        number="1d4+20",
        gives=Gives(coin="[same coin]"),
    )
    [one] = dealt((row,), 1, slots={"town": Slot("Mirefoot", "0304", "03.04")})
    unit = {"21": "one", "22": "two", "23": "three", "24": "four"}[one.number]
    assert one.text == f"Twenty-{unit} wolves. One is white."
    assert one.note == f"It ate {one.gives.coin} gold at Mirefoot (03.04)."
    assert one.links == ("0304",)


def test_a_face_of_the_d20_has_a_twentieth_of_the_sites():
    tables = library(feature_forest=tuple(f"site {number}" for number in range(101, 161)))
    made = (area("forest", tables, seed) for seed in range(40))
    names = {make_feature(one, "0101", faces=(4, 6, 8, 10, 12, 2)).name for one in made}
    assert names == {"Site 104", "Site 105", "Site 106"}


def test_a_campaign_extends_or_replaces_the_sites():
    row = Row(name="Glass Mill", text="a mill of glass", note="It is ice.", weight=41)
    for extend, least, most in ((True, 10, 40), (False, 90, 90)):
        tables = library(feature_hills=TableSpec(extend=extend, rows=(row,)))
        made = [make_feature(area("hills", tables, seed), "0101") for seed in range(90)]
        mills = [one for one in made if one.name == "Glass Mill"]
        assert least <= len(mills) <= most
        assert all(one.text.startswith("A mill of glass.") for one in mills)
        assert all(one.note.startswith("It is ice.") for one in mills)


def test_a_terrain_uses_the_nearest_table_in_its_lineage_or_else_grassland():
    tables = library(feature_moor=("a cairn",), feature_grassland=("a lea",))
    assert make_feature(area("heath", tables), "0101").name == "A cairn"
    assert make_feature(area("moon", tables), "0101").name == "A lea"


@pytest.mark.parametrize("land", LANDS)
def test_every_terrain_has_places_secrets_and_settlements(land):
    here = area(land)
    made = [make(here, "0101") for make in (make_feature, make_secret, make_settlement) * 12]
    assert all(one.text and not BLEMISH.search(one.text + " " + one.note) for one in made)
    assert max(Counter(one.name for one in made).values()) == 1


def test_a_rumour_leaves_its_subject_as_written():
    told = {places.rumour_text(TABLES, Stream(seed), "The [d6] Inn", "moor") for seed in range(60)}
    assert all("the [d6] Inn" in rumour for rumour in told)


@pytest.mark.parametrize(
    "table",
    ["person name", "settlement name", "province name"]
    + [f"region name {land}" for land in LANDS if land != "ocean"],
)
def test_names_come_in_thousands(table):
    names = {Roller(TABLES, Stream(table, seed)).roll(table).text for seed in range(1500)}
    assert len(names) > 1000
    assert all(re.fullmatch(r"[A-Z][A-Za-z' ]+", name) for name in names)


def test_a_place_has_one_creature_and_one_treasure():
    rows = (Row(text="A wolf", creature="Wolf"), Row(text="A purse", gives=Gives(coin=1)))
    assert set(texts(rows, 3, {"guarded"})) == {"A purse."}
    assert set(texts(rows, 3, {"rich"})) == {"A wolf."}
    assert [one.tags for one in dealt(rows, 1, {"rich"})] == [{"guarded"}]
