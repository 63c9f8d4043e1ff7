"""The world's pages: reading them, following their links, and editing what is on them."""

import tomllib

import pytest

from hexcrawl_tui.files.campaign.checking import find_warnings


@pytest.fixture
def shore(tmp_path, hexcrawl):
    hexcrawl("new", tmp_path / "shore", "--sample", "--seed", "1")
    return tmp_path / "shore"


def written(folder):
    return tomllib.loads((folder / "campaign.toml").read_text(encoding="utf-8"))


async def find(user, words):
    await user.press("/", *words, "enter")


async def fill(user, **texts):
    """Type into a form's fields, by their keys, and submit it."""
    form = user.app.dialog
    keys = [field.key.replace(".", "_") for field in form._fields]
    for key, text in texts.items():
        form.inputs[keys.index(key)].value = text
    await user.press("ctrl+s")
    return form.error


async def test_the_overview_comes_first_and_its_hexes_are_links(shore, opened):
    async with opened(shore) as user:
        await user.press("v")
        assert "To renew the lease by day 50" in user.screen
        assert "The Highwater Company  [---] next on day 13" in user.screen
        await user.press("tab", "enter")
        assert "A granite table stands on the tideline" in user.screen
        await user.press("escape")
        assert "To renew the lease" in user.screen
        await user.press("escape")
        assert (user.app.dialog, user.state.cursor) == (None, "0404")


async def test_a_name_in_a_key_leads_to_its_page(shore, opened):
    async with opened(shore, (80, 24)) as user:
        await user.press("i", "tab", "enter")
        assert "Reeve of Quarterday" in user.screen
        assert "Wants: To see the lease renewed" in user.screen
        await user.press("m")
        assert user.app.dialog is None


async def test_players_see_only_what_they_have_met_or_heard(shore, opened):
    async with opened(shore) as user:
        await user.press("p", "v")
        assert "The Lease  open, due on day 50" in user.screen
        for _ in range(4):
            assert not any(word in user.screen for word in ("Overview", "Sallis", "Drain the"))
            await user.press("right")
        await user.press("escape", "/", *"Sallis")
        assert "Nothing matches" in user.screen


async def test_players_write_a_thread_and_drop_it(shore, opened):
    async with opened(shore) as user:
        await user.press("p", "v", "w")
        await fill(user, text="Buy a boat", name="Skiff", hex="0303")
        assert "Skiff  open" in user.screen
        assert "0303" in user.state.view.situation.thread_hexes
        await user.press("escape")
        await find(user, "skiff")
        await user.press("d")
        assert user.state.view.situation.progress("Skiff").state == "dropped"
        assert "0303" not in user.state.view.situation.thread_hexes


async def test_a_renaming_reaches_all_that_names_it_and_is_undone(shore, opened):
    before = written(shore)
    async with opened(shore) as user:
        await find(user, "annis garth")
        await user.press("+", "e")
        await fill(user, name="Ada Garth")
        assert "Of the party: indifferent" in user.screen
        after = written(shore)
        assert after["factions"]["The Hefted"]["leader"] == "Ada Garth"
        assert "Annis Garth" not in str(after)
        assert find_warnings(user.state.store.campaign) == []
        await user.press("m", "u")
    assert written(shore) == before


async def test_a_removal_leaves_no_name_that_leads_nowhere(shore, opened):
    async with opened(shore) as user:
        await find(user, "highwater company")
        await user.press("e")
        await fill(user, remove="yes")
        assert "It is gone." in user.screen
        assert "The Highwater Company" not in written(shore)["factions"]
        assert find_warnings(user.state.store.campaign) == []


async def test_a_new_thread_is_checked_and_written(shore, opened):
    async with opened(shore) as user:
        await user.press("v", "n", *"thread", "enter")
        assert "Hester Pell" in await fill(user, name="Oil", text="Fetch oil.", person="Hester Pel")
        await fill(user, person="hester pell", hex="2,3", reward_coin="2d6", reward_items="a; b")
    assert written(shore)["threads"]["Oil"] == {
        "text": "Fetch oil.",
        "hex": "0203",
        "person": "Hester Pell",
        "reward": {"coin": "2d6", "items": ["a", "b"]},
    }


async def test_a_clock_is_advanced_stopped_and_given_a_step(shore, opened):
    async with opened(shore) as user:
        await find(user, "highwater company")
        await user.press("a", "s")
        assert "[#--] stopped" in user.screen
        await user.press("c", *"add", "enter")
        await fill(user, days="4", hex="0405", ruins="yes", feature_name="Ash")
    step = written(shore)["factions"]["The Highwater Company"]["clock"][3]
    assert step == {"days": 4, "hex": "0405", "ruins": True, "feature": {"name": "Ash"}}


async def test_a_feature_gets_ties_and_an_inside(shore, opened):
    async with opened(shore) as user:
        await user.press("i", "f", "enter")
        assert not await fill(user, creature="wolf", links="0404, 0207", gives_coin="5")
        await user.press(*"inside term", "enter", "enter")
        await fill(user, name="The Stair", check="athletics", dc="12")
    feature = written(shore)["hexes"]["0405"]["features"][0]
    assert (feature["creature"], feature["links"]) == ("Wolf", ["0404", "0207"])
    assert feature["gives"] == {"coin": "5"}
    assert feature["parts"] == [{"name": "The Stair", "check": "athletics", "dc": 12}]


async def test_a_person_and_a_place_are_rerolled(shore, opened):
    before = written(shore)
    async with opened(shore) as user:
        await find(user, "wystan crake")
        await user.press("r", "m")
        await find(user, "0607")
        await user.press("i", "r", "enter")
    after = written(shore)
    assert after["people"]["Wystan Crake"]["text"] != before["people"]["Wystan Crake"]["text"]
    assert after["hexes"]["0607"]["features"] != before["hexes"]["0607"]["features"]


async def test_the_map_key_on_a_threads_page_points_at_its_hex(shore, opened):
    async with opened(shore) as user:
        await find(user, "Drain the Lake")
        await user.press("m")
        assert (user.app.dialog, user.state.cursor) == (None, "1104")
