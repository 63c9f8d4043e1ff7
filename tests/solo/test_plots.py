"""A solo player's threads: Enter follows them, and they lead to the end of each sample's plot."""

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.store.store import Store


def enter(store):
    """Take the default, whatever is asked, and run on to the next decision."""
    view = store.view(True)
    if view.fight:
        call = "end" if view.fight.result else "round", ()
    elif store.paused:
        call = "continue", ((view.prompt.key, ""),)
    else:
        call = view.menu[0].call
    store.play(Input(*call, "DECISIONS"), players=True)


def outcomes(store):
    return {one.name: one.outcome for one in leads(store.scene).values() if one.name}


@pytest.mark.parametrize(
    ("rules", "last", "days"),
    [
        ("thar", "Three Hundred Years", 200),
        ("island", "Lift the Lid", 40),
        ("province", "Paper Burns", 40),
    ],
)
def test_enter_alone_follows_a_sample_to_its_end(tmp_path, hexcrawl, rules, last, days):
    hexcrawl("new", tmp_path / "c", "--rules", rules, "--solo", "--sample", "--seed", 1)
    # The lease allows time for a good route, and Enter takes a leisurely one.
    file = tmp_path / "c" / "campaign.toml"
    file.write_text(file.read_text("utf-8").replace("due = 49", "due = 200"), "utf-8")
    store = Store(tmp_path / "c")
    while outcomes(store).get(last) != "done" and store.scene.game.day < days:
        enter(store)
    assert outcomes(store).get(last) == "done"


def world(**more):
    return {
        "rules": "thar",
        "solo": True,
        "house": {"moments": False},
        "start": {"hex": "0303", "rations": 20, "coin": 20, "seed": 1},
        "map": {"legend": {"g": "grassland"}, "terrain": "ggggg\n" * 5},
        "party": [{"name": "Ada", "role": "guide", "survival": 4, "hp": 20}],
    } | more


def test_a_thread_waits_for_enough_of_those_that_it_needs(game):
    threads = {name: {"text": "Go.", "heard": True} for name in ("One", "Two", "Three", "All")}
    threads["All"] |= {"needs": ["One", "Two", "Three"], "enough": 2, "ending": "Bells ring."}
    played = game(world(threads=threads))
    played.do("thread done=One")
    played.do("rest")
    assert outcomes(Store(played.folder))["All"] == ""
    played.do("thread done=Three")
    played.do("rest")
    assert outcomes(Store(played.folder))["All"] == "done"


def test_a_late_thread_tells_what_comes_of_it(game):
    late = {"text": "Go.", "heard": True, "due": 1, "too_late": "The sea comes in."}
    store = Store(game(world(threads={"Lease": late})).folder)
    store.play(Input("rest"))
    store.play(Input("rest", (), "DECISIONS"))
    while store.view(True).prompt.card.title != "Too late: Lease":
        enter(store)
    assert store.view(True).prompt.card.text == "The sea comes in."


def test_a_lone_guide_hunts_and_spots(game):
    tower = {"name": "Tower", "kind": "landmark", "dc": 1}
    store = Store(game(world(hexes={"0302": {"features": [tower]}})).folder)
    assert "hunt" in [one.label for one in store.view(True).menu]
    store.play(Input("travel", (("bearing", "N"), ("navigate", "20"))))
    assert "Tower" in store.scene.exploration(store.scene.party.at).found


@pytest.mark.parametrize(("rations", "asked"), [(2, ["thread", "buy"]), (20, ["thread"])])
def test_a_visit_meets_people_first_and_asks_only_for_what_is_short(game, rations, asked):
    sheet = world(hexes={"0303": {"settlement": True}}, people={"Bo": {"hex": "0303"}})
    store = Store(game(sheet | {"start": sheet["start"] | {"rations": rations}}).folder)

    def visit():
        store.play(Input("visit", (), "DECISIONS"), players=True)
        while store.paused:
            yield store.view(True).prompt.key
            enter(store)

    assert list(visit()) == asked
    assert list(visit()) == ["buy"]
