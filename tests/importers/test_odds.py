"""Tables as GMs copy them from books, spreadsheets and notes keep their odds and their words."""

import json

import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.files.importers import read_text
from tests.importers.reading import only, read, report, summaries, summary


def sheet(heading, *ranges):
    rows = (f"{cell};{text}\n" for cell, text in zip(ranges, "ABCD", strict=False))
    return f"{heading};Result\n{''.join(rows)}"


def pipes(*rows):
    lines = [rows[0], "|".join("-" for _ in rows[0].split("|")), *rows[1:]]
    return "".join(f"|{line}|\n" for line in lines) + "\n"


COIN = pipes("d2|Result", "1|Eel", "2|Elk")


@pytest.mark.parametrize(
    "text",
    [
        sheet("Roll", "1-50", "51-90", "91+"),
        sheet("Roll", "1-50", "51-90", ">90"),
        sheet("Roll", "1-50", "51-90", "91-"),
        "Min,Max,Result\n1,50,A\n51,90,B\n91,,C\n",
        "1-50 A\n51-90 B\n91 or more C\n",
        pipes("Roll|Result", "≤50|A", "51-90|B", "91+|C"),
    ],
)
def test_an_open_end_reaches_a_real_die(text):
    assert only(text).odds() == pytest.approx([0.5, 0.4, 0.1])


@pytest.mark.parametrize("last", ["0", "00", "1E+02", "1,00E+02", "100.00"])
@pytest.mark.parametrize("heading", ["d100", "d%", "Roll"])
def test_a_hundred_however_a_spreadsheet_saved_it(heading, last):
    table = only(sheet(heading, "1-50", "51-99", last), "a.csv")
    assert table.odds() == pytest.approx([0.5, 0.49, 0.01])
    assert (table.row(1).text, table.row(100).text) == ("A", "C")


def test_weights_with_exponents_and_a_total():
    text = "Result,Weight,Perception\nWolf,7.5E-01,1.3E+01\nElk,2.5E-01,#DIV/0!\nTotal,1E+00,\n"
    table = only(text, "a.csv")
    assert table.odds() == pytest.approx([0.75, 0.25])
    assert [row.perception for row in table.rows] == [13, None]


@pytest.mark.parametrize(
    ("heading", "ranges", "odds"),
    [
        ("d20", ("1-10", "11-20", "21+"), [0.5, 0.5, 0]),
        ("d6 + level", ("1-3", "4-6", "7-8"), [0.5, 0.5, 0]),
        ("4dF", ("-4", "-3 to +3", "+4"), [1 / 81, 79 / 81, 1 / 81]),
        ("2d2d1", ("1", "2"), [0.25, 0.75]),
        ("d100", ("00-09", "10-99"), [0.1, 0.9]),
    ],
)
def test_the_stated_die_is_kept(heading, ranges, odds):
    assert only(sheet(heading, *ranges), "a.csv").odds() == pytest.approx(odds)


def test_fudge_dice_in_a_note_and_in_a_book():
    rows = [(f"{total:+}" if total else "0", f"Row{total + 4}") for total in range(-4, 5)]
    note = pipes("dice: 4dF|Result", *map("|".join, rows))
    page = "Luck (4dF)\n" + "\n".join(map(" ".join, rows))
    curve = pytest.approx([ways / 81 for ways in (1, 4, 10, 16, 19, 16, 10, 4, 1)])
    assert only(note).odds() == curve
    assert only(page).odds() == curve


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (pipes("dice: 2d6r1|Result", "2-6|A", "7-12|B"), "not understood"),
        (pipes("dice: 1dS|Result", "1|A", "2-3|B"), "not understood"),
        (sheet("d20 with advantage", "1-10", "11-20"), "not understood"),
        ("Luck (2d20, keep lowest)\n1-10 Eel\n11-20 Elk", "not understood"),
        ('{"formula": "2d6cs>3", "results": [{"range": [0, 2], "text": "A"}]}', "not understood"),
        (sheet("2d6", "1-3", "4-6"), "says 2d6, but its rows cover 1-6"),
        (sheet("d66", "11-16", "17", "21-66"), "d66 cannot give 17"),
        (sheet("d100", "1-10", "11-25"), "Add a row for 26-100"),
        (sheet("Roll", "1-10", "11-20", "21+"), "Head the numbers with the die"),
    ],
)
def test_a_die_in_doubt_is_refused_and_never_replaced(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_one_table_in_doubt_leaves_the_others_in():
    note = "# Luck\n" + pipes("dice: 1dS|Result", "1|A", "2|B") + "# Fen\n" + COIN
    assert list(read(note)) == ["Fen"]
    assert '"1dS", are not understood' in report(note)


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (
            ("dice: 1d100|CP|SP|GP", "01-40|5d6 (17)|-|-", "41-80|-|20|-", "81-100|—|—|2d6"),
            "1d100: 1-40 [5d6] CP / 41-80 20 SP / 81-100 [2d6] GP",
        ),
        (("d4|GP|PP", "1-3|10|-", "4|20|3"), "d4: 1-3 10 GP / 4 20 GP; 3 PP"),
        (("d4|Art|Gems", "1-3|A vase|-", "4|-|A ruby"), "d4: 1-3 A vase / 4 Gems: A ruby"),
        (
            ("d2|Beast|Number|Damage", "1|Wolf|2d4|1d6", "2|Elk|1|2d4"),
            "d2: 1 Wolf; Number: [2d4]; Damage: 1d6 / 2 Elk; Number: 1; Damage: 2d4",
        ),
    ],
)
def test_one_roll_gives_the_whole_row(rows, wanted):
    assert summary(only(pipes(*rows))) == wanted


@pytest.mark.parametrize("gap", [" ", "   ", "\t"])
def test_coins_copied_from_a_book_keep_their_columns(gap):
    page = "d100|CP|SP|GP\n01-40|5d6 (17)|–|–\n41-80|–|4d6 × 10|–\n81-00|–|–|2d6".replace("|", gap)
    assert summary(only(page)) == "d100: 1-40 [5d6] CP / 41-80 [4d6 × 10] SP / 81-100 [2d6] GP"


def test_headings_may_be_phrases():
    assert list(read("The Fen,The Moor\nEel,Hare\nFrog,Crow\n", "a.csv")) == ["The Fen", "The Moor"]
    assert len(only(pipes("What the party finds in the chest", "Rope", "Lamp")).rows) == 2


def test_dashes_do_not_shrink_a_stated_die():
    assert (
        summaries("d6,Fen,Moor\n1-2,Eel,Hare\n3-6,Frog,-\n")["Moor"] == "d6: 1-2 Hare / 3-6 Nothing"
    )


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("2d6 × 1,000 gp", "[2d6 × 1000] gp"),
        ("1d4 − 1 gems", "[1d4 − 1] gems"),
        ("Goblins (1D8)", "Goblins ([1D8])"),
        ("Goblins, 2d6+3", "Goblins, [2d6+3]"),
        ("Bandits x1d6 with swords (1d8)", "Bandits x[1d6] with swords (1d8)"),
        ("A purse of 3d6 gp and 1d4 gems", "A purse of [3d6] gp and [1d4] gems"),
        ("Fog for 2W6 hours in Room D4", "Fog for [2d6] hours in Room D4"),
        ("Some 2d6 fire beetles, 1d6 fire", "Some [2d6] fire beetles, 1d6 fire"),
        ("Orcs (2d4), HD 1, 1d6+1", "Orcs ([2d4]), HD 1, 1d6+1"),
        ("Pit: 2d6 falling damage, 1d4 feet wide", "Pit: 2d6 falling damage, [1d4] feet wide"),
        ("Ogres (1d2) deal 7 (2d6) each", "Ogres ([1d2]) deal 7 (2d6) each"),
        ("Roll 1d6, or a d20, for 1d4 elk", "Roll 1d6, or a d20, for [1d4] elk"),
    ],
)
def test_amounts_are_rolled_and_damage_stays_text(written, text):
    assert only(f"Hoard (d2)\n1 {written}\n2 Elk").rows[0].text == text


@pytest.mark.parametrize(
    ("text", "name", "first"),
    [
        ('"Eels, Pike & Perch: A Guide",\n"Bread, stale",\n"A coin",\n', "a.csv", "Eels, Pike"),
        ("Wolves;;\nBear;;\nElk;;\n", "a.csv", "Wolves"),
        ("Wolves,\nBear,asleep\nElk,\n", "a.csv", "Wolves"),
        ("A wolf,hungry\nBear,asleep\nElk,shy\n", "a.csv", "A wolf"),
        ("Wolves,2d6\nBear,1\nElk,1d4\n", "a.csv", "Wolves"),
        (pipes("A wolf", "A bear", "An elk"), "a.md", "A wolf"),
        ("2d6 Wolves\n1d4 Bears\n1d6 Elk\n", "", "[2d6] Wolves"),
    ],
)
def test_a_first_row_is_not_taken_for_a_heading(text, name, first):
    rows = next(iter(read(text, name).values())).rows
    assert len(rows) == 3
    assert rows[0].text.startswith(first)


@pytest.mark.parametrize(
    "cell", ["13 (smell)", "DC 13", "+3", "+3 (passive 13)", "sees 30 ft 13", "**13**"]
)
def test_a_perception_cell_makes_a_creature(cell):
    table = only(f"d4,Encounter,Perception\n1-2,Wolves,{cell}\n3,Orcs,10\n4,Fog,n/a\n", "a.csv")
    assert [row.perception for row in table.rows] == [13, 10, None]


@pytest.mark.parametrize(
    "ranges",
    [
        ("01-févr", "03-oct", "nov-20"),
        ("2-Jan", "10-Mar", "20-Nov"),
        ("01. Feb", "03. Okt", "Nov 20"),
        ("2-ene", "10/mar", "11-20"),
        ("1/2/2027", "3/10/2027", "11/20/2027"),
        ("01.02.2027", "03.10.2027", "01.11.2020"),
        ("2027-01-02 00:00:00", "46456", "11-20"),
        ("1月2日", "3月10日", "11月20日"),
    ],
)
def test_ranges_made_into_dates_are_restored(ranges):
    assert summary(only(sheet("d20", *ranges), "a.csv")) == "d20: 1-2 A / 3-10 B / 11-20 C"


def test_dates_are_restored_among_numbers_and_left_where_they_are_meant():
    assert read("d1,Beast,Number\n1,Wolf,6-Jan\n")["Beast"].rows[0].note == "Number: 1-6"
    assert summaries("Beast,Fen,Moor\nEel,2-Jan,-\nElk,6-Mar,3-Jan\nHare,-,6-Apr\n", "a.csv") == {
        "Fen": "d6: 1-2 Eel / 3-6 Elk",
        "Moor": "d6: 1-3 Elk / 4-6 Hare",
    }
    assert summary(only("d2,Feast\n1,6-Jan\n2,8-Apr\n")) == "d2: 1 6-Jan / 2 8-Apr"


@pytest.mark.parametrize(
    "text", [sheet("d6", "1-hel", "3-6"), "d2,Beast,Number\n1,Wolf,1/6/2027\n2,Elk,2\n"]
)
def test_a_date_with_no_one_reading_is_refused(text):
    with pytest.raises(Refusal, match=r"Line 2: .* is a date"):
        read(text, "a.csv")


@pytest.mark.parametrize(
    ("note", "names"),
    [
        (f"# Action\n### Category: Core\n{COIN}", ["Action"]),
        (f"# Action\n### Core\n{COIN}# Theme\n### Core\n{COIN}", ["Action", "Theme"]),
        (f"# Fen\n## Table\n{COIN}", ["Fen"]),
        (f"# Fen\n## Weather\n{COIN}", ["Fen: Weather"]),
        (
            f"# Fen\n## Sky\n{COIN}## Loot\n{COIN}# Moor\n## Sky\n{COIN}",
            ["Fen: Sky", "Loot", "Moor"],
        ),
        (
            "# Names\n" + COIN.replace("Result", "Elf") + COIN.replace("Result", "Orc"),
            ["Names: Elf", "Names: Orc"],
        ),
        ("d2,Fen\n1,Eel\n2,Elk\nd2,Moor\n1,Hare\n2,Crow\n", ["Fen", "Moor"]),
    ],
)
def test_tables_are_named_by_what_tells_them_apart(note, names):
    assert list(read(note, "note.txt")) == names


@pytest.mark.parametrize(
    ("cell", "rolled"),
    [
        ("`dice: [](Fauna.md#^birds)`", "Heron"),
        ("a dice: [birds](<wild/Fauna.md#^birds>)", "a Heron"),
        ("dice: 2[[Fauna#^birds]]", "Heron, Heron"),
        ("[Descriptor](Fauna.md) + [Focus](Old%20Ruins.md)", "Heron + Tower"),
        ("▶[Descriptor](Fauna.md) + [Focus](Old%20Ruins.md#tall-ones)", "Heron + Tower"),
        ("`dice: [[Fauna^birds]] + [[Old Ruins]]`", "Heron + Tower"),
    ],
)
def test_links_to_other_notes_are_rolled(cell, rolled):
    notes = {
        "Fen.md": pipes("d1|Result", f"1|{cell}"),
        "Fauna.md": "# Birds\n- Heron\n^birds\n",
        "Old Ruins.md": "# Ruins\n## Tall ones\n" + pipes("d1|Result", "1|Tower"),
    }
    tables = {}
    for name, text in notes.items():
        tables |= read_text(text, name).tables
    assert Roller(Library(tables), Stream(1)).roll("Fen").text == rolled


def test_a_foundry_link_with_no_label_is_named_or_reported():
    loot, eel, lost = (letter * 8 + "12345678" for letter in "abc")
    results = [
        {"type": "text", "description": f"@UUID[RollTable.{loot}]"},
        {"type": "document", "name": "", "documentUuid": f"RollTable.{loot}"},
        {"type": "document", "name": "Eel", "documentUuid": f"Actor.{eel}"},
        {"type": "text", "description": f"Two @UUID[Actor.{eel}]"},
        {"type": "document", "documentUuid": f"Actor.{lost}"},
    ]
    other = {"_id": loot, "name": "Loot", "results": [{"name": "A ring"}]}
    text = json.dumps([{"name": "Fen", "results": results}, other])
    texts = [row.text for row in read(text)["Fen"].rows]
    assert texts == ["[Loot]", "[Loot]", "Eel", "Two Eel", "(a link)"]
    assert f'no name for the link "Actor.{lost}"' in report(text)


def test_foundry_keeps_its_curve_past_a_gap_and_a_bonus():
    results = [{"range": [2, 3], "text": "Eel"}, {"range": [12, 12], "text": "Elk"}]
    table = only(json.dumps({"formula": "2d6 + @skills.sur.mod", "results": results}))
    assert table.odds() == pytest.approx([0.75, 0.25])
