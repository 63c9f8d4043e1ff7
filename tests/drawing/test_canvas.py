"""Hexes tile without gaps at every size, and roads join up."""

import re
from itertools import combinations, product

import pytest
from rich.cells import cell_len

from hexcrawl_tui.basics.hexes import Layout, position
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.layers import LAYERS, Layer, layer_of
from hexcrawl_tui.game.drawing.marks import TRAIL, marks
from hexcrawl_tui.game.drawing.overview import Overview
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.text import map_lines
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.records import SightLevel

LAYOUTS = [Layout(*pair) for pair in product(("flat", "pointy"), ("even", "odd"))]


@pytest.fixture
def land_of(game):
    def make(layout, name="", **map):
        map = {"legend": {"g": "grassland"}, "terrain": "ggg\nggg\nggg", **layout._asdict(), **map}
        key = {"name": name, "settlement": bool(name)}
        campaign = {"map": map, "hexes": {"0303": key}, "start": {"hex": "0101"}}
        return Store(game(campaign, name=str(hash(repr(campaign)))).folder).view(False).land

    return make


def cells(canvas, role):
    found = set()
    for y in range(-4, 40):
        x, pieces = canvas.line(y, 0, 80)
        for text, ink in (run for runs in pieces for run in runs):
            found |= {(x + n, y) for n in range(cell_len(text)) if ink.role == role}
            x += cell_len(text)
    return found


@pytest.mark.parametrize(("layout", "zoom"), list(product(LAYOUTS, range(3))))
def test_lines_are_whole_and_a_hub_lies_in_its_own_hex(land_of, layout, zoom):
    land = land_of(layout, "龍の巣 🐉 of a very long name\x1b[2J")
    canvas = Canvas(land, SHAPES[layout.orientation][zoom], marks(land))
    for y in range(-8, 30):
        start, pieces = canvas.line(y, -13, 70)
        text = "".join(text for runs in pieces for text, _ in runs)
        assert start <= -13 and 57 <= start + cell_len(text) < 57 + canvas.shape.step[0] * 2
        assert "\x1b" not in text
        assert canvas.line(y, start + cell_len(text), 1)[0] == start + cell_len(text)
    names = [one.text for line in canvas.names(range(80), range(30)).values() for one in line]
    assert "龍の巣" in names[0] and all(name.isprintable() for name in names)
    assert all(canvas.hex_at(*canvas.middle(hex)) == hex for hex in land.hexes())


@pytest.mark.parametrize(("layout", "zoom"), list(product(LAYOUTS, range(3))))
@pytest.mark.parametrize("kind", ["road", "river"])
@pytest.mark.parametrize("braille", [False, True])
def test_a_way_runs_unbroken_round_every_bend(land_of, layout, zoom, kind, braille):
    shape = SHAPES[layout.orientation][zoom]
    hub = shape.river_hub if kind == "river" else shape.road_hub
    land = land_of(layout)
    bare = {hex: land.tile(hex) for hex in land.hexes()}
    for ends in combinations(layout.neighbours("0202"), 2):
        ways = {end: (layout.bearing(end, "0202"),) for end in ends}
        ways["0202"] = tuple(layout.bearing("0202", end) for end in ends)
        land.tile = (bare | {h: bare[h].with_links(f"{kind}s", to) for h, to in ways.items()}).get
        line = cells(Canvas(land, shape, {}, braille=braille), kind)
        origins = [shape.origin(layout, *position(end)) for end in ends]
        first, last = [(x + int(hub.real), y + int(hub.imag)) for x, y in origins]
        reached, edge = set(), {first}
        while edge := edge & line - reached:
            reached |= edge
            edge = {(x + a, y + b) for x, y in edge for a, b in product((-1, 0, 1), repeat=2)}
        assert reached == line and last in line, ends


@pytest.mark.parametrize(("layout", "zoom"), list(product(LAYOUTS, range(3))))
def test_a_name_is_whole_and_in_sight_and_hides_no_road_or_mark(land_of, layout, zoom):
    land = land_of(layout, "Tupmarket Quay", roads=["0301 0302 0303"])
    canvas = Canvas(land, SHAPES[layout.orientation][zoom], marks(land))
    x, y = canvas.middle("0303")
    for columns in (range(80), range(x - 1, x + 40), range(x - 30, x + 2)):
        names = canvas.names(columns, range(y + 3))
        assert " ".join(one.text for y in sorted(names) for one in names[y]) == "Tupmarket Quay"
        under = {(one.x + n, y) for y in names for one in names[y] for n in range(len(one.text))}
        assert all(x in columns for x, _ in under)
        assert not under & (cells(canvas, "road") | cells(canvas, "name"))


def test_the_text_map_is_the_same_as_if_every_hex_were_drawn_in_full(game):
    played = game(sample="thar", seed=3)
    played.do("travel bearing=SE navigate=2 veer=20")
    for players in (False, True):
        land = Store(played.folder).view(players).land
        quick = list(map_lines(land))
        land.marked_hexes = lambda land=land: set(land.hexes())
        assert quick == list(map_lines(land))


@pytest.mark.parametrize("name", LAYERS)
def test_no_layer_tells_the_players_a_secret(game, name):
    def pictures(word, far):
        campaign = {
            "map": {"legend": {"g": "grassland"}, "terrain": "ggggg\n" * 5},
            "start": {"hex": "0101", "seed": 1},
            "hexes": {far: {"name": word, "features": [{"name": word, "kind": "hidden"}]}},
            "regions": {word: {"hexes": [far]}},
            "factions": {word: {"holds": ["0101", far]}},
            "threads": {word: {"text": word, "hex": far}},
        }
        store = Store(game(campaign, name=word).folder)
        for view in map(store.view, (True, False)):
            canvas = Canvas(view.land, SHAPES["flat"][1], {}, layer_of(view, name))
            yield [canvas.line(y, 0, 80) for y in range(30)], canvas.names(range(80), range(30))

    (players, gm), (other_players, other_gm) = pictures("Ash", "0404"), pictures("Elm", "0305")
    assert players == other_players and gm != other_gm


def test_the_overview_fits_any_map_and_shows_the_party(land_of):
    land = land_of(Layout(), terrain="\n".join(["g" * 300] * 200))
    canvas = Overview(land, marks(land), Layer(), 60, 20)
    (left, top), (right, bottom) = canvas.middle("0101"), canvas.middle("300.200")
    assert right - left < 60 and bottom - top < 20
    assert canvas.line(top, left, 2)[1][0][0][0] == "@ "
    assert bottom - top >= 17
    assert all(canvas.middle(canvas.hex_at(2 * n, n)) == (2 * n, n) for n in range(-5, 25))


def test_the_plain_map_is_ascii(land_of):
    lines = list(map_lines(land_of(Layout(), "Mill")))
    assert lines[:3] == ["  _____         _____", " /0101+\\       /0301 \\", lines[2]]
    assert "".join(lines).isascii() and any("Mill" in line for line in lines)


def test_the_gm_sees_where_a_lost_party_has_really_been(game):
    played = game(sample="thar", seed=3)
    played.do("travel bearing=SE navigate=2 veer=20")
    gm, players = (Store(played.folder).view(side).land for side in (False, True))
    assert gm.here != gm.believed
    assert gm.tile(gm.here).fog == players.tile(gm.believed).fog == SightLevel.VISITED
    assert gm.tile(gm.believed).fog == SightLevel.SEEN


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_label_is_whole(game, layout):
    map = {"legend": {"g": "grassland"}, "terrain": "gg", "first": "256.243", **layout._asdict()}
    text = "\n".join(map_lines(Store(game({"map": map}).folder).view(False).land))
    assert "256.243" in text and "257.243" in text


def drawn(canvas, left=-30, rows=range(-12, 30)):
    lines = (canvas.line(y, left, 80)[1] for y in rows)
    return "\n".join("".join(text for runs in pieces for text, _ in runs) for pieces in lines)


def test_the_overview_shows_a_town_that_the_trail_runs_through(land_of):
    land = land_of(LAYOUTS[0], "Mirefoot", terrain="gggg\n" * 4)
    overview = Overview(land, dict.fromkeys(["0302", "0303"], TRAIL), Layer(), 40, 20)
    assert drawn(overview).count("#") == drawn(overview).count("o") == 1


def test_blank_hexes_are_numbered_in_one_style_wherever_the_map_ends(game):
    def picture(terrain):
        campaign = {"map": {"legend": {"g": "grassland"}, "terrain": terrain}}
        land = Store(game(campaign, name=str(len(terrain))).folder).view(True).land
        return drawn(Canvas(land, SHAPES["flat"][1], {}, Layer("numbers"), blanks=True))

    assert "0505" in (small := picture("ggg\n" * 3))
    assert not re.search(r"-\d|\d\.\d", small)
    assert small == picture("gggggggg\n" * 8)
