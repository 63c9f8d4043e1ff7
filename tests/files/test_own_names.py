"""Roles, traits and skills may be the GM's own, but a misspelt one is refused."""

import pytest

from hexcrawl_tui.basics.errors import FileProblems
from hexcrawl_tui.files.campaign.checking import find_warnings
from hexcrawl_tui.files.campaign.loading import from_texts
from hexcrawl_tui.game.rules import NAMES

TEXT = """
rules = "{rules}"
[map]
legend = {{ g = "grassland" }}
terrain = "gg\\ngg"
[[party]]
name = "Bo"
[[party]]
name = "Ann"
{ann}
[[house.steps]]
name = "Fever"
after = "start"
{step}
"""


def read(ann="", step="", rules="thar"):
    return from_texts({"campaign.toml": TEXT.format(rules=rules, ann=ann, step=step)})


@pytest.mark.parametrize("rules", NAMES)
@pytest.mark.parametrize(
    ("ann", "step", "place", "meant"),
    [
        ('role = "Giude"', "", "party #2.role", "guide"),
        ('role = "spoter"', "", "party #2.role", "spotter"),
        ('role = "hunters"', "", "party #2.role", "hunter"),
        ('traits = ["brave", "path finder"]', "", "party #2.traits #2", "pathfinder"),
        ("skills = { survivle = 2 }", "", "party #2.skills.survivle", "survival"),
        ("", 'check = "Preception"', "house.steps #1.check", "perception"),
        ("", 'who = "evryone"', "house.steps #1.who", "everyone"),
        ("", 'who = "bset"', "house.steps #1.who", "best"),
        ('role = "healer"', 'who = "heeler"', "house.steps #1.who", "healer"),
        ("skills = { arcana = 2 }", 'check = "arcanna"', "house.steps #1.check", "arcana"),
    ],
)
def test_a_misspelling_is_refused_with_the_suggestion(rules, ann, step, place, meant):
    with pytest.raises(FileProblems) as refused:
        read(ann, step, rules)
    (problem,) = refused.value.problems
    assert problem.place == place
    assert f'Did you mean "{meant}"?' in problem.message


@pytest.mark.parametrize(
    "name",
    ["guard", "scout", "shooter", "stranger", "deception", "persuasion", "health", "mystery"],
)
def test_a_word_that_only_resembles_a_known_name_loads(name):
    ann = f'role = "{name}"\ntraits = ["{name}"]\nskills = {{ {name} = 2 }}'
    campaign = read(ann, f'who = "{name}"\ncheck = "{name}"')
    assert campaign.party["Ann"].bonus(name) == 2
    assert find_warnings(campaign) == []


def test_a_step_for_a_role_that_nobody_has_is_warned_of():
    (warning,) = find_warnings(read(step='who = "all"\ncheck = "stealth"'))
    assert warning.place == "house.steps #1.who"


def test_the_holder_of_an_own_role_rolls_an_own_skill(game):
    ann = 'role = "Healer"\nskills = { "Herb lore" = 37 }'
    played = game(TEXT.format(rules="thar", ann=ann, step='who = "healer"\ncheck = "herb lore"'))
    said = played.do("travel bearing=S fever=5")
    assert "Ann, Fever: d20 [5]+37 = 42 vs 10 pass" in said
