"""Hit points, conditions, experience, items and checks, by command."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.world.weapons import parse_weapon
from tests.rules.headless import Sitting, new_campaign


def sheet(rules="thar", **more):
    odo = {"name": "Odo", "hp": 20, "ac": 14, "stealth": 5, "items": ["a lantern"], "xp": 10}
    return {
        "rules": rules,
        "start": {"rations": 20, "seed": 1},
        "map": {"legend": {"g": "grassland"}, "terrain": "gg\ngg"},
        "party": [odo, {"name": "Tam", "stealth": 1, "skills": {"Sleight of hand": 4}}],
        **more,
    }


def odo(played, name="Odo"):
    return played.show()["party"][name]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Sword +5 1d8+3", ("Sword", 5, "1d8+3")),
        ("Bow: +4 to hit (1d6 + 2) piercing", ("Bow", 4, "1d6+2")),
        ("Sword +1 +6 (1D8+4)", ("Sword +1", 6, "1D8+4")),
        ("Club −1 1d4−1", ("Club", -1, "1d4-1")),
        ("+3, 2d6+1d4", ("Attack", 3, "2d6+1d4")),
        ("Dagger (d6)", ("Dagger", None, "d6")),
        ("Fist +2 1", ("Fist", 2, "1")),
    ],
)
def test_an_attack_is_read_as_people_write_it(written, read):
    assert parse_weapon(written) == read


@pytest.mark.parametrize("written", ["Sword", "Sword +5", "Sword 1d8 or 1d10"])
def test_an_attack_without_one_damage_is_a_mistake_in_the_file(game, hexcrawl, written):
    folder = game(sheet(party=[{"name": "Odo", "attack": written}])).folder
    assert "Sword +5 1d8+3" in "".join(hexcrawl("check", folder, status=2)[1:])


def test_hit_points_stay_between_nothing_and_the_sheets(game):
    played = game(sheet())
    for value, now in (("-3", 17), ("+1", 18), ("-99", 0), ("7", 7), ("+99", 20), ("full", 20)):
        played.do(f"set hp.odo={value}")
        assert odo(played)["hp"] == now
    assert "from 0 to 20" in played.refuses("set hp.Odo=21")
    assert "Tam has no hit points" in played.refuses("set hp.Tam=-1")
    played.do("set hp=-20")
    assert "Odo, 0/20 hp, down, AC 14, 10 xp, with a lantern" in played.text("--players")


def test_a_party_without_these_numbers_is_shown_none(game):
    played = game(sheet(party=[{"name": "Odo"}], house={"skip": ["encounter"]}))
    played.do("rest")
    assert "  Odo\n" in played.text()
    assert "gold" not in (played.text() + played.text("log")).lower()
    assert (played.show()["coin"], odo(played)["hp"]) == (None, None)


def test_any_word_is_a_condition(game):
    played = game(sheet())
    played.do('set condition.Odo="poisoned, Cursed 2" condition=soaked')
    played.do("set condition.Odo=POISONED")
    assert odo(played)["conditions"] == {"poisoned": 1, "Cursed": 2, "soaked": 1}
    assert "poisoned, Cursed 2" in played.text()
    played.do("set condition.Odo=-cursed condition=-soaked")
    assert [odo(played, name)["conditions"] for name in ("Odo", "Tam")] == [{"poisoned": 1}, {}]
    assert "poisoned" in played.refuses("set condition.Odo=-poisond")
    played.do("set condition.Odo=none")
    assert odo(played)["conditions"] == {}


def test_a_rule_files_conditions_are_shown_and_its_counters_are_not(game):
    played = game(sheet("oldschool"))
    played.do('set condition=weary condition="days on the road 3"')
    assert played.show()["conditions"] == {"weary": 1}
    played = game(sheet("watches"), name="other")
    played.do('set condition.Tam="fatigue 2"')
    assert odo(played, "Tam")["conditions"] == {"Fatigue": 2}


def test_items_and_experience_add_to_the_sheets(game):
    played = game(sheet())
    played.do('set item.Odo="fifty feet of rope" item.Odo=-lantern item="a tent" xp=+5')
    assert (odo(played)["items"], odo(played)["xp"]) == (["fifty feet of rope"], 15)
    assert (played.show()["items"], odo(played, "Tam")["xp"]) == (["a tent"], 5)
    assert "has no" in played.refuses("set item.Odo=-lantern")


def test_state_follows_a_new_name_and_the_purse_passes_to_recruits(game):
    played = game(sheet())
    played.do("set coin=+40 hp.Odo=-3 xp.Odo=+5 item.Odo=rope condition.Odo=lame item=tent")
    before, file = odo(played), played.folder / "campaign.toml"
    file.write_text(file.read_text("utf-8").replace('"Odo"', '"Odo Brand"'), "utf-8")
    assert odo(played, "Odo Brand") == before
    played.do('set dead="Odo Brand,Tam"')
    played.do("recruit names=Ash,Bel")
    ash, state = odo(played, "Ash"), played.show()
    assert (ash["hp"], ash["ac"], ash["conditions"], ash["xp"]) == (20, 14, {}, 10)
    assert (state["coin"], state["items"]) == (40, ["tent"])


def test_a_check_is_the_best_characters_unless_it_names_others(game):
    played = game(sheet())
    assert "Odo, Stealth: d20 [7]+5 = 12 vs 12 pass" in played.do("check skill=ste dc=12 check=7")
    assert "Tam, Sleight of Hand: d20 [7]+4" in played.do("check skill=sleight check=7")
    both = played.do("check skill=stealth dc=9 who=everyone check.Tam=7 check.Odo=2")
    assert "= 7 vs 9 fail" in both and "= 8 vs 9 fail" in both
    played.do("set exhaustion.Tam=1")
    assert "2d20kl1" in played.do("check skill=arcana who=tam")
    assert "stealth" in played.refuses("check skill=stelth")
    assert "could be" in played.refuses("check skill=s")


@pytest.mark.parametrize("rules", NAMES)
def test_a_ready_party_can_fight_and_pay_and_a_nights_rest_heals_it(rules):
    played = Sitting(new_campaign(rules, 1))
    party = played.scene.travellers
    assert played.game.party.coin and all(one.hp and one.ac and one.weapon for one in party)
    played.do("set hp=1")
    while played.game.day == 1:
        played.do("rest")
    share = played.scene.house.healing / 100
    for one in party:
        healed = (played.scene.member(one).hp or one.hp) - 1
        assert healed == one.hp - 1 or 0 <= healed - one.hp * share < 1
        assert healed > 0


@pytest.mark.parametrize("rules", ["thar", "province", "5e", "oldschool"])
def test_nobody_heals_on_an_empty_stomach(game, rules):
    played = game(sheet(rules))
    played.do("set hp.Odo=5 rations=0")
    while played.show()["day"] == 1:
        played.do("rest")
    assert odo(played)["hp"] == 5


def test_the_manuals_examples_work(game, hexcrawl, home, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "characters.md").read_text("utf-8")
    written = "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    assert game(sheet() | tomllib.loads(written)).show()["coin"] == 100
    monkeypatch.chdir(home.parent)
    commands = re.findall(r"(?m)^hexcrawl (.*)", page)
    assert commands and all(hexcrawl(*shlex.split(line)).out for line in commands)
