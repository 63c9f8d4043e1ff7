"""Events that fall due between actions are held on a card, for the GM to tell."""

from tests.store.table import QUIET


def told(user):
    return [entry.text for entry in user.state.store.view(True).log() if entry.kind == "event"]


async def test_the_first_days_event_is_the_first_card(game, opened):
    async with opened(game(QUIET + '[[events]]\nday = 1\ntext = "Flood"').folder) as user:
        assert "Flood" in user.screen and not told(user)
        await user.press("enter")
        assert told(user) == ["Flood"]


async def test_an_event_scheduled_for_today_is_held_at_once(game, opened):
    async with opened(game(QUIET).folder) as user:
        await user.press("v", "s", *"Flood", "tab", *"+0", "enter", "escape")
        assert user.state.prompt.card.text == "Flood" and not told(user)
        await user.press("enter")
        assert told(user) == ["Flood"]
