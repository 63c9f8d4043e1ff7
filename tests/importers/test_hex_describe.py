import pytest
from hypothesis import given

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.files.importers import read_text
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
)


def test_numbers_are_weights_and_names_keep_their_case():
    text = "# beasts\r\n;eel # wet\r\n3,long, thin #1\r\n\r\n1,\r\nstray\r\n;Eel\r\n0,king\r\n"
    assert summaries(text) == {"eel": "d4: 1-3 long, thin #1 / 4 ", "Eel": "d1: 1 king"}
    assert read(text)["Eel"].rows[0].once
    assert '6 ("stray")' in report(text)


def test_a_repeated_name_replaces_the_earlier_table():
    assert summaries(";a\n1,old\n;a\n1,new\n") == {"a": "d1: 1 new"}


@pytest.mark.parametrize(
    ("entry", "rolled"),
    [
        ("[2d1x10+5] **[beast]s**", "25 eels"),
        ("[loot [1d1]]", "ring"),
        ("[1d6 ogres]", "some ogres"),
        ("[save 3d1 as n][same n] [n?||yes][!n||no]", "3 yes"),
        ("[here beast as pet], [capitalize same pet]", "eel, Eel"),
        ("[store Mud as town][same town]", "Mud"),
        ("[nearby beast] in [adjacent hex]", "eel in an adjacent hex"),
        ("[later beast][[redirect https://example.org/a]]", "eel"),
        ('<a href="b">[beast]</a> &#91;beast&#93;', "eel [beast]"),
    ],
)
def test_brackets_go_on_working(entry, rolled):
    text = f";start\n1,{entry}\n;beast\n1,eel\n;loot 1\n1,ring\n;1d6 ogres\n1,some ogres\n"
    assert Roller(Library(read_text(text).tables), Stream(1)).roll("start").text == rolled


def test_a_missing_table_is_reported_unless_the_campaign_has_it():
    assert '"beast"' in read_text(";a\n1,[beast]\n").report.left_out[0]
    assert read_text(";a\n1,[beast]\n", known=["Beast"]).report.left_out == []


def test_an_endless_cycle_is_kept_as_text():
    assert summaries(";a\n1,x [a]\n") == {"a": "d1: 1 x \\[a\\]"}


def test_tables_that_multiply_past_the_limit_are_refused():
    text = "".join(f";t{n}\n1,{f'[t{n + 1}]' * 10}\n" for n in range(9)) + ";t9\n1,x\n"
    with pytest.raises(Refusal, match="limit of 5,000 rolls"):
        read(text)


@seeded
@given(sound_rows)
def test_a_written_table_is_read_back(rows):
    lines = (f"{high - low + 1},{text}\n" for low, high, text in rows)
    assert rows_of(only(";fen\n" + "".join(lines))) == rows


@seeded
@given(jumbles("\n;", "\n1,", "\n0,", "[b]", "[same ", "[with ", " as ", "|", "||", "[nearby "))
def test_nonsense_is_read_soundly_or_refused(text):
    assert is_read_or_refused(f";b\n1,x\n;a\n1,{text}", "a.txt")
