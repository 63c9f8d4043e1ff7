from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, hex_at, position
from hexcrawl_tui.basics.text import fold, printable
from hexcrawl_tui.files.exporters.text_mapper import TerrainLook, write_text_mapper
from hexcrawl_tui.files.importers import text_mapper
from hexcrawl_tui.files.importers.result import Source
from hexcrawl_tui.world.grid import Grid, Links, Terrains, built_in_terrains
from hexcrawl_tui.world.specs import Feature, HexKey, Terrain

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def source(text):
    return Source("fen-road.txt", text.encode())


def read(text):
    imported = text_mapper.read(source(text))
    return imported.campaign, "\n".join(imported.report.lines(None))


def ground(campaign):
    grid = Grid(campaign.map.first, campaign.map.terrain.split(), campaign.map.legend)
    return {hex: grid.terrain(hex) for hex in grid}


def pairs(chains):
    return set(Links.along([chain.split() for chain in chains]).pairs())


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("grey swamp", "swamp"),
        ("white mountain", "mountain"),
        ("light-green forest-hill", "hills"),
        ("trees marsh", "marsh"),
        ("sand bushes", "scrub"),
        ("dark-green", "forest"),
        ("water", "water"),
        ("Fir", "forest"),
        ("clear heavy_evergreen_forest", "forest"),
        ("mountains volcano", "volcanic"),
        ("coast", "coastal"),
        ("coast\ninclude https://example.org/default.txt", "sea"),
    ],
)
def test_the_icon_decides_terrain_and_the_background_is_the_fallback(words, terrain):
    campaign, _ = read(f"0101 {words}")
    assert ground(campaign) == {"0101": terrain}
    assert not campaign.terrains


def test_unknown_terrain_keeps_its_name_and_colour_and_the_report_gives_its_alias():
    campaign, report = read(
        '0101 blood-swamp\n0102 forrest\n0103 glimmer\n0104 mere\nmere attributes fill="#39F"'
    )
    assert campaign.terrains == {
        "blood-swamp": Terrain(like="swamp"),
        "forrest": Terrain(like="forest"),
        "glimmer": Terrain(like="grassland"),
        "mere": Terrain(like="water", colour="#3399ff"),
    }
    assert '"glimmer" like grassland' in report


def test_all_of_another_level_is_kept_for_the_gm():
    campaign, _ = read('0101 hill\n010101 cave\n020101 lake "Still Pool"\n010101-020101 river')
    assert campaign.hexes["0101"].note == "On level 1: cave"
    assert "On level 1, in 0201: Still Pool, lake" in campaign.note
    assert "On level 1: river, through 0101 0201" in campaign.note


def test_hexes_keep_their_numbers_in_every_form():
    campaign, report = read('-02-01 sea\n0003 hill\n101.03 forest\n000301 rock "Crypt"\n0003 tower')
    assert ground(campaign) == {"-2.-1": "sea", "0003": "hills", "101.03": "forest"}
    assert campaign.hexes == {
        "0003": HexKey(note="On level 1: Crypt, rock", features=(Feature("Tower"),))
    }
    assert "level 1 (1 hex)" in report


def test_labels_and_symbols_become_names_settlements_and_features():
    campaign, report = read(
        '0101 soil large-town “Salt &amp; Eel” 30 pop="400"\n'
        '0102 forest "Tilted" 20 rotate(30) "Holt" gibbet wyvern\n'
        "0103 forest ruined-town\n"
        "gibbet path M0,0 v40"
    )
    town, holt, ruin = campaign.hexes.values()
    assert town == HexKey(
        "Salt & Eel", True, note="pop: 400", features=(Feature("Large town", dc=0),)
    )
    assert holt.name == "Holt"
    assert [feature.name for feature in holt.features] == ["Gibbet", "Tilted"]
    assert "wyvern" in holt.note and '"wyvern"' in report
    assert ruin == HexKey(features=(Feature("Ruined town"),))


def test_a_symbol_alone_stands_on_the_land_around_it():
    campaign, report = read("0101 sea\n0102 keep\n0103 marsh\n0201 sea")
    assert ground(campaign)["0102"] == "marsh"
    assert "0102 marsh" in report


def test_paths_are_filled_in_as_text_mapper_draws_them_and_shared_courses_count_once():
    campaign, report = read(
        '0101 grass\n0101-0503 river "Sludge" left 30%\n0402-0302 river\n'
        "0100--0100 trail\n9901-100.01 road\n0101-0303 border"
    )
    assert campaign.map.rivers == ("0101 0201 0302 0402 0503",)
    assert (campaign.map.trails, campaign.map.roads) == (("0100 0000 -1.00",), ("9901 100.01",))
    assert "Sludge" in campaign.note
    assert "1 border" in report


def test_an_obsidian_note_gives_its_first_map_in_the_plug_ins_dialect():
    campaign, report = read(
        "# Notes\n0909 desert\n> ```text-mapper\n> option horizontal\n> option swap-even-odd\n"
        "> option coordinates-format {X}.{Y}\n"
        '> 0101 hill "Old" "Barrows|The Barrows"\n> ```\n~~~text-mapper\n0505 sea\n~~~'
    )
    assert (campaign.map.orientation, campaign.map.shifted, campaign.map.labels) == (
        "pointy",
        "odd",
        "03.04",
    )
    assert ground(campaign) == {"0101": "hills"}
    assert (campaign.hexes["0101"].name, campaign.hexes["0101"].note) == (
        "The Barrows",
        "See [[Barrows]].",
    )
    assert "1 other map" in report


def test_lines_that_text_mapper_skips_are_reported_by_number():
    campaign, report = read(
        "0101 hill\r\n101 forest\r\n# a comment\r\n 0102 sea\r\ninclude mine.txt"
    )
    assert list(ground(campaign)) == ["0101"]
    assert ": 2 and 4." in report and "never opened: mine.txt" in report


@pytest.mark.parametrize(
    ("text", "hex", "boat"),
    [
        ("0101 grass city\n0102 sea\n0103 hill\n0104 hill\n0105 hill thorp", "0105", False),
        ("0101 hill\n0102 hill\n0103 hill", "0102", False),
        ("0101 sea\n0102 hill\n0909 hill", "0102", True),
        ("0101 sea\n0102 sea\n0103 sea", "0102", True),
    ],
)
def test_the_party_starts_where_it_can_move(text, hex, boat):
    start = read(text)[0].start
    assert (start.hex, start.boat) == (hex, boat)


@pytest.mark.parametrize(
    ("text", "is_map"),
    [
        ("0101 forest", True),
        ("0101 glimmer", True),
        ("  0101 forest\n  0102 hill", True),
        ("0101 Glimmer\nMy map\nof the fens\ninclude default.txt", True),
        ("01-50 wolves\n51-00 bears", False),
        ("0001 The caster turns blue\n0002 Frogs", False),
        ("1000 gold in an old jar\n2000 silver under the floor", False),
        (";fen\n1,eels\n2,mist", False),
        ("", False),
    ],
)
def test_tables_are_not_taken_for_maps(text, is_map):
    assert text_mapper.recognises(source(text)) is is_map


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0101 empty\ninclude gridmapper.txt", "squares"),
        ("```text-mapper\n```", "no hexes"),
        ("0101 hill\n2000.01 hill", "1,000 a side"),
        ("10000.01 hill", "9,999"),
        ("0101 hill\n0101-999999999.01 road", "1,000,000 hexes"),
        ("".join(f"{n:02}.01 q{n}\n" for n in range(501)), "500 unknown terrains"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


PIECES = [
    "\n0101 ", "\n0203 ", "\n-01-02 ", "\n020301 ", "\n0101-0407 ", "\n100.02-9903 ", "\n", " ",
    "forest ", "town ", "sea ", "road ", "river ", "attributes ", 'fill="#07f" ', "name=", '"', "“",
    "rotate(3) ", " (secret)", "&#0;", "&#27;", "\x1b", "|", "\noption horizontal\n", "É",
    "\n```text-mapper\n", "\n# hexcrawl terrain ",
]  # fmt: skip


@settings(seeded, max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40))
def test_any_text_is_refused_or_gives_a_sound_campaign(pieces):
    try:
        campaign, _ = read("0202 " + "".join(pieces))
    except Refusal as refusal:
        assert "no hexes" in str(refusal)
        return
    layout, terrains = (
        Layout(campaign.map.orientation, campaign.map.shifted),
        Terrains(campaign.terrains),
    )
    assert campaign.start.boat or not terrains[ground(campaign)[campaign.start.hex]].water
    assert all(
        terrains.lineage(name)[-1] in built_in_terrains() for name in ground(campaign).values()
    )
    for chain in campaign.map.roads + campaign.map.rivers:
        assert all(b in layout.neighbours(a) for a, b in pairwise(chain.split()))
    for key in campaign.hexes.values():
        names = [fold(feature.name) for feature in key.features]
        assert all(names) and len(set(names)) == len(names)
        assert printable(key.name + key.note) == key.name + key.note


AWKWARD = ['"', "”", "<b>", "&amp;", "&#45;", "\n", " ", "x=", "|", " (secret)", "12", "town", "É"]
names = (
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), min_size=1, max_size=4)
    .map(lambda pieces: printable("".join(pieces)).replace("\ufffe", "").replace("\uffff", ""))
    .filter(str.strip)
)
features = st.builds(Feature, names, st.sampled_from(["landmark", "hidden", "secret"]))


def exported(layout, ground, keys, links, terrains):
    looks = {
        name: TerrainLook(terrains.lineage(name), terrains[name].colour) for name in ground.values()
    }
    by_position = {position(hex): name for hex, name in ground.items()}
    return write_text_mapper(layout, by_position, looks, keys, links)


@st.composite
def maps(draw):
    layout = draw(st.builds(Layout, orientation=..., shifted=...))
    left, top = draw(st.tuples(*[st.sampled_from([-102, -2, 1, 97])] * 2))
    places = st.builds(hex_at, st.integers(left, left + 4), st.integers(top, top + 4))
    known, own = list(built_in_terrains()), {}
    for name in draw(st.lists(names.map(str.lower), max_size=3, unique=True)):
        if name not in known:
            own[name] = Terrain(like=draw(st.sampled_from([*own, "sea", "fen"])), colour="#123456")
    land, keys = {}, {}
    for hex in draw(st.lists(places, min_size=1, max_size=5, unique=True)):
        land[hex] = draw(st.sampled_from(known) | st.sampled_from(list(own) or known))
        found = draw(st.lists(features, max_size=3, unique_by=lambda feature: fold(feature.name)))
        keys[hex] = HexKey(draw(st.just("") | names), draw(st.booleans()), features=tuple(found))
    steps = st.lists(st.tuples(places, st.integers(0, 5)), max_size=12)
    roads, rivers = (
        {tuple(sorted((hex, layout.neighbours(hex)[face]))) for hex, face in draw(steps)}
        for _ in range(2)
    )
    return layout, land, keys, Terrains(own), roads, rivers


@seeded
@given(maps())
def test_an_export_imports_back_to_the_same_map(drawn):
    layout, land, keys, terrains, roads, rivers = drawn
    text = exported(layout, land, keys, {"roads": list(roads), "rivers": list(rivers)}, terrains)
    assert text_mapper.recognises(source(text))
    campaign, _ = read(text)
    assert (campaign.map.orientation, campaign.map.shifted) == layout
    assert ground(campaign) == land
    assert (pairs(campaign.map.roads), pairs(campaign.map.rivers)) == (roads, rivers)
    imported = Terrains(campaign.terrains)
    for hex, terrain in land.items():
        assert campaign.hexes.get(hex, HexKey()) == keys[hex]
        assert imported.lineage(terrain) == terrains.lineage(terrain)
        assert imported[terrain].colour == terrains[terrain].colour


def test_every_built_in_terrain_survives_an_export():
    land = {hex_at(1, row): name for row, name in enumerate(built_in_terrains())}
    campaign, _ = read(exported(Layout(), land, {}, {}, Terrains({})))
    assert list(ground(campaign).values()) == list(built_in_terrains())
    assert not campaign.terrains and not campaign.hexes


def test_an_export_uses_gnomeylands_icons_and_keeps_text_as_text():
    keys = {"0203": HexKey('<i>"A & B"\n0909 sea')}
    roads = [("0203", "0204"), ("0202", "0203"), ("9901", "100.01")]
    lines = exported(Layout(), {"0203": "fen"}, keys, {"roads": roads}, Terrains({})).splitlines()
    assert lines[0] == "include gnomeyland.txt"
    assert 't1-fen attributes fill="#74a882"' in lines
    assert lines[-3:] == [
        "0203 t1-fen marsh \"‹i›'A ＆ B' 0909 sea\"",
        "0202-0203-0204 road",
        "100.01.00-99.01.00 road",
    ]


def test_cliffs_are_barriers_unless_a_road_crosses_them():
    around = "".join(f"0{x}0{y} grass\n" for x in (1, 2, 3) for y in (1, 2, 3))
    campaign, report = read(
        f"{around}0202 grass cliff0 cliff1 cliff4\n0101 grass cliff1\n0202-0203 road"
    )
    assert campaign.map.barriers == ("0202 0102", "0202 0201")
    assert "Cliffs are barriers" in report
