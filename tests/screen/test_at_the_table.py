"""What a GM meets in a first evening, and what can go wrong in it."""

import pytest

FEN = """
title = "Fen"
[start]
hex = "0101"
rations = 2
seed = 5
[map]
legend = { g = "grassland", s = "swamp", w = "ocean" }
terrain = "gw\\nsw\\nsw\\nsw\\nsw"
[[party]]
name = "Bryn"
role = "guide"
survival = 30
"""
WOLVES = FEN + '[tables.encounters]\nrows = [{ name = "Wolves", text = "They circle." }]'
QUIET = FEN + '[tables.encounters]\nrows = [{ text = "All quiet", quiet = true }]'
SMALL = 80, 24


@pytest.mark.parametrize("asked", [["enter"], ["enter", "enter"]])
async def test_enter_goes_on_when_the_party_has_lost_its_speed(asked, game, opened):
    async with opened(game(FEN).folder, SMALL) as user:
        await user.press(*asked, "c", "right", "right", "0", "enter", "escape")
        assert "can no longer be done" in user.screen
        await user.press("enter")
        assert ">2 rest" in user.screen


async def test_enter_goes_on_when_every_way_has_been_closed(game, opened):
    folder = game(FEN).folder
    async with opened(folder, SMALL) as user:
        await user.press("enter")
        user.app.save()
        (folder / "campaign.toml").write_text(FEN.replace("gw\\nsw", "gw\\nww") + "# flooded")
        user.state.store.refresh()
        await user.press("enter")
        assert ">2 rest" in user.screen


async def test_a_roll_names_its_step_and_its_edge_and_a_card_its_title_once(game, opened):
    async with opened(game(WOLVES).folder, SMALL) as user:
        await user.press(*["enter"] * 4)
        assert "─ Stealth ─" in user.screen
        assert "2d20kl1  disadvantage" in user.screen
        await user.press("a")
        assert "d20  advantage and disadvantage cancel" in user.screen
        await user.press("space")
        assert user.screen.count("Wolves") == 1
        await user.press("escape")
        assert "Wolves. Esc shows the card again." in user.screen


async def test_a_long_message_can_be_read_whole_and_options_clicked_under_it(game, opened):
    async with opened(game(FEN).folder, SMALL) as user:
        user.state.say("Much is wrong. " * 30 + "Mend it so.", "bad")
        await user.press()
        assert "M reads on" in user.screen
        await user.press("M")
        assert "it so." in user.screen
        await user.press("escape")
        y, line = next((y, s) for y, s in enumerate(user.screen.split("\n")) if ">1 travel" in s)
        await user.pilot.click(offset=(line.index("travel"), y))
        assert user.state.prompt.key == "bearing"


async def test_a_number_prompt_fits(game, opened):
    async with opened(game(FEN + '[hexes."0101"]\nsettlement = true').folder, SMALL) as user:
        visit = [one.label for one in user.state.prompt.options].index("visit") + 1
        await user.press(str(visit), "enter", "1", "2")
        assert "or type a number: 12_" in user.screen


@pytest.mark.parametrize("writing", [True, False])
async def test_a_damaged_journal_is_reported_where_it_is_read(writing, game, opened):
    played = game(QUIET)
    for number in range(150):
        played.do(f"note text=number{number} public=yes")
    journal = next(played.folder.rglob("journal*"))
    journal.write_bytes(journal.read_bytes().replace(b'number3"', b"number3}"))
    async with opened(played.folder, writing=writing) as user:
        user.app.screen.query_one("LogPanel").scroll_back(1000)
        await user.press()
        assert "journal is missing here" in user.screen and "number2" in user.screen
        if writing:
            await user.press("b", *"number4")
            assert "number49" in user.screen


async def test_a_blank_solo_campaign_stops_peeking_after_its_first_edit(opened):
    async with opened() as user:
        await user.press("n", "right", "right", "tab", "tab", "right", "enter")
        await user.wait()
        assert "PEEKING" in user.screen
        await user.press("escape")
        assert user.state.store.gm_view.campaign.solo
        assert "What now?" in user.screen
        assert "PEEKING" not in user.screen


@pytest.mark.parametrize("keys", [["e"], ["a", *"swamp", "enter"]])
async def test_a_pasted_table_can_be_used_for_encounters_at_once(keys, game, opened):
    async with opened(game(FEN).folder, SMALL) as user:
        await user.press("I", "enter")
        await user.paste("1-3 Eels (Perception 13)\n4-6 Eels again (Perception 13)")
        await user.press("tab", *"Fens", "enter")
        await user.wait()
        await user.press(*keys)
        await user.press("enter", "space")
        assert "Eels" in user.state.prompt.card.text
        assert "Passive Perception 13" in user.screen


async def test_a_journey_says_what_food_it_lacks_and_when_hunger_will_kill(game, opened):
    async with opened(game(QUIET).folder, SMALL) as user:
        await user.press(*"jjjjg")
        assert "10 days, 8 rations short" in user.screen
        await user.press(*["enter"] * 5)
        assert "more hungry days will kill Bryn." in user.screen


async def test_a_supply_can_be_removed_from_the_party_sheet(game, opened):
    async with opened(game(FEN + "[house.supplies.water]\nstart = 3").folder) as user:
        await user.press("c", "down", "down", "d")
        assert not user.state.store.gm_view.campaign.house.supplies


async def test_the_palette_says_how_to_open_the_players_window(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press(":", *"window", "enter")
        assert "hexcrawl players" in user.screen
