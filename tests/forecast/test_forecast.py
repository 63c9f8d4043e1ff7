"""Forecasts, checked against sums done on paper and against the secrets they must not use."""

import json
import multiprocessing
from itertools import islice

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.forecast.outlook import report_lines
from hexcrawl_tui.game.forecast.trips import SharedRoutes
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from tests.journeys.lands import land, opened

RULES = ["thar", "island", "province"]


def forecast(played, to, *options):
    return json.loads(played.hexcrawl("forecast", played.folder, to, "--json", *options).out)


def about(chance):
    """Over three standard errors at 1,000 trips."""
    return pytest.approx(chance, abs=0.05)


def finished(store, to, trips=10):
    simulation = store.forecast(to, trips)
    assert list(simulation.run())[-1] == 1
    return simulation.outlook()


def test_a_sure_journey_at_each_pace(game):
    """Leaving grass, forest, swamp and grass costs 7. A day pays 1, or 2 at a hustle."""
    paces = forecast(game(land("gfsgg")), "0501", "--trips", 5)["paces"]
    assert {name: (one["days"]["median"], one["days"]["p90"]) for name, one in paces.items()} == {
        "explore": (7, 7), "hustle": (4, 4), "sneak": (7, 7),
    }  # fmt: skip
    assert paces["hustle"]["food"]["median"] == 8
    assert not any(paces["explore"]["chances"].values())


def test_thar_chances_agree_with_sums(game):
    """Two passes, with +0 against DC 10: lost in 1 - 0.55^2. There is one day's food, and the
    hunter has +4 against DC 15 on the second day. One row in four is an encounter."""
    party = [{"name": "Bryn", "role": "guide"}, {"name": "Cade", "role": "hunter", "survival": 4}]
    rows = [{"text": "Quiet", "quiet": True, "weight": 3}, "Wolves"]
    campaign = land(
        "ggggg " * 5, start="0203", rations=2, party=party, tables={"encounters": {"rows": rows}}
    )
    pace = forecast(game(campaign), "0403", "--trips", 1000, "--pace", "explore")["paces"][
        "explore"
    ]
    assert pace["days"]["histogram"] == {"2": 1000}
    assert pace["encounters"] == pytest.approx(0.5, abs=0.07)
    assert pace["chances"] == {
        "lost": about(1 - 0.55**2), "hunger": about(0.5), "exhaustion": pace["chances"]["hunger"],
        "encounter": about(1 - 0.75**2), "astray": about(1 - 0.64**2), "never": 0,
    }  # fmt: skip


def test_island_days_agree_with_sums(game):
    """Two steps a day. The first has one look-alike beside it, and +0 fails DC 12 in 11 of 20.
    From there the party gets back on course and arrives on day 2, or strays to where it began."""
    campaign = land("ggf .g.", "island", sure=False)
    campaign["map"]["shifted"] = "odd"
    pace = forecast(game(campaign), "0301", "--trips", 1000, "--pace", "normal")["paces"]["normal"]
    assert pace["chances"]["lost"] == about(0.55)
    assert pace["days"]["histogram"]["1"] / 1000 == about(0.45)
    assert pace["days"]["histogram"]["2"] / 1000 == about(0.55 * 0.45 + 0.55**2 * 0.45)
    assert (pace["days"]["median"], pace["days"]["p90"]) == (2, 3)


def test_a_party_that_starves_never_arrives(game):
    played = game(land("g" * 12, rations=0))
    pace = forecast(played, "1201", "--trips", 3)["paces"]["explore"]
    assert (pace["chances"]["never"], pace["days"]["median"]) == (1, None)
    assert (
        "100% never arrive" in played.hexcrawl("forecast", played.folder, "1201", "--trips", 3).out
    )


def test_hunger_in_a_province(game):
    pace = forecast(game(land("gggg", "province", rations=4)), "0401", "--trips", 3)["paces"]
    assert pace["steady"]["days"]["median"] == 3
    assert pace["steady"]["food"]["median"] == 6
    assert pace["steady"]["chances"]["hunger"] == pace["steady"]["chances"]["exhaustion"] == 1


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("solo", [False, True])
def test_the_game_is_untouched_at_every_prompt(game, rules, solo):
    campaign = land("fgfgg " * 3, rules, sure=False, solo=solo, house={}, tables={})
    store, twin = (opened(game(campaign, name=name)) for name in "ab")
    for _ in range(14):
        finished(store, "0503", trips=2)
        paused = store.paused
        action = "continue" if paused else store.rules.menu(store.scene)[0].call.action
        input = Input(action, ((paused.prompt.key, ""),) if paused else (), "ALWAYS")
        assert store.play(input) == twin.play(input)
        assert (store.scene.game, store.scene.world.contents) == (
            twin.scene.game,
            twin.scene.world.contents,
        )


def test_the_command_writes_nothing(game):
    played = game(land("gggg"))
    played.do("travel")
    before = {path: path.read_bytes() for path in played.folder.iterdir()}
    forecast(played, "0401", "--trips", 2)
    assert {path: path.read_bytes() for path in played.folder.iterdir()} == before


@pytest.mark.parametrize("rules", RULES)
def test_secrets_change_no_solo_forecast(game, rules):
    far = "g" * 10 if rules == "province" else "gg"  # A province is known for eight hexes.
    goal = f"{len(far) + 3:02}01"
    plain = land(f"{far}ggg " * 3, rules, sure=False, solo=True, house={})
    secret = land(
        f"{far}s~ " * 3, rules, sure=False, solo=True, house={},
        tables={"encounters": {"rows": ["Wolves"]}, "combat jungle": {"rows": ["Apes"]}},
        hexes={"0201": {"features": [{"name": "Idol"}]}},
        events=[{"day": 2, "text": "Ambush", "encounter": True}],
    )  # fmt: skip
    secret["start"]["seed"] = 2
    one, other = (game(campaign, name=str(n)) for n, campaign in enumerate((plain, secret)))
    assert forecast(one, goal, "--trips", 10) == forecast(other, goal, "--trips", 10)


@pytest.mark.parametrize("stops", ["NEVER", "DECISIONS"])
def test_nor_does_being_lost(game, stops):
    """Between passes, and in mid-step with the veer rolled."""
    outlooks = []
    for veer in ("1", "10"):
        campaign = land("fffffff " * 7, start="0304", sure=False, solo=True)
        store = opened(game(campaign, name=veer))
        store.play(Input("travel", (("bearing", "E"), ("navigate", "20"))))
        store.play(Input("rest"))
        if stops == "DECISIONS":
            store.play(Input("travel", (("bearing", "E"), ("navigate", "20"))))
            store.play(Input("rest"))
        store.play(Input("travel", (("bearing", "E"), ("navigate", "1"), ("veer", veer)), stops))
        if store.paused:
            store.scene.state.paid = 2  # so that the pass will come out by its veer
        assert bool(store.paused) == (stops != "NEVER")
        outlooks.append(finished(store, "0704"))
    assert outlooks[0] == outlooks[1]


@pytest.mark.parametrize("rules", NAMES)
@pytest.mark.parametrize("solo", [False, True])
def test_other_processes_give_the_same_forecast(hexcrawl, tmp_path, monkeypatch, rules, solo):
    hexcrawl(
        "new",
        folder := tmp_path / "new",
        "--rules",
        rules,
        "--seed",
        5,
        *(["--solo"] if solo else []),
    )
    store = Store(folder)
    scene = store.scene
    goal = next(filter(scene.true_map.is_land, scene.layout.ring(scene.party.at, 2)))
    alone = finished(store, goal)
    monkeypatch.setattr("hexcrawl_tui.game.forecast.simulation.LONG", 0)
    assert finished(store, goal) == alone
    assert not multiprocessing.active_children()


def test_cancelling_ends_the_other_processes(game):
    running = opened(game(land("gggg"))).forecast("0401", 50_000).run()
    next(running)
    assert multiprocessing.active_children()
    running.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("rules", ["thar", "island", "oldschool", "jungle"])
def test_sharing_routes_changes_no_forecast(hexcrawl, tmp_path, monkeypatch, rules):
    hexcrawl("new", folder := tmp_path / "new", "--rules", rules, "--seed", 6)
    store = Store(folder)
    scene = store.scene
    goal = next(filter(scene.true_map.is_land, scene.layout.ring(scene.party.at, 5)))
    shared = finished(store, goal, 25)
    monkeypatch.setattr(SharedRoutes, "MAX_ROUTES", 0)
    assert finished(store, goal, 25) == shared


def test_it_can_be_cancelled_and_read(game):
    store = opened(game(land("gggg")))
    simulation = store.forecast("0401", 100)
    assert list(islice(simulation.run(), 2))[-1] == 0.02
    lines = report_lines(simulation.outlook(), 40)
    assert "Explore, 2 trips" in lines and "  Time: 3 days." in lines
    assert max(map(len, lines)) <= 40


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(["0301"], "open water"), (["0101"], "already"), (["0201", "--trips", "0"], "--trips"),
     (["0201", "--pace", "gallop"], "no pace"), (["yonder"], "not a hex")],
)  # fmt: skip
def test_refusals(game, hexcrawl, arguments, why):
    assert why in hexcrawl("forecast", game(land("gg~")).folder, *arguments, status=2).err
