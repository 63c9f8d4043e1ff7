"""What a GM meets in a first evening, and what can go wrong in it."""

import pytest
from textual.color import Color

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.user.themes import read_theme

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


async def test_the_checklists_rules_can_be_read_in_play(game, opened):
    async with opened(game(sample="province").folder, (120, 60)) as user:
        await user.press("O")
        assert "Tension Pool. Add a d6 for each watch." in user.screen
        assert user.screen.count("Tension Pool. ") == 1
        assert "New province. Before any time has passed" in user.screen


async def test_the_header_counts_fresh_food_with_the_rations(game, opened):
    played = game(sample="province")
    played.do("set rations=2 fresh=3")
    async with opened(played.folder) as user:
        assert "Rations 5 (5 days)" in user.screen and "5 rations, 5 days" in user.screen


async def test_only_the_gm_sees_what_unnamed_foes_are(game, opened):
    row = '{ text = "Two figures bar the way.", creature = "Guard", number = 2 }'
    async with opened(game(FEN + f"[tables.encounters]\nrows = [{row}]").folder, SMALL) as user:
        await user.press("N", "F")
        assert "Foe 1 (Guard)" in user.screen and "Foe 2 (Guard)" in user.screen
        await user.press("escape", "p", "enter")
        assert "Foe 1" in user.screen and "Guard" not in user.screen


async def test_a_feature_counts_its_creatures(game, opened):
    post = '[hexes.0101]\nfeatures = [{ name = "Post", creature = "Guard", number = 4 }]'
    async with opened(game(FEN + post).folder) as user:
        assert "4 x Guard" in user.screen


async def test_a_number_at_a_card_with_no_choice_is_told_to_go_on(game, opened):
    folder = game(FEN + '[[events]]\nday = 1\ntext = "A bell rings."').folder
    async with opened(folder) as user:
        while not user.state.prompt.card:
            await user.press("enter")
        await user.press("4", "enter")
        assert "Enter goes on." in user.screen


async def test_an_import_offers_the_last_folder_and_reads_numbers_appearing(game, opened, tmp_path):
    (books := tmp_path / "books").mkdir()
    (books / "birds.csv").write_text("d2,Bird\n1,Heron\n2,Rook\n")
    (books / "swamp encounters.csv").write_text("d1,Encounter,No.\n1,Wolf,3\n")
    async with opened(game(FEN).folder, SMALL) as user:
        await user.press("I")
        await user.paste(str(books / "birds.csv"))
        await user.press("enter")
        await user.wait()
        await user.press("enter", "I")
        assert "where you last looked" in user.screen
        await user.press("down", "enter", "s", "enter")
        await user.wait()
        assert "Import 1 table?" in user.screen
        await user.press("enter")
        user.state.play(Input("set", (("at", "0102"),)), "moving")
        await user.press("N")
        assert "3 Wolves: AC" in user.screen and "No.:" not in user.screen


async def test_a_place_with_no_text_has_a_line_to_read_aloud(game, opened):
    haven = '[hexes.0102]\nname = "Haven"\nnote = "A spy lives here."'
    async with opened(game(QUIET + "\n" + haven).folder, SMALL) as user:
        await user.press("down", "g", "enter")
        assert "The party comes upon Haven." in user.screen
        assert "GM: A spy lives here." in user.screen


@pytest.mark.parametrize("name", ["dark", "parchment", "dim"])
def test_a_themes_quiet_text_can_be_read_on_its_panels(name):
    def luminance(colour):
        parts = Color.parse(colour).normalized
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    theme = read_theme(name)
    darker, lighter = sorted(map(luminance, (theme.dim, theme.panel)))
    assert lighter / darker > 3.8
