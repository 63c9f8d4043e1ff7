"""`docs/campaigns.md` says what the readers do."""

import re
from itertools import accumulate
from pathlib import Path

import pytest

from hexcrawl_tui.files.campaign.checking import find_warnings
from hexcrawl_tui.files.campaign.house_rules import optional_steps
from hexcrawl_tui.files.campaign.loading import from_texts
from hexcrawl_tui.game.rules import IN_PYTHON, rule_set
from hexcrawl_tui.world import house, specs

PAGE = (Path(__file__).parents[2] / "docs/campaigns.md").read_text(encoding="utf-8")
FILES = list(accumulate(re.findall(r"```toml\n(.*?)```", PAGE, re.S)))


def test_each_example_loads_after_those_before_it():
    campaigns = [from_texts({"campaign.toml": text}) for text in FILES]
    assert [find_warnings(campaign) for campaign in campaigns] == [[]] * 4
    last = campaigns[-1]
    assert last.keys["0302"].name == "The Old Oak"
    assert last.house.terrain[last.plays_as["salt flat"]].forage == 30
    assert last.house.weather.effects["storm"].speed == 50


SPECS = (
    "Start", "MapSpec", "Character", "HexKey", "Feature", "Rumour", "Event", "Region",
    "Faction", "ClockStep", "Person", "Band", "Thread", "Part",
)  # fmt: skip


@pytest.mark.parametrize("spec", SPECS)
def test_every_key_is_listed(spec):
    keys = getattr(specs, spec).__struct_fields__
    assert any(all(f"`{key}`" in line for key in keys) for line in PAGE.splitlines())


def test_every_key_of_a_step_is_explained():
    table = PAGE.partition("A step of your own")[2]
    assert [key for key in house.OwnStep.__struct_fields__ if f"`{key}`" not in table] == []


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_the_steps_that_can_be_skipped_are_listed(rules):
    steps = ", ".join(f"`{key}`" for key in optional_steps(rule_set(rules)))
    assert f"| `{rules}` | {steps} |" in PAGE
