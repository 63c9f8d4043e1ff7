"""Hexes tile without gaps at every size, and roads join up."""

import re
from itertools import product

import pytest
from rich.cells import cell_len

from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.game.drawing.canvas import Canvas, Overview, map_lines
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.sprites import TRAIL, marks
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
    assert all(canvas.hex_at(*canvas.middle(hex)) == hex for hex in land.hexes())


@pytest.mark.parametrize(("layout", "zoom"), list(product(LAYOUTS, range(3))))
@pytest.mark.parametrize("kind", ["road", "river"])
def test_a_way_runs_unbroken_to_each_neighbour(land_of, layout, zoom, kind):
    for end in layout.neighbours("0202"):
        land = land_of(layout, **{f"{kind}s": [f"0202 {end}"]})
        canvas = Canvas(land, SHAPES[layout.orientation][zoom], {})
        road = cells(canvas, kind)
        passable, reached = road | cells(canvas, "label"), {canvas.middle("0202")}
        for _ in range(20):
            near = {(x + a, y + b) for x, y in reached for a, b in product((-1, 0, 1), repeat=2)}
            reached |= near & passable
        x, y = canvas.middle(end)
        assert road <= reached and road & {(x, y), (x + 1, y - 1)}


def test_the_overview_fits_any_map_and_shows_the_party(land_of):
    land = land_of(Layout(), terrain="\n".join(["g" * 300] * 200))
    canvas = Overview(land, SHAPES["flat"][-1], marks(land), 60, 20)
    (left, top), (right, bottom) = canvas.middle("0101"), canvas.middle("300.200")
    assert right - left < 60 and bottom - top < 20
    assert canvas.line(top, left, 2)[1][0][0][0] == "@ "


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
    land = land_of(LAYOUTS[0], "Mirefoot")
    overview = Overview(land, SHAPES["flat"][-1], dict.fromkeys(["0302", "0303"], TRAIL), 40, 20)
    assert drawn(overview).count("#") == drawn(overview).count("o") == 1


def test_blank_hexes_are_numbered_in_one_style_wherever_the_map_ends(game):
    def picture(terrain):
        campaign = {"map": {"legend": {"g": "grassland"}, "terrain": terrain}}
        land = Store(game(campaign, name=str(len(terrain))).folder).view(True).land
        return drawn(Canvas(land, SHAPES["flat"][1], {}, blanks=True))

    assert "0505" in (small := picture("ggg\n" * 3))
    assert not re.search(r"-\d|\d\.\d", small)
    assert small == picture("gggggggg\n" * 8)
