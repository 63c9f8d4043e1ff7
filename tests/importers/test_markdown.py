import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    summary,
)

BODY = "|-|-|\n| 1-3 | Wolf |\n| 4 | Elk |\n"
PLAIN = {
    "Dice Roller": f"# Fen\n| `dice: d4` | Result |\n{BODY}",
    "no outer pipes": "d4 | Result\n:-:|--\n1–3 | Wolf\n**4** | Elk\n",
    "headings in the body": "| | |\n|-|-|\n| **d4** | **Result** |\n| 1-3 | Wolf |\n| 4 | Elk |\n",
    "no headings": "| 1-3 | Wolf |\n|-|-|\n| 4 | Elk |\n",
    "marked-up ranges": "| Die | Result |\n|-|-|\n| 1&ndash;3 | Wolf |\n| <b>4</b> | Elk |\n",
    "callout": "> [!note]\n> | d4 | Result |\n> |-|-|\n> | 1,3 | Wolf |\n> | 4 | Elk |\n",
    "front matter": f"---\nformat: a | b\n---\n| d4 | Result |\n{BODY}",
    "halves": "| d4 | Result | d4 | Result |\n|-|-|-|-|\n| 1-3 | Wolf | 4 | Elk |\n",
    "beside a fence": f"```\n| d4 | Old |\n{BODY}```\n| d4 | Result |\n{BODY}",
    "beside a comment": f"<!--\n| d4 | Old |\n{BODY}-->\n| d4 | Result |\n{BODY}",
    "beside a stat block": f"| STR | DEX |\n|-|-|\n| 9 | 12 |\n\n| d4 | Result |\n{BODY}",
    "beside a monster": f"4 HP, bite (d8)\n- Fast\n- Shy\n\n| d4 | Result |\n{BODY}",
    "list": "# Fen\nRoll a d4:\n- 1-3: Wolf\n- 4: Elk\n",
}


@pytest.mark.parametrize("shape", PLAIN)
def test_every_spelling_gives_the_same_table(shape):
    assert summaries(PLAIN[shape], "fen.md") == {"Fen": "d4: 1-3 Wolf / 4 Elk"}


def test_tables_are_named_by_heading_caption_block_id_or_file():
    table = f"| d4 | Result |\n{BODY}"
    note = f"{table}\n{table}^moor\n\n# Wood\n{table}\n**By night**\n\n{table}"
    assert list(read(note, "fen.md")) == ["Fen", "moor", "Wood", "By night"]


def test_columns_and_subheadings_make_a_table_each():
    columns = "# Sky\n| d2 | Day | Night |\n|-|-|-|\n| 1 | Sun | Moon |\n| 2 | Rain | Fog |\n"
    groups = "# Sky\n|d2|Is|\n|-|-|\n|**Day**||\n|1|Sun|\n|2|Rain|\n|Night||\n|1|Moon|\n|2|Fog|\n"
    wanted = {"Sky: Day": "d2: 1 Sun / 2 Rain", "Sky: Night": "d2: 1 Moon / 2 Fog"}
    assert summaries(columns) == summaries(groups) == wanted


def test_the_die_may_be_in_the_sentence_above():
    note = "Roll 1d8+1d4 at dawn.\n\n| Roll | Result |\n|-|-|\n| 2-6 | Eel |\n| 7-12 | Elk |\n"
    assert summary(only(note)) == "1d8+1d4: 2-6 Eel / 7-12 Elk"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("`dice: 2d4` [[Wolf\\|wolves]]", "[2d4] wolves"),
        ("`dice: 3d6*10` **gold**", "[3d6*10] gold"),
        ("`dice: [[Fen^loot]]`", "[Loot]"),
        ("`dice: 2[[Fen#^loot]]`", "[Loot], [Loot]"),
        ("`dice: 1d4[[Fen^folk]]|Job`", "[1d4 times Folk: Job]"),
        ("▶[Moor](Moor.md)", "[Moor]"),
        ("[stuck](rules.md#stuck)<br>fast", "stuck\nfast"),
        ("A chest %%a mimic%%", "A chest"),
        ("`dice: 1d6!`", "[1d6!]"),
    ],
)
def test_cells(cell, text):
    note = (
        f"# Fen\n| d1 | Result |\n|-|-|\n| 1 | {cell} |\n\n# Loot\n- ring\n- key\n\n^loot\n\n"
        "# Folk\n| Name | Job |\n|-|-|\n| Ada | smith |\n^folk\n"
    )
    assert read(note, "Fen.md")["Fen"].rows[0].text == text


def test_a_link_works_once_the_other_note_is_imported():
    fen = read_text("| d1 | Result |\n|-|-|\n| 1 | a `dice: [[Hoard^gems]]` |\n", "Fen.md")
    hoard = read_text("# Stones\n- ruby\n^gems\n", "Hoard.md")
    assert "Hoard^gems" in fen.report.left_out[0]
    assert Roller(Library(fen.tables | hoard.tables), Stream(1)).roll("Fen").text == "a ruby"


def test_what_is_passed_over_is_reported():
    note = f"| Item | Cost |\n|-|-|\n| Rope | 1 gp |\n\n| d4 | Result |\n{BODY}\n%% later %%"
    assert "1 table with no die, at line 1" in report(note)
    assert 'Comments: "%% later %%"' in report(note)


def test_a_note_without_a_table_is_refused():
    with pytest.raises(Refusal, match="no pipe table"):
        read("# Plans\nFor next week.\n\n- Buy dice\n- Draw the map\n", "plans.md")


@seeded
@given(sound_rows, st.sampled_from(["|", ""]), st.sampled_from("-–—"))
def test_a_written_table_is_read_back(rows, edge, dash):
    lines = ["Roll | Result", "--- | ---", *(f"{a}{dash}{b} | {text}" for a, b, text in rows)]
    assert rows_of(only("\n".join(edge + line + edge for line in lines), "a.md")) == rows


@seeded
@given(jumbles("|", "|", "\n|1|", "\n|-|-|\n", "`dice: ", "`", "[[a^b]]", "\n^b", "\n- ", "**"))
def test_nonsense_is_read_soundly_or_refused(text):
    assert is_read_or_refused(f"|d6|R|\n|-|-|\n{text}", "a.md")


def test_a_heading_may_have_no_break_spaces():
    note = "#\xa0Fen\xa0life\n\n| d2 | Result |\n|---|---|\n| 1 | Eel |\n| 2 | Frog |\n"
    assert list(read_text(note, "note.md").tables) == ["Fen life"]
