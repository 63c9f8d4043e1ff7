import random

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.files.editing.links import draw_link, erase_link
from hexcrawl_tui.files.editing.painting import erase, fill, grow, paint, put_terrain
from hexcrawl_tui.files.editing.regions import fill_region, paint_region, put_region, remove_region
from hexcrawl_tui.files.editing.start import describe, set_start
from hexcrawl_tui.world.records import World
from tests.editing.editor import MARCHES, Editor


def test_a_terrain_that_is_new_to_the_map_gets_a_free_character():
    editor = Editor()
    campaign = editor.do(paint, ["0201", "0203"], "FEN")
    assert campaign.grid.legend["F"] == "fen"
    assert campaign.grid.rows == ["~Fgf", "~gff", "~Fgg"]


def test_painting_and_erasing_anywhere_changes_those_hexes_alone():
    rng, editor = random.Random(1), Editor()
    expected = editor.terrains()
    for _ in range(80):
        hexes = {hex_at(rng.randint(-3, 8), rng.randint(-3, 8)) for _ in range(2)} - {"0202"}
        if terrain := rng.choice(["forest", "hills", "sea", None]):
            editor.do(paint, hexes, terrain)
        else:
            editor.do(erase, hexes)
        expected |= dict.fromkeys(hexes, terrain)
        assert editor.terrains() == {hex: terrain for hex, terrain in expected.items() if terrain}


def test_an_empty_file_can_be_painted():
    editor = Editor("")
    editor.do(paint, ["0505", "0606"], "moor")
    assert editor.terrains() == {"0505": "moor", "0606": "moor"}


def test_a_fill_stops_at_other_terrain_and_at_the_edge():
    editor = Editor()
    assert editor.do(fill, "0201", "hills").grid.rows == ["~hhf", "~hff", "~hhh"]
    editor.do(grow, east=1)
    assert editor.do(fill, "0502", "sea").grid.rows == ["~hhf~", "~hff~", "~hhh~"]


@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
@pytest.mark.parametrize("by", [1, 3])
def test_growing_renumbers_nothing(side, by):
    editor = Editor()
    before, terrains = editor.campaign, editor.terrains()
    after = editor.do(grow, **{side: by}, terrain="desert")
    assert {hex: kind for hex, kind in editor.terrains().items() if kind != "desert"} == terrains
    assert len(editor.terrains()) == 12 + by * (4 if side in ("north", "south") else 3)
    assert (after.keys, after.start, after.layout) == (before.keys, before.start, before.layout)


def test_a_region_takes_hexes_from_another():
    editor = Editor()
    campaign = editor.do(paint_region, ["0202", "0302"], "Wild Wood")
    assert campaign.listed == {
        "0201": "downs", "0301": "downs", "0202": "Wild Wood", "0302": "Wild Wood",
    }  # fmt: skip
    assert not editor.do(put_region, "wild wood", winter=False).spec.regions["Wild Wood"].winter
    assert set(editor.do(remove_region, "The Downs").listed) == {"0202", "0302"}


def test_a_region_fills_to_the_shore_and_to_other_regions():
    listed = Editor().do(fill_region, "0402", "wood", World.empty()).listed
    wood = {hex for hex in listed if listed[hex] == "wood"}
    assert wood == {"0401", "0302", "0402", "0203", "0303", "0403"}


@pytest.mark.parametrize("kind", ["roads", "rivers"])
def test_drawing_and_erasing_change_one_link_alone(kind):
    rng, editor = random.Random(2), Editor()
    hexes, layout = list(editor.terrains()), editor.campaign.layout
    expected = set(getattr(editor.campaign, kind).pairs())
    for _ in range(150):
        a = rng.choice(hexes)
        b = rng.choice([hex for hex in layout.neighbours(a) if hex in hexes])
        draw = rng.random() < 0.6
        campaign = editor.do(draw_link if draw else erase_link, kind, a, b)
        (expected.add if draw else expected.discard)((min(a, b), max(a, b)))
        assert set(getattr(campaign, kind).pairs()) == expected


def test_a_river_drawn_step_by_step_is_one_chain_downstream():
    editor = Editor()
    for a, b in [("0302", "0202"), ("0202", "0102"), ("0402", "0302")]:
        editor.do(draw_link, "rivers", a, b)
    assert editor.campaign.spec.map.rivers == ("0402 0302 0202 0102",)


def test_a_new_terrain_has_its_own_look_and_borrows_the_numbers_it_lacks():
    editor = Editor()
    editor.do(put_terrain, "Glass", {"speed": 4}, like="desert", glyph="<>", colour="#aaddff")
    campaign = editor.do(paint, ["0401"], "glass")
    assert (campaign.terrains["glass"].glyph, campaign.terrains["glass"].colour) == (
        "<>",
        "#aaddff",
    )
    ground = campaign.house.terrain[campaign.plays_as["glass"]]
    assert (ground.speed, ground.forage) == (4, 25)
    assert editor.do(put_terrain, "ash").plays_as["ash"] == "grassland"
    assert editor.do(put_terrain, "forest", colour="green").terrains["forest"].glyph == "&&&"


def test_a_new_title_does_not_restock_the_map():
    editor = Editor(MARCHES.replace("[map]\n", "[map]\nstock = true\n"))
    seed = editor.campaign.seed
    campaign = editor.do(describe, title="Other", about="Rain.")
    assert (campaign.spec.title, campaign.spec.about, campaign.seed) == ("Other", "Rain.", seed)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda c: paint(c, ["0202"], "forrest"), 'Did you mean "forest"'),
        (lambda c: paint(c, ["2000.01"], "forest"), "up to 1000 hexes"),
        (lambda c: erase(c, ["0202"]), "starts in 0202"),
        (lambda c: fill(c, "0909", "sea"), "beyond the map's edge"),
        (lambda c: grow(c, west=-1), "only grow"),
        (lambda c: grow(c, south=10**12), "up to 1000 hexes"),
        (lambda c: draw_link(c, "roads", "0201", "0403"), "not neighbours"),
        (lambda c: draw_link(c, "roads", "0403", "0404"), "0404 is not on the map"),
        (lambda c: paint_region(c, ["0202"], " "), "needs a name"),
        (lambda c: paint_region(c, ["0909"], "far"), "not on the map"),
        (lambda c: put_region(c, "downs", centre="middle"), "not a hex"),
        (lambda c: set_start(c, hex="0909"), "not on the map"),
        (lambda c: set_start(c, season="sumer"), 'Did you mean "summer"'),
        (lambda c: set_start(c, rations=-1), "from 0 to"),
        (lambda c: put_terrain(c, "ash", colour="sooty"), "not a colour"),
        (lambda c: put_terrain(c, "ash", glyph="山"), "one column wide"),
        (lambda c: put_terrain(c, "ash", like="dessert"), 'Did you mean "desert"'),
        (lambda c: put_terrain(c, "grassland", like="moor"), "like itself"),
        (lambda c: put_terrain(c, "ash", {"sped": 2}), 'Did you mean "speed"'),
        (lambda c: put_terrain(c, "ash", {"speed": 0}), "from 1 to 100"),
    ],
)
def test_bad_input_is_refused(edit, message):
    with pytest.raises(Refusal, match=message):
        edit(Editor().campaign)
