import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller, Row, Table, TableSpec, escape, parse_range
from hexcrawl_tui.basics.tables.ranges import OPEN, range_text
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.files.editing.row_text import table_from_text
from hexcrawl_tui.game.rules import NAMES, rule_set


def sheet(*rows, **fields):
    return TableSpec(rows=rows, **fields)


def numbered(dice, *rolls):
    return Table("t", sheet(*(Row(roll=roll, text=roll) for roll in rolls), dice=dice))


def expand(text, seed=1, **sheets):
    return Roller(Library(sheets), Stream(seed)).expand(text)


def outcomes(text, **sheets):
    return {expand(text, seed, **sheets) for seed in range(60)}


@pytest.mark.parametrize(
    ("cell", "span"),
    [
        (4, (4, 4)),
        *((cell, (1, 5)) for cell in ["1-5", "01–05", "1 — 5", "1--5", "1 to 5", "1,5"]),
        ("96-00", (96, 100)),
        ("00", (100, 100)),
        ("00-09", (0, 9)),
        ("991-000", (991, 1000)),
        ("-3 to -1", (-3, -1)),
        *((cell, (11, OPEN)) for cell in ["11+", "11 or more", "≥11"]),
        *((cell, (-OPEN, 2)) for cell in ["≤2", "2 or less", "2-"]),
    ],
)
def test_ranges_as_books_print_them(cell, span):
    assert parse_range(cell) == parse_range(range_text(*span)) == span


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (numbered("d6", "1-2", "5-6"), "rows 1 and 2 leave a gap at 3-4"),
        (numbered("d6", "4-6", "1-4"), "rows 2 and 1 overlap at 4"),
        (numbered("d66", "11-16", "22-66"), "gap at 21"),
        (numbered("d6", "1", "6-2"), 'row 2: The range "6-2" runs backwards'),
        (numbered("d6", "1-3", "4-5"), "on d6, its rows leave a gap at 6"),
        (numbered("d6", "3-6"), "on d6, its rows leave a gap at 1-2"),
        (numbered("d6", "1-6", "7-8"), "row 2 can never come up, as d6 cannot give 7-8"),
        (numbered("2d6", "1", "2-12"), "row 1 can never come up"),
        (numbered("d66", "11-16", "17-20", "21-66"), "row 2 can never come up"),
        (Table("t", sheet("a", "b", "c", dice="d2")), "row 3 can never come up"),
        (numbered("d6", "one"), "not a range"),
        (numbered("six", "1-6"), "not dice"),
        (numbered("d6"), "no rows"),
    ],
)
def test_faults(table, fault):
    (found,) = table.faults()
    assert fault in found


@pytest.mark.parametrize(
    ("dice", "rolls", "odds"),
    [
        *(
            (dice, rolls, odds)
            for die, rolls, odds in [
                ("d10", ["1-9", "0"], [0.9, 0.1]),
                ("d10", ["0", "1-9"], [0.1, 0.9]),
                ("d10", ["1-6", "7-0"], [0.6, 0.4]),
                ("d10", ["1-7", "8, 9, 0"], [0.7, 0.3]),
                ("d10", ["0-2", "3-9"], [0.3, 0.7]),
                ("d100", ["01-99", "0"], [0.99, 0.01]),
                ("d100", ["1-90", "91-0"], [0.9, 0.1]),
                ("d100", ["00-09", "10-99"], [0.1, 0.9]),
                ("d100", ["1-90", "91+"], [0.9, 0.1]),
                ("2d6", ["2-6", "7-12"], [15 / 36, 21 / 36]),
                ("3d6", ["3-10", "11-15", "16+"], [108 / 216, 98 / 216, 10 / 216]),
                ("d66", ["11-16", "21-66"], [1 / 6, 5 / 6]),
                ("d66", ["11-56", "61+"], [5 / 6, 1 / 6]),
            ]
            for dice in (die, "")
        ),
        ("d10", ["1-9", "00"], [0.9, 0.1]),
        ("d10-1", ["0", "1-8", "9"], [0.1, 0.8, 0.1]),
        ("4dF", ["−4 to −1", "0", "+1 to +4"], [31 / 81, 19 / 81, 31 / 81]),
    ],
)
def test_a_range_is_read_under_its_die_whether_stated_or_implied(dice, rolls, odds):
    table = numbered(dice, *rolls)
    assert table.odds() == pytest.approx(odds)
    assert list(table.faults()) == []


def test_an_open_end_says_that_rows_are_for_a_modifier():
    assert list(numbered("d6", "<0", "0", "1-6", "7", "8+").faults()) == []


@pytest.mark.parametrize(
    "roll", ["0", "00", "7-0", "8, 9, 0", "1,2", ">6", "<3", "+1 to +4", "9 and over", "2 or below"]
)
def test_the_editor_reads_a_range_as_toml_does(roll):
    (row,) = table_from_text(f"{roll} Wolves").rows
    assert (parse_range(row.roll), row.text) == (parse_range(roll), "Wolves")


@pytest.mark.parametrize("rules", NAMES)
def test_no_shipped_table_has_a_fault(rules):
    library = Library({}, rule_set(rules).tables)
    assert {name: found for name in library.names() if (found := [*library[name].faults()])} == {}


@pytest.mark.parametrize(
    ("dice", "rolls", "faces"),
    [
        ("2d6", ["2", "3-6", "7", "8+"], [1, 14, 6, 15]),
        ("d66", ["11-26", "31-66"], [12, 24]),
        ("d100", ["00-09", "10-99"], [10, 90]),
        ("d6", ["1-6", "7+"], [6]),
    ],
)
def test_an_extended_table_keeps_its_rows_odds_among_themselves(dice, rolls, faces):
    shipped = {"t": numbered(dice, *rolls).spec}
    library = Library({"t": sheet(Row(text="new", weight=4), extend=True)}, lambda: shipped)
    assert library["t"].odds() == pytest.approx([n / (sum(faces) + 4) for n in (*faces, 4)])


def test_d66_skips_the_totals_that_cannot_be_thrown():
    assert list(numbered("d66", "11-36", "41-66").faults()) == []
    table = Table("t", sheet(*map(str, range(36)), dice="d66"))
    assert [table.row(total).text for total in (11, 16, 21, 66)] == ["0", "5", "6", "35"]


def test_rows_without_numbers_go_by_weight():
    table = Table("t", sheet(Row(text="a", weight=3), "b"))
    assert (table.dice.text, table.odds()) == ("d4", [0.75, 0.25])


def test_a_modifier_past_either_end_takes_the_end_row():
    table = numbered("2d6", "2-6", "7-9", "10-12")
    assert (table.row(-1).text, table.row(15).text) == ("2-6", "10-12")
    assert table.odds(modifier=2) == pytest.approx([6 / 36, 15 / 36, 15 / 36])


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("[3d1+1] [BEAST]s", "4 eels"),
        ("[2d1>=5] [9d1<=3] [7/2] [2<3]", "5 3 3 1"),
        ("[loot[d1]][loot[d1+1]]", "ring"),
        ("[2 times beast]", "eel, eel"),
        ("[article beast], [capitalize beast]", "an eel, Eel"),
        ("[titlecase quote eel of the fen]", "Eel Of The Fen"),
        ("[save beast as pet][same pet] [pet?||yes][!pet||no]", "eel yes"),
        ("[||b||c]", "b"),
        ("[sic] \\[beast\\] ] [", "[sic] [beast] ] ["),
    ],
)
def test_brackets(text, result):
    assert expand(text, beast=sheet("eel"), loot1=sheet("ring")) == result


def test_choices_and_memory():
    pair = sheet("a", "b")
    assert outcomes("[a|b|]") == {"a", "b"}
    assert outcomes("[|a]") == {"", "a"}
    assert outcomes("[t][same t]", t=pair) == {"aa", "bb"}
    assert outcomes("[with t][and t]", t=pair) == {"ab", "ba"}
    assert outcomes("[t][t]", t=sheet(Row(text="a", once=True), "b")) == {"ab", "ba", "bb"}


@pytest.mark.parametrize("text", ["[d6]", "[a|b]", "a\\", "\\[", "\\\\]", "\\|"])
def test_escaped_text_is_not_rolled(text):
    assert expand(escape(text)) == text


def test_runaway_tables_stop():
    with pytest.raises(Refusal, match='"t" rolls on itself in a cycle'):
        expand("[t]", t=sheet("x[t]"))
    with pytest.raises(Refusal, match="5,000 rolls"):
        expand("[99 times t]", t=sheet("[99 times u]"), u=sheet("x"))


def test_a_table_that_seldom_ends_is_still_brought_to_an_end():
    (result,) = outcomes("[t]", t=sheet(Row(text="x[t]", weight=10**6), "end"))
    assert result == "x" * 20 + "end"


def test_missing_tables_and_endless_cycles_are_faults_but_roll_twice_is_not():
    sheets = {
        "beast": sheet("eel", "[beast] and [beast]", "[2 times baest]"),
        "hen": sheet("[egg]"),
        "egg": sheet("[capitalize hen]"),
    }
    faults = dict(reference_faults(Library(sheets), sheets))
    assert 'row 3: there is no table "baest". Did you mean "beast"?' in faults.pop("beast")
    assert list(faults) == ["egg", "hen"] and "never ends" in faults["hen"]


def test_a_campaign_replaces_or_extends_a_shipped_table():
    shipped = {"loot": numbered("d4", "1-3", "4").spec, "sky": sheet("rain")}
    own = {"Loot": sheet("gem", extend=True), "SKY": sheet("sun", aliases=("above",))}
    library = Library(own, lambda: shipped)
    assert library["loot"].odds() == pytest.approx([0.6, 0.2, 0.2])
    assert library["sky"].rows == library["Above"].rows == [Row(text="sun")]
    assert library.names() == ["Loot", "SKY"]
    assert library.first(["sea", "sky"]).name == "SKY"
    with pytest.raises(Refusal, match='Did you mean "Loot"'):
        library["loto"]


@pytest.mark.parametrize("weight", [1, 3, 64, 5000])
def test_a_table_rolls_alike_by_its_weights_and_by_the_same_ranges(weight):
    weighted = sheet("a", Row(text="b", weight=weight), "c")
    rolls = {"a": 1, "b": f"2-{weight + 1}", "c": weight + 2}
    rows = (Row(roll=roll, text=text) for text, roll in rolls.items())
    ranged = sheet(*rows, dice=Table("t", weighted).dice.text)
    for seed in range(40):
        one, other = (Roller(Library({"t": spec}), Stream(seed)) for spec in (weighted, ranged))
        assert one.expand("[t] [t]") == other.expand("[t] [t]")
        assert one.thrown == other.thrown
