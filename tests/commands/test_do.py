"""`do`."""

import io

import pytest

from tests.store.table import PLAIN


@pytest.fixture
def plain(game):
    return game(PLAIN)


@pytest.fixture
def script(plain, monkeypatch):
    def run(text, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        return plain.hexcrawl("do", plain.folder, "-", status=status)

    return run


def test_an_action_prints_its_log_and_is_one_step_of_undo(plain):
    before = plain.show()
    out = plain.do("travel bearing=S pace=hustle navigate=4 veer=3 encounter=16")
    assert "A pedlar" in out and out in plain.text("log")
    after = plain.show()
    assert (after["at"], after["believed"], after["lost"]) == ("0403", "0304", True)
    assert plain.do("undo") == "Undone: travel.\n"
    assert plain.show() == before
    plain.do("REDO")
    assert plain.show() == after


@pytest.mark.parametrize(
    "line",
    [
        "travel --gm bearing=S navigate=t17",
        "--gm travel navigate=14 bearing=S",
        "travel bearing=S --gm navigate=14",
        "TRAVEL Bearing=s NAVIGATE=T17 --gm",
        "travel bearing=S guide=bryn,CADE navigate=4,17",
    ],
)
def test_neither_order_nor_letter_case_matters(plain, line):
    plain.do(line)
    assert (plain.show()["at"], plain.show()["lost"]) == ("0304", False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("travle", 'Did you mean "travel"'),
        ("''", "no action"),
        ("travel S", "KEY=VALUE"),
        ("travel =S", "KEY=VALUE"),
        ("travel bearing=up", "up"),
        ("travel navigate=21", "21"),
        ("travel navigate=4,5", "d20"),
        ("travel navigate=" + "9" * 5000, "d20"),
        ("travel bearing=S navigate=20 veer=3", "did not ask for veer,"),
        ("travel bearing=S navigate=20 navigate=3", "navigate that often"),
        ("travel --fast", "unrecognized"),
        ("travel colour=", "colour"),
        ("undo", "nothing to undo"),
        ("undo times=2", "no answers"),
        ("redo", "nothing to redo"),
        ("continue", "No action"),
        ("go", "where to"),
        ("go to=9999", "no hex"),
        ("go to=-2,5", "no hex"),
        ("go to=0304 to=0305", "one to="),
        ("wait days=-1", "days"),
        ("note", "words"),
        ("set", "what to set"),
        ("set rations=lots", "whole number"),
        ("set rations=5 at=9999", "no hex"),
        ("set exhaustion.Nobody=1", "no character"),
        ("reroll", "Name one roll"),
        ("reroll roll=navigate", "no roll"),
        ("recruit", "only when"),
        ("- bearing=S", "standard input"),
    ],
)
def test_a_refusal_leaves_an_unplayed_folder_as_it_was(plain, line, message):
    assert message in plain.refuses(line)
    assert [path.name for path in plain.folder.iterdir()] == ["campaign.toml"]


def test_reroll_and_overrule_name_a_roll_by_its_key(plain):
    plain.do("travel bearing=S navigate=1 veer=1")
    assert "The GM overrules" in plain.do("overrule NAVIGATE=15")
    assert plain.show()["at"] == "0304"
    assert "The GM rerolls" in plain.do("reroll roll=spot")


def test_a_solo_player_sees_no_secret_roll_unasked(game):
    solo = game("solo = true\n" + PLAIN)
    assert "veer" not in solo.do("travel bearing=S navigate=1 veer=1").lower()
    assert "veer" not in solo.refuses("reroll roll=xyz")
    assert "0403," not in solo.text().split("Around")[0]
    assert "0403," in solo.text("--gm").split("Around")[0]
    assert "Veer" in solo.do("reroll roll=veer --gm")


def test_any_text_is_kept_but_for_what_a_terminal_would_obey(plain):
    text = "[/] 龍 🐉 \"=' \x1b[31m\x00\x9b\udcff end"
    assert (
        "[/] 龍 🐉 \"=' [31m end" in plain.hexcrawl("do", plain.folder, "note", f"text={text}").out
    )
    assert plain.show("log")[-1]["text"].endswith("[/] 龍 🐉 \"=' [31m end")


def test_a_script_is_played_a_line_at_a_time(plain, script):
    script(
        '\ufeffset rations=9\r\n\n# a comment\nnote text="Bryn\'s idea #1"\nset rations=+1\nundo'
    )
    assert plain.show()["rations"] == 9
    assert "Bryn's idea #1" in plain.text("log")


@pytest.mark.parametrize("bad", ["fly", "note text='open", "rest now"])
def test_a_script_stops_at_its_first_refusal(plain, script, bad):
    assert script(f"set rations=9\n{bad}\nset rations=1\n", status=2).err.startswith("Line 2: ")
    assert plain.show()["rations"] == 9


def test_an_empty_script_writes_nothing(plain, script):
    assert script("").out == ""
    assert [path.name for path in plain.folder.iterdir()] == ["campaign.toml"]
