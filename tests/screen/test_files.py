"""Importing, exporting and forecasting by keyboard."""

import pytest

from hexcrawl_tui.files.campaign.loading import load

FEN = """
title = "Fen"
[start]
rations = 9
seed = 3
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg\\ngg"
[hexes."0202"]
note = "A cyclops sleeps here."
[[party]]
name = "Bryn"
[tables.birds]
rows = [{ text = "Heron" }]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def test_a_map_is_previewed_and_then_made_a_campaign(opened, here, home):
    (here / "maps").mkdir()
    (here / "maps" / "vale.txt").write_text("0101 forest\n0102 mountain\n0201 swamp\n")
    async with opened(size=(80, 24)) as user:
        await user.press("i", "m", "tab", "enter")
        await user.wait()
        assert "Came in:" in user.screen
        assert not list(home.glob("*/"))
        await user.press("enter", "i", "enter")
        campaign = user.state.store.gm_view.campaign
        assert (campaign.rules, campaign.grid.terrain("0201")) == ("island", "swamp")


async def test_a_wrong_file_is_refused_in_the_picker(opened, here):
    (here / "beasts.csv").write_text("d2,Beast\n1,Wolf\n2,Bear\n")
    async with opened() as user:
        await user.press("i", "b", "enter")
        await user.wait()
        assert "That file holds tables" in user.screen
        await user.press("x", "enter")
        assert "There is nothing to choose" in user.screen


async def test_a_pasted_table_is_one_step_of_undo(game, opened):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("I", "enter")
        await user.paste("1-2 Eels\n3-4 A punt,\nadrift\n5-6 Fog")
        await user.press("tab", *"Fens", "enter")
        await user.wait()
        await user.press("enter")
        assert "Imported 1 table" in user.screen
        assert (
            user.state.store.gm_view.campaign.tables["fens"].spec.rows[1].text == "A punt, adrift"
        )
        await user.press("u")
        assert list(user.state.store.gm_view.campaign.table_files) == ["birds"]


@pytest.mark.parametrize(
    ("text", "name", "tables"),
    [
        ("d6\tForest\tSwamp\n1-2\tWolves\tLeeches\n3-6\tBear\tHag", "", ["Forest", "Swamp"]),
        ("\tForest\tSwamp\n1-2\tWolves\tLeeches\n3-6\tBear\tHag", "", ["Forest", "Swamp"]),
        ("Table 4 (d2)\n1 Eels\n2 Fog", "St. Ann", ["St. Ann"]),
    ],
)
async def test_a_paste_keeps_its_columns_and_takes_the_name_typed(game, opened, text, name, tables):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("I", "enter")
        await user.paste(text)
        await user.press("tab", *name, "enter")
        await user.wait()
        await user.press("enter")
        assert list(user.state.view.campaign.tables.own) == ["birds", *tables]


@pytest.mark.parametrize(("key", "used"), [("enter", {"forest": "Woods"}), ("o", {})])
async def test_tables_of_creatures_go_to_the_terrains_that_they_name(game, opened, here, key, used):
    (here / "wild.csv").write_text(
        "d2,Woods,Desert,Swamp,Swamp rumours\n"
        "1,2d6 wolves,1 ogre,Reeds,Wolves are bold\n2,1 bear,1 troll,Mist,Gold\n"
    )
    played = game('[map]\nlegend = { f = "forest", s = "swamp" }\nterrain = "fs"\n')
    async with opened(played.folder) as user:
        await user.press("I", "w", "enter")
        await user.wait()
        assert 'encounters on "Woods" in forest.' in user.screen
        await user.press(key)
    terrains = load(played.folder).spec.terrains
    assert {name: one.encounters for name, one in terrains.items()} == used


async def test_enter_never_replaces_a_table(game, opened, here):
    (here / "birds.csv").write_text("d2,Birds\n1,Crane\n2,Rook\n")
    folder = game(FEN).folder
    async with opened(folder) as user:
        await user.press("I", "b", "enter")
        await user.wait()
        assert "Replacing 1 table" in user.screen
        await user.press("enter")
        assert user.state.store.gm_view.campaign.tables["birds"].spec.rows[0].text == "Heron"
        await user.press("enter")
        await user.wait()
        await user.press("y")
    assert load(folder).tables["birds"].spec.rows[0].text == "Crane"


async def test_an_export_has_no_secrets_and_replaces_nothing_unless_asked(game, opened, here):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("E", *"key .md", "enter", "enter")
        await user.wait()
        assert "safe for players" in user.screen
        await user.press("E", *"key .md", "enter", "tab", "y", "enter")
        assert "cyclops" not in (here / "fen-key.md").read_text()
        await user.press("y")
        await user.wait()
        assert "cyclops" in (here / "fen-key.md").read_text()
        await user.press("p", "E", "enter")
        assert "File" in user.screen
        assert "GM's secrets" not in user.screen


async def test_a_refused_export_keeps_the_form(game, opened, here):
    async with opened(game(FEN).folder) as user:
        await user.press("E", "j", "enter", "tab", "x", "enter")
        await user.wait()
        assert "Give the days as 4-9" in user.screen
        await user.press("backspace", "1", "enter")
        await user.wait()
    assert "Fen" in (here / "fen-journal.md").read_text()


@pytest.mark.parametrize("long", [False, True], ids=["in this process", "in others"])
async def test_a_forecast_shows_each_pace_and_changes_nothing(game, opened, monkeypatch, long):
    monkeypatch.setattr("hexcrawl_tui.game.forecast.simulation.LONG", 0 if long else 10**9)
    async with opened(game(FEN).folder, (120, 60)) as user:
        await user.press("f")
        assert "Move the cursor" in user.screen
        await user.press("down", "f")
        await user.wait()
        for pace in user.state.store.rules.paces(user.state.store.scene):
            assert f"{pace.title()}, 200 trips" in user.screen
        assert "% ###" in user.screen
        assert not user.state.store.save.header.game
