"""`show` and the exported key give the factions, people, bands and threads."""

import json

import pytest


@pytest.fixture
def shore(tmp_path, hexcrawl):
    hexcrawl("new", tmp_path / "shore", "--sample", "--seed", "1")
    return tmp_path / "shore"


def test_the_key_has_every_field(shore, hexcrawl):
    key = json.loads(hexcrawl("show", shore, "key", "--json").out)
    (head,) = (one for one in key if one["label"] == "0207")
    walk, vault = head["features"]
    assert (walk["person"], walk["parts"], walk["found"]) == ("Aunt Comfort", [], False)
    assert (vault["faction"], vault["creature"], vault["number"]) == ("The Wreckers", "Bandit", "8")


def test_threads_are_a_list_with_the_rumours_heard(shore, hexcrawl):
    threads = json.loads(hexcrawl("show", shore, "threads", "--json").out)
    rows = {(one["name"], one["hex"], one["due"], one["state"]) for one in threads}
    assert rows > {
        ("The Lease", "0404", 50, "open"),
        ("The Shore Third", "0207", None, "unheard"),
        ("", "", None, "open"),
    }
    assert len({frozenset(one) for one in threads}) == 1


def test_one_faction_is_shown_with_its_clock(shore, hexcrawl):
    hexcrawl("do", shore, "clock", "advance=The Highwater Company")
    text = hexcrawl("show", shore, "factions", "the highwater company").out
    assert text.startswith("The Highwater Company: [#--] next on day 15\n")
    assert "  Leader: Maud Sallis\n" in text
    now = json.loads(hexcrawl("show", shore, "factions", "--json").out)["The Highwater Company"]
    assert (now["done"], now["next_day"], "0505" in now["holds"]) == (1, 15, True)


def test_players_learn_of_people_and_work_by_visiting(shore, hexcrawl):
    def known():
        return json.loads(hexcrawl("show", shore, "world", "--players", "--json").out)

    def states():
        return {one["name"]: one["state"] for one in known()["threads"] if one["name"]}

    assert (known()["people"], list(states())) == (
        {},
        ["The Lease", "The Jaw", "The Missing River"],
    )
    hexcrawl("do", shore, "visit")
    world = known()
    assert [(name, one["note"]) for name, one in world["people"].items()] == [("Hester Pell", "")]
    assert states()["Ask at Snowgate"] == "on offer"
    assert "The Highwater Company" not in world["factions"]


@pytest.mark.parametrize("file", ["key.md", "key.html", "key.txt"])
def test_the_exported_key_has_the_world(shore, hexcrawl, tmp_path, file):
    def exported(folder, *flags):
        (tmp_path / folder).mkdir()
        hexcrawl("export", shore, "key", "--to", tmp_path / folder / file, *flags)
        text = (tmp_path / folder / file).read_text(encoding="utf-8")
        return text.partition("<!-- hexcrawl")[0]

    gm, players = exported("gm", "--gm"), exported("players")
    for words in (
        "To renew the lease by day 50",
        "own the new coast",
        "Wystan Crake",
        "Bandit (8)",
    ):
        assert words in gm and words not in players
    assert "The Missing River" in players
