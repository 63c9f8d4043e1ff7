"""Fights, played by their keys."""

import pytest

BITE = {"name": "Bite", "bonus": 4, "damage": "1d6+1"}
NAMES = "Bryn", "Cade", "Dov", "Edda"


def campaign(sheet=None, **changes):
    row = {"name": "Baying", "text": "Six hounds.", "creature": "Hound", "number": "6"}
    return {
        "start": {"hex": "0101", "rations": 80, "seed": 1},
        "map": {"legend": {"g": "grassland"}, "terrain": "g\n" * 9},
        "party": [{"name": name, **(sheet or {})} for name in NAMES],
        "creatures": {"Hound": {"ac": 17, "hp": 9, "initiative": -30, "attacks": [BITE]}},
        "tables": {"encounters": {"rows": [row]}},
    } | changes


async def set_out(user):
    """Begin a journey, which stops at the first encounter's card."""
    await user.press("J", "g", "enter")
    assert "F fight" in user.screen


async def test_four_against_six_takes_no_more_keys_than_numbers(game, opened):
    async with opened(game(campaign()).folder, (80, 24)) as user:
        await set_out(user)
        keys = [
            "F", *"17 12 9 4i",
            *"9\n", *"3 5\n", *"0\n", *"3 4\n", " ",
            *"9\n", *"4 9\n", *"5 9\n", *"6 9\n", "\n",
        ]  # fmt: skip
        await user.press(*({"\n": "enter", " ": "space"}.get(key, key) for key in keys))
        log = [entry.text for entry in user.state.view.log()]
        assert "The party beats 6 Hounds after 2 rounds: 6 down." in log
        typed = "".join(key if key.isdigit() else " " for key in keys).split()
        read_out = [text for text in log if " attacks " in text or "Hound 2 misses" in text]
        assert sum(not key.isdigit() for key in keys) <= len(typed) + len(read_out)
        assert user.state.view.day > 1
        assert "What now?" in user.screen or user.state.view.prompt.card


async def test_the_map_can_be_looked_at_and_undo_closes_the_fight(game, opened):
    async with opened(game(campaign()).folder, (80, 24)) as user:
        await set_out(user)
        await user.press("F")
        assert all(f"Hound {n}" in user.screen for n in range(1, 7))
        await user.press("escape")
        assert "A fight is on" in user.screen
        await user.press("enter", "u")
        assert user.state.view.prompt.card.title == "Baying"
        assert "F fight" in user.screen


async def test_foes_are_chosen_added_and_changed_out_of_turn(game, opened):
    sheet = {"hp": 12, "ac": 14, "attack": "Axe +5 1d8"}
    async with opened(game(campaign(sheet)).folder, (80, 24)) as user:
        await user.press("F", *"2 hounds", "enter")
        await user.press("F", *"ogre", "enter", *"40 39 38 37i")
        await user.press(*"2 12,4d", *"2 3+", "c", *"prone", "enter")
        fight = user.state.view.fight
        assert [one.name for one in fight.side(foes=True)] == ["Hound 1", "Hound 2", "Ogre 3"]
        assert fight.fighter("Hound 2").hp == 8
        assert fight.fighter("Hound 1").conditions == ("prone",)
        await user.press("w")
        assert user.state.view.fight.round == 2
        await user.press("f")
        assert "The party flees from 2 Hounds and 1 Ogre" in user.screen


@pytest.mark.parametrize("window", [False, True], ids=["their view", "their window"])
async def test_players_see_only_how_hurt_the_foes_look(game, opened, window):
    played = game(campaign())
    played.do("fight creature=hound number=2")
    played.do("attack damage=6")
    async with opened(played.folder, (80, 24), writing=not window) as user:
        if not window:
            await user.press("F")
            assert "3/9" in user.screen
            assert "AC 17" in user.screen
            await user.press("p", "w")
            assert "Fights are the GM's" in user.screen
        assert "Hound 1 bloodied" in user.screen
        assert not any(figure in user.screen for figure in ("3/9", "AC 17", "Bite"))
