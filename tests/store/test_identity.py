"""Editing a thing's words never makes it a new thing, and events are told when they fall due."""

import shutil
import tomllib

import pytest
import tomli_w

from hexcrawl_tui.files.editing import party
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.game.rules.common import identity
from tests.saved.make import HERE
from tests.store.table import QUIET, act, answer, prompt, snapshot, texts, until

TIDE, MENDED = "The spring tide floods the causway.", "The spring tide floods the causeway."
HERALD = (
    "A herald in the colours of the Margrave rides in at dawn, and reads out from a long scroll"
)
BRANDY, DIGGING = "The brandy comes in undr the ground.", "Nobody digs near the well."
BRYN = {"name": "Bryn", "role": "guide", "survival": 3}
CADE = {"name": "Cade", "role": "spotter"}
WELL = {"name": "Old Well", "text": "A ring of stones."}
CELLAR = {"name": "Cellar", "kind": "secret", "text": "Steps go down."}
RUMOURS = [{"text": BRANDY, "about": "Cellar"}, {"text": DIGGING, "about": "Cellar"}]


@pytest.fixture
def plain(game):
    return lambda **parts: game(tomllib.loads(QUIET) | parts)


def rewrite(game, **parts):
    path = game.folder / "campaign.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    path.write_text(tomli_w.dumps(data | parts), encoding="utf-8")


def here(*features):
    return {"0303": {"features": list(features)}}


def events(game, *options):
    return [(e["day"], e["text"]) for e in game.show("log", *options) if e["kind"] == "event"]


def heard(game):
    return [one["text"] for one in game.show()["rumours"]]


def statuses(game):
    return {name: one["status"] for name, one in game.show()["party"].items()}


# Events


@pytest.mark.parametrize("occasion", [{"day": 2}, {"hex": "0303"}, {"day": 2, "hex": "0303"}])
@pytest.mark.parametrize("words", [MENDED, "No road is left above the spring tide."])
def test_an_edited_event_does_not_happen_again(plain, occasion, words):
    game = plain(events=[{"text": TIDE, **occasion}])
    game.do("rest")
    rewrite(game, events=[{"text": words, **occasion}])
    game.do("rest")
    assert [text for _, text in events(game)] == [TIDE]


def test_a_different_event_in_the_same_hex_happens(plain):
    game = plain(events=[{"hex": "0303", "text": TIDE}])
    game.do("rest")
    rewrite(game, events=[{"hex": "0303", "text": "A bell tolls in the marsh."}])
    assert "A bell tolls" in game.do("rest")


def test_events_are_edited_added_removed_and_reordered_at_once(plain):
    def day_2(*texts):
        return [{"day": 2, "text": text} for text in texts]

    game = plain(events=day_2(TIDE, "Geese go ovr."))
    game.do("rest")
    rewrite(game, events=day_2("A bell tolls.", "Geese go over.", MENDED))
    game.do("rest")
    assert [text for _, text in events(game)] == [TIDE, "Geese go ovr.", "A bell tolls."]


@pytest.mark.parametrize("endings", [(": war.", ": a tax."), (".", ".")])
def test_events_that_begin_alike_both_happen(plain, endings):
    game = plain(events=[{"day": 2, "text": HERALD + ending} for ending in endings])
    game.do("rest")
    assert events(game) == [(2, HERALD + ending) for ending in endings]


def test_an_event_that_is_given_a_day_to_come_happens_then(plain):
    game = plain(events=[{"day": 2, "text": TIDE}])
    game.do("rest")
    rewrite(game, events=[{"day": 1, "text": TIDE}])
    game.do("rest")
    rewrite(game, events=[{"day": 4, "text": TIDE}])
    game.do("rest")
    assert events(game) == [(2, TIDE), (4, TIDE)]


def test_an_event_that_is_cut_and_later_put_back_has_still_happened(plain):
    game = plain(events=[{"day": 2, "text": TIDE}])
    for written in ([], [{"day": 2, "text": TIDE}], [{"day": 2, "text": MENDED}]):
        game.do("rest")
        rewrite(game, events=written)
    game.do("rest")
    assert events(game) == [(2, TIDE)]


def test_an_id_says_that_an_event_is_new(plain):
    game = plain(events=[{"day": 2, "text": TIDE, "id": "first"}])
    game.do("rest")
    rewrite(game, events=[{"day": 2, "text": MENDED, "id": "second"}])
    game.do("rest")
    assert events(game) == [(2, TIDE), (3, MENDED)]


def test_undo_and_redo_cross_an_edit(plain):
    game = plain(events=[{"day": 2, "text": TIDE}])
    game.do("rest")
    rewrite(game, events=[{"day": 2, "text": MENDED}])
    for line in ("rest", "undo", "undo", "redo", "redo", "undo", "rest"):
        game.do(line)
    assert events(game) == [(2, TIDE)]
    for line in ("undo", "undo", "rest"):
        game.do(line)
    assert events(game) == [(2, MENDED)]


def test_events_that_the_date_passes_over_are_told_at_once_and_in_order(plain):
    game = plain(events=[{"day": day, "text": f"Feast {day}."} for day in (12, 10, 15)])
    assert "Feast 10." in game.do("set day=14")
    assert events(game) == [(14, "Feast 10."), (14, "Feast 12.")]
    game.do("undo")
    assert events(game) == []


@pytest.mark.parametrize("line", ["set at=0101", f'schedule day=+0 text="{TIDE}"'])
def test_an_event_for_here_and_now_is_told_at_once(plain, line):
    game = plain(events=[{"hex": "0101", "text": TIDE}])
    game.do(line)
    assert (events(game), game.show()["in_progress"]) == ([(1, TIDE)], None)


def test_a_pinned_encounter_still_waits_for_its_roll(plain):
    game = plain(events=[{"hex": "0101", "text": "Wolves", "encounter": True}])
    assert "Wolves" not in game.do("set at=0101")
    assert "Wolves" in game.do("rest")


def test_a_solo_game_opens_with_its_first_days_event(plain):
    assert events(plain(solo=True, events=[{"day": 1, "text": TIDE}])) == [(1, TIDE)]


def test_the_first_days_event_waits_for_the_gm_but_stops_no_script(plain):
    game = plain(events=[{"day": 1, "text": TIDE}])
    assert TIDE in game.text()
    assert TIDE not in game.text("--players") + game.text("log", "--players")
    game.do("rest")
    assert (events(game, "--players"), game.show()["day"]) == ([(1, TIDE)], 2)


def test_players_learn_of_an_event_when_the_gm_has_told_it(plain, open_store):
    store = open_store(plain(events=[{"day": 10, "text": TIDE}]).folder)
    act(store, "set", "ALWAYS", day=14)
    assert prompt(store).card.text == TIDE
    assert store.view(True).prompt.card is None
    assert TIDE not in [entry.text for entry in store.view(True).log()]
    answer(store)
    assert (next(store.view(True).log()).text, store.paused) == (TIDE, None)


# Rumours and features


def test_two_rumours_about_one_feature_are_both_heard_and_both_followed_up(plain):
    game = plain(hexes={"0303": {"settlement": True, "features": [CELLAR]}}, rumours=RUMOURS)
    game.do("visit")
    game.do("search search=1")
    game.do("visit")
    assert sorted(heard(game)) == [DIGGING, BRANDY]
    game.do("search search=6")
    assert [one["done"] for one in game.show()["rumours"]] == [True, True]


def test_a_heard_rumour_shows_its_new_words_in_its_old_place(plain):
    game = plain(hexes=here(CELLAR), rumours=RUMOURS)
    game.do("rumour about=cellar")
    game.do("rumour about=cellar")
    mended = BRANDY.replace("undr", "under")
    fresh = {"text": "The abbot has a twin.", "about": "Cellar"}
    rewrite(game, rumours=[fresh, RUMOURS[1], RUMOURS[0] | {"text": mended}])
    assert heard(game) == [mended, DIGGING]
    game.do("rumour about=cellar")
    assert heard(game) == [mended, DIGGING, fresh["text"]]


@pytest.mark.parametrize("about", ["", "Cellar"])
def test_a_different_rumour_in_a_heard_ones_place_is_not_heard(plain, about):
    game = plain(rumours=[{"text": DIGGING, "about": about}])
    game.do(f'rumour text="{DIGGING}" about={about}')
    rewrite(game, rumours=[{"text": "The abbot has a twin.", "about": about}])
    assert heard(game) == [DIGGING]


def test_a_renamed_feature_stays_found_and_cleared_and_a_new_one_is_neither(plain):
    game = plain(hexes=here(WELL, CELLAR))
    game.do('set cleared="Old Well"')
    rewrite(game, hexes=here({"name": "Old Wall", "kind": "hidden"}, WELL | {"name": "Pit"}))
    assert game.show()["found"] == ["Pit"]
    assert "Pit (landmark, cleared)" in game.text()


@pytest.mark.parametrize("about", ["Cellar", "Undercroft"])
@pytest.mark.parametrize("early", [True, False])
def test_a_rumour_leads_to_its_renamed_feature(plain, about, early):
    game = plain(hexes=here(CELLAR), rumours=RUMOURS[:1])
    game.do("rumour about=Cellar" if early else "rest")
    rumours = [{"text": BRANDY, "about": about}]
    rewrite(game, hexes=here(CELLAR | {"name": "Undercroft"}), rumours=rumours)
    game.do("rumour about=Undercroft")
    game.do("search search=6")
    assert (game.show()["found"], heard(game)) == (["Undercroft"], [BRANDY])


# The party and the house rules


def test_renamed_characters_keep_their_state_and_a_newcomer_has_none(plain):
    odo = {"name": "Odo", "history": 2}
    game = plain(party=[BRYN, CADE, odo, {"name": "Wren"}])
    game.do("set dead=Cade behind=Odo exhaustion.Bryn=2")
    renamed = [odo | {"name": "Otto"}, CADE | {"name": "Mab"}, BRYN | {"name": "Aldous"}]
    rewrite(game, party=[{"name": "Jade", "stealth": 5}, *renamed, {"name": "Wren"}])
    assert statuses(game) == {
        "Jade": "", "Otto": "left behind", "Mab": "dead", "Aldous": "", "Wren": "",
    }  # fmt: skip
    assert game.show()["party"]["Aldous"]["exhaustion"] == 2


def test_a_different_character_in_a_dead_ones_place_is_alive(plain):
    game = plain()
    game.do("set dead=Cade")
    rewrite(game, party=[BRYN, {"name": "Jade", "role": "hunter", "stealth": 2}])
    assert statuses(game) == {"Bryn": "", "Jade": ""}


def test_a_character_added_on_screen_is_never_one_that_was_removed(plain, open_store):
    store = open_store(plain(party=[BRYN, {"name": "Cade"}]).folder)
    act(store, "set", dead="Cade")
    store.edit("removing", party.remove_character(store.campaign, "Cade"))
    store.edit("adding", party.add_character(store.campaign, name="Odo"))
    assert [one.status for one in store.view(False).party] == ["", ""]
    store.undo()
    store.undo()
    assert [one.status for one in store.view(False).party] == ["", "dead"]


def test_a_recruit_who_is_given_a_sheet_is_not_the_dead_one_whose_skills_they_have(plain):
    game = plain(party=[BRYN])
    game.do("set dead=Bryn")
    game.do("recruit names=Odo")
    rewrite(game, party=[BRYN | {"name": "Odo"}])
    assert statuses(game) == {"Odo": ""}


@pytest.mark.parametrize("new", [CADE | {"name": "Odo"}, {"name": "Odo", "history": 4}])
def test_rename_carries_progress_over_whether_or_not_it_is_needed(plain, new):
    game = plain()
    game.do("set dead=Cade")
    rewrite(game, party=[BRYN, new])
    game.do("rename old=Cade new=Odo")
    assert statuses(game) == {"Bryn": "", "Odo": "dead"}


def test_rename_carries_over_a_feature_that_is_wholly_rewritten(plain):
    game = plain(hexes=here(WELL))
    game.do("rest")
    rewrite(game, hexes=here({"name": "Pit", "kind": "hidden"}))
    assert "Pit" not in game.show()["found"]
    game.do('rename old="Old Well" new=Pit hex=0303')
    assert game.show()["found"] == ["Pit"]


@pytest.mark.parametrize(
    ("edited", "levels"),
    [
        ([BRYN | {"name": "Odo", "mount": {"name": "Crumb"}}, CADE], [2, 0]),
        ([BRYN, CADE | {"mount": {"name": "Biscuit"}}], [0, 2]),
        ([BRYN | {"mount": {"name": "Thunder", "speed": 80}}, CADE], [0, 0]),
    ],
)
def test_a_mounts_exhaustion_is_its_own(plain, edited, levels):
    game = plain(party=[BRYN | {"mount": {"name": "Biscuit"}}, CADE])
    game.do("set mount.Bryn=2")
    rewrite(game, party=edited)
    assert [one["mount_exhaustion"] for one in game.show()["party"].values()] == levels


def test_a_renamed_supply_is_not_refilled(plain):
    water = {"start": 20, "each": 1}
    game = plain(house={"supplies": {"Watr": water}})
    game.do("rest")
    rewrite(game, house={"supplies": {"Oil": {"start": 5}, "Waterskins": water}})
    assert game.show()["supplies"] == {"Oil": 5, "Waterskins": 18}


def test_a_renamed_daily_step_is_not_done_twice(plain):
    step = {"name": "Fen fevr", "every": "day", "text": "Check for fever."}
    game = plain(house={"steps": [step]})
    assert "Check for fever." in game.do("travel bearing=S")
    rewrite(game, house={"steps": [step | {"name": "Ague"}]})
    assert "Check for fever." not in game.do("rest")


def test_a_step_that_is_renamed_while_it_is_asked_goes_on(plain, open_store):
    step = {"name": "Fevr", "after": "start", "check": "constitution", "who": "everyone"}
    store = open_store(plain(house={"steps": [step]}).folder)
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "fevr.Bryn")
    answer(store, 20)
    store.edit("a name", [Change(("house", "steps", 0, "name"), "Fever")])
    assert prompt(store).key == "fever.Cade"


# The app, and older saves


def test_an_edit_by_hand_is_followed_while_the_app_is_open(plain, open_store):
    game = plain(events=[{"day": 2, "text": TIDE}])
    store = open_store(game.folder)
    act(store, "rest")
    act(store, "set", dead="Cade")
    rewrite(game, events=[{"day": 2, "text": MENDED}], party=[BRYN, CADE | {"name": "Odo"}])
    assert store.refresh()
    before = snapshot(store)
    assert before["state"]["party"]["Odo"]["status"] == "dead"
    act(store, "rest")
    assert MENDED not in texts(store)
    store.undo()
    assert snapshot(store) == before


def test_nothing_is_compared_or_stored_again_without_an_edit(plain, open_store, monkeypatch):
    store = open_store(plain(events=[{"day": 9, "text": TIDE}], rumours=RUMOURS).folder)
    act(store, "rest")
    monkeypatch.delattr(identity, "_groups")
    act(store, "rest")
    world = next(store.save.turns()).world
    assert not (world and world.things)


@pytest.mark.parametrize("played_first", [False, True])
def test_a_save_in_format_1_is_followed_through_edits(plain, played_first):
    game = plain()
    shutil.copytree(HERE / "before-edits", game.folder, dirs_exist_ok=True)
    if played_first:
        game.do("note text=Hello")
    told, path = events(game), game.folder / "campaign.toml"
    text = path.read_text(encoding="utf-8")
    for old, new in (
        ("causway", "causeway"), ("geese", "grey geese"), ("undr", "under"),
        ("Old Wel", "Old Well"), ("Cadwaller", "Cadwallader"),
    ):  # fmt: skip
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    game.do("rest")
    assert events(game) == [*told, (3, HERALD + ": a tax.")]  # Format 1 took it for the other.
    assert heard(game) == [BRANDY.replace("undr", "under"), "A made-up tale."]
    assert statuses(game) == {"Bryn": "", "Cadwallader": "dead"}
    assert "Old Well (landmark, cleared)" in game.text()
