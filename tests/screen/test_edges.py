"""Trails, barriers, fords and bridges: painted, drawn, listed and forecast."""

import json

import pytest

from hexcrawl_tui.files.campaign.loading import load

LAND = """\
rules = "5e"
[start]
hex = "0202"
rations = 50
[[party]]
name = "Odo"
traits = ["pathfinder"]
[map]
legend = { g = "grassland" }
terrain = "gggg\\ngggg\\ngggg\\ngggg\\ngggg\\ngggg\\ngggg\\ngggg"
"""
MARKED = """\
trails = ["0202 0203 0204"]
rivers = ["0303 0302 0301"]
barriers = ["0202 0201", "0202 0303", "0407 0408"]
bridges = ["0202 0303"]
fords = ["0202 0103"]
"""


async def test_each_kind_is_painted_replaced_and_erased(game, opened):
    folder = game(LAND).folder
    async with opened(folder, (80, 24)) as user:
        await user.press(*"eb12", *"92", *"83")
        assert "m key" in user.screen and "[ford]" in user.screen
        edges = user.state.store.campaign.edges
        around = [edges.get(("0202", hex)) for hex in ("0201", "0302", "0303")]
        assert around == ["barrier", "bridge", "ford"]
        await user.press(*"030", *"r44", *"81")
    drawn = load(folder).spec.map
    assert (drawn.barriers, drawn.fords) == (("0202 0201", "0202 0302"), ())
    assert (drawn.roads, drawn.trails) == (("0202 0203",), ("0204 0203",))


async def test_a_river_keeps_its_direction_as_it_is_cut_and_lengthened(game, opened):
    played = game(LAND + 'rivers = ["0205 0204 0203 0202"]')
    async with opened(played.folder) as user:
        await user.press(*"ew14", *"4", *"04")
    assert sorted(played.show("map")["rivers"]) == [
        ["0202", "0201"], ["0203", "0202"], ["0205", "0204"],
    ]  # fmt: skip


async def test_they_are_on_the_map_in_its_legend_and_in_the_hex_panel(game, opened):
    async with opened(game(LAND + MARKED).folder) as user:
        for words in ("XXXXX", ": trail", "X barrier", "% ford", "H bridge", "Trail south;"):
            assert words in user.screen


def test_players_know_only_those_of_the_hexes_that_they_have_mapped(game, hexcrawl, tmp_path):
    played = game(LAND + MARKED)
    assert played.show("map")["barriers"] == [["0201", "0202"], ["0407", "0408"]]
    theirs = played.show("map", "--players")
    assert (theirs["barriers"], theirs["trails"]) == ([["0202", "0201"]], [["0202", "0203"]])
    assert "0302, grassland, river north (downstream) and south" in played.text("map")
    hexcrawl("export", played.folder, "map", "--to", tmp_path / "map.svg")
    picture = (tmp_path / "map.svg").read_text("utf-8")
    assert all(f">{kind}</text>" in picture for kind in ("trail", "barrier", "ford", "bridge"))


@pytest.mark.parametrize(
    ("marks", "mode", "days"),
    [
        ("", "foot", 2),  # 36 miles at 18 a day
        ('barriers = ["0204 0205", "0204 0105", "0204 0305"]', "foot", 3),  # one hex more
        ('rivers = ["0202 0203 0204 0205 0206 0207 0208"]', "canoe", 1),  # at 36 a day
        ('rivers = ["0208 0207 0206 0205 0204 0203 0202"]', "canoe", 3),  # at 12 a day
    ],
)
def test_a_solo_forecast_goes_by_them(game, hexcrawl, marks, mode, days):
    played = game(f"solo = true\n{LAND}{marks}")
    played.do(f"set reveal=all mode={mode}")
    told = hexcrawl("forecast", played.folder, "0208", "--trips", 3, "--pace", "slow", "--json")
    assert json.loads(told.out)["paces"]["slow"]["days"]["median"] == days
