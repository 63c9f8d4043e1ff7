"""New campaigns, and the games that their default choices make."""

import tomllib
from collections import Counter

import pytest

from tests.journeys.lands import land
from tests.rules.headless import Sitting, campaign_of, new_campaign

TEXT_MAP = "0101 grass\n0102 grass\n0201 grass village\n"


@pytest.fixture(params=["generated", "sized", "sample", "imported"])
def made(request, hexcrawl, tmp_path):
    """Gives the `campaign.toml` of a new campaign, made in each way that there is."""

    def make(rules):
        folder = tmp_path / "new"
        if request.param == "imported":
            (tmp_path / "map.txt").write_text(TEXT_MAP, encoding="utf-8")
            hexcrawl("import", tmp_path / "map.txt", folder, "--rules", rules)
        else:
            how = {"generated": [], "sized": ["--size", "12x9"], "sample": ["--sample"]}
            hexcrawl("new", folder, "--rules", rules, "--seed", 3, *how[request.param])
        return tomllib.loads((folder / "campaign.toml").read_text(encoding="utf-8"))

    return make


def test_a_thar_party_has_a_role_each_and_food_for_14_days(made):
    sheet = made("thar")
    assert all(one.get("role") for one in sheet["party"])
    assert sheet["start"]["rations"] == 14 * len(sheet["party"])


def test_a_province_has_one_traveller_whom_exhaustion_can_kill(made):
    sheet = made("province")
    assert len(sheet["party"]) == 1
    assert sheet["house"]["exhaustion"]["deadly"]


def test_an_island_has_no_secret(made):
    keys = made("island")["hexes"].values()
    kinds = [one.get("kind") for key in keys for one in key.get("features", ())]
    assert kinds and "secret" not in kinds


@pytest.mark.parametrize("new_secrets", [False, True])
def test_an_island_makes_up_no_secret_unless_a_house_rule_says_so(new_secrets):
    sheet = land("ggg ggg", "island", hexes={"0101": {"settlement": True}})
    sheet["map"]["stock"] = True
    sheet["house"] = {"new_secrets": new_secrets}
    told = Sitting(campaign_of(sheet)).do("visit")
    assert any(entry.kind == "rumour" for entry in told) == new_secrets


def test_at_most_one_thar_party_in_20_loses_anyone_in_30_days():
    games = [Sitting(new_campaign("thar", seed)).play_until(31) for seed in range(500, 520)]
    deaths = [any("dies of exhaustion" in entry.text for entry in one.log) for one in games]
    assert sum(deaths) <= 1
    assert all(len({entry.at for entry in one.log}) > 3 for one in games)


@pytest.mark.parametrize(
    ("terrain", "rations", "default"),
    [("ggg", 10, "travel"), ("ggg", 8, "hunt"), ("ddg", 8, "travel")],
)
def test_with_no_town_known_a_party_that_is_short_hunts_where_that_pays(terrain, rations, default):
    party = [{"name": "Bryn", "role": "guide"}, {"name": "Cade", "role": "hunter", "survival": 3}]
    sheet = land(terrain, rations=rations, party=party)
    sheet["map"]["legend"] = {"g": "grassland", "d": "desert"}
    played = Sitting(campaign_of(sheet))
    assert played.rules.menu(played.scene)[0].label == default


def test_a_province_traveller_meets_things_and_seldom_forages():
    actions, encounters, days = Counter(), 0, 0
    for seed in range(500, 505):
        played = Sitting(new_campaign("province", seed))
        while played.game.day <= 40:
            order = played.rules.menu(played.scene)[0].call
            actions[order.action] += 1
            encounters += sum(entry.kind == "encounter" for entry in played.order(*order))
        days += 40
    assert actions["forage"] < actions.total() / 4
    assert days / encounters < 20
