import gzip
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, hex_at
from hexcrawl_tui.files.importers import worldographer
from hexcrawl_tui.files.importers.result import Source
from hexcrawl_tui.files.importers.worldographer import wxx
from hexcrawl_tui.world.grid import Grid, Terrains
from hexcrawl_tui.world.specs import Feature, HexKey, Terrain

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
NAMES = ["Classic/Flat Grassland", "Blank", "Water Sea", "Hills Forest Mixed", "Mine/Glass Plain"]


def tiles(columns, level="WORLD"):
    """A tile is a terrain's index, or its first four fields."""
    lines = (
        "\n".join(f"{tile}\t0\tZ" if "\t" in tile else f"{tile}\t-3\t0\t0\t0\tZ" for tile in column)
        for column in columns
    )
    rows = "".join(f"<tilerow>\n{text}\n</tilerow>" for text in lines)
    size = f'tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}"'
    return f'<tiles viewLevel="{level}" {size}>{rows}</tiles>'


def document(more="", columns=("0000",) * 4, orientation="COLUMNS", root="", names=NAMES):
    terrains = "\t".join(f"{name}\t{index}" for index, name in enumerate(names))
    return (
        f'<map hexOrientation="{orientation}" {root}><terrainmap>{terrains}</terrainmap>'
        f"{tiles(columns)}{more}</map>"
    )


def packed(xml, encoding="utf-16-be"):
    return gzip.compress(
        f"\ufeff<?xml version='1.1' encoding='utf-16'?>{xml}".encode(encoding), mtime=0
    )


def read(xml):
    source = Source("march.wxx", xml if isinstance(xml, bytes) else packed(xml))
    imported = worldographer.read(source)
    return imported.campaign, "\n".join(imported.report.lines(None))


def ground(campaign):
    grid = Grid(campaign.map.first, campaign.map.terrain.split(), campaign.map.legend)
    return {hex: grid.terrain(hex) for hex in grid}


def label(text, x=0, y=0, more=""):
    return f'<label {more}><location viewLevel="WORLD" x="{x}" y="{y}"/>{text}</label>'


def symbol(kind, x, y, inside="", more="", level="WORLD"):
    place = f'<location viewLevel="{level}" x="{x}" y="{y}"/>'
    return f'<features><feature type="{kind}" {more}>{place}{inside}</feature></features>'


def shape(more, *points):
    inside = "".join(p if isinstance(p, str) else f'<p x="{p[0]}" y="{p[1]}"/>' for p in points)
    return f"<shapes><shape {more}>{inside}</shape></shapes>"


@pytest.mark.parametrize(
    "data", [packed(document()), packed(document(), "utf-16-le"), document().encode()]
)
def test_any_container_is_known_without_its_name(data):
    assert worldographer.recognises(Source("", data))
    assert len(ground(read(data)[0])) == 16


@pytest.mark.parametrize("icy", "01")
@pytest.mark.parametrize(
    "name",
    ["Water Ocean", "Water Sea Deep", "Sea Ice", "Arctic Ocean", "Frozen Lake", "Kelp Forest"],
)
def test_water_is_water_however_cold(name, icy):
    campaign, _ = read(document(columns=[["0", f"1\t0\t{icy}\t0"]], names=["Flat Moor", name]))
    assert Terrains(campaign.terrains)[ground(campaign)["0001"]].water


def test_a_tilerow_is_a_column_and_blank_tiles_are_no_hexes():
    campaign, report = read(document(columns=["012", ["3", "4", "3\t0\t1\t0"]]))
    assert ground(campaign) == {
        "0000": "grassland", "0002": "sea", "0100": "hills", "0101": "glass plain",
        "0102": "icy hills",
    }  # fmt: skip
    assert campaign.terrains == {
        "glass plain": Terrain(like="grassland"),
        "icy hills": Terrain(like="arctic"),
    }
    assert "1 blank tile" in report and "Hills Forest Mixed as hills" in report


@pytest.mark.parametrize(
    ("name", "terrain"),
    [
        ("Flat Desert Coastal", "desert"),
        ("Flat Forest Jungle Heavy", "jungle"),
        ("Flat Forest Dead Wetlands", "marsh"),
        ("Flat Grazing Land", "grassland"),
        ("Mountains Forest Evergreen", "mountain"),
        ("Mountains Lava Beds Cooled", "volcanic"),
        ("Mountain Volcano Extinct", "mountain"),
        ("Other Broken Lands", "badlands"),
        ("Underdark Forest Fungal", "underdark"),
        ("Water Kelp Heavy", "sea"),
    ],
)
def test_stock_terrain_is_mapped_by_meaning(name, terrain):
    assert ground(read(document(columns=["0"], names=[name]))[0]) == {"0000": terrain}


def test_symbols_and_labels_become_names_settlements_and_features():
    campaign, report = read(
        document(
            symbol("Building Tower", 375, 300, label("Owl Spire"))
            + symbol("Classic/Settlement Town", 375, 300, label("Marl\nBridge"))
            + symbol("Settlement Ruins", 150, 150)
            + symbol("Classic Coasts 1", 600, 150)
            + symbol("Symbol Cave", 9000, 150, label("Far Hole"))
            + f"<labels>{label('The Sallows', 590, 480)}</labels>"
        )
    )
    town = Feature("Town", dc=0), Feature("Tower"), Feature("Owl Spire")
    assert campaign.hexes == {
        "0000": HexKey(features=(Feature("Ruins"),)),
        "0100": HexKey("Marl Bridge", True, features=town),
        "0201": HexKey("The Sallows"),
    }
    assert campaign.start.hex == "0100"
    assert "off the map: Far Hole" in report and "1 piece of coast" in report


def test_what_is_for_the_gm_only_stays_secret():
    secret = 'isGMOnly="true"'
    campaign, _ = read(
        document(
            '<maplayer name="Plots" isVisible="false"/>'
            + symbol("Settlement City", 150, 150, label("Hush one"), secret)
            + symbol("Symbol Cave", 150, 450, label("Hush two", more=secret))
            + symbol("Symbol Cave", 150, 750, more='mapLayer="Plots"')
            + symbol("Symbol Cave", 150, 750)
            + f"<labels>{label('Hush three', 150, 1050, secret)}</labels>"
            + shape(f'tags="road" {secret}', (600, 150), (600, 450))
        )
    )
    assert campaign.hexes == {
        "0000": HexKey(features=(Feature("Hush one", "secret", note="City."),)),
        "0001": HexKey(note="Cave: Hush two", features=(Feature("Cave"),)),
        "0002": HexKey(features=(Feature("Cave 2", "secret"), Feature("Cave"))),
        "0003": HexKey(features=(Feature("Hush three", "secret"),)),
        "0200": HexKey(note="A GM-only road leads to 0201."),
        "0201": HexKey(note="A GM-only road leads to 0200."),
    }
    assert not campaign.map.roads


def test_the_party_does_not_start_on_gm_only_terrain():
    assert read(document(columns=[["0", "0\t0\t0\t1", "0\t0\t0\t1"]]))[0].start.hex == "0000"


def test_notes_are_plain_gm_notes_and_follow_their_symbol():
    page = "<html><head><style>p{}</style></head><p>Eels &amp; <b>mist</b></p><p>1 &lt; 2</p>"
    campaign, _ = read(
        document(
            symbol("Symbol Cave", 150, 450, more='uuid="a"')
            + '<notes><note title="Den" parent="a" key="WORLD,825,900">'
            f"<notetext><![CDATA[{page}]]></notetext></note>"
            '<note title="Classic" parent="null" viewLevel="WORLD" x="600" y="150"/>'
            '<note title="New"><location viewLevel="WORLD" x="600" y="450"/></note>'
            '<note title="Keyed" key="WORLD,600,750"/><note title="Afar" key="WORLD,-900,0"/>'
            "</notes>"
        )
    )
    assert {hex: key.note for hex, key in campaign.hexes.items()} == {
        "0001": "Den\nEels & mist\n1 < 2", "0200": "Classic", "0201": "New", "0202": "Keyed",
    }  # fmt: skip
    assert campaign.note == "Afar"


def test_drawn_roads_and_rivers_become_links():
    bend = '<p type="c" x="600" y="1050" cx1="150" cy1="1400" cx2="600" cy2="1400"/>'
    campaign, report = read(
        document(
            shape(
                'tags="Trail"', (150, 150), (825, 600), '<p type="m" x="150" y="450"/>', (150, 750)
            )
            + shape('tags="river"', (150, 1050), bend)
            + shape('strokeColor="0.5,0.7,0.9,1.0"', (825, 900), (825, 1200))
            + shape('tags="road"', (150, 150))
            + shape('tags="border" type="Polygon"', (0, 0), (900, 900))
        )
    )
    assert campaign.map.trails == ("0000 0100 0201 0301", "0001 0002")
    assert campaign.map.rivers == ("0003 0004 0103 0204 0203", "0302 0303")
    assert "1 border area" in report and "blue line" in report and "joining no two" in report


def test_a_line_of_cliffs_parts_the_hexes_on_its_two_sides():
    campaign, _ = read(document(shape('tags="Cliffs"', (262, 0), (262, 560))))
    parted = {frozenset(pair) for one in campaign.map.barriers for pair in pairwise(one.split())}
    assert parted == set(map(frozenset, [("0000", "0100"), ("0001", "0100"), ("0001", "0101")]))


def test_the_level_last_viewed_is_imported():
    more = tiles(["33"], "KINGDOM") + symbol("Circle", 150, 150)
    more += symbol("Symbol Cave", 150, 450, level="KINGDOM")
    campaign, report = read(document(more, root='lastViewLevel="KINGDOM"'))
    assert ground(campaign) == {"0000": "hills", "0001": "hills"}
    assert list(campaign.hexes) == ["0001"]
    assert "levels: world" in report and "1 feature with no place" in report


def test_extra_layers_cover_the_tiles_unless_they_are_secret():
    campaign, _ = read(
        document(
            '<extraTerrain><mapLayer name="Top">'
            '<terrainAndLocation name="Flat Swamp" location="225.0,150.0"/>'
            '<terrainAndLocation name="Flat Moor" gmOnly="true" location="0,0"/>'
            "</mapLayer></extraTerrain>"
        )
    )
    assert (ground(campaign)["0100"], ground(campaign)["0000"]) == ("swamp", "grassland")
    assert campaign.hexes == {"0000": HexKey(note="GM-only terrain: Flat Moor.")}


def test_an_extra_layer_makes_a_hex_of_a_blank_tile_only_where_all_are_blank():
    layer = (
        '<extraTerrain><mapLayer name="Top">'
        '<terrainAndLocation name="Flat Swamp" location="225.0,150.0"/></mapLayer></extraTerrain>'
    )
    campaign, report = read(document(layer, columns=["00", "11"]))
    assert "0100" not in ground(campaign) and "only a GM note" in report
    assert campaign.hexes == {"0100": HexKey(note="Terrain on an extra layer: Flat Swamp.")}
    assert ground(read(document(layer, columns=["11", "11"]))[0]) == {"0100": "swamp"}


def test_a_blank_map_keeps_its_features():
    campaign, report = read(document(symbol("Circle", 375, 300), columns=["11", "11"]))
    assert (campaign.map.terrain, campaign.start.hex, list(campaign.hexes)) == ("", "", ["0100"])
    assert "Paint the map" in report


REFUSED = {
    "squares": document(orientation="SQUARE"),
    "battle map": document(root='type="BATTLEMAT"'),
    "not a Worldographer map": "<svg/>",
    "damaged": b"1,wolves",
    "cut short": packed(document())[:-20],
    "document type": '<!DOCTYPE map [<!ENTITY a "b">]><map hexOrientation="ROWS">&a;</map>',
    "50 deep": document("<a>" * 60 + "</a>" * 60),
    "no tiles": '<map hexOrientation="ROWS"/>',
    "1,000 a side": document().replace('tilesWide="4"', 'tilesWide="4000"'),
    "4 of its 5 columns": document().replace('tilesWide="4"', 'tilesWide="5"'),
    "not 3 hexes long": document().replace('tilesHigh="4"', 'tilesHigh="3"'),
    '"NaN"': document(symbol("Circle", "NaN", 0)),
    "100,000 hexes": document(shape('tags="road"', *[(0, 0), (999_999, 0)] * 20)),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_give_the_reason(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason])


def test_size_is_limited_after_unpacking(monkeypatch):
    monkeypatch.setattr(wxx, "MAX_MEGABYTES", 1)
    with pytest.raises(Refusal, match="over 1 MB"):
        read(document(" " * 2**20))


def centre(orientation, column, row):
    if orientation == "COLUMNS":
        return 150 + 225 * column, 150 + 300 * row + 150 * (column % 2)
    return 150 + 300 * column + 150 * (row % 2), 150 + 225 * row


cells = st.tuples(st.integers(0, 3), st.integers(0, 3))


@seeded
@given(
    st.sampled_from(["COLUMNS", "ROWS"]),
    st.tuples(st.integers(-3, 101), st.integers(-3, 101)),
    cells,
    st.tuples(st.integers(-90, 90), st.integers(-90, 90)),
    st.lists(st.tuples(st.integers(-400, 1600), st.integers(-400, 1600)), max_size=5),
)
def test_hexes_keep_their_numbers_and_neighbours(orientation, first, cell, slip, river):
    def named(column, row):
        return hex_at(column + first[0], row + first[1])

    x, y = centre(orientation, *cell)
    campaign, _ = read(
        document(
            f'<gridandnumbering numberFirstCol="{first[0]}" numberFirstRow="{first[1]}"/>'
            + symbol("Circle", x + slip[0], y + slip[1])
            + shape('tags="river"', *river),
            orientation=orientation,
        )
    )
    layout = Layout(campaign.map.orientation, campaign.map.shifted)
    assert list(campaign.hexes) == [named(*cell)]
    every = [(column, row) for column in range(4) for row in range(4)]
    assert set(ground(campaign)) == {named(*other) for other in every}
    for other in every:
        gap = abs(complex(*centre(orientation, *other)) - complex(x, y))
        assert (0 < gap <= 300) == (named(*other) in layout.neighbours(named(*cell)))
    for chain in campaign.map.rivers:
        assert all(b in layout.neighbours(a) for a, b in pairwise(chain.split()))


WHOLE = document(
    '<gridandnumbering numberFirstCol="1"/><notes><note title="N" key="WORLD,1,2"/></notes>'
    + symbol("Settlement Town", 375, 300, label("Marl"))
    + shape('strokeColor="0.5,0.7,0.9,1.0"', (150, 150), (600, 450))
)


@settings(seeded, max_examples=200)
@given(st.integers(0, len(WHOLE)), st.integers(0, 3), st.text('019-.,e\t\n"<x', max_size=4))
def test_a_damaged_file_is_refused_or_still_playable(place, cut, junk):
    try:
        campaign, _ = read(WHOLE[:place] + junk + WHOLE[place + cut :])
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert campaign.start.hex in ground(campaign)
