"""The cached parse of a huge campaign never changes what is read."""

import os
import time
from pathlib import Path

import pytest

from hexcrawl_tui.basics.errors import FileProblems
from hexcrawl_tui.files.campaign import loading, parse_ahead
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.campaign.parse_cache import MAX_ENTRIES, MIN_CHARACTERS
from hexcrawl_tui.world.specs import HexKey

TEXT = f"""
title = "Vast"
# {"." * MIN_CHARACTERS}
[map]
legend = {{ g = "grassland" }}
terrain = "gg\\ngg"
roads = ["0101 0102"]
[hexes."0201"]
name = "Mill"
"""


@pytest.fixture
def vast(game):
    return game(TEXT)


def test_the_second_reading_is_the_same_as_the_first(vast, home):
    first = vast.show("map")
    assert len(list((home / ".cache").iterdir())) == 1
    assert vast.show("map") == first
    assert first["roads"] == [["0101", "0102"]]


def test_roads_and_rivers_are_read_again_in_their_order_whichever_is_looked_at_first(game):
    links = 'roads = ["0202 0201", "0102 0101 0201"]\nrivers = ["0201 0202"]'
    folder = game(TEXT.replace('roads = ["0101 0102"]', links)).folder
    first, second = (CampaignFiles(folder).campaign for _ in range(2))
    assert (second.roads["0101"], second.roads["0909"]) == (("0102", "0201"), ())
    assert list(second.roads.pairs()) == list(first.roads.pairs())
    assert (second.roads, second.rivers) == (first.roads, first.rivers)


def test_an_edit_is_seen_and_old_entries_are_cleared(vast, home):
    for number in range(MAX_ENTRIES + 2):
        (vast.folder / "campaign.toml").write_text(TEXT.replace("Vast", f"Vast {number}"))
        assert vast.show()["title"] == f"Vast {number}"
    assert len(list((home / ".cache").iterdir())) == MAX_ENTRIES


@pytest.mark.parametrize("damage", [b"", b"\xc1junk", b"\x80"])
def test_a_damaged_entry_is_ignored(vast, home, damage):
    first = vast.show("map")
    next((home / ".cache").iterdir()).write_bytes(damage)
    assert vast.show("map") == first


@pytest.mark.parametrize("hex, link", [("0201", "0102"), ("02.01", "0102"), ("0201", "01.02")])
def test_a_key_is_in_its_hex_at_the_second_reading_however_that_is_spelt(game, hex, link):
    folder = game(TEXT.replace("0201", hex) + f'links = ["{link}"]\n').folder
    for _ in range(2):
        assert CampaignFiles(folder).campaign.keys == {"0201": HexKey("Mill", links=("0102",))}


def test_a_game_does_not_take_the_second_reading_for_an_edit(vast):
    first, second = (CampaignFiles(vast.folder).campaign for _ in range(2))
    assert type(first.keys) is not type(second.keys)
    assert second.edition == first.edition


def test_the_second_reading_keeps_the_spelling_that_an_edit_looks_for(game):
    folder = game(TEXT.replace("0201", "02.01")).folder
    for _ in range(2):
        assert CampaignFiles(folder).campaign.spec.hexes == {"02.01": HexKey("Mill")}


def test_a_key_is_imported_into_a_campaign_that_is_read_from_the_cache(vast, tmp_path):
    vast.show()
    (key := tmp_path / "key.md").write_text(
        "A wet land.\n\n## 0101 Ford\n\nReeds.\n\n## 0102 Inn\n\nAle.\n"
    )
    vast.hexcrawl("import", key, vast.folder)
    campaign = CampaignFiles(vast.folder).campaign
    assert [one.name for one in campaign.keys.values()] == ["Mill", "Ford", "Inn"]
    assert "A wet land." in campaign.spec.about + campaign.spec.note


@pytest.fixture
def ahead(monkeypatch):
    """Gives a function that parses a folder ahead, and says whether a process was started."""
    monkeypatch.setattr(parse_ahead, "MIN_BYTES", MIN_CHARACTERS)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))

    def started(folder):
        calls = []
        parse_ahead.parse_ahead(folder, meanwhile=lambda: calls.append(True))
        return bool(calls)

    return started


def test_a_second_process_spares_this_one_the_parse_until_the_next_edit(vast, ahead, monkeypatch):
    monkeypatch.delattr(loading, "parse_spec")
    assert ahead(vast.folder)
    assert not ahead(vast.folder)
    assert CampaignFiles(vast.folder).campaign.spec.title == "Vast"
    (file := vast.folder / "campaign.toml").write_text(TEXT.replace("Vast", "Wide"))
    os.utime(file, (time.time() + 5,) * 2)  # Some disks count in whole seconds.
    assert ahead(vast.folder)
    assert CampaignFiles(vast.folder).campaign.spec.title == "Wide"


def test_a_broken_file_that_is_parsed_ahead_is_refused_as_it_is_opened(vast, ahead):
    (vast.folder / "campaign.toml").write_text(TEXT + "name = ")
    assert ahead(vast.folder)
    with pytest.raises(FileProblems, match="line"):
        CampaignFiles(vast.folder)


def test_a_small_or_missing_campaign_is_not_parsed_ahead(game, ahead, tmp_path):
    assert not ahead(game(sample="thar").folder)
    assert not ahead(tmp_path / "nowhere")
