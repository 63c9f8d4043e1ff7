"""`show` and `check`."""

import pytest

from tests.store.table import PLAIN, RULE_SETS

KEYED = PLAIN.replace("[map]\n", '[map]\nroads = ["0101 0102"]\n') + (
    '[hexes."0101"]\nname = "Mirefoot"\nnote = "A trap"\n'
    'features = [{ name = "Wolf den", kind = "secret" }]\n'
)
STATE_KEYS = {
    "day", "watch", "at", "believed", "lost", "speed_left", "paid", "sector", "tension",
    "rations", "fresh", "weather", "found", "party", "encounter",
}  # fmt: skip
VIEWS = ("state", "map", "tables", "log")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_reading_an_unplayed_campaign_saves_no_game_and_never_varies(game, hexcrawl, rules):
    campaign = game(KEYED.replace('"thar"', f'"{rules}"').replace("seed = 3\n", ""))
    for view in VIEWS:
        for options in ([], ["--players"], ["--json"], ["--players", "--json"]):
            assert campaign.text(view, *options) == campaign.text(*options, view.upper()) != ""
    assert campaign.show().keys() >= STATE_KEYS
    assert "no problems" in hexcrawl("check", campaign.folder).out
    kept = {"stock.jsonl"} if rules == "province" else set()  # Its first landmark was shown.
    assert {path.name for path in campaign.folder.iterdir()} == {"campaign.toml", *kept}


def test_the_json_of_the_map_and_the_tables(game):
    campaign = game(KEYED)
    land, table = campaign.show("map"), campaign.show("tables")["encounters"]
    assert (land["orientation"], land["shifted"], len(land["hexes"])) == ("flat", "even", 40)
    assert (land["roads"], land["rivers"]) == ([["0101", "0102"]], [])
    assert land["hexes"][0] == {
        "label": "0101", "column": 1, "row": 1, "terrain": "grassland", "name": "Mirefoot",
        "settlement": False, "features": ["Wolf den"],
    }  # fmt: skip
    assert table["dice"] == "d20"
    assert [row["text"] for row in table["rows"]] == ["All quiet", "Wolves", "A pedlar"]


def test_the_players_are_shown_no_secret(game):
    campaign = game(KEYED)
    campaign.do("travel bearing=S navigate=1 veer=1 encounter=11 stealth=20,20")
    campaign.do("note text=Ambush")
    truth, belief = campaign.show(), campaign.show("--players")
    assert truth["encounter"] == {
        **dict.fromkeys(("creature", "number", "loot")),
        "text": "Wolves",
        "kind": truth["encounter"]["kind"],
        "unseen": True,
    }
    assert (truth["at"], belief["at"], belief["party"]["Bryn"]["at"]) == ("0403", "0304", "0304")
    for view in VIEWS:
        shown = campaign.text(view, "--players") + campaign.text(view, "--players", "--json")
        for secret in ("Wolf den", "A trap", "Mirefoot", "Ambush", "Veer", "is lost", "pedlar"):
            assert secret not in shown


def test_a_campaign_is_found_by_its_file_too(game, hexcrawl):
    campaign = game(PLAIN)
    assert hexcrawl("show", campaign.folder / "campaign.toml").out.startswith("The Plain. Day 1")


def test_check_lists_every_problem_with_its_file_and_place(game, hexcrawl):
    campaign = game(PLAIN.replace('"swamp"', '"swomp"').replace('"0303"', '"0909"'))
    *problems, total = hexcrawl("check", campaign.folder, status=2).err.splitlines()
    assert total == "2 problems."
    assert all(problem.startswith("campaign.toml: ") for problem in problems)
    assert 'Did you mean "swamp"' in "".join(problems)


@pytest.mark.parametrize("command", [["show"], ["check"], ["recover"], ["do", "rest"]])
@pytest.mark.parametrize("name", ["missing", "file", "empty", "x" * 5000, "~nobody-here/x", "a\0b"])
def test_what_is_no_campaign_is_refused(hexcrawl, tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("Hello")
    (tmp_path / "empty").mkdir()
    assert hexcrawl(command[0], name, *command[1:], status=2).err
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["empty", "file"]


@pytest.mark.parametrize("arguments", [["--nonsense"], ["show"], ["show", "fen", "all"], ["-"]])
def test_wrong_arguments_are_refused_with_the_usage(hexcrawl, arguments):
    assert hexcrawl(*arguments, status=2).err.startswith("usage: hexcrawl")


@pytest.mark.parametrize(
    ("arguments", "word"),
    [(["--help"], "recover"), (["do", "-h"], "KEY=VALUE"), (["--version"], ".")],
)
def test_help(hexcrawl, arguments, word):
    assert word in hexcrawl(*arguments).out
