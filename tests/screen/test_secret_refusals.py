"""In the players' view, the screen refuses only for what the party knows."""

import pytest

SHORE = """
title = "Shore"
[start]
hex = "0101"
rations = 30
seed = 3
[map]
legend = { g = "grassland", w = "sea" }
terrain = "gggw\\ngggw"
[[party]]
name = "Bryn"
"""


@pytest.mark.parametrize("keys", ["lll", "lllll"], ids=["water", "off the map"])
async def test_players_set_out_for_a_hex_that_they_do_not_know(game, opened, keys):
    async with opened(game(SHORE).folder) as user:
        await user.press(*keys, "g")
        assert "no way" in user.screen
        await user.press("p", *keys, "g", "enter")
        assert "sets out for" in user.screen


async def test_an_edit_by_the_players_does_not_quote_a_broken_file(game, opened):
    played = game(SHORE)
    async with opened(played.folder) as user:
        await user.press("p", "c")
        (played.folder / "campaign.toml").write_text(SHORE + '[hexes."0301"]\nfeatures = ["Wyrm"]')
        await user.press("enter", *"Cade", "enter")
        assert "until the GM has mended" in user.screen
        assert "Wyrm" not in user.screen


@pytest.mark.parametrize("key", "tIRe")
async def test_players_with_a_gm_cannot_open_the_gms_screens(game, opened, key):
    async with opened(game(SHORE).folder) as user:
        await user.press("p", key)
        assert "go back to the GM's view first" in user.screen
        assert len(user.app.screen_stack) == 1 and not user.app.dialog
