"""How many keys a day takes, and what the menu's numbers mean."""

import pytest

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.store.store import Store

ROW = [f"{column:02}01" for column in range(1, 31)]
QUIET = {"rows": [{"text": "All quiet", "quiet": True}]}


def road(rules, **tables):
    """A long, straight road, on which nothing is met."""
    return {
        "title": "The road",
        "rules": rules,
        "start": {"hex": "0101", "rations": 200, "seed": 1},
        "map": {
            "orientation": "pointy",
            "legend": {"g": "grassland"},
            "terrain": "g" * len(ROW),
            "roads": [" ".join(ROW)],
        },
        "party": [{"name": "Bryn"} | ({"role": "guide"} if rules == "thar" else {})],
        "tables": {"encounters": QUIET} | tables,
    }


async def play_day(user, key):
    """Press `key`, and then call a total of 12 at each of the players' rolls and press Enter at
    anything else. Gives the keys that were not for those rolls, and the rolls."""
    day, others, rolls = user.state.view.day, 1, []
    await user.press(key)
    while user.state.view.day == day or user.state.view.in_progress:
        prompt = user.state.prompt
        if prompt.throw and not prompt.secret:
            rolls.append(prompt.text)
            await user.press(*("12" if prompt.throw.edge is not None else ""), "enter")
        else:
            others += 1
            await user.press("enter")
    return others, rolls


@pytest.mark.parametrize(
    ("rules", "by_enter", "dice"),
    [("thar", 5, ["Bryn, Stealth"]), ("5e", 12, []), ("oldschool", 46, []), ("jungle", 7, [])],
)
async def test_a_quiet_day_takes_one_key_and_the_players_dice(game, opened, rules, by_enter, dice):
    counts, states = [], []
    for key in ("enter", "D"):
        played = game(road(rules), name=key)
        async with opened(played.folder) as user:
            user.app.prefer(totals=True)
            counts.append(await play_day(user, key))
        states.append(played.show())
    assert counts == [(by_enter, dice), (1, dice)]
    assert states[0] == states[1] and states[0]["day"] == 2


async def test_a_day_goes_on_after_a_restart_and_until_escape(game, opened):
    played = game(road("thar"))
    async with opened(played.folder) as user:
        await user.press("D")
    async with opened(played.folder) as user:
        await user.press("enter")
        assert user.state.view.day == 2
        await user.press("D", "escape", "enter")
        assert user.state.prompt.secret and user.state.view.day == 2


async def test_a_day_waits_at_the_menu_after_a_card(game, opened):
    played = game(road("thar", encounters={"rows": ["A tinker"]}))
    async with opened(played.folder) as user:
        await user.press("D", "enter")
        assert user.state.prompt.card.text == "A tinker"
        await user.press("enter")
        assert "What now?" in user.screen and user.state.view.day == 1


@pytest.mark.parametrize(("key", "stops"), [("D", 3), ("enter", 0)])
async def test_a_journey_can_stop_for_the_players_dice_alone(game, opened, key, stops):
    async with opened(game(road("thar")).folder) as user:
        await user.press("right", "right", "right", "g", key)
        for _ in range(stops):
            assert user.state.prompt.text == "Bryn, Stealth"
            await user.press("3", "space", "4", "enter")
        assert "arrives in 0401" in user.screen and "What now?" in user.screen
        assert user.state.view.land.here == "0401"


@pytest.mark.parametrize("rules", ["thar", "island", "province", "5e", "jungle", "watches"])
def test_a_number_always_means_the_same_action(hexcrawl, tmp_path, rules):
    hexcrawl("new", tmp_path / "c", "--rules", rules, "--seed", 2)
    meanings, menus = {}, set()
    with Store(tmp_path / "c") as store:
        for _ in range(30):
            view = store.gm_view
            menus.add(tuple(view.prompt.numbered))
            for number, option in view.prompt.numbered.items():
                label = option.label if number else "a journey, begun or resumed"
                assert meanings.setdefault(number, label) == label
            store.play(Input(*view.menu[0].call))
    assert len(menus) > 1 and len(set(meanings.values())) == len(meanings)
    assert (meanings[1], meanings[2]) == ("travel", "camp" if rules == "watches" else "rest")
    assert meanings.get(3, "visit") == "visit"


async def test_the_number_of_an_action_that_is_not_on_offer_does_nothing(game, opened):
    played = game(road("thar"))
    played.do("travel")
    async with opened(played.folder) as user:
        await user.press("1", "enter")
        assert "cannot be done now" in user.screen and user.state.view.day == 1
        await user.press("2", "enter")
        assert user.state.view.day == 2


def test_a_roll_can_be_overruled_in_a_day_that_runs_on(game):
    with Store(game(road("thar")).folder) as store:
        for _ in range(2):
            store.play(Input("travel", (), "DICE"))
            store.play(Input("continue", (("stealth", "t9"),), "ALWAYS"))
        store.play(Input("travel", (), "DICE"))
        store.play(Input("stop"))
        store.play(Input("continue", (("stealth", "t9"),), "ALWAYS"))
        store.change_roll(store.changeable_rolls()[-1], "t15")
        view = store.gm_view
        totals = [one.roll.total for one in view.log() if one.text == "Bryn, Stealth"]
        assert (totals, view.day, view.prompt.key) == ([15, 9, 9], 3, "encounter")


async def test_a_gm_can_throw_their_own_dice_in_a_whole_day(game, opened):
    async with opened(game(road("oldschool")).folder) as user:
        await user.press(":", *"ask", "enter")
        assert "all (in use)" in user.screen
        await user.press(*"always", "enter", "D")
        assert (user.state.prompt.text, user.state.prompt.secret) == ("Encounter", True)
        await user.press("6", "enter")
        rolls = [one.roll for one in user.state.view.log() if one.roll]
        assert [(one.total, one.how) for one in rolls] == [(6, "typed")]
        assert user.state.view.day == 2 and "What now?" in user.screen


async def test_one_number_is_the_sum_of_plain_dice(game, opened):
    rows = [{"roll": "2-8", "text": "A tinker"}, {"roll": "9-12", "text": "A bishop"}]
    played = game(road("thar", encounters={"dice": "2d6", "rows": rows}))
    async with opened(played.folder) as user:
        user.state.store.ask = ("encounter",)
        while not user.state.prompt.throw:
            await user.press("enter")
        await user.press("9")
        assert "type 2 faces or their sum: 9_  = 9" in user.screen
        await user.press("enter")
        assert user.state.prompt.card.text == "A bishop"


@pytest.mark.parametrize(
    ("dice", "more"),
    [("d20", {}), ("2d20kh1", {}), ("d66", {}), ("2d6+1", {}), ("4d6x10", {}),
     ("2d6", {"modifier": 1}), ("3d6", {"each": True})],
)  # fmt: skip
def test_one_number_is_no_total_where_it_could_mean_something_else(dice, more):
    assert not Throw(parse_dice(dice), **more).reads_as_total("6", totals=False)
