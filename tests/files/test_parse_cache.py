"""The cached parse of a huge campaign never changes what is read."""

import pytest

from hexcrawl_tui.files.campaign.parse_cache import MAX_ENTRIES, MIN_CHARACTERS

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
