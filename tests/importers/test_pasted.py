import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers import read_file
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
    "dashes": "d6 Result\n1–2 Wolf\n3 Elk\n4 — 5 Eel\n6 Fish",
    "punctuation": "1-2. Wolf\n3) Elk\n4-5: Eel\n6- Fish",
    "no spaces": "d6\n1-2Wolf\n3Elk\n4-5Eel\n6Fish",
    "a cell a line": "d6\nResult\n1-2\nWolf\n3\nElk\n4-5\nEel\n6\nFish",
    "column by column": "d6\n1-2\n3\n4-5\n6\nResult\nWolf\nElk\nEel\nFish",
    "two columns": "d6 Result d6 Result\n1-2 Wolf 4-5 Eel\n3 Elk 6 Fish",
    "one line": "1-2 Wolf 3 Elk 4-5 Eel 6 Fish",
    "broken range": "d6\n1-\n2 Wolf\n3 Elk\n4-5 Eel\n6 Fish",
    "page break": "d6 Result\n1-2 Wolf\n3 Elk\n47\nd6 Result\n4-5 Eel\n6 Fish",
    "prose below": "d6\n1-2 Wolf\n3 Elk\n4-5 Eel\n6 Fish\nRoll again at dawn, and again at\ndusk.",
}


@pytest.mark.parametrize("shape", PLAIN)
def test_every_spelling_gives_the_same_table(shape):
    assert summary(only(PLAIN[shape])) == "d6: 1-2 Wolf / 3 Elk / 4-5 Eel / 6 Fish"


def test_wrapped_rows_are_joined_even_where_a_line_begins_with_a_number():
    text = "Fen (d4)\n1 A heron in the shal-\nlows\n2–3 2d4 ﬁshers who owe\n10 gold\n4 A half-\nelf"
    assert summaries(text) == {
        "Fen": "d4: 1 A heron in the shallows / 2-3 [2d4] fishers who owe 10 gold / 4 A half-elf"
    }
    assert 'dropped: "shal-lows"' in report(text)


def test_a_small_table_inside_a_row_stays_there():
    text = "d3\n1 Wolves. Roll 1d3:\n1 asleep\n2 hunting\n3 fed\n2 Elk\n3 Eel"
    assert summary(only(text)) == "d3: 1 Wolves. Roll 1d3: 1 asleep 2 hunting 3 fed / 2 Elk / 3 Eel"


def test_numbers_that_start_again_begin_another_table():
    text = "LOOT (D2)\n1 A ring\n2 A key\nSKY (D4)\n1-3 Rain\n4 Sun"
    assert summaries(text) == {"LOOT": "d2: 1 A ring / 2 A key", "SKY": "d4: 1-3 Rain / 4 Sun"}


def test_columns_that_keep_their_gaps_are_a_table_each():
    text = "Fen\nd2 Day    Night\n1  Elk    An owl on\n          a post\n2  Hare   Bats"
    assert summaries(text) == {
        "Fen: Day": "d2: 1 Elk / 2 Hare",
        "Fen: Night": "d2: 1 An owl on a post / 2 Bats",
    }


def test_a_list_without_numbers_is_even():
    assert summaries("Loot\n• A ring of\ntin\n• A key") == {"Loot": "d2: 1 A ring of tin / 2 A key"}


REFUSED = {
    "not a map or a table": "We set out at dawn.\nIt rained, and\n2 of us turned back.",
    "cannot be paired": "1\n2\n3\nA wolf that\nhowls\nAn elk\nAn eel",
    "HTML": "<html><table><tr><td>1</td><td>Elk</td></tr></table></html>",
    "not text": "\0\1\2",
    "empty": " \n",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_give_the_reason(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason])


def test_files_that_cannot_be_read_are_refused(tmp_path):
    (tmp_path / "old.csv").write_bytes(b"1,Caf\x81\n2,Elk")
    (tmp_path / "vast.txt").write_bytes(b" " * (21 << 20))
    reasons = {
        "old.csv": "UTF-8",
        "vast.txt": "20 MB",
        "gone.md": "cannot be read",
        "": "20 MB",
    }
    for name, reason in reasons.items():
        with pytest.raises(Refusal, match=reason):
            read_file(tmp_path / name)


@seeded
@given(sound_rows, st.integers(20, 60), st.sampled_from("-–—"))
def test_a_printed_table_is_read_back(rows, width, dash):
    lines = [f"{low}{f'{dash}{high}' * (high > low)} {text}" for low, high, text in rows]
    page = "\n".join(textwrap.fill(line, width) for line in lines)
    assert rows_of(only(f"d{rows[-1][1]} Result\n{page}")) == rows


@seeded
@given(jumbles("\n1 ", "\n2 ", "\n3 ", "  ", "\t", "•", ":", "wolf", "\xad", "."))
def test_nonsense_is_read_soundly_or_refused(text):
    assert is_read_or_refused(text, "")


@pytest.mark.parametrize(
    ("start", "line", "times", "reason"),
    [
        ("", "\n", 2_000_001, "2,000,000 lines"),
        ("", "1 Elk\n", 100_001, "100,000 lines"),
        ("|d6|Result|\n|-|-|\n", "|1|Elk|\n", 100_001, "100,000 lines"),
        ("", ";a\n1,Elk\n", 50_002, "50,000 tables"),
        (";a\n1,", "Elk", 70_000, "200,000 characters"),
    ],
    ids=["any text", "pasted", "Markdown", "tables", "one row"],
)
def test_text_past_a_limit_is_refused(start, line, times, reason):
    with pytest.raises(Refusal, match=reason):
        read(start + line * times)
