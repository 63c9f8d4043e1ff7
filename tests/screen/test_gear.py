"""The party sheet's second page, checks and loot, by keys, at 80x24."""

from hexcrawl_tui.files.campaign.loading import load
from tests.characters.test_purse import sheet
from tests.screen.test_party import PAIR, keys

SMALL = (80, 24)


async def test_a_characters_numbers_are_one_run_of_typing(game, opened):
    played = game(PAIR)
    async with opened(played.folder, SMALL) as user:
        assert "hp" not in user.screen and "Gold" not in user.screen
        await user.press(*keys("cgl12\t-5\t15\tAxe\t"))
        assert "Sword +5 1d8+3" in user.screen
        await user.press(*keys(" +4 1d8\t50\tlame, cursed 2\n"))
        assert "Axe +4 1d8" in user.screen and "lame, cursed 2" in user.screen
        await user.press(*keys("\nlame\njj+40\nq"))
        assert "7/12 hp, lame" in user.screen and "Gold 40" in user.screen
    odo = load(played.folder).spec.party[0]
    assert (odo.hp, odo.ac, odo.attack) == (12, 15, "Axe +4 1d8")
    assert played.show()["party"]["Odo"]["xp"] == 50


async def test_items_are_added_handed_over_and_dropped(game, opened):
    async with opened(game(PAIR).folder, SMALL) as user:

        def items():
            return [one.items for one in user.state.view.party] + [user.state.view.items]

        await user.press(*keys("ci[b]rope\nia pot\n"))
        assert items() == [["[b]rope", "a pot"], [], []] and "[b]rope" in user.screen
        await user.press(*keys("@p\nk@t\n"))
        assert items() == [[], ["[b]rope"], ["a pot"]]
        await user.press(*keys("jd"))
        assert items() == [[], [], ["a pot"]]


async def test_a_new_skill_is_written_and_rolled(game, opened):
    async with opened(game(PAIR).folder, SMALL) as user:
        await user.press(*keys("cjnArcana\n6\nr\n"))
        assert "Tam, Arcana: d20" in user.screen
        await user.press(*keys("qd"), "ctrl+u", *keys("ar\t"), "ctrl+u", *keys("15\t\t\t17\n"))
        assert "Tam, Arcana: d20 total 17 vs 15 pass" in user.screen


async def test_one_key_takes_loot_from_the_card_or_afterwards(game, opened):
    row = {"text": "Thieves", "creature": "Bandit", "gives": {"coin": 7}}
    async with opened(game(sheet(rows=[row])).folder, SMALL) as user:
        for coin, before in ((17, ()), (24, ("enter",))):
            await user.press("N")
            while not user.state.prompt.card:
                await user.press("space")
            await user.press(*before, "$")
            assert user.state.view.coin == coin
        await user.press("$")
        assert "nothing here to take" in user.screen
