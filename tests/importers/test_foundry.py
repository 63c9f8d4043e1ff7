import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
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


def export(*results, formula="", name="Fen"):
    return json.dumps({"name": name, "formula": formula, "results": results})


def result(low, high, text):
    return {"range": [low, high], "text": text}


VERSIONS = {
    "v9": ({"type": 0, "text": "Wolf"}, {"type": 1, "text": "Loot", "collection": "RollTable"}),
    "v10": (
        {"type": 2, "text": "Wolf", "documentCollection": "world.beasts"},
        {"type": 1, "text": "Loot", "documentCollection": "RollTable"},
    ),
    "v12": (
        {"type": "pack", "text": "Wolf", "documentCollection": "world.tableware"},
        {"type": "pack", "text": "Loot", "documentCollection": "world.tables"},
    ),
    "v13": (
        {"type": "text", "name": "", "description": "<p>Wolf</p>"},
        {"type": "document", "name": "Loot", "documentUuid": "Compendium.a.b.RollTable.c"},
    ),
}


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_gives_the_same_table(version):
    wolf, loot = VERSIONS[version]
    text = export(wolf | {"range": [1, 3]}, loot | {"range": [4, 4]}, formula="1d4")
    assert summaries(text) == {"Fen": "1d4: 1-3 Wolf / 4 [Loot]"}
    assert 'does not hold: "Loot"' in report(text)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("[[/r 1d4 + 3 # eels]] eels", "[1d4 + 3] eels"),
        ("[[1d6]]{1d6 days} or [[/gmr 1d2]]{a toss}", "[1d6] days or a toss ([1d2])"),
        ("[[/damage 2d6 type=fire]]", "[2d6] fire"),
        ("[[/save ability=dex dc=12 format=long]]", "DC 12 Dexterity saving throw"),
        ("@Check[reflex|dc:20] or @Damage[2d6[fire]]", "DC 20 Reflex or [2d6] fire"),
        ("@UUID[Actor.x]{Eels}, &amp;Reference[prone]", "Eels, prone"),
        ("@Actor[Eel] @UUID[Item.a1B2c3D4e5F6g7H8]", "Eel (a link)"),
        ("[[/r 1d6 + @level]] [sic]", "1d6 + @level \\[sic\\]"),
    ],
)
def test_markup(written, text):
    assert only(export(result(1, 1, written))).rows[0].text == text


def test_a_secret_section_is_for_the_gm():
    written = '<p>A chest</p><section id="a" class="secret"><p>A mimic</p></section>'
    (row,) = only(export(result(1, 1, written))).rows
    assert (row.text, row.note) == ("A chest", "A mimic")


@pytest.mark.parametrize("formula", ["1d7", "", "d6 + @level"])
def test_a_formula_that_does_not_fit_gives_way_openly(formula):
    text = export(result(1, 2, "Eel"), result(3, 6, "Elk"), formula=formula)
    assert summary(only(text)) == "d6: 1-2 Eel / 3-6 Elk"
    assert "Assumed:\n" in report(text)


def test_results_that_overlap_come_up_together():
    text = export(result(1, 3, "Eel"), result(3, 4, "Elk"), formula="d4")
    assert summary(only(text)) == "d4: 1-2 Eel / 3 Eel; Elk / 4 Elk"


def test_weights_count_only_without_ranges():
    assert summary(only(export({"text": "Eel", "weight": 3}, {"text": "Elk"}))).startswith(
        "d4: 1-3"
    )
    assert summary(only(export(result(1, 1, "Eel") | {"weight": 9}))) == "d1: 1 Eel"


def test_a_compendium_of_one_table_a_line_with_raw_line_breaks():
    lines = [export(result(1, 1, "a~b"), name=name).replace("~", "\n") for name in "AB"]
    assert summaries("\n".join(lines), "pack.db") == {"A": "d1: 1 a\nb", "B": "d1: 1 a\nb"}


REFUSED = {
    "not a Foundry RollTable": '{"name": "An actor"}',
    "JSON is broken": export(result(1, 1, "Eel"))[:-4],
    "kept in other files": export("a1B2c3"),
    "needs a range": export({"text": "Eel", "range": [1]}),
    "nested too deeply": "[" * 100_000,
    "limit of 50 results": export(*[result(1, 1, "Eel")] * 51),
    "past the limit": export(result(1, 1, "Eel"), formula="9999d6"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_give_the_reason(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason], "a.json")


@seeded
@given(sound_rows, st.sampled_from(["text", "name", "description"]), st.integers(0, 1))
def test_an_export_is_read_back(rows, key, excess):
    results = [{"range": [low, high], key: text} for low, high, text in rows]
    table = only(export(*results, formula=f"1d{rows[-1][1] + excess}"))
    assert (rows_of(table), table.dice.span) == (rows, (1, rows[-1][1]))


_texts = jumbles("[[", "]]", "/r ", "/table ", "/save ", "@UUID[", "{", "}", "<p>", "|", "Fen")


@seeded
@given(
    st.lists(st.builds(result, st.integers(-3, 20), st.integers(-3, 20), _texts), max_size=4),
    st.sampled_from(["", "d6", "2d6", "d66", "4", "d6x10", "d6-9"]),
)
def test_nonsense_is_read_soundly_or_refused(results, formula):
    assert is_read_or_refused(export(*results, formula=formula), "a.json")
