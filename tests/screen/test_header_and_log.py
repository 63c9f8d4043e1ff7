"""The header and the log keep what the user is reading."""

import pytest

from hexcrawl_tui.screen.panels.bars import Header
from hexcrawl_tui.screen.panels.log import LogPanel


@pytest.mark.parametrize("title", ["Fen", "The Long and Lamentable Marches of the Eel King"])
async def test_the_header_keeps_the_rations_at_every_width(game, opened, title):
    province = game(sample="province")
    file = province.folder / "campaign.toml"
    lines = file.read_text("utf-8").splitlines()
    titled = [f'title = "{title}"' if line.startswith("title =") else line for line in lines]
    file.write_text("\n".join(titled), "utf-8")
    province.do("set tension=5 rations=123")
    async with opened(province.folder, size=(100, 30)) as user:
        assert "Rations 123" in user.screen.splitlines()[0]
        header = user.app.screen.query_one(Header)
        for width in range(80, 200):
            text = "".join(part for part, _ in header.lines(width, 1)[0])
            assert "Rations 123" in text and "5/" in text and "Day" in text, text


async def test_a_scrolled_log_keeps_its_place_until_play_goes_on(game, opened):
    thar = game(sample="thar")
    for _ in range(4):
        thar.do("rest")
    async with opened(thar.folder) as user:
        log = user.app.screen.query_one(LogPanel)
        await user.press("[")
        place = log.text
        assert "earlier" in place
        asides = ["r", "enter"], ["r", "enter"], ["o", "enter"], ["w"], ["n", "a", "ctrl+s"], ["u"]
        for keys in asides:
            await user.press(*keys)
            assert log.text == place, keys
        await user.press("enter")
        assert "earlier" not in log.text
