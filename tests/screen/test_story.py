"""Cards can be read again, the log tells the story, and the introduction is a card."""

from hexcrawl_tui.screen.panels.card import CardPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.panels.sidebar import ChecklistPanel
from tests.screen.test_fewer_keys import road

SMALL = 80, 24
TALE = " ".join(f"word{number}" for number in range(40))
TINKER = {"rows": [{"name": "Tinker", "text": TALE, "note": "He is a spy.", "perception": 10}]}


async def test_the_last_card_is_read_again_in_full_and_keeps_its_secrets(game, opened):
    played = game(road("thar", encounters=TINKER))
    played.do("travel")
    async with opened(played.folder, SMALL) as user:
        assert "y card" in user.screen
        await user.press("y")
        assert set(TALE.split()) <= set(user.screen.replace(".", " ").split())
        assert "spy" in user.screen and "Reaction" in user.screen
        await user.press("escape", "p", "y")
        assert "word0" in user.screen and "spy" not in user.screen


async def test_the_log_tells_a_card_whole(game, opened):
    played = game(road("thar", encounters=TINKER))
    played.do("travel")
    async with opened(played.folder) as user:
        assert set(TALE.split()) <= set(user.app.screen.query_one(LogPanel).text.split())


async def test_the_log_folds_dice_and_meals_under_the_day(game, opened):
    played = game(road("thar"))
    for action in ("travel", "rest", "travel", "roll dice=3d4", "rest"):
        played.do(action)
    async with opened(played.folder, (120, 60)) as user:
        log = user.app.screen.query_one(LogPanel)
        days = [line for line in log.text.splitlines() if "Day " in line]
        assert days[0].endswith(" 2 rolls, meals") and days[2].endswith("─")
        assert "Stealth" not in log.text and "eats" not in log.text
        assert "3d4" in log.text and "goes east" in log.text
        await user.press("X")
        assert log.text.count("Stealth") == log.text.count("eats") == 2


async def test_the_introduction_is_a_card_that_holds_nothing_up(game, opened):
    played = game(road("thar") | {"about": TALE})
    async with opened(played.folder, SMALL) as user:
        card = user.app.screen.query_one(CardPanel)
        assert set(TALE.split()) <= set(card.text.split())
        await user.press("enter")
        assert not card.card and "Which way?" in user.screen
    async with opened(played.folder, SMALL) as user:
        assert not user.app.screen.query_one(CardPanel).card


async def test_a_finished_checklist_shrinks_only_on_a_small_screen(game, opened):
    played = game(road("thar"))
    played.do("travel")
    async with opened(played.folder, SMALL) as user:
        checklist = user.app.screen.query_one(ChecklistPanel)
        assert checklist.size.height == 3 and "Encounter" in checklist.text
        await user.pilot.resize_terminal(120, 40)
        await user.press()
        assert "Bearing" in checklist.text
        await user.pilot.resize_terminal(*SMALL)
        await user.press("enter", "enter")
        assert checklist.size.height > 3
