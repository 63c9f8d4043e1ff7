"""The editor, the party sheet and the fight are kept between openings, and show nothing old."""

import pytest

from hexcrawl_tui.screen.overlay import OverlayScreen
from hexcrawl_tui.screen.panels.panel import CachedRows
from hexcrawl_tui.store.store import Store

# The key of each screen, and keys that leave their mark on it but not on the game.
USED = {
    "editor": ("e", [*"LLJJ", "5", "r", "8", "0"]),
    "party": ("c", ["g", "down", "right", "i", "x", "escape"]),
    "fight": ("F", ["[", "down", "escape"]),
}


@pytest.fixture
def fighting(game):
    played = game(sample="thar")
    played.do("fight name=Post number=4 hp=900 ac=10")
    for _ in range(4):
        played.do("round")
    return played


def picture(user):
    """The text and the colours of all that is showing."""
    return [list(strip.simplify()) for strip in user.app.screen._compositor.render_strips()]


async def nothing(user, folder):
    pass


async def play_on(user, folder):
    await user.press("S", "escape", "r", *"2d6", "enter", "escape", "right", "-")


async def undo(user, folder):
    await user.press("u", "u")


async def let_the_players_look(user, folder):
    await user.press("p")


async def edit_the_file(user, folder):
    file = folder / "campaign.toml"
    title, name = user.state.view.title, user.state.view.party[0].name
    text = file.read_text("utf-8").replace(title, "Other Lands").replace(name, "Zed")
    file.write_text(text, "utf-8")
    user.app._watch_files()
    assert user.state.view.title == "Other Lands"


async def fill_the_editor_with_its_map(user, folder):
    await user.press("e", "Z", "escape")


async def resize(user, folder):
    await user.pilot.resize_terminal(90, 28)
    await user.pilot.pause(0.05)


async def change_the_theme(user, folder):
    await user.press("T", *"parchment", "enter")
    assert user.app.paint.name == "parchment"


async def change_the_theme_in_the_editor(user, folder):
    await user.press("e", "4", "enter")
    await change_the_theme(user, folder)
    await user.press("escape")
    beneath = picture(user)
    await user.press("Z", "Z")  # This draws the map afresh.
    assert picture(user) == beneath


CHANGES = (
    *(nothing, play_on, undo, let_the_players_look, edit_the_file, fill_the_editor_with_its_map),
    *(resize, change_the_theme, change_the_theme_in_the_editor),
)


@pytest.mark.parametrize("change", CHANGES)
async def test_a_screen_that_is_opened_again_looks_as_a_new_one_would(fighting, opened, change):
    async with opened(fighting.folder) as user:
        for key, keys in USED.values():
            await user.press(key, *keys, ":", "escape", "escape")
            assert len(user.app.screen_stack) == 1
        await change(user, fighting.folder)
        await user.press()

        async def pictures():
            seen = []
            for key, _ in USED.values():
                await user.press(key)
                seen.append(picture(user))
                if isinstance(user.app.screen, OverlayScreen):
                    await user.press(":")
                    seen.append(picture(user))
                    await user.press("escape", "escape")
            return seen

        again = await pictures()
        user.app.forget_screens()
        assert again == await pictures()


async def test_a_screen_has_the_players_view_before_it_can_be_painted(fighting, opened):
    async with opened(fighting.folder) as user:
        await user.press("F")
        assert "900" in user.screen
        await user.press("escape", "p")
        user.app.screen.perform("fight")  # With no pause, in which messages could be handled.
        panels = user.app.screen.query(CachedRows)
        assert "Post" in "".join(panel.text for panel in panels)
        assert "900" not in "".join(panel.text for panel in panels)


async def test_a_screen_that_is_put_away_does_nothing_at_a_step(fighting, opened, monkeypatch):
    async with opened(fighting.folder) as user:
        for key, _ in USED.values():
            await user.press(key, "?", "escape", "escape")
        drawn = []
        monkeypatch.setattr(CachedRows, "redraw", lambda panel: drawn.append(panel.screen))
        await user.press("u", "right", "p")
        assert set(drawn) == {user.app.screen}


async def test_a_fight_that_ends_beneath_a_dialog_leaves_none_for_the_next(game, opened):
    async with opened(game(sample="thar").folder) as user:
        await user.press("F", *"2 wolves", "enter", "?")
        user.state.store.undo()
        await user.press()
        assert len(user.app.screen_stack) == 1
        await user.press("U", "F")
        assert isinstance(user.app.screen, OverlayScreen) and not user.app.dialog


async def test_the_mouse_is_let_go_when_the_editor_closes_in_mid_stroke(game, opened):
    async with opened(game(sample="thar").folder) as user:
        await user.press("e")
        await user.pilot.mouse_down(offset=(30, 15))
        assert user.app.mouse_captured
        await user.press("escape", "escape")
        assert len(user.app.screen_stack) == 1 and not user.app.mouse_captured


async def test_another_campaign_has_screens_of_its_own(game, opened):
    other = game(sample="island", name="other").folder
    async with opened(game(sample="thar").folder) as user:
        await user.press("c")
        party = user.app.screen
        await user.press("escape", "e")
        editor = user.app.screen
        user.app.open_campaign(Store(other, writing=True))
        await user.press()
        await user.press("c")
        assert user.state.view.title in user.screen
        assert not (party.is_running or editor.is_running)
