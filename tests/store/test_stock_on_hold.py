"""A campaign from 0.1.0 asks before its hexes are filled, even if it has not been played."""

import shutil

import pytest

from hexcrawl_tui.basics.errors import StockOnHold
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.generation import region
from tests.conftest import Game
from tests.saved.make import HERE
from tests.store.table import act
from tests.store.test_stock import MOOR, edit, key, keys


@pytest.fixture
def unplayed(game):
    """As the released `new` left it."""
    return game((HERE / "format-1-thar/campaign.toml").read_text(encoding="utf-8"))


def test_an_unplayed_released_campaign_says_so_and_waits_too(unplayed, tmp_path):
    folder = unplayed.folder
    unplayed.do("note text=Later")
    for command in (
        ["show"],
        ["show", "map"],
        ["export", "map", "--to", tmp_path / "a.tm", "--gm"],
    ):
        assert "do CAMPAIGN stock" in unplayed.hexcrawl(command[0], folder, *command[1:]).err
    assert not key(folder, "0104").features
    with pytest.raises(StockOnHold):  # which the screen turns into its question
        act(Store(folder), "set", reveal="0104")
    assert not (folder / "stock.jsonl").exists()
    assert "Filled" in unplayed.do("stock")
    assert key(folder, "0104").features and not unplayed.hexcrawl("show", folder).err


@pytest.mark.parametrize("line", ["do set reveal=0104", "do set at=0104", "show map --json"])
def test_a_script_on_an_unplayed_released_campaign_is_told_and_works(unplayed, game, line):
    twin = game((unplayed.folder / "campaign.toml").read_text(encoding="utf-8"), name="twin")
    twin.do("stock")
    command, *rest = line.split()
    result = unplayed.hexcrawl(command, unplayed.folder, *rest)
    assert "never stored" in result.err and "Filled" in result.err
    assert result.out == twin.hexcrawl(command, twin.folder, *rest).out
    assert not unplayed.hexcrawl("show", unplayed.folder).err


def test_a_released_campaign_that_was_undone_to_its_opening_still_waits(tmp_path, hexcrawl):
    released = Game(shutil.copytree(HERE / "format-1-thar", tmp_path / "old"), hexcrawl)
    edit(released.folder, "# Edit this file", "# My file")
    while Store(released.folder).save.header.game:
        released.do("undo")
    assert "never stored" in released.refuses("set reveal=0104")


def test_a_campaign_from_todays_new_or_written_by_hand_is_not_asked(
    game, hexcrawl, tmp_path, monkeypatch
):
    monkeypatch.setattr(region, "MOST_KEYED", 10)  # so that hexes are left to be filled
    hexcrawl("new", tmp_path / "big", "--seed", 3, "--size", "24x15")
    for folder in (tmp_path / "big", game(MOOR).folder):
        assert not hexcrawl("show", folder).err
        assert any(one.features for one in keys(folder).values())
        assert (folder / "stock.jsonl").exists()
