"""What a GM's own rule file can say, and what is said of its mistakes."""

import pytest

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.store.store import Store
from tests.rules.expedition import PARTY, SOUTH, Expedition, campaign
from tests.store.table import act


def rules(steps="", travel=(), *, top="", clock="", move="speed = 12"):
    """The smallest file that plays, with more steps at the end of `travel`."""
    listed = "".join(f', "{name}"' for name in travel)
    return f"""{top}
[clock]
{clock}
[action]
travel.steps = ["course", "move"{listed}]
rest.ends = "day"
[step]
course = {{ kind = "course" }}
move = {{ kind = "move", {move} }}
{steps}
"""


def play(*arguments, terrain="grassland", more=None, **options):
    return Expedition("mine", terrain, text=rules(*arguments, **options), **(more or {}))


def test_the_smallest_file_plays_and_journeys():
    played = play()
    played.do("go to=0206")
    assert (played.party.at, played.game.day) == ("0206", 3)


def test_a_step_falls_every_so_many_hours_by_day_and_by_night():
    step = 'meet = { kind = "chance", every = 4, under = 0 }'
    played = play(step, ["meet"], clock='hours = 8\nnight = ["meet"]', move="speed = 24")
    counts = []
    for line in ["travel bearing=S"] * 4 + ["rest", "rest"]:
        played.do(line)
        counts.append(len(played.rolls("meet")))
    assert counts == [0, 1, 0, 1, 4, 6]


def test_a_distance_is_rolled_once_a_day():
    played = play(move='speed = "2d6"')
    assert played.days_to("0208") == 6
    played.do("travel bearing=S move=4,5")
    played.do("travel bearing=S")
    assert (played.party.at, played.state.paid, played.rolls("move")) == ("0202", 3, [])


def test_speed_by_bands_and_a_move_that_is_paid_whole():
    move = "speed = [5, { feet = 20, set = 3 }], cost = 2, part_pay = false"
    assert play(move=move).days_to("0206") == 3
    played = play(move=move, more={"party": [{"name": "Ash", "speed": 20}]})
    played.do("travel bearing=S")
    with pytest.raises(Refusal, match="not enough time"):
        played.do("travel bearing=S")


def test_a_role_of_the_gms_naming_rolls_under_a_score():
    step = (
        'scout = { kind = "check", who = "scout", skill = "wits", under = "skill", '
        'failure = ["slip"] }\nslip = { kind = "time", lose = 1 }'
    )
    party = [{"name": "Ash", "role": "scout", "skills": {"wits": 12}}, {"name": "Bo"}]
    played = play(step, ["scout"], more={"party": party})
    assert "loses" not in played.do("travel bearing=S scout=12")
    assert "loses 1 day" in played.do("travel bearing=S scout=13")
    played.do("set scout=Bo")
    played.do("rest")
    played.do("travel bearing=S")
    assert played.rolls("scout")[0].dc == 0


def test_a_party_that_is_told_of_its_straying_knows_where_it_is():
    step = 'stray = { kind = "lost", how = "random", until = "hex", told = true }'
    text = rules(step).replace('"course", "move"', '"course", "stray", "move"')
    played = Expedition("mine", text=text, start={"hex": "0205"})
    played.do("travel bearing=S veer=1")
    assert (played.party.at, played.party.believed, played.party.lost) == ("0204", "0204", False)


def test_supplies_in_uses_as_a_die_and_for_mounts():
    top = """[supplies]
    Oil = { start = 2, daily = 1, uses = 3 }
    Arrows = { start = 6, daily = 1, die = true }
    Oats = { start = 5, mounts = 2 }"""
    party = [{"name": "Ash", "mount": {"name": "Moss"}}, {"name": "Bo"}]
    played = play(top=top, more={"party": party})
    left = []
    for face in (3, 2, 4, 1):
        played.do(f"rest use.arrows={face}")
        left.append([played.scene.supply(name) for name in ("Oil", "Arrows", "Oats")])
    assert left == [[2, 6, 3], [2, 4, 1], [1, 4, 0], [1, 0, 0]]


def test_sight_goes_by_terrain():
    top = "[terrain]\ngrassland.sight = 3\nforest.sight = 1"
    for terrain, seen in (("grassland", True), ("forest", False)):
        played = play(
            'look = { kind = "look", hexes = "sight" }', ["look"], top=top, terrain=terrain
        )
        played.do("travel bearing=S")
        assert bool(played.scene.world.party_map.get("0205")) == seen


def test_a_condition_can_kill():
    played = play(
        'chill = { kind = "condition", name = "cold" }', ["chill"], top="conditions.cold.deadly = 2"
    )
    played.do("travel bearing=S")
    assert "Ash dies (cold)" in played.do("travel bearing=S")


@pytest.mark.parametrize("name", ["thar", "island", "5e", "watches"])
def test_a_barrier_stops_steps_and_routes_and_a_bridge_crosses_it(name):
    played = Expedition(name, map={"barriers": ["0201 0202"]})
    with pytest.raises(Refusal, match="barrier"):
        played.do("travel bearing=S")
    played = Expedition(
        name, map={"barriers": ["0201 0202"], "bridges": ["0201 0202"], "roads": [SOUTH]}
    )
    played.do("travel bearing=S")
    played = Expedition(
        "5e", map={"barriers": ["0201 0202"]}, house={"skip": ["navigate", "encounter"]}
    )
    played.do("go to=0202")
    assert len(played.party.trail) == 3


def test_a_trail_keeps_the_course_but_is_no_quicker():
    played = Expedition("oldschool", map={"trails": [SOUTH]})
    played.do("travel bearing=S")
    assert (played.rolls("lost"), played.state.speed_left) == ([], 18)


def test_a_ship_lands_but_must_be_left_at_the_shore():
    land = {"legend": {"x": "grassland", "~": "sea"}, "terrain": "~~~\n" + "xxx\n" * 5}
    played = Expedition("oldschool", map=land, start={"mode": "ship"}, house={"skip": ["lost"]})
    with pytest.raises(Refusal, match="open water"):
        played.do("set mode=foot")
    played.do("travel bearing=S")
    with pytest.raises(Refusal, match="set mode=foot"):
        played.do("travel bearing=S")
    played.do("set mode=foot")
    played.do("travel bearing=S")
    assert played.party.at == "0203"


def test_a_house_rule_changes_a_number_in_a_step():
    played = Expedition("5e", house={"step": {"encounter": {"over": 2}}, "hex_miles": 12})
    assert "Wolves" in played.do("travel bearing=S navigate=20 encounter=2")
    assert played.state.speed_left == 12


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (rules('x = { kind = "chek" }'), 10, 'Did you mean "check"'),
        (rules('x = { kind = "check", dcc = 3 }'), 10, 'Did you mean "dc"'),
        (rules('x = { kind = "check", dc = "navigat" }', top="terrain.forest.navigate = 1"),
         10, 'Did you mean "navigate"'),
        (rules('x = { kind = "check", when = "raod" }'), 10, 'Did you mean "road"'),
        (rules('x = { kind = "chance" }'), 10, '"under" or "over"'),
        (rules('x = { kind = "die", faces = { "1-2" = [], "4-6" = [] } }'), 10, "gap"),
        (rules('x = { kind = "gain", supply = "water" }'), 10, 'no supply "water"'),
        (rules(travel=["mvoe"]), 5, 'Did you mean "move"'),
        (rules('x = { kind = "steps", steps = ["y"] }\ny = { kind = "steps", steps = ["x"] }'),
         10, "leads back to itself"),
        (rules('x = { kind = "time", gain = 1 }', ["x"]), 10, "never end a day"),
        (rules().replace('rest.ends = "day"', 'rest.about = "sit"'), 6, "never end"),
        (rules().replace('rest.ends = "day"', ""), 4, "never end"),
        (rules().replace('"course", "move"', '"course"'), 4, "no action moves"),
        (rules(move='speed = 1, when = "road"'), 9, "could stall"),
        (rules('x = { kind = "table", table = "omens" }'), 10, 'no table "omens"'),
        (rules(top="[terrain]\nforest.a = 1\nhills.b = 1"), 2, 'has no "b"'),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_file_line_and_mend(text, line, says):
    with pytest.raises(FileProblems) as refused:
        campaign("mine", text=text)
    problem = refused.value.problems[0]
    assert (problem.file, problem.place.partition(",")[0]) == ("rules/mine.toml", f"line {line}")
    assert says in problem.message


def test_a_save_in_mid_step_survives_the_removal_of_that_step(game):
    steps = 'first = { kind = "chance", under = 1 }\nlast = { kind = "table", text = "The end." }'
    played = game(
        {"rules": "5e", "map": {"legend": {"x": "hills"}, "terrain": "x\nx"}, "party": PARTY}
    )
    (played.folder / "rules").mkdir()
    file = played.folder / "rules" / "5e.toml"
    file.write_text(rules(steps, ["first", "last"]))
    with Store(played.folder, writing=True) as store:
        act(store, "travel", "ALWAYS", bearing="S")
        assert store.paused.prompt.key == "first"
        store.write()
    file.write_text(rules(steps, ["last"]))
    assert "The end." in played.do("continue")
    assert played.show()["at"] == "0102"
