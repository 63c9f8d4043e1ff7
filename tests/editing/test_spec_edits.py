"""Keys, the party, rumours and house rules."""

import pytest
from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.house_rules import defaults
from hexcrawl_tui.files.editing import house, keys, party, situation
from hexcrawl_tui.files.editing.house_numbers import house_numbers, set_number
from hexcrawl_tui.files.editing.imported_keys import import_key
from hexcrawl_tui.files.importers import read_text
from hexcrawl_tui.game.rules import IN_PYTHON, NAMES, rule_set
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.house import Supply
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.specs import Feature, HexKey, Mount
from hexcrawl_tui.world.true_map import TrueMap
from tests.editing.editor import Editor


def test_a_hex_is_keyed_changed_and_cleared():
    editor, text = Editor(), 'He said "no".\n\n[b]沼地[/b] \\ """'
    editor.do(keys.key_hex, "0201", name="Fold\x1b", text=text, note="Haunted.", settlement=True)
    editor.do(keys.add_feature, "0201", name="Well", kind="Hidden", dc=12)
    campaign = editor.do(keys.key_hex, "0201", note="", settlement=False)
    well = Feature("Well", "hidden", 12)
    assert campaign.keys["0201"] == HexKey(name="Fold", text=text, features=(well,))
    assert editor.do(keys.edit_feature, "0201", 0, dc=0).keys["0201"].features[0].dc == 0
    assert editor.do(keys.edit_feature, "0201", 0, dc=None).keys["0201"].features[0].dc is None
    assert list(editor.do(keys.remove_key, "0302").keys) == ["0201"]


def paste_key(campaign, text):
    imported = read_text(text, typed=True)
    return import_key(TrueMap(campaign, World.empty()), imported, overwriting=True).changes


PASTED = """\
0201 Fold: Dry walls, and a chest of
1200 gold pieces watched by
D6 wolves.

Nobody comes here.
GM: The gold is false.
03.02 - Elder Oak: It is 10:30 here, always.
C3. **Café 沼**: Tea. Note: Poisoned.
0401 Lone Pine
0402 A long slope runs down to the sea.
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_pasted_key(end):
    editor = Editor()
    features = editor.campaign.keys["0302"].features
    told = "Dry walls, and a chest of 1200 gold pieces watched by D6 wolves.\n\nNobody comes here."
    assert editor.do(paste_key, PASTED.replace("\n", end)).keys == {
        "0201": HexKey(name="Fold", text=told, note="The gold is false."),
        "0302": HexKey(name="Elder Oak", text="It is 10:30 here, always.", features=features),
        "0303": HexKey(name="Café 沼", text="Tea.", note="Poisoned."),
        "0401": HexKey(name="Lone Pine"),
        "0402": HexKey(text="A long slope runs down to the sea."),
    }


def test_a_key_is_pasted_into_a_campaign_that_has_none():
    editor = Editor('rules = "province"\n')
    assert editor.do(paste_key, "0101 A: a\n0102 B: b").keys["0102"] == HexKey(name="B", text="b")


def test_characters_and_mounts_come_and_go():
    editor = Editor()
    editor.do(party.add_character, name=" Zoë ", role="Guide", traits=["cook"])
    editor.do(party.put_mount, "zoë", name="Mule", speed=40)
    editor.do(party.edit_character, "Zoë", name="ZOË", absent=True)
    editor.do(party.edit_character, "Tamsin", mount=None)
    tamsin, zoe = editor.do(party.remove_character, "Odo").party.values()
    assert (tamsin.name, tamsin.mount) == ("Tamsin", None)
    assert (zoe.name, zoe.role, zoe.absent, zoe.mount) == ("ZOË", "guide", True, Mount("Mule", 40))
    editor.do(party.remove_character, "Tamsin")
    with pytest.raises(Refusal, match="last of the party"):
        editor.do(party.remove_character, "Zoë")


def test_a_house_rule_is_set_as_typed_and_taken_back():
    editor = Editor()
    assert editor.do(set_named, "Forced march: first DC", "13").house.march.first_dc == 13
    assert not editor.do(set_named, "Exhaustion: kills", "no").house.exhaustion.deadly
    assert editor.do(set_named, "Forced march: first DC", "").house.march.first_dc == 11


@pytest.mark.parametrize("rules", NAMES)
def test_every_listed_value_can_be_written_back(rules):
    editor = Editor(f'rules = "{rules}"\n')
    before = editor.campaign
    numbers = house_numbers(before)
    assert all(one.meaning and not {".", "_"} & set(one.name) for one in numbers)
    changes = [set_number(before, one._replace(usual=None), str(one.value)) for one in numbers]
    assert editor.do(lambda _: [c for some in changes for c in some]).house == before.house


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_every_default_is_explained(rules):
    def paths(table, *path):
        for key, value in table.items():
            if isinstance(value, dict):
                yield from paths(value, *path, key)
            elif not isinstance(value, list):
                yield *path, key

    listed = {one.path for one in house_numbers(Editor(f'rules = "{rules}"\n').campaign)}
    unlisted = set(paths(defaults(rule_set(rules)))) - listed
    assert {path for path in unlisted if path[0] != "calendar" and path[-1] != "when"} == {
        ("weather", "on")
    }


def set_named(campaign, name, typed):
    return set_number(campaign, next(n for n in house_numbers(campaign) if n.name == name), typed)


def test_a_rule_files_fractions_dice_and_adjustments_are_changed_and_put_back():
    editor = Editor('rules = "oldschool"\n')
    before = editor.campaign.house
    typed = {"Forest: miles": "3/4", "Game: amount": "2d8", "Move: cost of a hex, ford": "1.5"}
    typed |= {"Lost: dice": "d8", "Canoe: speed": "20"}
    for name, text in typed.items():
        rules = editor.do(set_named, name, text).house
    assert (rules.terrain["forest"]["miles"], rules.step["game"].amount) == ("3/4", "2d8")
    assert (rules.step["move"].cost[1].plus, rules.step["move"].cost[1].when) == (1.5, "ford")
    assert (rules.step["lost"].dice, rules.modes["canoe"].speed) == ("d8", 20)
    for name in typed:
        rules = editor.do(set_named, name, "").house
    assert rules == before


def test_a_rule_sets_own_supply_can_be_set_to_nothing():
    editor = Editor('rules = "5e"\n')
    water = editor.do(house.put_supply, "water", days=0, mounts=4).house.supplies["Water"]
    assert (water.each, water.days, water.mounts) == (1, 0, 4)


def test_steps_are_skipped_and_put_back():
    editor = Editor()
    editor.do(house.skip_step, "Navigate")
    assert editor.do(house.skip_step, "supplies").house.skip == ("navigate", "supplies")
    assert editor.do(house.skip_step, "navigate", False).house.skip == ("supplies",)


def test_own_steps_keep_their_order_through_a_renaming_and_a_removal():
    editor = Editor()
    editor.do(house.add_step, name="Read Omens", after="navigate", table="gems")
    editor.do(house.add_step, name="Pray", after="Read Omens", check="history")
    assert editor.do(house.edit_step, 0, name="Augury").house.steps[1].after == "augury"
    (pray,) = editor.do(house.remove_step, 0).house.steps
    assert (pray.name, pray.after) == ("Pray", "navigate")


def test_supplies_come_and_go():
    editor = Editor()
    editor.do(house.put_supply, "Lamp Oil", start=6, daily=1)
    editor.do(house.put_supply, "Water")
    editor.do(house.put_supply, "lamp oil", daily=2)
    assert editor.do(house.remove_supply, "water").house.supplies == {
        "Lamp Oil": Supply(6, daily=2)
    }


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda c: keys.key_hex(c, "0909", name="Far"), "not on the map"),
        (lambda c: keys.key_hex(c, "0201", txet="x"), 'Did you mean "text"'),
        (lambda c: keys.add_feature(c, "0302", name="hoard"), "same name"),
        (lambda c: keys.add_feature(c, "0302", name=" "), "needs a name"),
        (lambda c: keys.edit_feature(c, "0302", 2, dc=1), "no feature 3"),
        (lambda c: paste_key(c, "\n"), "nothing to key"),
        (lambda c: party.add_character(c, name="ODO"), 'has a "Odo" already'),
        (lambda c: party.edit_character(c, "Odo", name="tamsin"), "already"),
        (lambda c: party.edit_character(c, "Odo", stealth=500), "stealth: it must be from -100"),
        (lambda c: party.edit_character(c, "Odd", speed=5), 'Did you mean "Odo"'),
        (lambda c: party.put_mount(c, "Odo", speed=50), "mount needs a name"),
        (lambda c: set_named(c, "Size of a hex", "six"), "whole number"),
        (lambda c: house.skip_step(c, "enter"), "no step that can be skipped"),
        (lambda c: house.add_step(c, name="Omens", table="omenz"), "no table"),
        (lambda c: house.add_step(c, name="Navigate"), "already"),
        (lambda c: house.put_supply(c, "Water", each=-1), "from 0 to"),
    ],
)
def test_bad_input_is_refused(edit, message):
    with pytest.raises(Refusal, match=message):
        edit(Editor().campaign)


@pytest.mark.parametrize(
    ("rules", "new_name"), [("5e", ""), ("5e", "The Grey Sashes"), ("province", "")]
)
def test_a_factions_new_goal_is_told_wherever_its_old_one_was(tmp_path, hexcrawl, rules, new_name):
    hexcrawl("new", tmp_path / "c", "--rules", rules, "--seed", 2)
    store = Store(tmp_path / "c")
    name, old = next(iter(store.scene.true_map.situation.factions.items()))
    for goal in ("To rule the fords", "To drain the marsh."):
        true_map = store.scene.true_map
        faction = replace(true_map.situation.factions[name], goal=goal)
        store.edit("editing", situation.put(true_map, "factions", name, new_name or name, faction))
        name = new_name or name
    true_map = store.scene.true_map
    everything = str((store.campaign.spec, true_map.situation, true_map.key(old.home)))
    assert old.goal[3:-1] not in everything
    assert "rule the fords" not in everything
    assert true_map.situation.people[old.leader].want == "To drain the marsh."
    assert "The aim is to drain the marsh." in true_map.key(old.home).features[0].note
    assert "(Their goal)" not in true_map.situation.factions[name].note


def test_a_number_that_names_a_column_has_the_columns_meaning():
    numbers = {one.path: one for one in house_numbers(Editor('rules = "oldschool"\n').campaign)}
    assert numbers["step", "lost", "under"].meaning == "by terrain: the chance in 6 of getting lost"
