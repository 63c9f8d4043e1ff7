"""A campaign whose unentered hexes were never stored asks before it fills them."""

import shutil

from tests.saved.make import HERE


async def test_it_asks_on_opening_and_again_when_a_hex_is_needed(opened, tmp_path):
    folder = shutil.copytree(HERE / "format-1-thar", tmp_path / "old")
    async with opened(folder) as user:
        await user.press()
        assert "never stored" in user.screen
        await user.press("escape", "down", "down", "down", "left")
        assert "never stored" not in user.screen
        for _ in range(60):
            if "never stored" not in user.screen:
                await user.press("enter")
        assert "never stored" in user.screen
        assert not (folder / "stock.jsonl").exists()
        await user.press("y")
        assert "Only an edit will change them" in user.screen
    async with opened(folder) as user:
        await user.press()
        assert "never stored" not in user.screen
