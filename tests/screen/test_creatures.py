"""The bestiary and the card of an encounter, by their keys, on the smallest screen."""

import asyncio

SMALL = (80, 24)


def test_one_key_rolls_an_encounter_with_its_whole_card(game, opened):
    async def play():
        async with opened(game(sample="thar").folder, SMALL) as user:
            for _ in range(12):
                await user.press("N")
                card = user.state.prompt.card
                assert "reads on" not in user.screen.split("╭")[1].split("╯")[0]
                if card.encounter.creature:
                    assert "AC " in user.screen
                await user.press("enter")
            await user.press("p", "B")
            assert "The creatures are the GM's" in user.screen

    asyncio.run(play())


def test_a_creature_is_found_edited_and_met(game, opened):
    campaign = game(sample="thar")

    async def play():
        async with opened(campaign.folder, SMALL) as user:
            await user.press("B", *"wolf", "enter")
            assert "Pack Tactics" in user.screen
            await user.press("e", "tab", "ctrl+u", *"19", "ctrl+s")
            assert "AC 19, HP 11" in user.screen
            await user.press("enter")
            assert "Wolves: AC 19" in user.screen

    asyncio.run(play())
    assert campaign.show("creatures")["Wolf"]["attacks"][0]["effect"] == "prone"


def test_an_edited_attack_keeps_what_its_line_does_not_show(game, opened):
    campaign = game(sample="thar")

    async def play():
        async with opened(campaign.folder, SMALL) as user:
            await user.press("B", *"adult black", "enter", "e")
            await user.press("tab", "tab", "tab", "down", "end", "ctrl+u")
            await user.type("Acid Breath Dex DC 15 (6d8, recharge 5-6)")
            await user.press("ctrl+s")

    asyncio.run(play())
    _, breath = campaign.show("creatures")["Adult Black Dragon"]["attacks"]
    keys = ("save", "dc", "damage", "half", "uses", "effect")
    assert [breath[key] for key in keys] == ["Dex", 15, "6d8", True, "recharge 5-6", ""]


def test_a_creature_is_written_and_deleted(game, opened):
    campaign = game(sample="thar")

    async def play():
        async with opened(campaign.folder, SMALL) as user:
            await user.press("B", "enter", *"Eel", "tab", "9", "tab", "4", "tab")
            await user.type("Bite +2 (1d4, numb)")
            await user.press("ctrl+s")
            assert "AC 9, HP 4; Bite +2 (1d4, numb)" in user.screen
            await user.press("d")
            assert "Eel" not in user.state.view.creatures

    asyncio.run(play())
