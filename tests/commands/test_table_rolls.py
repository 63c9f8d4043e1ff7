"""What rolling on a table says, by command and in play."""

import re

import pytest

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.game.rules import rule_set
from tests.store.table import PLAIN

MARCH = "travel bearing=N navigate=20"
CYCLE = '[tables.aa]\nrows = ["[bb]"]\n[tables.bb]\nrows = ["[aa]"]\n'


def with_encounters(table):
    return PLAIN[: PLAIN.index("[tables.encounters]")] + f"[tables.encounters]\n{table}\n"


def on_a_d6(*rolls):
    rows = ", ".join(f'{{ roll = "{roll}", text = "Elk" }}' for roll in rolls)
    return with_encounters(f'dice = "d6"\nrows = [{rows}]')


@pytest.mark.parametrize(
    ("rolls", "fault"),
    [(["1-3", "3-6"], "overlap at 3"), (["1-4", "6"], "gap at 5"), (["1-4"], "gap at 5-6")],
)
def test_rolling_names_a_gap_or_an_overlap(game, hexcrawl, rolls, fault):
    played = game(on_a_d6(*rolls) + '[tables.outer]\nrows = ["[encounters]"]')
    for table in ("encounters", "outer"):
        result = hexcrawl("roll", table, "--campaign", played.folder, "--times", 3)
        assert result.out.count("Elk") == 3 and result.err.count(fault) == 1
        assert fault in played.do(f"roll table={table}")
    assert fault in played.do(MARCH)
    assert fault not in played.text("log", "--players")


def test_rolling_names_a_cycle_and_play_goes_on(game, hexcrawl):
    played = game(with_encounters('rows = ["[aa]"]') + CYCLE)
    named = '"aa" and "bb" roll on each other in a cycle'
    assert named in hexcrawl("roll", "aa", "--campaign", played.folder, status=2).err
    assert named in played.refuses("roll table=bb")
    assert named in played.do(MARCH)
    assert played.show()["at"] == "0302"


def test_check_reports_a_row_that_can_never_come_up(game, hexcrawl):
    result = hexcrawl("check", game(on_a_d6("1-6", "7")).folder, status=2)
    assert "row 2 can never come up" in result.out + result.err


def test_a_total_that_the_dice_cannot_give_is_refused(game):
    rows = '[{ roll = "11-36", text = "Elk" }, { roll = "41-66", text = "Bear" }]'
    played = game(with_encounters(f'dice = "d66"\nrows = {rows}'))
    assert "d66 cannot give 17" in played.refuses(f"{MARCH} encounter=t17")
    assert "cannot give 99" in played.refuses("travel bearing=N navigate=t99")
    assert "Elk" in played.do("travel bearing=N navigate=t27 encounter=t16")
    assert "from 11 to 66" in played.refuses("overrule encounter=t67")
    assert "Bear" in played.do("overrule encounter=t41")


def test_the_log_marks_typed_dice_and_shows_those_within_a_row(game):
    played = game(with_encounters('rows = ["[2d4] elk"]'))
    log = played.do(MARCH)
    assert re.search(r"\[20\]\+3 = 23 vs \d+ pass \(typed\)", log) and log.count("typed") == 1
    first, second, total = map(int, re.search(r"; 2d4 \[(\d) (\d)\] = (\d) \(secret", log).groups())
    assert first + second == total and f"{total} elk" in log
    assert "2d4" not in played.text("log", "--players")


def test_a_public_roll_shows_only_the_dice_that_its_result_does(game):
    row = '{ text = "[d4] [spies][save d8 as more]", note = "[d12] gold" }'
    played = game(with_encounters(f'rows = [{row}]\n[tables.spies]\nrows = ["monks"]'))
    assert re.search(r"d4 .*; spies d1 .*; d8 .*; d12 ", played.do("roll table=encounters"))
    played.do("roll table=encounters public=yes")
    shown = played.text("log", "--players")
    assert "; d4 [" in shown and not re.search("spies|d8|d12", shown)


@pytest.mark.parametrize(
    ("reaction", "told"),
    [('"friendly"', ["friendly"]), ('"[shy|shy]"', ["shy"]), ("false", []), ('"none"', [])],
)
def test_a_row_fixes_or_suppresses_its_reaction(game, reaction, told):
    row = f'{{ text = "Monks", perception = 10, reaction = {reaction} }}'
    log = game(with_encounters(f"rows = [{row}]")).do(MARCH)
    assert re.findall(r"Reaction: (\w+)", log) == told and "Distance: " in log


@pytest.mark.parametrize(
    ("rules", "words", "reaction"),
    [
        ("thar", "is rehearsing [a murder", "friendly"),
        ("province", "have a stew on, and a bowl for you", "friendly"),
        ("island", "have reached the quarrelsome stage", "hostile"),
        ("thar", "lie with their mouths open", True),
    ],
)
def test_a_shipped_row_that_settles_an_attitude_rolls_no_other(rules, words, reaction):
    tables = rule_set(rules).tables().values()
    rows = (row for table in tables for row in table.rows if isinstance(row, Row))
    assert {row.reaction for row in rows if words in row.text} == {reaction}
