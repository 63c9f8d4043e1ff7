"""Clocks, bands, threads, people and insides, in a small world that is written by hand."""

import pytest

from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.common.moving_world import bands, clocks, people
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.store.store import Store
from tests.journeys.lands import CALM, QUIET
from tests.store.table import act

LEAGUE, DOGS = "The Ash League", "The Miller's Dogs"
CHAIN = {"name": "The Chain", "text": "A chain bars the ford.", "faction": LEAGUE, "dc": 0}
CLOCK = [
    {"days": 10, "hex": "0301", "feature": CHAIN, "takes": True, "news": "The ford is chained."},
    {"days": 20, "hex": "0201", "text": "Ashes.", "ruins": True, "news": "Otter is burnt."},
]
PARTS = [
    {"name": "Crawl", "text": "Low.", "check": "Athletics", "dc": 12, "damage": "1d6"},
    {"name": "Niche", "kind": "choice", "check": "history", "dc": 12, "gives": {"coin": 7}},
    {"name": "Runes", "kind": "clue"},
    {"name": "Den", "kind": "prize", "creature": "Wolf", "number": 2, "gives": {"coin": 80}},
]


def world(rules="thar", **more):
    """A town, a village, a ford and a barrow in a row."""
    barrow = {"name": "The Barrow", "parts": PARTS}
    return {
        "rules": rules,
        "solo": False,
        "start": {"hex": "0101", "seed": 1, "rations": 900, "coin": 0},
        "map": {"orientation": "pointy", "legend": {"g": "grassland"}, "terrain": "gggggg"},
        "party": [{"name": "Odo", "hp": 20, "traits": ["pathfinder"]}],
        "tables": {"encounters": QUIET},
        "house": CALM.get(rules, {}),
        "hexes": {
            "0101": {"name": "Mill", "settlement": True, "trouble": "The dogs have gone."},
            "0201": {"name": "Otter", "settlement": True, "text": "Thatch."},
            "0401": {"features": [barrow]},
        },
        "factions": {LEAGUE: {"clock": CLOCK}},
        "people": {"Ivo": {"hex": "0101", "role": "miller", "want": "His dogs", "note": "SECRET"}},
        "threads": {
            DOGS: {
                "text": "Find the dogs.", "source": "0101", "hex": "0401", "about": "The Barrow",
                "person": "Ivo", "reward": {"coin": 60}, "due": 20, "sets_back": LEAGUE,
                "opens": ["The Master"],
            },
            "The Master": {"text": "Find who called them.", "about": "The Whistling Post"},
        },
    } | more  # fmt: skip


def scene(played):
    return Store(played.folder).scene


def thread(played, name=DOGS):
    return next(one for one in leads(scene(played)).values() if one.name == name)


def players_log(played):
    return " ".join(f"{one.title} {one.text}" for one in Store(played.folder).view(True).log())


def rewrite(played, old, new):
    file = played.folder / "campaign.toml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def at_the_barrow(game, **more):
    played = game(world(**more))
    played.do(f'visit thread="{DOGS}"')
    played.do('set at=0401 reveal="The Barrow"')
    return played


# Clocks


@pytest.mark.parametrize("rules", NAMES)
def test_days_turn_the_clocks_under_every_rule_set(game, rules):
    played = game(world(rules))
    played.do("set day=10")
    assert clocks.holdings(scene(played), LEAGUE) == []
    while played.show()["day"] == 10:
        played.do("wait")
    assert clocks.holdings(scene(played), LEAGUE) == ["0301"]
    assert clocks.next_step_day(scene(played), LEAGUE) == 31


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_a_long_wait_changes_a_generated_world_alike_each_time_and_is_undone(
    hexcrawl, tmp_path, rules
):
    def waited(name):
        hexcrawl("new", tmp_path / name, "--rules", rules, "--seed", 7)
        with Store(tmp_path / name, writing=True) as store:
            act(store, "set", rations=5000)
            before, inputs = store.scene.world.contents, 0
            while store.scene.game.day < 121:
                act(store, "wait", days=121 - store.scene.game.day)
                inputs += 1
            after = store.scene.world.contents
            for _ in range(inputs):
                store.undo()
            assert store.scene.world.contents == before
        return after

    first = waited("first")
    assert any(state.changes for state in first.hex_states.values())
    assert any(clock.step for clock in first.clocks.values())
    assert first == waited("second")


def test_setting_the_day_changes_as_much_as_waiting_and_never_the_file(game):
    waiting, jumping = game(world(), name="waiting"), game(world(), name="jumping")
    written = (waiting.folder / "campaign.toml").read_bytes()
    waiting.do("wait days=120")
    jumping.do("set day=121")
    one, other = scene(waiting).world.contents, scene(jumping).world.contents
    assert (one.hex_states, one.clocks) == (other.hex_states, other.clocks)
    assert not scene(waiting).true_map.written_key("0201").settlement
    assert (waiting.folder / "campaign.toml").read_bytes() == written


def test_nothing_moves_unless_it_is_written(game):
    played = game(world(factions={LEAGUE: {"holds": ["0301"]}}))
    played.do("wait days=60")
    contents = scene(played).world.contents
    assert not (contents.hex_states or contents.clocks or contents.news)


def test_a_faction_that_is_added_later_starts_then(game):
    played = game(world(factions={LEAGUE: {}}))
    played.do("set day=100")
    rewrite(played, f'[factions."{LEAGUE}"]', f'[factions."{LEAGUE}"]\nclock = [{{days = 5}}]')
    played.do("wait")
    assert clocks.next_step_day(scene(played), LEAGUE) == 105


def test_news_comes_late_and_a_change_is_unknown_until_it_is_seen(game):
    played = game(world())
    played.do("set at=0201")
    played.do("set at=0101")
    played.do("wait days=32")
    assert "chained" in players_log(played)
    assert "burnt" not in players_log(played)
    played.do("wait")
    assert "burnt" in players_log(played)
    key = Store(played.folder).view(True).land.key("0201")
    assert (key.text, key.settlement) == ("Thatch.", True)
    assert "The place has changed. Ashes." in played.do("travel bearing=E")
    key = Store(played.folder).view(True).land.key("0201")
    assert (key.text, key.settlement) == ("Ashes.", False)


def test_clearing_a_site_sets_its_faction_back_until_it_is_rebuilt(game):
    played = game(world())
    played.do("set day=15")
    played.do('set cleared="0301:The Chain"')
    assert clocks.holdings(scene(played), LEAGUE) == []
    assert clocks.next_step_day(scene(played), LEAGUE) == 25
    played.do("wait days=20")
    assert scene(played).true_map.state("0301").cleared == ()
    assert players_log(played).count("chained") == 1


def test_the_gm_stops_starts_and_advances_a_clock(game):
    played = game(world())
    played.do("set day=5")
    played.do(f'clock stop="{LEAGUE}"')
    played.do("set day=50")
    assert clocks.next_step_day(scene(played), LEAGUE) is None
    played.do(f'clock start="{LEAGUE}"')
    assert clocks.next_step_day(scene(played), LEAGUE) == 56
    for _ in CLOCK:
        played.do(f'clock advance="{LEAGUE}"')
    assert "no step left" in played.refuses(f'clock advance="{LEAGUE}"')
    assert LEAGUE not in players_log(played)


def test_a_lair_that_is_won_fills_again_without_its_treasure(game):
    den = {"name": "Den", "creature": "Wolf", "gives": {"coin": 999}, "refills": 30, "dc": 0}
    played = game(world(hexes={"0101": {"features": [den]}}, people={}, threads={}))
    played.do("fight feature=Den")
    played.do("end outcome=won")
    assert scene(played).true_map.state("0101").cleared == ("Den",)
    played.do("set at=0201 day=31")
    assert scene(played).true_map.state("0101").cleared == ()
    assert Store(played.folder).view(True).land.detail("0101").features[0].cleared
    played.do("set at=0101")
    played.do("rest")
    assert "occupied again" in players_log(played)
    assert [one.coin for one in scene(played).true_map.state("0101").loot].count(999) == 1


# Bands

RIDERS = {"route": ["0601", "0301"], "text": "Six riders.", "sign": "Hoofprints", "leader": "Ivo"}


def test_a_band_walks_there_and_back(game):
    now = scene(game(world(bands={"Riders": RIDERS | {"days": 2}})))
    walked = []
    for now.game.day in range(1, 15, 2):
        walked.append(bands.position(now, "Riders")[:2])
    assert walked == ["06", "05", "04", "03", "04", "05", "06"]


def test_a_band_is_met_where_it_is_and_leaves_dated_signs(game):
    played = game(world(bands={"Riders": RIDERS | {"creature": "Guard"}}))
    played.do("set at=0501 day=3")
    played.do("rest")
    assert "Hoofprints. The signs are 2 days old." in players_log(played)
    assert "Riders" not in players_log(played)
    assert "Six riders" not in played.do("rest")
    assert "Six riders" in played.do("rest")
    assert scene(played).world.party_people.get("Ivo")
    played.do("fight")
    played.do("end outcome=won")
    assert bands.position(scene(played), "Riders") is None
    assert people.opinion(scene(played), "Ivo") == -2


def test_a_familiar_band_does_not_stop_a_wait_again(game):
    played = game(world(bands={"Riders": RIDERS | {"route": ["0101", "0301"]}}))
    played.do("wait days=60")
    assert played.show()["day"] == 5
    played.do("go")
    assert played.show()["day"] == 61


# Threads and people


@pytest.mark.parametrize("rules", NAMES)
def test_a_visit_tells_of_trouble_people_and_work(game, rules):
    played = game(world(rules))
    played.do("visit")
    log = players_log(played)
    assert all(words in log for words in ("dogs have gone", "Wants: His dogs", "60 gold"))
    assert "SECRET" not in log
    played.do(f'thread take="{DOGS}"')
    assert thread(played).hex == "0401"
    played.do("visit")
    assert "Last met on day 1" in players_log(played)


def test_finishing_a_thread_pays_pleases_sets_back_and_opens(game):
    played = at_the_barrow(game)
    played.do("set day=15")
    assert not thread(played).done
    played.do('set cleared="The Barrow"')
    now = scene(played)
    assert (thread(played).outcome, now.party.coin, people.opinion(now, "Ivo")) == ("done", 60, 1)
    assert clocks.clock_of(now, LEAGUE).step == 0
    played.do('thread take="the master"')
    target = scene(played).true_map.written_key(thread(played, "The Master").hex)
    assert "The Whistling Post" in [one.name for one in target.features]
    played.refuses(f'thread done="{DOGS}"')


@pytest.mark.parametrize(
    ("line", "outcome"), [("wait days=21", "late"), (f'thread drop="{DOGS}"', "dropped")]
)
def test_a_thread_that_fails_pays_nothing_and_is_remembered(game, line, outcome):
    played = game(world())
    played.do(f'visit thread="{DOGS}"')
    played.do(line)
    assert (thread(played).outcome, played.show()["coin"]) == (outcome, 0)
    told = played.do("person name=Ivo")
    assert "wary" in told
    assert DOGS in told


def test_a_search_that_finds_the_subject_pays(game):
    lost = {"text": "Find it.", "about": "Ring", "heard": True, "reward": {"coin": 5}}
    hexes = {"0101": {"features": [{"name": "Ring", "kind": "secret"}]}}
    played = game(world(hexes=hexes, threads={"Lost": lost}))
    played.do("search search=6")
    assert (thread(played, "Lost").outcome, played.show()["coin"]) == ("done", 5)


def test_players_write_their_own_thread(game):
    played = game(world())
    played.do('thread text="See the ford" hex=0201 due=9')
    assert thread(played, "See the ford").due == 10
    played.do("travel bearing=E")
    assert thread(played, "See the ford").outcome == "done"


def test_one_key_takes_up_what_a_feature_or_an_encounter_asks(game):
    row = {"name": "A widow", "asks": "Bury him", "gives": {"coin": 9, "when": "for the burial"}}
    hexes = {"0201": {"features": [{"name": "Kennel", "thread": "The Master", "dc": 0}]}}
    played = game(world("island", hexes=hexes, tables={"met": {"rows": [row]}}, people={}))
    rewrite(
        played, "[tables.met]", '[regions.all]\ncentre = "0101"\nencounters = "met"\n[tables.met]'
    )
    played.do("travel bearing=E engage=accept")
    assert not thread(played, "The Master").done
    played.do("encounter keep=accept")
    errand = thread(played, "A widow")
    assert played.show()["coin"] == 0
    played.do(f"set at={errand.hex}")
    played.do("rest")
    assert (thread(played, "A widow").outcome, played.show()["coin"]) == ("done", 9)


def test_a_settlement_tells_its_own_rumours_first(game):
    rumours = [{"text": f"From {hex}.", "source": hex} for hex in ("0601", "0201", "0101")]
    played = game(world(rumours=rumours))
    for hex in ("0101", "0201", "0601"):
        assert f"From {hex}." in played.do("visit")


def test_state_follows_renames(game):
    played = at_the_barrow(game, bands={"Riders": RIDERS})
    played.do("delve check=20 part=on part=back")
    played.do("person name=Ivo view=+2")
    played.do("set day=12")
    for old, new in (LEAGUE, "Carters"), ("Ivo", "Una"), (DOGS, "Hounds"), ("The Barrow", "Howe"):
        rewrite(played, old, new)
    played.do("note text=Renamed")
    now, hounds = scene(played), thread(played, "Hounds")
    assert (clocks.clock_of(now, "Carters").step, clocks.holdings(now, "Carters")) == (1, ["0301"])
    assert (people.opinion(now, "Una"), hounds.person, hounds.about) == (2, "Una", "Howe")
    assert now.exploration("0401").inside == {"Howe": 1}


# Insides


def test_an_inside_hurts_pays_costs_time_and_keeps_its_progress(game):
    played = at_the_barrow(game)
    played.do("delve check=1 damage=4 part=on part=back")
    now = scene(played)
    assert (now.party.members["Odo"].hp, now.game.day) == (16, 1)
    assert "Crawl" not in played.do("delve check=20")
    assert (played.show()["coin"], played.show()["day"]) == (7, 2)
    played.do("delve part=take")
    assert (thread(played).outcome, played.show()["coin"]) == ("done", 7 + 80 + 60)
    assert "nothing here" in played.refuses("delve")


@pytest.mark.parametrize(("outcome", "passed"), [("won", 4), ("fled", 3)])
def test_only_a_won_fight_passes_a_part(game, outcome, passed):
    played = at_the_barrow(game)
    played.do("delve part=on part=pass")
    with Store(played.folder, writing=True) as store:
        assert "delve" in [one.label for one in store.view(True).menu]
        act(store, "delve", "DECISIONS")
        act(store, "fight", "DECISIONS")
        act(store, "end", "DECISIONS", outcome=outcome)
        assert store.scene.exploration("0401").inside == {"The Barrow": passed}
        assert store.scene.party.coin == (60 if outcome == "won" else 0)


@pytest.mark.parametrize("rules", NAMES)
def test_every_rule_set_goes_inside(game, rules):
    played = at_the_barrow(game, rules=rules)
    played.do("delve")
    played.do("delve")
    assert thread(played).outcome == "done"


def test_someone_who_lives_in_the_wild_is_met_on_entry_and_again(game):
    played = game(world("island", people={"Una": {"hex": "0301", "text": "She is muddy."}}))
    played.do("set at=0201")
    assert "She is muddy." in played.do("travel bearing=E")
    played.do("set at=0201 day=9")
    played.do("rest")
    assert "Last met on day 1." in played.do("travel bearing=E")


def test_a_thread_about_somebody_is_done_on_finding_them(game):
    hut = {"name": "Hut", "creature": "Ogre", "person": "Ivo"}
    errand = {"text": "Ask him.", "about": "Hut", "hex": "0301", "heard": True}
    played = game(world("island", hexes={"0301": {"features": [hut]}}, threads={"Ask": errand}))
    played.do("set at=0201")
    played.do("travel bearing=E")
    assert thread(played, "Ask").outcome == "done"


def test_a_place_that_a_faction_makes_anew_can_be_gone_through_again(game):
    step = {
        "days": 9,
        "hex": "0401",
        "feature": {"name": "The Barrow", "parts": [{"name": "Gate"}]},
    }
    played = at_the_barrow(game, factions={"Masons": {"clock": [step]}})
    played.do("delve")
    played.do("delve")
    played.do("wait days=9")
    assert "Gate" in played.do("delve")


def test_names_and_hexes_that_lead_nowhere_count_as_absent(game):
    clock = [{"days": 1, "news": "Bells."}, {"days": 1, "hex": "4040", "text": "Lost."}]
    loose = {"text": "Go.", "person": "Nobody", "sets_back": "None", "opens": ["Nothing"]}
    played = game(
        world(
            factions={"Ringers": {"clock": clock}},
            bands={"Idle": {}, "Led": {"route": ["0101"], "leader": "Nobody"}},
            threads={"Loose": loose, "Far": {"text": "Go.", "hex": "4040", "about": "It"}},
        )
    )
    for line in "thread take=Loose", "thread take=Far", "thread done=Loose", "rest", "wait days=4":
        played.do(line)
    assert "Bells." in players_log(played)
    assert thread(played, "Loose").outcome == "done"


@pytest.mark.parametrize(("want", "is_told"), [("To drown the town", False), ("His dogs", True)])
def test_meeting_somebody_does_not_tell_the_players_their_factions_goal(game, want, is_told):
    ivo = {"hex": "0101", "want": want, "faction": LEAGUE}
    factions = {LEAGUE: {"goal": "To drown the town", "leader": "Ivo"}}
    played = game(world(factions=factions, people={"Ivo": ivo}))
    assert f"Wants: {want}." in played.do("visit")
    assert (want in played.text("log", "--players")) == is_told
    assert (Store(played.folder).view(True).situation.known.people["Ivo"].want == want) == is_told
