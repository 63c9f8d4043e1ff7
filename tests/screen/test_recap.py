"""The page that a campaign reopens on."""

import os


async def test_a_played_campaign_opens_on_its_recap_and_a_new_one_does_not(game, opened):
    played = game(sample="thar")
    async with opened(played.folder, recap=True) as user:
        await user.press()
        assert "Last time" not in user.screen
    played.do("rest")
    async with opened(played.folder, recap=True) as user:
        await user.press()
        assert "Last time: Evening 1" in user.screen and "The hexes around" in user.screen
        await user.press("a", "enter")
        assert "Rolled ahead" in user.screen
        await user.press("enter", "p", "P")
        assert "Last time" in user.screen and user.state.view.evening == 1
        assert "The hexes around" not in user.screen and "Rolled ahead" not in user.screen


async def test_after_a_long_break_enter_begins_the_next_evening(game, opened):
    played = game(sample="thar")
    played.do("rest")
    os.utime(played.folder / "game.toml", (0, 0))
    async with opened(played.folder, recap=True) as user:
        await user.press()
        assert "begin evening 2" in user.screen
        await user.press("enter")
        assert "Evening 2" in user.screen and not user.app.dialog
