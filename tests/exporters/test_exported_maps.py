"""The drawn map, and the way out to Text Mapper and back."""

import json
import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from hexcrawl_tui.basics.hexes import Layout, hex_at
from hexcrawl_tui.files.exporters.svg import shapes, terrain
from hexcrawl_tui.files.exporters.svg.names import Box
from hexcrawl_tui.game.views import land
from hexcrawl_tui.world.grid import Terrains, built_in_terrains

SVG = "{http://www.w3.org/2000/svg}"
LAYOUTS = [Layout(shape, parity) for shape in ("flat", "pointy") for parity in ("even", "odd")]
HEXES = [hex_at(column, row) for column in range(1, 6) for row in range(1, 6)]


def campaign(layout=LAYOUTS[0], **more):
    road, river = layout.line("0101", "0504"), layout.line("0501", "0205")
    return {
        "start": {"hex": "0101"},
        "party": [{"name": "Bryn"}],
        "terrains": {"glass": {"like": "desert", "colour": "#88ccdd"}},
        "map": {
            **layout._asdict(),
            "legend": {"g": "grassland", "f": "forest", "x": "glass", "~": "sea"},
            "terrain": "gggff\ngggff\ngggff\nggxxg\n~~xxg",
            "roads": [" ".join(road)],
            "rivers": [" ".join(river)],
        },
        "hexes": {
            "0101": {"name": "Mirefoot", "settlement": True},
            "0403": {"name": "The Yews", "features": [{"name": "Den", "kind": "hidden"}]},
        },
        **more,
    }


def words(svg, part=None):
    root = ElementTree.fromstring(svg)
    root = root.find(f".//*[@class='{part}']") if part else root
    return [text.text for text in root.iter(f"{SVG}text")]


def shown(hexcrawl, folder):
    map = json.loads(hexcrawl("show", folder, "map", "--json").out)
    links = {kind: sorted(sorted(pair) for pair in map[kind]) for kind in ("roads", "rivers")}
    return map | links | {"hexes": sorted(map["hexes"], key=lambda hex: hex["label"])}


@pytest.mark.parametrize("source", [*LAYOUTS, "thar", "island"], ids=str)
def test_text_mapper_imports_back_to_the_same_map(game, hexcrawl, exported, tmp_path, source):
    played = game(sample=source) if isinstance(source, str) else game(campaign(source))
    exported(played, "map.textmapper", "--gm")
    hexcrawl("import", tmp_path / "map.textmapper", tmp_path / "back")
    assert shown(hexcrawl, tmp_path / "back") == shown(hexcrawl, played.folder)


def test_the_players_text_mapper_imports_to_their_map(game, hexcrawl, exported, tmp_path):
    played = game(campaign())
    exported(played, "map.tm")
    hexcrawl("import", tmp_path / "map.tm", tmp_path / "back")
    known = played.show("map", "--players")["hexes"]
    assert shown(hexcrawl, tmp_path / "back")["hexes"] == known
    assert len(known) == 3


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_neighbours_share_the_face_between_them(layout):
    corners = shapes.corners(layout)
    for hex in ("0303", "0404", "0304", "-1.-1"):
        for face, other in enumerate(layout.neighbours(hex)):
            ours = {shapes.centre(layout, hex) + corners[n % 6] for n in (face, face + 1)}
            assert ours <= {shapes.centre(layout, other) + corner for corner in corners}


def test_the_gms_map_has_every_hex_and_the_players_only_their_own(game, exported):
    played = game(campaign())
    whole, theirs = exported(played, "map.svg", "--gm"), exported(played, "map.svg")
    assert set(HEXES) <= set(words(whole))
    assert words(whole, "names") == ["Mirefoot", "The Yews"]
    assert words(whole, "legend")[:-1] == [
        "forest", "glass", "grassland", "sea", "river", "road", "settlement", "not yet found",
        "the party",
    ]  # fmt: skip
    assert words(theirs, "names") == ["Mirefoot"]
    assert not {"forest", "river", "not yet found", "0505"} & set(words(theirs))


def test_a_lost_party_is_drawn_where_each_side_has_it(game, exported):
    def party(svg):
        mark = ElementTree.fromstring(svg).find(".//*[@href='#the-party']")
        point = complex(float(mark.get("x")), float(mark.get("y")))
        return min(HEXES, key=lambda hex: abs(shapes.centre(LAYOUTS[0], hex) - point))

    played = game(campaign(start={"hex": "0203", "rations": 9}))
    played.do("travel bearing=S navigate=1 veer=20")
    whole, theirs = exported(played, "map.svg", "--gm"), exported(played, "map.svg")
    assert (party(whole), party(theirs)) == ("0104", "0204")
    assert "where it thinks it is" in words(whole)
    assert "party's trail" in words(theirs)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_names_never_overlap_and_no_hex_loses_its_own(game, exported, layout):
    names = ["Ash", "Much Wenlock Market", "Saint Bartholomew's-under-the-Hill", "W" * 60]
    keys = {
        hex: {"name": f"@{names[number % 4]}", "settlement": number % 3 == 0}
        for number, hex in enumerate(HEXES)
    }
    svg = exported(game(campaign(layout, hexes=keys)), "map.svg", "--gm")
    boxes = []
    for text in ElementTree.fromstring(svg).find(".//*[@class='names']"):
        x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
        across = shapes.width(text.text, size) * 0.9
        boxes.append(Box.around(complex(x, y - size * 0.28), across, size * 0.9))
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert "".join(words(svg, "names")).count("@") == len(HEXES)


def test_names_are_not_painted_over_by_their_own_outlines(game, exported):
    svg = exported(game(campaign()), "map.svg", "--gm")
    root = ElementTree.fromstring(svg)
    assert "paint-order" not in svg
    assert not any(one.get("stroke") for one in root.find(".//*[@class='names']").iter())
    assert svg.index('href="#names"') < svg.index('id="names"')


def test_text_mapper_needs_nothing_that_the_obsidian_plug_in_lacks(game, exported):
    keys = {"0101": {"name": "Salt & Eel", "settlement": True}}
    text = exported(game(campaign(hexes=keys)), "map.tm", "--gm")
    assert '0101 t1-grassland village "Salt ＆ Eel"' in text.splitlines()
    assert "&#" not in text and " xml " not in text


@pytest.mark.parametrize(
    ("first", "style", "pattern"),
    [
        ("4897", "0304", r"\d\d\.\d+"),
        ("-2.-2", "0304", r"-?\d+\.-?\d+"),
        ("0000", "C4", r"\d\d\.\d\d"),
        ("0101", "C4", r"[A-E]\d"),
    ],
)
def test_a_map_has_one_style_of_label(game, first, style, pattern):
    map = {"legend": {"g": "grassland"}, "terrain": "ggggg\n" * 5, "first": first, "labels": style}
    hexes = game({"map": map, "party": [{"name": "Bryn"}]}).show("map")["hexes"]
    assert [bool(re.fullmatch(pattern, hex["label"])) for hex in hexes] == [True] * 25


def test_every_built_in_terrain_has_a_symbol():
    terrains, drawn = Terrains({}), shapes.symbols("terrain").keys()
    assert all(drawn & terrains.lineage(name) for name in built_in_terrains())


def test_a_small_map_fits_on_a_page(game, exported):
    root = ElementTree.fromstring(exported(game(sample="thar"), "map.svg", "--gm"))
    short, long = sorted(math.ceil(float(root.get(side)[:-2])) for side in ("width", "height"))
    assert short <= 190 and long <= 259


def test_a_huge_map_is_drawn_and_keyed_more_briefly(game, exported, monkeypatch):
    sheet = campaign()
    played = game(sheet | {"map": sheet["map"] | {"stock": True}})
    monkeypatch.setattr(terrain, "DETAILED", 10)
    monkeypatch.setattr(land, "MOST_STOCKED", 10)
    svg = exported(played, "map.svg", "--gm")
    assert [word for word in words(svg) if word in HEXES] == ["0505"]
    assert svg.count("<pattern") == 4
    headings = re.findall("^## (.*)", exported(played, "key.md", "--gm"), re.M)
    assert headings == ["0101 Mirefoot", "0403 The Yews"]
