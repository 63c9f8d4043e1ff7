"""An edit to a commented file shows in the diff, and nothing else does."""

import re

import pytest

from hexcrawl_tui.files.editing import house, keys, links, painting, party, regions, start
from hexcrawl_tui.files.editing.painting import put_terrain
from hexcrawl_tui.files.editing.row_text import table_from_text, table_text
from hexcrawl_tui.files.editing.tables import put_table
from tests.editing.editor import FILES, MARCHES, Editor


def reword(campaign, name, old, new):
    sheet = campaign.tables.own[name]
    return put_table(campaign, name, table_from_text(table_text(sheet).replace(old, new), sheet))


# Each edit, with the one piece of text that it replaces and what it puts there.
EDITS = [
    (lambda c: painting.paint(c, ["0303"], "forest"), "~ g g g", "~ g f g"),
    (lambda c: painting.erase(c, ["0401"]), "~ g g f", "~ g g ."),
    (lambda c: painting.grow(c, south=1, terrain="sea"), "~ g g g\n", "~ g g g\n~ ~ ~ ~\n"),
    (lambda c: links.draw_link(c, "roads", "0403", "0402"), '0403"', '0403 0402"'),
    (lambda c: links.erase_link(c, "roads", "0202", "0201"), '"0201 0202 0203', '"0202 0203'),
    (lambda c: regions.paint_region(c, ["0201"], None), '["0201 0202"', '["0202"'),
    (lambda c: regions.paint_region(c, ["0401"], "the downs"), '"0301"]', '"0301", "0401"]'),
    (lambda c: keys.key_hex(c, "0302", name="Elder Oak"), "Old Oak", "Elder Oak"),
    (lambda c: keys.edit_feature(c, "0302", 1, kind="hidden"), '"secret"', '"hidden"'),
    (lambda c: keys.remove_feature(c, "0302", 1), '  { name = "Hoard", kind = "secret" },\n', ""),
    (lambda c: party.edit_character(c, "odo", speed=25), "speed = 30", "speed = 25"),
    (lambda c: party.edit_character(c, "odo", animal_handling=4), 'ing" = 1', 'ing" = 4'),
    (lambda c: party.put_mount(c, "Tamsin", name="Crumb"), "Biscuit", "Crumb"),
    (lambda c: start.set_start(c, hex="0303"), 'hex = "0202"', 'hex = "0303"'),
    (lambda c: start.describe(c, title="Fens"), "The Marches", "Fens"),
    (lambda c: reword(c, "downs", "Sheep", "Goats"), "Sheep", "Goats"),
    (lambda c: reword(c, "Gems", "jet", "opal"), "jet", "opal"),
    (lambda c: reword(c, "smells", "tar", "smoke"), '"tar"', '"smoke"'),
]


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(("edit", "old", "new"), EDITS)
def test_the_files_differ_by_the_edit_alone(edit, old, new, saved):
    assert "".join(FILES.values()).count(old) == 1
    editor = Editor({file: saved(text) for file, text in FILES.items()})
    editor.do(edit)
    assert editor.texts == {file: saved(text.replace(old, new)) for file, text in FILES.items()}


def test_new_things_only_add_lines():
    editor = Editor()
    for edit in (
        lambda c: party.add_character(c, name="Isaude", history=5),
        lambda c: keys.key_hex(c, "0201", name="Fold", text="Walls.\nNo sheep."),
        lambda c: put_terrain(c, "salt flat", {"speed": 2}, like="desert"),
        lambda c: house.skip_step(c, "supplies"),
        lambda c: house.add_step(c, name="Omens", table="gems"),
        lambda c: house.put_supply(c, "Water", each=1),
        lambda c: links.draw_link(c, "rivers", "0301", "0302"),
    ):
        editor.do(edit)
        assert {line[0] for line in editor.diff} == {"+"}
    assert re.findall("#.*", editor.texts["campaign.toml"]) == re.findall("#.*", MARCHES)


def test_an_edit_that_changes_nothing_is_no_change():
    campaign = Editor().campaign
    assert painting.paint(campaign, ["0202"], "grassland") == []
    assert painting.erase(campaign, ["0909"]) == []
    assert painting.grow(campaign) == []
    assert links.draw_link(campaign, "roads", "0202", "0201") == []
    assert links.erase_link(campaign, "rivers", "0202", "0201") == []
    assert regions.paint_region(campaign, ["0202"], "downs") == []
    assert keys.key_hex(campaign, "0302", name="Old Oak", note="") == []
    assert keys.key_hex(campaign, "0201", name="") == []
    assert party.edit_character(campaign, "Odo", name="Odo", speed=30) == []
    assert reword(campaign, "downs", "", "") == []
