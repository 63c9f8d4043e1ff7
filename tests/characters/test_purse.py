"""Prices, work, and what is given or taken."""

import pytest

from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.province.tension import cross_trail
from hexcrawl_tui.world.game import Pending
from tests.journeys.lands import land
from tests.rules.headless import Sitting, campaign_of, new_campaign

QUIET = {"rows": [{"text": "All quiet", "quiet": True}]}


def sheet(coin=10, town=None, rows=None, **more):
    """Two travellers in a town, north of an empty hex."""
    return {
        "start": {"hex": "0101", "seed": 1} | ({} if coin is None else {"coin": coin}),
        "map": {"legend": {"g": "grassland"}, "terrain": "g\ng", "roads": ["0101 0102"]},
        "party": [{"name": "Odo", "hp": 20}, {"name": "Tam"}],
        "hexes": {"0101": {"settlement": True, **(town or {})}},
        "regions": {"all": {"hexes": ["0101", "0102"], "encounters": "met"}},
        "tables": {"met": {"rows": rows} if rows else QUIET},
        **more,
    }


def stores(played):
    state = played.show()
    return state["coin"], state["rations"]


@pytest.mark.parametrize(
    ("campaign", "after"),
    [
        (sheet(20), (6, 28)),
        (sheet(3), (0, 6)),
        (sheet(None), (None, 28)),
        (sheet(3, house={"prices": False}), (3, 28)),
        (sheet(10, house={"ration_price": 0.1}), (7, 28)),
        (sheet(10, town={"prices": 200}), (0, 10)),
    ],
)
def test_the_usual_purchase_is_its_days_of_food_or_what_the_purse_allows(game, campaign, after):
    played = game(campaign)
    played.do("visit")
    assert stores(played) == after


def test_nothing_is_bought_on_credit(game):
    played = game(sheet(3, house={"supplies": {"Oil": {"daily": 1, "price": 2}}}))
    assert "enough for 6" in played.refuses("visit buy=7")
    played.do("visit buy=1")
    assert (stores(played), played.show()["supplies"]) == ((0, 1), {"Oil": 1})
    played.refuses("set coin=-1")


def test_a_healer_takes_a_fee(game):
    played = game(sheet(12, town={"healing": 10}))
    played.do("set hp.Odo=1")
    played.do("visit buy=0 healer=Odo")
    assert (played.show()["coin"], played.show()["party"]["Odo"]["hp"]) == (2, 20)
    played.do("set hp.Odo=1")
    assert "costs 10" in played.refuses("visit buy=0 healer=Odo")


@pytest.mark.parametrize("rules", [name for name in NAMES if name != "island"])
def test_a_penniless_party_in_a_town_works_for_its_food(rules):
    played = Sitting(new_campaign(rules, 1))
    towns = (hex for hex, key in played.scene.campaign.keys.items() if key.settlement)
    made = (hex for hex, key in played.scene.world.keys.items() if key.settlement)
    played.do(f"set coin=0 rations=0 at={next(towns, None) or next(made)}")
    played.play_until(8)
    texts = [entry.text for entry in played.log]
    assert any(text.startswith("Odd jobs") for text in texts)
    assert any(text.startswith("The party buys") and "ration" in text for text in texts)


def test_paying_for_food_seldom_starves_anybody_in_a_year():
    """A party that is lost in a swamp for a fortnight can still die."""
    years = [Sitting(new_campaign("thar", seed)).play_until(366) for seed in (1, 2, 3, 4)]
    whole = [one for one in years if len(one.scene.living) == 4 and not one.game.party.recruits]
    assert len(whole) >= 3


def test_what_a_row_gives_is_given(game):
    row = {"text": "[2d4] loaves and a ring", "gives": {"rations": "2d4", "items": ["a ring"]}}
    played = game(sheet(rows=[row]))
    loaves = int(played.do("encounter").partition(" loaves")[0].split()[-1])
    assert (stores(played), played.show()["items"]) == ((10, loaves), ["a ring"])
    assert "nothing here" in played.refuses("take")


def test_a_rerolled_or_ignored_row_gives_nothing(game):
    played = game(sheet(rows=[{"text": "A purse", "gives": {"coin": 5}}]))
    played.do("encounter keep=ignore")
    assert stores(played) == (10, 0)
    played.do("encounter keep=reroll keep=on")
    assert stores(played) == (15, 0)


def test_without_a_purse_only_food_is_given_unasked(game):
    played = game(sheet(None, rows=[{"text": "A cache", "gives": {"coin": 5, "days": 3}}]))
    played.do("encounter")
    assert stores(played) == (None, 6)
    assert "now keeps a purse" in played.do("take")
    assert stores(played) == (5, 6)


def test_what_foes_carry_is_taken_once_and_is_a_secret_until_then(game):
    played = game(sheet(rows=[{"text": "Thieves", "creature": "Bandit", "gives": {"coin": 77}}]))
    played.do("encounter")
    assert stores(played) == (10, 0)
    assert "77" in played.text()
    assert "77" not in played.text("--players") + played.text("--players", "--json")
    played.do("take")
    played.refuses("take")
    assert stores(played) == (87, 0)
    played.do("encounter keep=take")
    played.refuses("take")
    assert stores(played) == (164, 0)
    played.do("encounter")
    played.do("set at=0102")
    played.refuses("take")


def test_a_features_loot_waits_in_its_hex(game):
    nest = {"name": "Nest", "gives": {"coin": 30, "when": "for the climb"}}
    played = game(sheet(town={"features": [nest]}))
    played.do("set at=0102")
    played.refuses("take")
    played.do("set at=0101")
    played.do("take")
    played.refuses("take")
    assert stores(played) == (40, 0)


def test_treasure_grows_with_the_danger(game):
    played, gains = game(sheet(0)), []
    for tier in (1, 5):
        for _ in range(3):
            played.do(f"treasure tier={tier} sort=hoard")
            played.do("take")
        gains.append(played.show()["coin"] - sum(gains))
    assert 0 < gains[0] * 10 < gains[1]


def test_a_house_steps_table_gives_and_a_free_roll_only_offers(game):
    cache = {"cache": {"rows": [{"text": "A cache", "gives": {"coin": 3}}]}, "met": QUIET}
    step = {"name": "Scavenge", "action": "rest", "table": "cache"}
    played = game(sheet(tables=cache, house={"steps": [step]}))
    played.do("rest")
    played.do("roll table=cache")
    assert stores(played) == (13, 0)
    played.do("take")
    assert stores(played) == (16, 0)


def test_a_quarry_has_its_loot_where_the_trail_ends():
    stag = {"name": "Stag", "text": "Slots.", "gives": {"rations": 7, "when": "for the kill"}}
    data = land("ggg ggg", "province") | {"tables": {"quarry": {"rows": [stag]}}}
    played = Sitting(campaign_of(data))
    played.game.pending = Pending("trail")
    assert cross_trail(played.scene)
    played.game.pending = None
    [(_, trail)] = played.scene.world.party_leads.items()
    played.do(f"set rations=0 at={trail.quarry}")
    played.do("track track=6")
    played.do("take")
    assert played.game.party.rations == 7
