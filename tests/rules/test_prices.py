"""What a prompt says of each option is true."""

from tests.journeys.lands import land
from tests.rules.headless import Sitting, campaign_of

TOWN = {"0101": {"settlement": True}}


def prompts(sheet, *lines):
    """By key, the last of each."""
    played = Sitting(campaign_of(sheet), "ALWAYS")
    for line in lines:
        played.do(line)
    return {prompt.key: prompt for prompt in played.prompts}


def prices(prompt):
    return {option.value: option.detail for option in prompt.options}


def menu(sheet):
    played = Sitting(campaign_of(sheet))
    return {choice.label: choice.detail for choice in played.rules.menu(played.scene)}


def test_a_pace_offers_speed_and_not_hexes():
    asked = prompts(land("sss", house={"hex_miles": 10}), "travel")
    assert prices(asked["pace"])["explore"] == "3 speed, poor Stealth"


def test_keeping_up_says_when_it_kills():
    march = "travel pace=hustle march=yes con.Bryn=1,1 con.Cade=20"
    asked = prompts(land("sss", house={"exhaustion": {"death": 4}}), "set exhaustion.Bryn=3", march)
    assert prices(asked["failed.Bryn"])["exhaustion"] == "dies of exhaustion"


def test_a_party_with_a_provider_is_not_told_that_it_eats_rations():
    party = [{"name": "Bryn", "role": "guide", "traits": ["provider"]}]
    buy = prompts(land("gg", party=party, rations=0, hexes=TOWN), "visit", "visit")["buy"]
    assert "eats 0 a day" in buy.text and buy.default == "0"


def test_the_way_to_food_names_the_town_and_the_days():
    played = Sitting(campaign_of(land("gsg", rations=12, hexes=TOWN)))
    for line, days in [("travel bearing=E", "3 days"), ("travel", "2 days"), ("travel", "1 day")]:
        played.do(line)
        played.do("rest")
        assert played.rules.menu(played.scene)[0].detail == f"for food, {days} to 0101"


def test_an_island_offers_no_supplies_and_both_paces():
    offered = menu(land("gg", "island", hexes=TOWN))
    assert (offered["visit"], offered["travel"]) == ("news", "4 or 6 points")


def test_a_step_that_costs_too_much_is_not_called_no_way():
    sheet = land("ggggg ggggg", "island", roads=["0101 0201 0301 0401 0501"])
    asked = prompts(sheet, *["travel bearing=E"] * 3, "travel")
    offered = prices(asked["bearing"])
    assert (offered["SE"], offered["NE"]) == ("too far today", "no way")


def test_hunger_in_a_province_says_when_it_will_kill(game):
    house = {"skip": ["pool"], "exhaustion": {"deadly": True}}
    played = game(land("gg", "province", rations=0, house=house))
    played.do("set exhaustion.Bryn=4")
    assert "1 more hungry day will kill Bryn" in played.do("travel")
