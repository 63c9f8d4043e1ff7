"""What a solo player is told and sent after: notes, rumours, news, and the reason to travel."""

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.game.rules.common.searching import whereabouts
from hexcrawl_tui.game.rules.common.solo.notes import without_rulings
from hexcrawl_tui.game.views.articles import articles
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.records import Lead
from tests.solo.test_choices import card_text
from tests.solo.test_solo_play import WELL, press, world

QUIET = {"text": "", "quiet": True}
KEEP = {"name": "The Keep", "major": True}
TOWN = {"0303": {"name": "Mill", "settlement": True}}


def labels(prompt):
    return [one.label for one in prompt.options]


def run_to(store, title, action):
    """Begin an action, and take every default as far as the card with a title."""
    prompt = press(store, action)
    while not (prompt.card and prompt.card.title == title):
        assert store.paused
        prompt = press(store, **{prompt.key: ""})
    return prompt


def finish(store):
    while store.paused:
        press(store, **{store.view(True).prompt.key: ""})


def town_with(game, rumour, rules="thar", hexes=None):
    more = {"hexes": TOWN | (hexes or {}), "rumours": [rumour], "house": {"moments": False}}
    return game(world(rules, row=QUIET, **more))


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("It is a code (DC 11 Investigation): goods at 0304.", "It is a code: goods at 0304."),
        ("The lock has a needle: DC 13 Dexterity, or 2d4 damage.", "The lock has a needle."),
        (
            "It is mould. DC 13 Constitution, or 2d6 damage; fire kills it.",
            "It is mould. Fire kills it.",
        ),
        ("(A pit) It is deep.\n(A rope) DC 9 Athletics.", "A pit: It is deep."),
        ("He hears a truth, and needs DC 13 Wisdom to leave.", "He hears a truth."),
        ("Dash: DC12 Dexterity.\nA fall is 1d6.\nIt is steep.", "It is steep."),
        (
            "It heals 2d8 (once). 'Go!' says Mr. Ash; do.",
            "It heals 2d8 (once). 'Go!' says Mr. Ash; do.",
        ),
    ],
)
def test_a_note_keeps_what_is_so_and_loses_what_to_roll(note, told):
    assert without_rulings(note) == told


def test_a_closer_look_tells_no_dc(game):
    played = game(world(features=[WELL | {"note": "It can be climbed (DC 13 Athletics)."}]))
    assert "It can be climbed." in played.do("approach card=look try=20")


@pytest.mark.parametrize("rules", ["thar", "province", "5e"])
def test_a_rumour_that_says_where_can_be_followed(game, rules):
    store = Store(town_with(game, {"text": "Lights.", "hex": "0305"}, rules).folder)
    assert labels(run_to(store, "A rumour", "visit")) == ["go on", "follow it"]
    press(store, card="accept")
    finish(store)
    assert store.view(True).menu[0].detail == "to 0305"
    for _ in range(20):
        if store.scene.party.plan:
            store.play(Input(*store.view(True).menu[0].call, "DECISIONS"), players=True)
            finish(store)
    assert store.scene.party.believed == "0305"


@pytest.mark.parametrize(("die", "hexes"), [("20", 3), ("1", 0)])
def test_the_way_to_any_other_can_be_asked(game, die, hexes):
    well = {"0305": {"features": [WELL]}}
    store = Store(town_with(game, {"text": "A well.", "about": "The Well"}, hexes=well).folder)
    assert labels(run_to(store, "A rumour", "visit")) == ["go on", "ask the way"]
    assert press(store, card="accept", **{"try": die}).card.text
    finish(store)
    assert [len(one.left) for one in leads(store.scene).values()] == [hexes]


def test_gossip_does_not_send_the_party_back_to_where_it_has_been(game):
    played = town_with(game, {"text": "They hire at the well.", "hex": "0304"})
    played.do("set at=0304")
    played.do("set at=0303")
    store = Store(played.folder)
    assert labels(run_to(store, "A rumour", "visit")) == ["go on"]
    finish(store)
    assert "follow a thread" not in [one.label for one in store.view(True).menu]


def test_a_factions_deed_is_told_on_the_road_and_can_be_followed(game):
    clock = [{"days": 1, "hex": "0304", "news": "The Ash League has burnt the ford."}]
    played = game(world(row=QUIET, factions={"The Ash League": {"clock": clock}}))
    played.do("wait days=3")
    store = Store(played.folder)
    prompt = run_to(store, "News", "rest")
    assert card_text(prompt) == "The Ash League has burnt the ford. It points to 0304."
    assert labels(prompt) == ["go on", "follow it"]
    finish(store)
    assert store.view(True).situation.thread_hexes == {"0304"}
    league = articles(store.view(True), "factions")
    assert [one.summary for one in league] == ["last heard of on day 5"]


def test_the_power_in_a_province_is_a_known_faction(tmp_path, hexcrawl):
    hexcrawl("new", tmp_path / "c", "--rules", "province", "--seed", 2)
    store = Store(tmp_path / "c")
    power = next(iter(store.scene.true_map.situation.factions))
    assert list(store.view(True).situation.known.factions) == [power]


@pytest.mark.parametrize("rules", NAMES)
def test_a_reason_to_travel_leads_some_way_off_and_to_no_hopeless_foe(game, rules):
    nests = [{"name": f"Nest {n}", "text": "Eggs.", "creature": "Roc"} for n in range(4)]
    rows = [*nests, {"name": "The Den", "text": "Fur.", "creature": "Rat", "number": 1}]
    tables = {name: {"rows": rows} for name in ("secret", "secret grassland")}
    keeps = {f"0{x}0{y}": {"features": [KEEP]} for x in range(1, 6) for y in range(1, 5)}
    played = game(world(rules, tables=tables, hexes=keeps))
    played.do("begin")
    scene = Store(played.folder).scene
    reason = next(one for one in leads(scene).values() if one.name)
    assert reason.about == "The Den"
    assert scene.layout.distance(scene.party.at, reason.hex) > 1
    assert reason.hex not in keeps


@pytest.mark.parametrize(("dice", "level"), [("20 20", 0), ("1 1", 1)])
def test_finding_a_way_wards_off_the_exhaustion(game, dice, level):
    played = game(world("province", house={"pool": 1}))
    prompt = press(store := Store(played.folder), "forage", pool="1", complication="1")
    assert "A level of exhaustion. " in card_text(prompt)
    assert "Find a way (Survival 25%)" in card_text(prompt)  # with the disadvantage that it brings
    press(store, card="shelter", **{"try": dice})
    finish(store)
    assert store.scene.member(store.scene.travellers[0]).exhaustion == level


def test_a_true_rumour_on_a_map_that_is_filled_as_needed_leads_somewhere(tmp_path, hexcrawl):
    hexcrawl("new", tmp_path / "c", "--rules", "5e", "--solo", "--size", "120x120", "--seed", 2)
    scene = Store(tmp_path / "c").scene
    far = next(hex for hex in scene.layout.ring(scene.party.at, 30) if scene.true_map.is_land(hex))
    scene.true_map.bring_into_play(far)
    sought = [one for one in scene.true_map.situation.rumours if one.about and not one.false]
    assert len(sought) > len([one for one in scene.campaign.spec.rumours if one.about])
    assert all(whereabouts(scene, Lead(one.text, one.about)) for one in sought)


def test_a_hexs_history_has_what_was_done_there_and_not_the_telling_of_it(game):
    job = {"text": "Go.", "hex": "0303", "about": "The Well", "heard": True, "ending": "At last."}
    people = {"Ivo": {"hex": "0303", "text": "Floury."}}
    played = game(world(features=[WELL], threads={"Job": job}, people=people))
    told = played.do("approach what='The Well' card=look try=20")
    assert "It is a chimney." in told
    assert told.index("Floury.") < told.index("At last.") < told.index("150 experience")
    history = Store(played.folder).view(True).land.history("0303")
    assert [memo.text for memo in history] == ["Found: The Well", "Done: Job."]


def test_what_a_place_tells_of_its_person_is_not_told_twice(game):
    forge = {"name": "Forge", "text": "A forge. He is sooty.", "note": "A spy.", "person": "Ivo"}
    people = {"Ivo": {"hex": "0303", "text": "He is sooty.", "note": "A spy."}}
    told = game(world(features=[forge], solo=False, people=people)).text("log")
    assert "Ivo, indifferent." in told
    assert (told.count("He is sooty."), told.count("A spy.")) == (1, 1)


def test_a_faction_is_known_once_a_note_has_named_it(game):
    well = WELL | {"note": "The Ash League dug it."}
    played = game(world(features=[well], factions={"The Ash League": {}}))
    assert not Store(played.folder).view(True).situation.known.factions
    played.do("approach card=look try=20")
    assert list(Store(played.folder).view(True).situation.known.factions) == ["The Ash League"]


def job_at_a_keep(game):
    keep = {"name": "The Keep", "parts": [{"name": "Hall", "creature": "Storm Giant"}]}
    job = {"text": "Go.", "hex": "0303", "about": "The Keep", "heard": True}
    rumours = [{"text": "A well.", "about": "The Well", "heard": True}]
    return game(world(features=[keep], threads={"Job": job}, rumours=rumours))


def test_enter_does_not_go_straight_back_to_what_it_has_turned_from(game):
    store = Store(job_at_a_keep(game).folder)
    assert store.view(True).menu[0].call.action == "delve"
    assert press(store, "delve").default == "back"
    finish(store)
    assert store.view(True).menu[0].call.action == "travel"


def test_enter_does_not_keep_a_lost_party_searching_for_a_place_that_it_has_found(game):
    played = job_at_a_keep(game)
    played.do("set at=0304 believed=0303 --gm")
    assert Store(played.folder).view(True).menu[0].call.action == "travel"
