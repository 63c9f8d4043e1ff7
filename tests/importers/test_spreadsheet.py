import csv
import io
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers import read_text
from hexcrawl_tui.files.importers.creatures import complete
from tests.importers.reading import (
    is_read_or_refused,
    jumbles,
    only,
    read,
    report,
    rows_of,
    seeded,
    sound_rows,
    summaries,
    summary,
)

PLAIN = {
    "headed": "d4,Result\n1-3,Wolf\n4,Elk\n",
    "bare": "1-3,Wolf\n4,Elk",
    "from Windows": "\ufeffd4;Result;;\r\n1–3;Wolf;;\r\n;;;\r\n4.0;Elk;;\r\n",
    "tabs": "Roll\tResult\n01-03\tWolf\n04\tElk\n",
    "pipes": "1-3|Wolf\n4|Elk\n",
    "stated delimiter": "sep=;\n1-3;Wolf\n4;Elk\n",
    "guarded from dates": 'd4,Result\n"=""1-3""",Wolf\n\'4,Elk\n',
    "rolls last": "Result,Roll\nWolf,1-3\nElk,4\n",
    "min and max": "Min,Max,Result\n1,3,Wolf\n4,4,Elk\n",
    "weights": "Result,Weight\nWolf,3\nElk,1\n",
    "fractions": "Result,Chance\nWolf,3/4\nElk,1 in 4\n",
    "counted rows": "ID,Result,Weight\n1,Wolf,3\n2,Elk,1\n",
    "title and total": "Fen,\n,\nd4,Result\n1-3,Wolf\n4,Elk\nTotal,2\n",
    "in a code fence": "```csv\nd4,Result\n1-3,Wolf\n4,Elk\n```\n",
}


@pytest.mark.parametrize("shape", PLAIN)
def test_every_spelling_gives_the_same_table(shape):
    assert summaries(PLAIN[shape], "fen.csv") == {"Fen": "d4: 1-3 Wolf / 4 Elk"}


SEVERAL = {
    "padded columns": "Die,Fen,Moor\n1,Eel,Hare\n2,Frog,Crow\n3,-,Elk\n",
    "no numbers": "Fen,Moor\nEel,Hare\nFrog,Crow\n,Elk\n",
    "side by side": "d2,Fen,d3,Moor\n1,Eel,1,Hare\n2,Frog,2,Crow\n,,3,Elk\n",
    "stacked": "Fen,\nd2,Result\n1,Eel\n2,Frog\n\nMoor,\nd3,Result\n1,Hare\n2,Crow\n3,Elk\n",
    "labelled": "Land,Roll,Result\nFen,1,Eel\nFen,2,Frog\nMoor,1,Hare\nMoor,2,Crow\nMoor,3,Elk\n",
}


@pytest.mark.parametrize("shape", SEVERAL)
def test_a_sheet_may_hold_several_tables(shape):
    assert summaries(SEVERAL[shape], "wilds.csv") == {
        "Fen": "d2: 1 Eel / 2 Frog",
        "Moor": "d3: 1 Hare / 2 Crow / 3 Elk",
    }


def test_ranges_under_each_terrain_make_a_table_each():
    assert summaries("Beast,Fen,Moor\nEel,01-40,—\nElk,41-00,01-90\nHare,—,91-00\n", "a.csv") == {
        "Fen": "d100: 1-40 Eel / 41-100 Elk",
        "Moor": "d100: 1-90 Elk / 91-100 Hare",
    }


def test_two_columns_of_dice_are_digits():
    table = only("d6,d6,Result\n1-3,1-2,A\n,3-6,B\n4-6,1-2,C\n,3-6,D\n", "a.csv")
    assert table.dice.text == "d66"
    assert [table.row(total).text for total in (11, 23, 32, 41, 66)] == list("ABACD")


def test_numbers_and_notes_stay_with_their_row():
    text = "d2,Notes,Beast,Number,Perception\n1,Hungry,Wolves,2d4,13\n2,,Nothing,,\n"
    wolves, nothing = read(text, "a.csv")["Beast"].rows
    assert (wolves.text, wolves.note, wolves.perception) == ("Wolves", "Number: [2d4]\nHungry", 13)
    assert nothing.quiet


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("2d4 wolves", "[2d4] wolves"),
        ("3d6x10", "[3d6x10]"),
        ("2d6 fire damage", "2d6 fire damage"),
        ("[1d4] eels [sic]", "[1d4] eels \\[sic\\]"),
        ("<b>Elk</b> &amp; <the inn>", "Elk & <the inn>"),
        ("Rope ### Ten feet", "Rope: Ten feet"),
        ('"Elk\nand \x1bhare"', "Elk\nand hare"),
        ("Elk, hare", "Elk, hare"),
        ("", "Nothing"),
    ],
)
def test_wording(cell, text):
    assert only(f"d2,Result\n1,Eel\n2,{cell}\n", "a.csv").row(2).text == text


@pytest.mark.parametrize(
    ("heading", "ranges", "table", "said"),
    [
        ("d20", "1-2 3-6", "d6: 1-2 A / 3-6 B", "says d20, but its rows cover 1-6"),
        ("d12", "2-6 7-12", "d11+1: 2-6 A / 7-12 B", "says d12"),
        ("2d6", "1-6 7-12", "2d6: 1-6 A / 7-12 B", "Assumed: nothing"),
        ("2d6", "3-6 7-11", "2d6: 2-6 A / 7-12 B", "a gap at 2 and 12"),
        ("Roll", "3-9 10-18", "3d6: 3-9 A / 10-18 B", "has no die"),
        ("Roll", "≤6 7-9 10+", "2d6: <=6 A / 7-9 B / 10+ C", "has no die"),
        ("Roll", "1-9 10-15 16+", "d20: 1-9 A / 10-15 B / 16+ C", "has no die"),
        ("Roll", "11-36 41-66", "d66: 11-36 A / 41-66 B", "has no die"),
        ("d10", "1-9 0", "d10: 1-9 A / 10 B", "Assumed: nothing"),
        ("d6", "1-3 3-6", "d6: 1-3 A / 4-6 B", "an overlap at 3"),
        ("d6", "1-2 5-6", "d4: 1-2 A / 3-4 B", "a gap at 3-4"),
        ("2d6", "2-5 8-12", "2d6: 2-7 A / 8-12 B", "a gap at 6-7"),
        ("d4", "1-4 2", "d5: 1-4 A / 5 B", "renumbered"),
    ],
)
def test_dice_and_ranges_are_made_to_agree_openly(heading, ranges, table, said):
    rows = (f"{cell},{text}\n" for cell, text in zip(ranges.split(), "ABC", strict=False))
    text = f"{heading},Result\n{''.join(rows)}"
    assert summary(only(text, "a.csv")) == table
    assert said in report(text, "a.csv")


REFUSED = {
    'Line 2: "2-Jan" is a date': "d4,Result\n2-Jan,Wolf\n4,Elk\n",
    'Line 4: "x" is not a range': "d4,Result\n1,Wolf\n2,Eel\nx,Elk\n",
    "not a die roll": "Level,Beast\n1,Eel\n2,Elk\n5,Bear\n11,Troll\n",
    "quotation mark left open": 'd2,Result\n1,"Wolf\n2,Elk\n',
    "no results": "d6,Result\n",
    "empty": "\n",
    "200 columns": "1," * 300,
    "limit is 1,000,000": "Roll,Result\n1,Wolf\n2-9999999,Elk\n",
    "past the limit": "d2,Result\n1,[5000d6] rats\n2,Elk\n",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_give_the_reason(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason], "a.csv")


@seeded
@given(sound_rows, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_what_a_spreadsheet_saves_is_read_back(rows, delimiter, quoting):
    saved = io.StringIO()
    cells = [("Roll", "Result"), *((f"{low}-{high}", text) for low, high, text in rows)]
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(cells)
    assert rows_of(only(saved.getvalue(), "a.csv")) == rows


@seeded
@given(jumbles(",", ",", ";", '"', "Weight", "Min,Max", "\n1,", "\n2,"))
def test_nonsense_is_read_soundly_or_refused(text):
    assert is_read_or_refused(text, "a.csv")


def test_a_bad_number_in_the_first_row_does_not_make_it_the_headings():
    with pytest.raises(Refusal, match='Line 2: "n/a" is not a range'):
        read("Die,Woods,Swamp\nn/a,Elk,Eel\n2,Wolf,Frog\n3,Bear,Toad\n", "wilds.csv")


@pytest.mark.parametrize(
    ("heading", "cell", "number", "note"),
    [
        ("No.", "2d6", "2d6", ""),
        ("No. Appearing", "2-8", "2d4", ""),
        ("Number", "3", "3", ""),
        ("NA", "2d6 (3d6)", "2d6", "NA: [2d6] ([3d6])"),
        ("Number", "varies", "1", "Number: varies"),
    ],
)
def test_a_column_of_numbers_counts_the_creatures_and_is_no_table(heading, cell, number, note):
    text = f"d2,Encounter,{heading}\n1,Wolf,{cell}\n2,Mossy stones,1d4\n"
    (table,) = complete(read_text(text, "forest.csv"), {}).tables.values()
    wolf, stones = table.rows
    assert (wolf.creature, wolf.number, wolf.note) == ("Wolf", number, note)
    assert stones.note == f"{heading}: [1d4]"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_roll_the_creature_and_the_number_may_come_in_any_order(order):
    rows = (
        ("d4", "Encounter", "No."),
        ("1-2", "Wolf", "2d4"),
        ("3", "Elk", "1d6"),
        ("4", "Ogre", "1"),
    )
    text = "\n".join(",".join(row[at] for at in order) for row in rows)
    (table,) = complete(read_text(text, "forest.csv"), {}).tables.values()
    assert [(row.roll, row.creature, row.number) for row in table.rows] == [*rows[1:]]


def test_a_first_row_that_lacks_its_roll_is_left_out_and_does_not_become_the_headings():
    text = "d4,Encounter,No.\n,Wolf,2d4\n2,Elk,1d6\n3,Boar,1d4\n4,Ogre,1\n"
    imported = complete(read_text(text, "forest.csv"), {})
    (table,) = imported.tables.values()
    assert [row.text for row in table.rows] == ["Elk", "Boar", "Ogre"]
    assert imported.report.left_out == ['Line 2, "Wolf 2d4", is not a row.']


def test_a_whole_row_counts_its_creatures():
    text = "d2,Beast,Number,Damage\n1,Wolf,2d4,1d6\n2,Elk,1,2d4\n"
    (table,) = complete(read_text(text, "forest.csv"), {}).tables.values()
    assert (table.rows[0].creature, table.rows[0].number) == ("Wolf", "2d4")
