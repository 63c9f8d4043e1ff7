"""An old-school campaign keeps to its own rules away from the travel checklist too."""

import re

import pytest

VALE = """\
rules = "oldschool"
start = { hex = "0101", rations = 40, seed = 1 }

[map]
legend = { g = "grassland", f = "forest" }
terrain = "g\\nf\\nf"

[hexes."0102"]
name = "Owl Tower"
features = [{ name = "Tower" }]

[[party]]
name = "Odo"
hp = 200
ac = 12
attack = "Sword +1 1d2"

[[party]]
name = "Pim"
hp = 200
ac = 12
"""
BAND = '[bands.Pack]\ntext = "Wolves."\ncreature = "Wolf"\nroute = ["0101"]\n'
PINNED = '[[events]]\nday = 1\ntext = "Wolves."\ncreature = "Wolf"\nencounter = true\n'


@pytest.mark.parametrize(
    ("more", "line"), [("", "encounter creature=wolf"), (BAND, "rest"), (PINNED, "rest")]
)
def test_every_encounter_has_surprise_and_a_distance_in_yards(game, more, line):
    played = game(VALE + more)
    played.do(line)
    assert re.search(r"surprised\..* Distance: \d+0 yards", " ".join(played.text("log").split()))


def test_the_miles_left_are_whole(game):
    played = game(VALE + "[house.modes.foot]\nspeed = 25\n")
    played.do("travel bearing=S lost=6 encounter=6")
    assert "11/17" in played.text()  # 10 2/3 of 16 2/3


def test_a_recap_names_a_place_once(game):
    played = game(VALE)
    played.do("travel bearing=S lost=6 encounter=6")
    assert [line.strip() for line in played.show("recap")["story"][1:]] == ["Day 1: Owl Tower."]


@pytest.mark.parametrize(("move", "keeps_up"), [("60' (20')", False), ("120′ (40′)", True)])
def test_a_stat_line_gives_experience_and_speed(game, hexcrawl, tmp_path, move, keeps_up):
    file, played = tmp_path / "Grub.md", game(VALE)
    file.write_text(f"AC 6 [13], HD 1 (3hp), Att 1 x bite (1d6), MV {move}, XP 1,250", "utf-8")
    hexcrawl("import", file, played.folder)
    played.do("fight creature=grub")
    played.do("flee")
    assert ("Bite" in played.text("log")) == keeps_up
    played.do("fight creature=grub")
    played.do("end outcome=won")
    assert "625 experience" in played.text("log")


def initiatives(played):
    fighters = played.show("fight")["fighters"]
    return [{one["initiative"] for one in fighters if one["foe"] == foe} for foe in (False, True)]


def test_each_side_rolls_a_d6_in_every_round_and_the_higher_goes_first(game):
    played, rolled = game(VALE), set()
    played.do("fight name=Ogre hp=900 number=2")
    played.do("fight name=Imp hp=900")
    for number in range(1, 9):
        (ours,), (theirs,) = initiatives(played)
        fight = played.show("fight")
        assert (fight["round"], fight["turn"]) == (number, "Odo" if ours >= theirs else "Ogre 1")
        rolled.add((ours, theirs))
        played.do("round")
    assert {one for pair in rolled for one in pair} <= {1, 2, 3, 4, 5, 6}
    assert {ours >= theirs for ours, theirs in rolled} == {True, False}
    for ours, first in ((1, "Ogre 1"), (6, "Odo")):
        played.do(f"initiative Pim={ours} 2=4")
        assert (initiatives(played), played.show("fight")["turn"]) == ([{ours}, {4}], first)


def test_a_natural_20_hits_for_the_usual_damage(game):
    played = game(VALE.replace("1d2", "1d1"))
    played.do("fight name=Ogre hp=9 ac=30")
    played.do("initiative Odo=6 1=1")
    played.do("attack roll=20")
    assert "Odo hits Ogre for 1." in played.text("log")


def test_the_days_encounter_has_the_odds_and_the_table_of_one_hex(game):
    tables = (
        f'[tables."encounters {one}"]\nrows = ["A {one} beast"]\n'
        for one in ("grassland", "forest")
    )
    played = game(VALE + "".join(tables))
    played.do("travel bearing=S lost=6 encounter=2")  # 2 in 6 in forest, and 1 in 6 on grass
    assert "A forest beast" in played.text("log")


def test_the_miles_left_are_those_along_a_river_that_bends(game):
    played = game(
        'rules = "oldschool"\nstart = { hex = "0101", rations = 40, seed = 1 }\n'
        '[map]\nlegend = { g = "grassland" }\nterrain = "gg\\ngg\\ngg"\n'
        'rivers = ["0101 0102 0202"]\n[[party]]\nname = "Odo"\n'
    )
    played.do("set mode=canoe")
    played.do("travel bearing=S encounter=6")
    assert played.show("state")["speed_left"] == 12  # of 18, where carrying it would leave 8
