"""Dice, the oracle, rulings, notes, rumours and finding, by keyboard."""

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.events import scheduled_events
from hexcrawl_tui.game.views.search import HexIndex, JournalIndex
from hexcrawl_tui.store.store import Store

FEN = """
title = "The Fen"
[start]
hex = "0202"
rations = 20
seed = 5
[map]
legend = { g = "grassland" }
terrain = "gggg\\ngggg\\ngggg\\ngggg\\ngggg"
[hexes."0302"]
name = "Château Noir"
note = "A cyclops sleeps here."
features = [{ name = "Tower" }, { name = "Crypt", kind = "secret" }]
[hexes."0405"]
name = "Cyclops Leap"
[[rumours]]
text = "The miller is a wolf."
false = true
[[party]]
name = "Bryn"
role = "guide"
[[party]]
name = "Cade"
role = "hunter"
[tables.encounters]
rows = [{ text = "All quiet", quiet = true }]
"""
SOLO = "solo = true\n" + FEN


def logged(user, kind):
    """Oldest first, and with every secret."""
    return [entry for entry in user.state.store.view(False).log() if entry.kind == kind][::-1]


async def test_free_dice_are_remembered_and_secret_only_behind_the_screen(game, opened):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("r", *"2q", "enter")
        assert "2q" in user.screen and not logged(user, "roll")
        await user.press("backspace", *"d6", "enter", "r", "enter")
        assert f"= {logged(user, 'roll')[-1].roll.total} (secret)" in user.screen
        await user.press("p", "r", "enter", "w")
        rolls = [(entry.roll.dice, entry.public) for entry in logged(user, "roll")]
        assert rolls == [("2d6", False), ("2d6", False), ("2d6", True)]
        assert logged(user, "oracle")[0].public
        await user.press("r", *"encounters", "enter")
        assert len(logged(user, "roll")) == 3


async def test_the_oracle_answers_in_mid_step(game, opened):
    async with opened(game(SOLO).folder, (80, 24)) as user:
        await user.press("enter")
        waiting = user.state.prompt
        await user.press("o", *"[b]?", "tab", "l", "enter")
        [answer] = logged(user, "oracle")
        assert (answer.title, logged(user, "roll")[-1].text) == ("[b]?", "Oracle, likely")
        assert f"The oracle says: {answer.text[:20]}" in user.screen
        assert user.state.prompt == waiting


async def test_a_roll_is_overruled_and_players_are_shown_no_secret_one(game, opened):
    played = game(FEN)
    played.do("travel bearing=S navigate=1 veer=3")
    async with opened(played.folder) as user:
        await user.press("p", "x")
        assert "d20 [1]" in user.screen
        await user.press(*"vs")
        assert "Nothing matches." in user.screen
        await user.press("backspace", "backspace", *"veer")
        assert "Nothing matches." in user.screen
        await user.press("escape", "p", "x", *"bryn, surv", "enter", *"21", "enter")
        assert "A d20 has no 21" in user.screen
        await user.press("backspace", "0", "enter")
        assert "pass (overruled)" in user.screen
    assert played.show()["at"] == "0203"


async def test_a_role_is_shared_but_never_left_without_a_guide(game, opened):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("s", "n", "enter")
        assert "There must be a guide" in user.screen
        await user.press("g", "down", "g", "enter")
        assert [person.role for person in user.state.view.party] == ["guide", "guide"]


async def test_only_the_gm_sees_whether_patrols_are_out(game, opened):
    async with opened(game(sample="island").folder) as user:
        await user.press("p", "s")
        assert "Patrols" not in user.screen
        await user.press("p", "s", "n", "enter")
        assert not user.state.store.scene.state.patrols


async def test_set_sends_what_was_changed_and_keeps_a_lost_party_lost(game, opened):
    played = game(FEN)
    played.do("set at=0202 believed=0102 lost=yes")
    async with opened(played.folder, (80, 24)) as user:
        before = len(logged(user, "ruling"))
        await user.press("p", "S")
        assert "Believes" not in user.screen and "Lost" not in user.screen
        await user.press("+", "5", "enter")
        assert len(logged(user, "ruling")) == before + 1
        await user.press("p", "S", "up", "up", "up", *"0304", "enter")
    state = played.show()
    assert [state[key] for key in ("rations", "at", "believed", "lost")] == [
        25, "0304", "0102", True,
    ]  # fmt: skip


async def test_marking_a_hex(game, opened):
    played = game(FEN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("l", "m", *"reveal t", "down", "enter", "p", "l", "m")
        assert "clear Tower" in user.screen
        assert not any(word in user.screen for word in ("Crypt", "pin an", "put the"))
        await user.press("enter", "p", "l")
        assert "cleared" in user.screen
        await user.press("m", *"pin", "enter", *"Bees", "enter", "m", *"put", "enter")
        assert [
            (one.hex, one.encounter) for one in scheduled_events(user.state.store.gm_view.scene)
        ] == [("0302", True)]
    assert (played.show()["at"], played.show()["found"]) == ("0302", ["Tower"])


async def test_a_lost_solo_player_clears_a_feature_without_learning_the_true_hex(game, opened):
    played = game(SOLO)
    with Store(played.folder, writing=True) as store:
        store.play(Input("set", (("at", "0302"), ("believed", "0104"), ("reveal", "Tower"))))
        store.write()
    async with opened(played.folder) as user:
        await user.press("m", "enter")
        assert user.state.store.scene.true_map.state("0302").cleared == ("Tower",)
        assert "0302" not in logged(user, "ruling")[-1].text


async def test_notes_are_kept_and_found_by_word_day_and_hex(game, opened):
    played = game(SOLO)
    for line in ("note text=Drizzle", "roll dice=d7", "rest"):
        played.do(line)
    async with opened(played.folder, (80, 24)) as user:
        await user.press("l", "n", *"[i]Owl", "enter", *"hoots", "escape")
        assert "Esc again" in user.screen
        await user.press("ctrl+s")
        assert (logged(user, "note")[-1].text, logged(user, "note")[-1].at) == (
            "[i]Owl\nhoots", "0302",
        )  # fmt: skip

        def shown():
            text = user.app.dialog.panel.text.split("\n", 2)[2]
            return [word for word in ("[i]Owl", "Drizzle", "d7") if word in text]

        await user.press("b")
        assert shown() == ["[i]Owl", "Drizzle"]
        await user.press(*"HOO")
        assert shown() == ["[i]Owl"]
        await user.press("ctrl+u", "tab", "1")
        assert shown() == ["Drizzle"]
        await user.press("tab", "tab", "d")
        assert shown() == ["Drizzle", "d7"]
        await user.press("escape", "b", "tab", "tab", ".")
        assert shown() == ["[i]Owl"]


async def test_rumours_and_events(game, opened):
    played = game(FEN)
    played.do("schedule text=Flood day=9")
    async with opened(played.folder, (80, 24)) as user:
        await user.press("v", "t", "enter")
        assert "The miller is a wolf.  false" in user.screen
        await user.press("s", *"Flood", "tab", *"+2", "enter")
        assert "Day 3  Flood" in user.screen
        await user.press("c", "down", "enter")
        assert [event.day for event in scheduled_events(user.state.store.gm_view.scene)] == [3]
        await user.press("escape", "p", "v", "a", *"Gold", "enter")
        assert "Day 1  Gold" in user.screen and "miller" in user.screen
        assert not any(word in user.screen for word in ("Flood", "false", "schedule"))


async def test_waiting_from_the_palette(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press(":", *"wait", "enter", "3", "enter")
        assert user.state.view.day == 4


async def test_find_moves_the_cursor(game, opened):
    async with opened(game(FEN).folder, (80, 24)) as user:
        await user.press("/", *"sleeps")
        assert "A cyclops sleeps here." in user.screen
        await user.press("enter")
        assert user.state.cursor == "0302"
        await user.press("/", *"1,5", "enter")
        assert user.state.cursor == "0105"


@pytest.mark.parametrize(
    ("query", "gm", "players"),
    [
        ("cyclops", ["0405", "0302"], []),
        ("noir CHATEAU", ["0302"], ["0302"]),
        ("crypt", ["0302"], []),
        ("ambush", ["0101"], []),
        ("camp", ["0104"], ["0104"]),
    ],
)
def test_players_find_only_what_they_know(query, gm, players, game):
    played = game(FEN)
    played.do("set reveal=Tower")
    played.do("note text=Ambush hex=0101")
    played.do("note text=Camp hex=0104 public=yes")
    with Store(played.folder) as store:
        for for_players, hexes in ((False, gm), (True, players)):
            hits = HexIndex(store.view(for_players)).find(query)
            assert [hit.hex for hit in hits if hit] == hexes
        notes = JournalIndex(store.view(True)).find("", (1, 9), None, "notes")
        assert [entry.text for entry in notes if entry] == ["Camp"]
