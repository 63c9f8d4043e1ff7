import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Row, Table, TableSpec
from hexcrawl_tui.files.editing.row_text import table_from_text, table_text
from hexcrawl_tui.files.editing.tables import (
    attach_to_region,
    attach_to_terrain,
    import_tables,
    put_table,
    remove_table,
    rename_table,
)
from hexcrawl_tui.game.rules import NAMES, rule_set
from tests.editing.editor import FILES, MARCHES, Editor

EELS = TableSpec(rows=("eel", Row(text="king eel", weight=2)))


@pytest.mark.parametrize(
    ("name", "file"),
    [("Eels", "campaign.toml"), ("GEMS", "tables/loot.toml"), ("smells", "tables/smells.toml")],
)
def test_a_table_is_put_and_removed_where_it_lives(name, file):
    editor = Editor()
    assert editor.do(put_table, name, EELS).tables[name].spec == EELS
    assert [one for one in editor.texts if editor.texts[one] != FILES[one]] == [file]
    assert editor.do(remove_table, name).tables.get(name) is None


def test_an_edited_built_in_table_is_a_copy_that_can_be_removed():
    editor = Editor()
    assert editor.do(put_table, "reaction", EELS).tables["reaction"].spec == EELS
    assert editor.do(remove_table, "reaction").tables["reaction"].spec != EELS


def test_an_attached_table_stays_until_it_is_detached():
    editor = Editor()
    assert editor.do(attach_to_terrain, "DOWNS", "Forest").terrains["forest"].encounters == "downs"
    with pytest.raises(Refusal, match=r"regions\.downs and terrains\.forest"):
        editor.do(remove_table, "downs")
    editor.do(attach_to_terrain, None, "forest")
    editor.do(attach_to_region, "gems", "The Downs")
    assert editor.do(remove_table, "downs").spec.regions["downs"].encounters == "Gems"


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("notes/Fen Things.md", "fen-things"),
        ("", "imported"),
        ("LOOT.csv", "loot-2"),
        ("nul.txt", "nul-2"),
    ],
)
def test_a_batch_goes_into_a_new_file_named_after_its_source(source, file):
    editor, batch = Editor(), {"../eels": EELS, "rows": EELS, "RW:\xa01": EELS}
    campaign = editor.do(import_tables, batch, source)
    assert editor.texts.items() > FILES.items()
    assert editor.texts.keys() - FILES.keys() == {f"tables/{file}.toml"}
    assert {name: campaign.tables[name].spec for name in batch} == batch


@pytest.mark.parametrize("name", ["gEMS", "Smells"])
def test_a_batch_replaces_a_table_only_if_asked(name):
    editor = Editor()
    with pytest.raises(Refusal, match=f'has "{name}" already'):
        editor.do(import_tables, {name: EELS, "new": EELS})
    campaign = editor.do(import_tables, {name: EELS, "new": EELS}, replace=True)
    assert campaign.tables[name].spec == campaign.tables["new"].spec == EELS
    assert editor.texts["campaign.toml"] == MARCHES


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda c: put_table(c, "", EELS), "needs a name"),
        (lambda c: put_table(c, "x", TableSpec(rows=())), "no rows"),
        (lambda c: put_table(c, "x", TableSpec(dice="banana", rows=("a",))), "banana"),
        (lambda c: remove_table(c, "reaction"), "belongs to the rule set"),
        (lambda c: import_tables(c, {"Reaction": EELS}, replace=True), "The rule set has"),
        (lambda c: import_tables(c, {"eel": EELS, "Eel": EELS}), "Two of the tables"),
        (lambda c: attach_to_region(c, "gemz", "downs"), 'Did you mean "Gems"'),
        (lambda c: attach_to_region(c, "gems", "dons"), 'Did you mean "downs"'),
        (lambda c: attach_to_terrain(c, "gems", "forst"), 'Did you mean "forest"'),
        (lambda c: table_from_text("1 a\n9-2 b"), "Line 2: .* runs backwards"),
        (lambda c: table_from_text("1 a { quite = true }"), 'Line 1: .*Did you mean "quiet"'),
        (lambda c: table_from_text("1 a { note = shy }"), "Line 1: write details last"),
    ],
)
def test_bad_input_is_refused(edit, message):
    with pytest.raises(Refusal, match=message):
        edit(Editor().campaign)


def test_rows_as_text():
    assert table_text(Editor().campaign.tables.own["downs"]) == (
        "1-4 Sheep { quiet = true }\n5-6 Wolves { perception = 13 }"
    )
    assert table_text(TableSpec(rows=("3 wolves",))) == "- 3 wolves"


def test_rows_are_read_as_books_print_them():
    sheet = table_from_text("01–05 2 wolves\r\n\n6. Rain {cold}\n7 to 95: Sun\n96-00 End\nMore")
    assert Table("", sheet).ranges == [(1, 5), (6, 6), (7, 95), (96, 100), (101, 101)]
    texts = [row.text for row in Table("", sheet).rows]
    assert texts == ["2 wolves", "Rain {cold}", "Sun", "End", "More"]


def reads_back(sheet):
    def rows(sheet):
        return [(str(row.roll), astuple(row)[1:]) for row in Table("", sheet).rows]

    return rows(table_from_text(table_text(sheet))) == rows(sheet)


def test_every_shipped_table_reads_back():
    tables = {(name, id(s)): s for r in NAMES for name, s in rule_set(r).tables().items()}
    distinct = {sheet: name for (name, _), sheet in tables.items()}
    assert [name for sheet, name in distinct.items() if not reads_back(sheet)] == []


PIECES = ["1", "-", " ", "\n", "{ a = ", "}", '"', "to 3", "or less", "x", ".", "+", "沼"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=200, deadline=None, database=None)
@given(st.sampled_from([None, 4, -2, "1-3", "11+", "1, 2", "2 or less"]), TEXT, TEXT)
def test_any_row_reads_back(roll, text, note):
    assert reads_back(TableSpec(rows=(Row(roll=roll, text=text, note=note),)))


def renamed(editor, old, new):
    return editor.do(rename_table, old, new, editor.campaign.tables[old].spec)


def test_a_renamed_table_keeps_its_comments_and_its_places():
    editor = Editor()
    renamed(editor, "downs", "High Downs")
    assert editor.texts["campaign.toml"] == MARCHES.replace(
        "[tables.downs]", '[tables."High Downs"]'
    ).replace('encounters = "downs"', 'encounters = "High Downs"')
    assert "GEMS" in renamed(editor, "Gems", "GEMS").tables.own


@pytest.mark.parametrize(
    "text",
    [
        "[tables]\nold.dice = 'd2'\nold.rows = ['a', 'b'] # stays\n",
        "tables = { other = { rows = ['x'] }, old = { rows = ['a', 'b'] } }\n",
        "[[tables.old.rows]]\ntext = 'a'\n[[ tables . old . rows ]]\ntext = 'b'\n",
    ],
)
def test_a_table_is_renamed_however_it_is_written(text):
    editor = Editor(FILES | {"tables/more.toml": text})
    renamed(editor, "old", "newer")
    assert editor.texts["tables/more.toml"] == text.replace("old", "newer").replace(
        "# newer", "# old"
    )


def test_rows_still_reach_a_renamed_table():
    editor = Editor(FILES | {"tables/more.toml": "[tables.purse]\nrows = ['[2 times gems]']\n"})
    assert renamed(editor, "Gems", "jewels").tables["gems"].name == "jewels"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [("Gems", "DOWNS", "already"), ("Gems", " ", "needs a name"), ("smells", "x", "its file")],
)
def test_a_renaming_is_refused(old, new, why):
    with pytest.raises(Refusal, match=why):
        renamed(Editor(), old, new)
