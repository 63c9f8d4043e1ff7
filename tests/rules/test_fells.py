"""A rule set that was written from the manual alone, with another clock and other dice."""

from pathlib import Path

import pytest

from hexcrawl_tui.basics.errors import Refusal
from tests.rules.expedition import Expedition

FELLS = Path(__file__).with_name("fells.toml").read_text(encoding="utf-8")
PARTY = [{"name": "Ash", "role": "wayfinder", "skills": {"fellcraft": 60, "grit": 1}}]


def fells(text=FELLS):
    return Expedition("fells", text=text, party=PARTY)


def test_ending_the_day_lets_each_watch_have_its_event():
    played = fells()
    played.do("camp event=1 event=2 event=3 event=7")
    assert [roll.total for roll in played.rolls("event")] == [1, 2, 3, 7]
    assert (played.game.day, played.party.conditions) == (2, {"dread": 1})


def test_a_usage_die_is_rolled_each_day_and_can_be_given():
    played = fells()
    played.do("camp use.peat=2")
    assert played.scene.supply("peat") == 6


def test_a_usage_die_must_be_one_that_there_is():
    with pytest.raises(Refusal, match="must start as 4, 6, 8"):
        fells(FELLS.replace("start = 8", "start = 7"))


def test_an_adjustment_can_ask_whether_supplies_are_low():
    text = FELLS.replace('"peat", amount = 1', '"peat", amount = [1, { when = "low", set = 2 }]')
    played = fells(text)
    played.do("set rations=1")
    played.do("cut dig=1,1 event=1")
    assert played.scene.supply("peat") == 12
