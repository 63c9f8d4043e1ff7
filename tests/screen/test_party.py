"""The party sheet, by keys."""

import re

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.world.specs import Character, Mount

PAIR = """
[start]
rations = 10
seed = 1
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg"
[[party]]
name = "Odo"
role = "guide"
[[party]]
name = "Tam"
"""


def keys(text):
    return [{"\t": "tab", "\n": "enter"}.get(key, key) for key in text]


async def test_a_character_and_a_mount_are_one_run_of_typing(game, opened):
    folder = game(PAIR).folder
    async with opened(folder, (80, 24)) as user:
        await user.press(*keys("ca[b]Jo\th\t25\t3\t\t-1\t\t\t\t\tpa c\nmMoss\t50\t2\n"))
        assert "[b]Jo" in user.screen and "on Moss" in user.screen
        await user.press(*keys("j+5\nj "))
    sheet = load(folder).spec
    assert sheet.party[2] == Character(
        "[b]Jo", 25, "hunter", survival=3, history=-1, traits=("pathfinder", "cook"),
        mount=Mount("Moss", 50, 2),
    )  # fmt: skip
    assert (sheet.start.rations, sheet.start.boat) == (15, True)


async def test_what_is_refused_stays_to_be_mended(game, opened):
    async with opened(game(PAIR).folder) as user:
        await user.press(*keys("caodo\n"))
        assert 'has a "Odo" already' in user.screen
        await user.press(*keys("r\t\t3o\n"))
        assert "whole number" in user.screen
        await user.press("backspace", "5", "enter")
        assert user.state.view.characters["odor"].speed == 35
        await user.type("ddd")
        await user.type("kd")
        assert [one.name for one in user.state.view.party] == ["Odo"]
        assert "last of the party" in user.screen
        await user.type("uu")
        assert len(user.state.view.party) == 3


async def test_condition_follows_a_new_name(game, opened):
    played = game(PAIR)
    played.do("set exhaustion.Tam=2 hunter=Tam")
    async with opened(played.folder) as user:
        await user.press(*keys("cj\nTamsin\ts\nt"))
        assert user.state.view.party[1][:5] == ("Tamsin", "spotter", 2, "0101", "absent")
        await user.type("b")
        assert user.state.view.party[1].status == "left behind"
        await user.type("b")
        assert (
            user.state.view.party[1].status,
            user.state.store.gm_view.scene.game.party.rations,
        ) == (
            "",
            10,
        )
        await user.press(*keys("sWater\t9\njj-2\n"))
        assert user.state.view.gauges["Water"] == "7"


async def test_recruits_can_be_edited_and_removed(game, opened):
    played = game(PAIR)
    played.do("set dead=Odo,Tam")
    played.do("recruit names=Ash,Bo")
    async with opened(played.folder) as user:
        await user.press(*keys("c\nAsha\t\t40\njd"))
        assert [one.name for one in user.state.view.party if not one.status] == ["Asha"]
        assert user.state.view.characters["Asha"].speed == 40


async def test_there_are_no_further_skills_unless_the_campaign_has_them(game, opened):
    async with opened(game(PAIR).folder) as user:
        await user.press("c")
        assert re.search(r"Ani +Traits", user.screen)


async def test_a_house_steps_skill_and_a_characters_own_get_columns(game, opened):
    step = '[[house.steps]]\nname = "Omens"\ncheck = "religion"\n'
    folder = game(PAIR + "skills = { arcana = 2, status = 1, stealth = 3 }\n" + step).folder
    async with opened(folder) as user:
        await user.press("c")
        assert re.search(r"Ani +Rel +Arc +Sta +Traits", user.screen)
        await user.press(*keys("l" * 10 + "4\njlxhhhhx"))
    odo, tam = load(folder).spec.party
    assert (odo.skills, tam.skills) == ({"religion": 4}, {"arcana": 0, "status": 1})
    assert tam.bonus("stealth") == 0


async def test_more_skills_than_fit_scroll_with_the_cursor(game, opened):
    bonuses = ", ".join(f"s{number:02} = 1" for number in range(12))
    folder = game(PAIR + f"skills = {{ {bonuses} }}\n").folder
    async with opened(folder, (80, 24)) as user:
        await user.press("c")
        assert "11 more skills" in user.screen and "S11" not in user.screen
        await user.press(*keys("l" * 21 + "5\n"))
        assert re.search(r"S11 +Tra\w* +Exh +Status", user.screen) and "+5" in user.screen
    assert load(folder).spec.party[0].skills == {"s11": 5}
