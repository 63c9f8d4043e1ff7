"""Generated islands, the island's tables, and the sample island."""

import re
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import msgspec
import pytest
import rtoml

import hexcrawl_tui
from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Layout, position
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.tables.library import shipped_tables
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.game.rules.island.generation import make_island
from hexcrawl_tui.world.grid import Grid
from hexcrawl_tui.world.specs import CampaignSpec

PACKAGE = Path(hexcrawl_tui.__file__).parent
SAMPLE = Path(__file__).parents[2] / "saves" / "island"
OWN = PACKAGE / "game/rules/island/tables"
FOLDERS = (PACKAGE / "world/generation/tables", PACKAGE / "game/rules/common/tables", OWN)
LAYOUTS = [Layout(shape, shifted) for shape in ("flat", "pointy") for shifted in ("even", "odd")]
TERRAINS = ("beach", "jungle", "hill", "volcanic")
SEEDS = range(25)


def library(own=None):
    return Library(own or {}, lambda: shipped_tables(*FOLDERS))


class Island:
    def __init__(self, sheet):
        self.sheet = sheet
        self.layout = Layout(sheet.map.orientation, sheet.map.shifted)
        rows = sheet.map.terrain.replace(" ", "").split()
        self.grid = Grid(sheet.map.first, rows, sheet.map.legend)
        self.land = {hex for hex in self.grid if self.grid.terrain(hex) != "sea"}
        self.features = [(hex, f) for hex, key in sheet.hexes.items() for f in key.features]
        self.majors = {hex: feature for hex, feature in self.features if feature.major}

    def of(self, terrain):
        return {hex for hex in self.land if self.grid.terrain(hex) == terrain}

    def reach(self, start, within):
        reached = [start]
        for hex in reached:
            reached += within.intersection(self.layout.neighbours(hex)).difference(reached)
        return set(reached)


@cache
def generated(layout):
    return [Island(make_island(library(), WorldOptions(seed, layout))) for seed in SEEDS]


def sample():
    sheet = msgspec.convert(rtoml.load(SAMPLE / "campaign.toml"), CampaignSpec)
    return Island(msgspec.structs.replace(sheet, tables=shipped_tables(SAMPLE / "tables")))


@pytest.fixture(params=[*LAYOUTS, None], ids=lambda layout: "-".join(layout or ["sample"]))
def islands(request):
    return generated(request.param) if request.param else [sample()]


def test_about_fifty_hexes_lie_within_seven_by_twelve_in_a_ring_of_sea(islands):
    for island in islands:
        assert 45 <= len(island.land) <= 55
        columns, rows = zip(*map(position, island.land), strict=True)
        assert max(columns) - min(columns) < 7 and max(rows) - min(rows) < 12
        assert all(
            island.grid.terrain(near)
            for hex in island.land
            for near in island.layout.neighbours(hex)
        )


def test_all_land_can_be_reached_from_the_beach_where_the_party_starts(islands):
    for island in islands:
        assert island.sheet.start.hex in island.of("beach")
        assert island.reach(island.sheet.start.hex, island.land) == island.land


def test_beaches_are_strips_of_shore_and_there_is_one_volcano(islands):
    for island in islands:
        assert all(len(island.of(terrain)) >= 5 for terrain in TERRAINS)
        for hex in island.of("beach"):
            assert {"sea", "beach"} <= set(map(island.grid.terrain, island.layout.neighbours(hex)))
        volcano = island.of("volcanic")
        assert island.reach(min(volcano), volcano) == volcano


def test_a_little_road_joins_neighbours_on_land(islands):
    for island in islands:
        links = [link for road in island.sheet.map.roads for link in pairwise(road.split())]
        assert 3 <= len(links) <= 10
        for here, there in links:
            assert there in island.layout.neighbours(here) and {here, there} <= island.land


def test_three_major_features_lie_far_apart_and_one_is_the_patrols_home(islands):
    for island in islands:
        assert len(island.majors) == 3
        assert [feature.major for _, feature in island.features if feature.patrols] == [True]
        assert all(island.layout.distance(*pair) >= 4 for pair in combinations(island.majors, 2))


def test_the_key_has_minor_features_a_settlement_and_two_rumours_but_no_secret(islands):
    for island in islands:
        names = [feature.name for _, feature in island.features]
        rumoured = {one.about for one in island.sheet.rumours if not one.false}
        assert len(set(names)) == len(names)
        assert rumoured - {""} <= set(names)
        assert len(island.sheet.rumours) >= 2
        assert 12 <= len(names) - len(island.majors) <= 18
        assert {feature.kind for _, feature in island.features} == {"landmark"}
        assert sum(key.settlement for key in island.sheet.hexes.values()) == 1
        assert set(island.sheet.hexes) <= island.land


def test_what_is_read_aloud_is_whole_and_fits_a_card(islands):
    for island in islands:
        assert len(island.sheet.about) < 400
        for major in island.majors.values():
            assert len(major.text) <= 420 and len(major.note) <= 420
        written = [island.sheet.about, island.sheet.note]
        written += [major.text + major.note for major in island.majors.values()]
        assert not re.search(r"[][|]|\.\.\.", " ".join(written))


def test_each_power_names_the_stake_and_both_the_others():
    stakes = [row.name for row in library()["island quarrel"].rows]
    for island in generated(LAYOUTS[0]):
        majors = list(island.majors.values())
        assert any(all(stake in major.note for major in majors) for stake in stakes)
        for major in majors:
            others = (other.name for other in majors if other is not major)
            assert all(name.lower() in major.text.lower() for name in others)


def test_a_seed_always_gives_the_same_island_and_no_other_seed_does():
    sheets = [island.sheet for island in generated(LAYOUTS[0])]
    assert make_island(library(), WorldOptions(3)) == sheets[3]
    assert (sheets[3].start.seed, sheets[3].rules) == (3, "island")
    assert len({sheet.map.terrain for sheet in sheets}) == len(sheets)


def assert_sound(tables, names):
    assert not list(reference_faults(tables, names))
    for name in names:
        assert not list(tables[name].faults())
        for row in tables[name].rows:
            filled = Roller(tables, Stream(name)).fill(row)
            assert (filled.name + filled.text + filled.note).isascii()
            assert len(filled.text) <= 420 and len(filled.note) <= 300
            assert name == "island patrol" or "[" not in filled.text + filled.note
            assert row.perception or not name.startswith(("combat", "patrol"))


def test_the_built_in_tables_have_no_faults():
    assert_sound(library(), list(shipped_tables(OWN)))


def test_an_islands_own_tables_have_no_faults(islands):
    for island in islands:
        assert "patrol" in island.sheet.tables
        assert_sound(library(island.sheet.tables), list(island.sheet.tables))


@pytest.mark.parametrize(("folder", "rows"), [(OWN, 12), (SAMPLE / "tables", 8)])
def test_every_terrain_has_its_two_tables(folder, rows):
    tables = shipped_tables(folder)
    for terrain in TERRAINS:
        assert len(tables[f"terrain {terrain}"].rows) >= rows
        assert len(tables[f"combat {terrain}"].rows) >= rows


def test_every_clue_gives_the_direction_and_the_distance():
    for row in library()["clue"].rows:
        text = Roller(library(), Stream(1), direction="north", distance="far off").fill(row).text
        assert "north" in text and "far off" in text.lower()


def test_every_stake_has_three_goals_and_a_key():
    for stake in library()["island quarrel"].rows:
        rows = library()[f"island quarrel {stake.kind}"].rows
        assert [row.kind for row in rows] == ["goal", "goal", "goal", "key"]
        assert all(stake.name in row.text for row in rows[:3])
