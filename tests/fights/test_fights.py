"""Fights, played through the commands."""

import json
import re

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store

BITE = {"name": "Bite", "bonus": 4, "damage": "1d6+1"}
CREATURES = {
    "Hound": {"ac": 12, "hp": 9, "speed": 40, "morale": 7, "attacks": [BITE], "challenge": "1/4"},
    "Slug": {"ac": 8, "hp": 90, "speed": 10, "attacks": [BITE], "multiattack": ["Bite", "Bite"]},
    "Root Goblin": {"stats": "4 HP, 8 STR, spear (d6)"},
    "Drake": {
        "hp": 30,
        "attacks": [{"name": "Fire", "save": "Dex", "dc": 15, "damage": "9", "half": True}],
    },
}
QUIET = {"encounters": {"rows": [{"quiet": True}]}}
BRYN = {"name": "Bryn", "role": "guide", "hp": 20, "ac": 15, "attack": "Sword +5 1d8+3"}


def campaign(**changes):
    row = {"name": "Baying", "text": "[3] hounds.", "creature": "Hound", "number": "3"}
    return {
        "start": {"hex": "0101", "rations": 40, "seed": 1},
        "map": {"legend": {"g": "grassland"}, "terrain": "g\n" * 9},
        "party": [BRYN, {"name": "Cade"}],
        "creatures": CREATURES,
        "tables": {"encounters": {"rows": [row]}},
    } | changes


@pytest.fixture
def fight(game):
    """Starts a fight in which Bryn, Cade and the foes act in that order."""

    def start(foes="creature=hounds number=4", **changes):
        played = game(campaign(**changes))
        played.do(f"fight {foes}")
        played.do("initiative Bryn=40 Cade=30")
        return played

    return start


def fighter(played, name, *flags):
    return next(one for one in played.show("fight", *flags)["fighters"] if one["name"] == name)


def test_turns_go_by_initiative_and_skip_the_fallen(fight):
    played, turns = fight(), []
    for line in ("attack target=2 damage=9", "pass", "attack damage=0", "pass", "pass"):
        played.do(line)
        turns.append(played.show("fight")["turn"])
    assert turns == ["Cade", "Hound 1", "Hound 3", "Hound 4", "Bryn"]
    assert played.show("fight")["round"] == 2
    assert "out of the fight" in played.refuses("attack target=2")


@pytest.mark.parametrize(("roll", "left"), [("6", 9), ("7", 5), ("t12", 5), ("t11", 9)])
def test_a_real_d20_hits_if_it_meets_the_armour_class(fight, roll, left):
    played = fight()
    played.do(f"attack roll={roll} damage=4")
    assert fighter(played, "Hound 1")["hp"] == left


def test_a_20_always_hits_with_twice_the_dice_and_a_1_always_misses(fight):
    played = fight("name=Wall hp=99 ac=50")
    assert "2d8+3" in played.do("attack roll=20")
    assert 99 - 19 <= fighter(played, "Wall")["hp"] <= 99 - 5
    played.do("fight name=Fog hp=9 ac=0")
    played.do("round")
    assert "misses Fog 2" in played.do("attack target=2 roll=1")


def test_a_turn_has_all_of_a_foes_attacks_and_wounds_outlast_the_fight(fight):
    played = fight("creature=slug")
    for line in ("pass", "pass", "attack roll=11 damage=3"):
        played.do(line)
    assert played.show("fight")["turn"] == "Slug"
    played.do("attack roll=11 damage=4")
    assert played.show("fight")["turn"] == "Bryn"
    played.do("end")
    assert played.show()["party"]["Bryn"]["hp"] == 13


@pytest.mark.parametrize(("roll", "left"), [(14, 11), (15, 16)])
def test_a_save_halves_the_damage(fight, roll, left):
    played = fight("creature=drake")
    for line in ("pass", "pass", f"attack roll={roll}"):
        played.do(line)
    assert fighter(played, "Bryn")["hp"] == left


def test_against_a_character_with_no_figures_the_dice_are_read_out(fight):
    played = fight()
    played.do("pass")
    assert "no attack to roll" in played.refuses("attack roll=10")
    played.do("pass")
    told = played.do("attack target=Cade roll=13 damage=5")
    assert "Hound 1 attacks Cade. (GM: Bite, 17 to hit, 5 damage)" in told


def test_a_foe_with_only_a_stat_line_keeps_a_tally_until_it_is_put_out(fight):
    played = fight("creature='root goblin'")
    played.do("attack damage=3")
    assert "Root Goblin, initiative" in (text := played.text("fight"))
    assert "took 3" in text
    assert "spear (d6)" in text
    played.do("adjust who=1 out=surrendered")
    assert "beats Root Goblin after 1 round (surrendered)." in played.do("end")


@pytest.mark.parametrize(("roll", "result"), [("t7", None), ("4,4", "won")])
def test_foes_flee_if_morale_is_rolled_over(fight, roll, result):
    played = fight()
    assert not played.show("fight")["morale_due"]
    played.do("attack damage=9")
    assert played.show("fight")["morale_due"]
    played.do(f"morale roll={roll}")
    shown = played.show("fight")
    assert (shown["result"], shown["morale_due"]) == (result, False)


def test_morale_that_is_due_is_rolled_once_before_the_foes_act(fight):
    played = fight()
    played.do("attack damage=9")
    played.do("pass")
    assert played.do("foes").count("Morale: 2d6") == 1


def test_a_condition_is_given_and_taken_away_by_its_word(fight):
    played = fight("creature=hound")
    played.do("adjust who=hound condition=Stunned")
    assert fighter(played, "Hound", "--players")["conditions"] == ["stunned"]
    played.do("pass")
    assert "Bite" not in played.do("round")
    assert "no longer stunned" in played.do("adjust who=1 condition=stunned")


@pytest.mark.parametrize(("foe", "blows"), [("hound", 2), ("slug", 0)])
def test_only_foes_that_keep_up_strike_at_a_fleeing_party(fight, foe, blows):
    told = fight(f"creature={foe} number=2").do("flee")
    assert told.count(", Bite: d20") == blows
    assert "The party flees from 2" in told


def test_the_journal_gets_one_line_and_a_win_gives_experience(fight, hexcrawl, tmp_path):
    played = fight("creature=hound number=2")
    played.do("attack damage=9")
    played.do("attack damage=9")
    assert "End it" in played.refuses("round")
    played.do("end")
    assert played.show()["party"]["Bryn"]["xp"] == 50
    hexcrawl("export", played.folder, "journal", "--to", path := tmp_path / "journal.md")
    story = path.read_text("utf-8").partition("> [!")[0]
    assert [line for line in story.splitlines() if "Hound" in line] == [
        "The party beats 2 Hounds after 1 round: 2 down."
    ]


def test_every_input_is_undone_and_cannot_fish_for_better_dice(fight):
    played = fight()
    before, told = played.show("fight"), played.do("round")
    played.do("undo")
    assert played.show("fight") == before
    assert played.do("round") == told


@pytest.mark.parametrize(
    "line",
    [
        "travel", "continue", "attack target=9", "attack damage=-1", "attack roll=21",
        "attack with=axe", "attack x=1", "foes", "adjust who=1", "adjust who=1 hp=3",
        "adjust who=Bryn out=fled", "initiative Nobody=3", "fight", "fight creature=nonesuch",
        "fight creature=hound number=0", "fight creature=hound number=97", "end outcome=draw",
    ],
)  # fmt: skip
def test_a_bad_input_changes_nothing(fight, line):
    played = fight()
    before = played.show("fight")
    played.refuses(line)
    assert played.show("fight") == before


def test_a_journey_waits_for_a_fight_on_the_card_and_then_goes_on(game):
    played = game(campaign())
    with Store(played.folder, writing=True) as store:
        store.play(Input("go", (("to", "0109"),), "ALWAYS"))
        assert store.view(False).prompt.card.title == "Baying"
        store.play(Input("fight", (), "ALWAYS"))
        store.write()
    day = played.show()["day"]
    assert played.show("fight")["title"] == "Baying"
    assert len(played.show("fight")["fighters"]) == 5
    played.do("round")
    assert played.show()["day"] == day
    played.do("end")
    assert played.show()["day"] > day
    kinds = [entry["kind"] for entry in played.show("log")]
    assert kinds.index("encounter") < kinds.index("fight")


def test_a_roll_from_before_a_fight_can_no_longer_be_changed(game):
    played = game(campaign())
    played.do("travel bearing=S")
    played.do("fight")
    played.refuses("overrule navigate=1")


@pytest.mark.parametrize("rules", NAMES)
def test_a_fight_is_played_out_under_every_rule_set(game, rules):
    played = game(campaign(rules=rules, party=[{**BRYN, "role": "none"}]))
    played.do("fight creature=wolves number=1d2")
    while not played.show("fight")["result"]:
        played.do("round")
    assert ("Bryn " if rules == "province" else "The party ") in played.do("end")
    assert played.show("fight") is None


def test_players_are_not_told_what_a_foe_fights_as(game):
    row = {"name": "A pale guest", "text": "He asks to come in.", "creature": "Vampire"}
    played = game(campaign(tables={"encounters": {"rows": [row | {"number": "1"}]}}))
    for line in ("travel bearing=S", "fight", "round", "flee"):
        played.do(line)
        seen = [played.show(what, "--players") for what in ("fight", "log", "state")]
        assert "vampire" not in json.dumps(seen).lower()
    assert "A pale guest: The party" in played.text("log", "--players")


def test_a_feature_can_be_fought_once_it_is_found(game):
    den = {"name": "Den", "kind": "secret", "creature": "Hound", "number": "2", "text": "Hounds."}
    played = game(campaign(hexes={"0101": {"features": [den]}}))
    played.refuses("fight feature=den")
    played.do("set reveal=Den")
    assert "A fight begins with 2 Hounds." in played.do("fight feature=den")


@pytest.mark.parametrize(("uses", "most"), [("1/day", 1), ("2/Day", 2), ("recharge 5-6", 12)])
def test_the_app_uses_a_limited_attack_whenever_it_is_ready(fight, uses, most):
    fire = {"name": "Fire", "damage": "1", "uses": uses}
    wyrm = {"hp": 30, "attacks": [{"name": "Nip", "damage": "1"}, fire]}
    played = fight("creature=Wyrm", creatures={"Wyrm": wyrm}, party=[BRYN, {"name": "Cade"}])
    turns = []
    for _ in range(12):
        played.do("pass")
        played.do("pass")
        turns.append(played.do("foes").splitlines())
    breaths = ["Fire" in lines[-1] for lines in turns]
    if "recharge" in uses:
        rolls = [int(re.search(r"\[(\d)\]", lines[0])[1]) for lines in turns[1:]]
        assert breaths == [True, *(roll >= 5 for roll in rolls)]
        assert 1 < sum(breaths) < most
    else:
        assert breaths == [True] * most + [False] * (12 - most)


def test_those_at_a_feature_are_as_many_as_its_card_said(game):
    den = {"name": "Den", "dc": 0, "creature": "Hound", "number": "1d90+1"}
    party = [BRYN | {"traits": ["pathfinder"]}, {"name": "Cade", "role": "spotter"}]
    played = game(campaign(hexes={"0102": {"features": [den]}}, party=party, tables=QUIET))
    shown = int(re.search(r"(\d+) Hounds", played.do("go to=0102"))[1])
    for _ in range(2):
        assert f"begins with {shown} " in played.do("fight feature=Den")
        played.do("end outcome=parted")
