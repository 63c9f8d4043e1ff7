"""Browsing, rolling and editing tables, by keyboard."""

from textual import events

FEN = """
title = "The Fen"
[start]
seed = 5
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg"
[regions.mire]
hexes = ["0101"]
[[party]]
name = "Bryn"
role = "guide"
[tables.zoo] # Keep this comment.
dice = "2d6"
rows = [
  { roll = "2-6", text = "Herons" },
  { roll = 7, text = "Eels" },
  { roll = "8-12", text = "Otters", note = "They are spies." },
]
"""
FAULTY = """
[tables.bad]
dice = "d6"
rows = [{ roll = "1-3", text = "[zo]" }, { roll = 3, text = "b" }, { roll = 6, text = "c" }]
[tables.loop]
rows = ["[loop]"]
"""


def written(played):
    return (played.folder / "campaign.toml").read_text(encoding="utf-8")


async def paste(user, text):
    user.app.post_message(events.Paste(text))
    await user.pilot.pause()


async def test_odds_follow_the_modifier_and_a_roll_is_logged(game, opened):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("t", "enter")
        assert "7 16.7%  Eels" in user.screen
        await user.press("m", *"+6", "enter")
        assert ">8-12  100%  Otters" in user.screen and "never  Eels" in user.screen
        result = next(user.state.view.log())
        assert (result.text, result.public) == ("Otters", False)


async def test_the_list_searches_rows_and_leads_on_to_every_table(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press("t", *"spies")
        assert "zoo" in user.screen
        await user.press("ctrl+u")
        assert "more below" in user.screen
        await user.press("up")
        assert "more below" not in user.screen
        listed = {item.label for item in user.app.dialog.items()}
        assert listed >= set(user.state.store.gm_view.campaign.tables.names())


async def test_faults_are_listed_by_table_and_row(game, opened):
    async with opened(game(FEN + FAULTY).folder) as user:
        await user.press("t", "!", "enter")
        for fault in (
            "bad: rows 1 and 2 overlap at 3",
            "bad: rows 1 and 3 leave a gap at 4-5",
            'bad: row 1: there is no table "zo". Did you mean "zoo"?',
            'loop: row 1: "loop" leads into a cycle',
        ):
            assert fault in user.screen


async def test_an_edit_changes_only_its_row_and_a_bad_one_loses_nothing(game, opened):
    played = game(FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("t", "enter", "e", "down", "end", *" {x=", "ctrl+s")
        assert "Line 2" in user.screen and "Eels {x=" in user.screen
        await user.press(*["backspace"] * 4, "!", "ctrl+s")
        assert "16.7%  Eels!" in user.screen
    assert written(played) == FEN.replace("Eels", "Eels!")


async def test_a_rows_reaction_is_fixed_in_the_editor(game, opened):
    played = game(FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("t", "enter", "e", "down", "end")
        await paste(user, ' { perception = 9, reaction = "shy" }')
        await user.press("ctrl+s")
        assert "Eels (Perception 9, reaction: shy)" in user.screen
    assert played.show("tables")["zoo"]["rows"][1]["reaction"] == "shy"


async def test_dice_take_a_label_and_a_row_shows_its_dice(game, opened):
    async with opened(game(FEN + '[tables.eels]\nrows = ["[2d1] eels"]').folder) as user:
        await user.press("r", "ctrl+u", *"d1+4 spot", "enter")
        assert "spot  d1+4 [1] = 5" in user.screen
        await user.press("t", *"eels", "enter", "enter")
        assert "eels  d1 [1]; 2d1 [1 1] = 2" in user.screen


async def test_a_table_is_made_attached_detached_and_deleted(game, opened):
    played = game(FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("t", "+", "enter", *"Zoo", "tab", "a", "enter", "b", "ctrl+s")
        assert 'There is a table "zoo" already' in user.screen
        await user.press("shift+tab", *"bog", "ctrl+s", "a", "enter")
        assert "50%  b" in user.screen and "Attached to mire" in user.screen
        assert user.state.store.scene.true_map.encounters("0101").name == "bog"
        await user.press("d")
        assert "Detach it first" in user.screen
        await user.press("a", "enter", "d")
        assert '"bog" is deleted' in user.screen
        assert not user.state.store.gm_view.campaign.tables.get("bog")
        await user.press("u")
    assert "bog" in played.show("tables")


async def test_a_table_is_pasted_from_a_book(game, opened):
    played = game(FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("t", *"+ p", "enter")
        await paste(user, "Omens\nd6 Result\n1–4 A crow on the\ngate\n5–6 Red sky")
        await user.press("ctrl+s")
        await user.app.workers.wait_for_complete()
        await user.pilot.pause()
        await user.press("enter", "t", *"omens", "enter")
        assert "66.7%  A crow on the gate" in user.screen
    assert played.show("tables")["Omens"]["dice"] == "d6"


async def test_editing_the_rule_sets_table_makes_a_copy(game, opened):
    played = game(FEN)
    async with opened(played.folder) as user:
        await user.press("t", *"reaction", "enter", "e", "ctrl+s")
        assert "reaction" not in user.state.store.gm_view.campaign.tables.own
        await user.press("e", "tab", "tab", *"Mine", "ctrl+s")
        assert "this campaign's. Mine" in user.screen
        await user.press("d")
        assert "The rule set's is in use again" in user.screen


async def test_players_with_a_gm_see_no_table(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press("p", "t")
        assert "The tables are the GM's" in user.screen and "zoo" not in user.screen


async def test_a_solo_player_rolls_unseen_rows_until_they_peek(game, opened):
    async with opened(game("solo = true\n" + FEN).folder, (80, 24)) as user:
        await user.press("t", *"spies")
        assert "zoo" not in user.screen
        await user.press("ctrl+u", "enter", "e", "m", *"+6", "enter")
        assert "Otters" in user.screen
        assert not any(word in user.screen for word in ("spies", "Herons", "Eels"))
        await user.press("escape", "p", "2", "enter", "t", "enter")
        assert "Herons" in user.screen


async def test_a_table_is_renamed_and_attached_under_island_rules(game, opened):
    played = game('rules = "island"\n' + FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("t", "enter", "a", "enter", "e", "shift+tab", *"pond", "enter")
        assert "─ pond ─" in user.screen and "Attached to mire" in user.screen
    assert "[tables.pond] # Keep this comment." in written(played)
