import pytest

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.files.campaign.house_rules import defaults, read_house
from hexcrawl_tui.files.campaign.loading import from_texts
from hexcrawl_tui.game.rules import IN_PYTHON, rule_set


def read(house, rules="thar"):
    return from_texts({"campaign.toml": f'rules = "{rules}"\n[house]\n{house}'})


def test_an_override_leaves_the_numbers_beside_it():
    house = read("Hex-Miles = 6\nMARCH.first_dc = 13\nterrain.Forest.speed = 3").house
    assert (house.hex_miles, house.march.first_dc, house.march.gain) == (6, 13, 10)
    assert (house.terrain["forest"].speed, house.terrain["forest"].navigate) == (3, 15)
    assert read("").house.terrain["forest"].speed == 2


def test_a_terrain_borrows_the_overridden_numbers_of_the_one_it_is_like():
    campaign = read("[house.terrain]\nheath.forage = 5\nmoor.navigate = 12\ngrassland.speed = 2")
    heath = campaign.house.terrain[campaign.plays_as["heath"]]
    assert (heath.forage, heath.navigate, heath.speed) == (5, 12, 2)


def test_numbers_of_its_own_come_before_an_alias():
    campaign = read("terrain.hills.speed = 1")
    hills = campaign.house.terrain[campaign.plays_as["hills"]]
    assert (hills.speed, hills.navigate) == (1, 15)


@pytest.mark.parametrize(
    ("house", "place", "mend"),
    [
        ("hex_mils = 6", "hex_mils", 'Did you mean "hex_miles"'),
        ("march.frist_dc = 6", "march.frist_dc", 'Did you mean "first_dc"'),
        ("hex_miles = 0", "hex_miles", "from 1 to"),
        ('skip = ["suplies"]', "skip", 'Did you mean "supplies"'),
        ("terrain.forrest.speed = 1", "terrain.forrest", 'Did you mean "forest"'),
        ('alias.moor = "swomp"', "alias.moor", 'Did you mean "swamp"'),
        ("pace.hussle.speed = 150", "pace.hussle", 'Did you mean "hustle"'),
        ("weather.effects.strom.speed = 50", "weather.effects", 'Did you mean "storm"'),
        ('weather.moves.N = "high"', "weather.moves.N", "not a range"),
        ("calendar.seasons = []", "calendar.seasons", "at least 1"),
        ("supplies.Water.eech = 1", "supplies.Water.eech", 'Did you mean "each"'),
        ('steps = [{ name = "A", after = "navgate" }]', "steps #1.after", '"navigate"'),
        ('steps = [{ name = "A", action = "travle" }]', "steps #1.action", '"travel"'),
        ('steps = [{ name = "A", table = "reacton" }]', "steps #1.table", '"reaction"'),
        ('steps = [{ name = "Speed" }]', "steps #1.name", "Rename"),
    ],
)
def test_a_bad_house_rule_is_named_with_its_mend(house, place, mend):
    with pytest.raises(FileProblems) as broken:
        read(house)
    (problem,) = broken.value.problems
    assert problem[:2] == ("campaign.toml", f"house.{place}")
    assert mend in problem.message


def overrides(table, value):
    """`value` in the place of each thing that a rule set's defaults hold."""
    for key, inner in table.items():
        if key in ("modes", "ration_price"):  # These may be fractions.
            continue
        yield {key: value}
        if isinstance(inner, dict):
            yield from ({key: one} for one in overrides(dict([*inner.items()][:2]), value))


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_a_value_of_the_wrong_kind_is_refused_wherever_it_is(rules):
    chosen, terrains = rule_set(rules), read("", rules).terrains
    for value in (1.5, [[1]], {"x": [1]}):
        for house in overrides(defaults(chosen), value):
            with pytest.raises(Refusal, match="house"):
                read_house(chosen, house, terrains, [])
