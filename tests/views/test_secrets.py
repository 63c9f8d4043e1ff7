"""Two games that differ only in secrets look the same to the players, at every moment."""

import copy
import json
import shlex
from random import Random

import msgspec
import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, hex_at
from hexcrawl_tui.basics.tables import Table
from hexcrawl_tui.files import exporters
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views import data, prose
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.grid import LINK_KINDS
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.specs import KINDS

SIDE = 9
HEXES = [hex_at(column, row) for row in range(1, SIDE + 1) for column in range(1, SIDE + 1)]
LEGEND = {"g": "grassland", "f": "forest", "h": "hills"}
# A method that is added to a view needs a line here, or the test fails.
ARGUMENTS = {
    **dict.fromkeys(
        ("log", "hexes", "keyed_hexes", "described_hexes", "marked_hexes", "settlements"), ((),)
    ),
    "terrain_rows": ((),),
    **dict.fromkeys(
        ("label", "terrain", "tile", "key", "detail", "history", "region"),
        tuple((h,) for h in HEXES),
    ),
    "preview": (("0101",), ("0909",), ("0506",), ("1205",)),
    "character_state": (("Bryn",), ("Cade",)),
    "table_summary": (("encounters",), ("none such",)),
    "check_request": (("go", (("to", "0101"),)), ("set", (("cleared", "vault"),))),
    **dict.fromkeys(("terrain_spec", "lineage"), tuple((name,) for name in LEGEND.values())),
    "only": ((HEXES[::3],),),
    "names": tuple((kind,) for kind in KINDS),
    **dict.fromkeys(
        ("progress", "clock", "holdings", "opinion", "memories", "whereabouts"),
        (("The Guild",), ("Edda",), ("The Carts",), ("The Errand",), ("Stranger",)),
    ),
    "links": tuple((kind,) for kind in LINK_KINDS),
    "flow": tuple((hex, bearing) for hex in HEXES for bearing in ("NE", "SW")),
}

REQUESTS = [
    *(f"go to={hex}" for hex in (*HEXES[::4], "1205")),
    *(f"set {key}={hex}" for key in ("hide", "believed") for hex in HEXES[::4]),
    *(
        f"set {key}={name}"
        for key in ("cleared", "uncleared", "hide")
        for name in ("vault", "secret", "0101:secret", "'secret landmark'", "0505:x")
    ),
    "set reveal=secrets", "set reveal=0101:secrets", "set x=1", "unschedule text=secret",
    "unschedule text=x", "roll table='secret tabel'", "roll table=x", "rumour about=x", "visit",
    "search", "search for=x", "rename old=x new=vault hex=0505", "continue x=1",
    "encounter creature='secret best'",
    "attack target=9", "fight creature=secret", "fight feature=vault",
]  # fmt: skip


def plain(value):
    def other(thing):
        if hasattr(thing, "__next__"):
            return list(thing)
        if isinstance(thing, LandView):
            return [thing.tile(hex) for hex in thing.hexes()]
        if isinstance(thing, Table):
            return thing.spec
        return "a function" if callable(thing) else getattr(thing, "text", None) or tuple(thing)

    return msgspec.to_builtins(value, enc_hook=other, order="deterministic")


def answer(method, *arguments):
    try:
        return method(*arguments)
    except Refusal as refusal:
        return f"Refused: {refusal}"


def attributes(store, players):
    view = store.view(players)
    seen = {"visible_entries": plain(view.visible_entries(store.view(False).log()))}
    for holder in (view, view.land, view.situation):
        for name in dir(holder):
            if (
                not name.startswith("_")
                and name != "visible_entries"
                and getattr(holder, name) not in (view.land, view.situation)
            ):
                value = getattr(holder, name)
                value = (
                    [answer(value, *some) for some in ARGUMENTS[name]] if callable(value) else value
                )
                seen[f"{type(holder).__name__}.{name}"] = plain(value)
    for name in ("state", "land", "key", "world", "tables", "creatures", "log", "fight"):
        seen[f"{name} as JSON"] = plain(getattr(data, name)(view))
        seen[f"{name} as text"] = list(getattr(prose, name)(view))
    return seen


def exports(store, players=True):
    return {one[:2]: exporters.render(store.view(players), one) for one in exporters.FORMATS}


def replies(store):
    """What the players are told when they ask, one request after another, about things unknown."""
    told = {}
    for line in REQUESTS:
        action, *words = shlex.split(line)
        request = Input(action, tuple(tuple(word.split("=")) for word in words), "ALWAYS")
        try:
            store.play(request, players=True)
            told[line] = store.undo()
        except Refusal as refusal:
            told[line] = f"Refused: {refusal}"
    return told


def assert_alike(first, second):
    for name in first:
        assert first[name] == second[name], name
    assert "SECRET" not in repr([*first.values(), *second.values()])


def assert_twins_look_alike(hexcrawl, stores):
    assert_alike(*(exports(store) for store in stores))
    assert exports(stores[0], players=False) != exports(stores[1], players=False)
    for store in stores:
        store.write()
    for what in ("state", "map", "key", "people", "tables", "creatures", "log", "fight"):
        for form in ((), ("--json",)):
            first, second = (hexcrawl("show", s.folder, what, "--players", *form) for s in stores)
            assert first == second
            if stores[0].campaign.solo:
                first, second = (hexcrawl("show", s.folder, what, *form) for s in stores)
                assert first == second


def campaign(random, rules, solo):
    layout = Layout(random.choice(["flat", "pointy"]), random.choice(["even", "odd"]))
    keys = {}
    for hex in HEXES:
        kinds = [kind for kind in ("landmark", "hidden") if random.random() < 0.6]
        features = [
            {"name": f"{kind} {hex}", "kind": kind, "text": "Old.", "sector": number}
            for number, kind in enumerate(kinds, random.randint(1, 5))
        ]
        keys[hex] = {"name": f"Name {hex}", "text": f"Text {hex}", "features": features}
        keys[hex]["settlement"] = hex == "0505" or random.random() < 0.1
    rows = [
        {"text": "Calm.", "quiet": True},
        {"text": "Wolves.", "perception": 12, "creature": "Wolf"},
    ]
    return {
        "rules": rules,
        "solo": solo,
        "start": {"hex": "0505", "rations": 40, "seed": random.randrange(1000)},
        "map": {
            **layout._asdict(),
            "legend": LEGEND,
            "terrain": ["".join(random.choices("ggggfh", k=SIDE)) for _ in range(SIDE)],
            "roads": ["0504 0505 0506"],
        },
        "regions": {"Home": {"hexes": [h for h in HEXES if layout.distance(h, "0505") < 3]}}
        | {hex: {"hexes": [hex]} for hex in HEXES if layout.distance(hex, "0505") >= 3},
        "hexes": keys,
        "party": [{"name": "Bryn", "role": "guide"}, {"name": "Cade", "role": "spotter"}],
        "rumours": [
            {"text": f"Talk of vault {n}.", "about": "vault" * (n == 0), "false": n > 0}
            for n in range(20)
        ],
        "about": "The Guild has sent for you.",
        "factions": {"The Guild": {"text": "Carters."}},
        "people": {"Edda": {"hex": "0505", "role": "reeve", "want": "Peace"}},
        "bands": {"The Carts": {"route": ["0504", "0506"], "text": "Carts.", "sign": "Ruts."}},
        "threads": {"The Errand": {"text": "Go.", "hex": "0506", "heard": True, "person": "Edda"}},
        "tables": {"encounters": {"rows": rows}},
        "house": {"steps": [{"name": "Omens", "text": "Look up."}]},
    }


def written(sheet):
    return sheet | {"map": sheet["map"] | {"terrain": "\n".join(sheet["map"]["terrain"])}}


def with_other_secrets(sheet, random, world):
    """Changes everything that the party has not learnt by the end of its game."""
    twin, layout = (
        copy.deepcopy(sheet),
        Layout(sheet["map"]["orientation"], sheet["map"]["shifted"]),
    )
    sights = [sight for _, some in world.party_map.items() for sight in some]
    seen = {sight.source for sight in sights}
    mapped = {sight.source for sight in sights if sight.level >= SightLevel.MAPPED}
    entered = {sight.source for sight in sights if sight.level is SightLevel.VISITED}
    rows = [list(row) for row in twin["map"]["terrain"]]
    for number, hex in enumerate(HEXES):
        key, site = twin["hexes"][hex], world.party_exploration.get(hex)
        if hex not in seen:
            rows[number // SIDE][number % SIDE] = "x"
        if hex not in mapped:
            key["settlement"] = not key["settlement"]
        for feature in key["features"]:
            feature |= {"note": "SECRET", "links": ["0101"], "faction": "SECRET cult"}
            if not site or feature["name"] not in site.found:
                feature |= {"name": f"SECRET {feature['kind']}", "text": "SECRET"}
        landmarks = [one["name"] for one in key["features"] if one["kind"] == "landmark"]
        if "SECRET landmark" in landmarks or hex not in entered:
            key["text"] = "SECRET"
            # A solo explorer's map names the settlements of the province.
            if not (sheet["rules"] == "province" and key["settlement"] and hex in mapped):
                key["name"] = "SECRET"
        if random.random() < 0.5:
            key["features"].append({"name": f"SECRET {hex}", "kind": "secret"})
        key["note"] = "SECRET"
    unmapped = [hex for hex in HEXES if hex not in mapped]
    pairs = [f"{a} {b}" for a in unmapped for b in layout.neighbours(a) if b in unmapped]
    twin["map"]["terrain"] = ["".join(row) for row in rows]
    for kind in LINK_KINDS:
        twin["map"][kind] = [*twin["map"].get(kind, ()), *random.sample(pairs, 9)]
    twin["map"]["legend"] = LEGEND | {"x": "swamp"}
    twin["events"] = [{"text": "SECRET", "day": 900}] + [
        {"text": "SECRET", "hex": hex, "encounter": random.random() < 0.5} for hex in unmapped
    ]
    twin["regions"] = {
        name: region | ({"name": "SECRET"} if name in unmapped else {})
        for name, region in twin["regions"].items()
    }
    far, secret = unmapped[0], {"text": "SECRET", "note": "SECRET"}
    twin["factions"]["The Guild"] |= {
        "note": "SECRET", "goal": "SECRET", "home": far, "holds": [far], "leader": "Stranger",
        "clock": [{"days": 900, "news": "SECRET"}],
    }  # fmt: skip
    twin["people"]["Edda"] |= {"note": "SECRET", "faction": "SECRET cult", "creature": "Noble"}
    twin["bands"]["The Carts"] |= {"note": "SECRET", "faction": "SECRET cult"}
    twin["threads"]["The Errand"] |= {"note": "SECRET"}
    twin["factions"]["SECRET cult"] = twin["bands"]["SECRET band"] = secret
    twin["people"]["Stranger"] = secret | {"hex": far}
    twin["threads"]["SECRET job"] = secret | {"source": far, "hex": "0505", "person": "Edda"}
    twin["hexes"]["0505"]["links"] = [far]
    twin["rumours"][0]["false"] = True
    twin["hexes"][unmapped[0]]["features"].append({"name": "vault", "kind": "secret"})
    for row in twin["tables"]["encounters"]["rows"]:
        row["note"] = "SECRET"
    if not sheet["solo"]:  # A solo player chooses the tables to roll by name.
        twin["tables"]["SECRET table"] = {"rows": [{"text": "SECRET"}]}
        twin["tables"]["encounters"]["rows"][1]["creature"] = "SECRET beast"
    twin["creatures"] = {"SECRET beast": {"ac": 3, "stats": "SECRET", "treasure": "hoard"}}
    twin["house"]["steps"][0]["text"] += " SECRET" * (not sheet["solo"])
    return twin | {"note": "SECRET"}


def next_input(store, random):
    """One key at a time, as in the app, so that most moments are in the middle of a step."""
    view = store.view(False)
    if store.paused:
        values = [option.value for option in view.prompt.options]
        answer = random.choice(values) if view.prompt.key == "bearing" else ""
        if "oracle" in values:  # A solo player who engages with a card is meant to learn its note.
            answer = values[0]
        return Input("continue", ((view.prompt.key, answer),), random.choice(STOPS))
    choices = [one.call for one in view.menu if one.call.action not in ("wait", "remake", "search")]
    order = random.choice([*choices, *[one for one in choices if one.action == "travel"] * 5])
    return Input(order.action, order.answers, "ALWAYS")


STOPS = ("ALWAYS", "ALWAYS", "DECISIONS", "NEVER")
GM_ASIDES = (
    Input("note", (("text", "SECRET"), ("public", "no"))),
    Input("roll", (("dice", "d100"), ("public", "no"))),
    Input("schedule", (("text", "SECRET too"), ("day", "800"))),
)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("solo", [False, True], ids=["with a GM", "solo"])
@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_secrets_make_no_difference_to_the_players(game, hexcrawl, rules, solo, seed):
    random = Random(f"{rules} {solo} {seed}")
    sheet = campaign(random, rules, solo)
    sheet["map"] |= {"rivers": ["0405 0505 0605"], "trails": ["0505 0605"], "fords": ["0505 0405"]}
    if rules == "island":  # A clue is a secret that is meant to be told.
        sheet["tables"]["clue"] = {"rows": [{"text": "Tracks."}]}
    if rules == "province":  # And so is a sign.
        sheet["house"]["pool"] = 24
    with Store(game(written(sheet), name="first").folder, writing=True) as first:
        moments = []
        while len(moments) < 20:
            try:
                first.play(input := next_input(first, random))
            except Refusal:
                continue
            moments.append((input, attributes(first, players=True), bool(first.paused)))
        assert {paused for *_, paused in moments} == {True, False}
        twin = with_other_secrets(sheet, random, first.view(False).scene.world)
        with Store(game(written(twin), name="second").folder, writing=True) as second:
            for input, seen, _ in moments:
                second.play(input)
                second.play(random.choice(GM_ASIDES))
                assert_alike(seen, attributes(second, players=True))
            assert "SECRET" in json.dumps([*exports(second, players=False).values()])
            assert_alike(*(replies(store) for store in (first, second)))
            assert_twins_look_alike(hexcrawl, (first, second))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("solo", [False, True], ids=["with a GM", "solo"])
def test_a_lost_party_cannot_tell_where_it_is_or_what_was_rolled(game, hexcrawl, solo, seed):
    random = Random(seed)
    sheet = campaign(random, "thar", solo) | {"bands": {}}  # Only one twin might meet it.
    sheet["map"] |= {"terrain": ["g" * SIDE] * SIDE, "roads": []}
    sheet["hexes"] = {
        hex: {"name": "SECRET", "features": [{"name": f"SECRET {hex}", "dc": 90}]}
        for hex in HEXES
        if hex != "0505"
    }
    sheet["tables"]["encounters"] = {"dice": "d20", "rows": [{"roll": "1-20", "text": "Crows."}]}
    folders = [game(written(sheet), name=name).folder for name in ("left", "right")]
    with Store(folders[0], writing=True) as left, Store(folders[1], writing=True) as right:
        bearing = random.choice(left.campaign.layout.bearings)
        for _ in range(3):
            for store, veer in ((left, "1"), (right, "20")):
                dice = ("navigate", "1"), ("veer", veer), ("encounter", veer)
                store.play(Input("travel", (("bearing", bearing), *dice), "ALWAYS"))
            while left.paused:
                assert_alike(attributes(left, players=True), attributes(right, players=True))
                for store in (left, right):
                    store.play(Input("continue", ((store.paused.prompt.key, ""),), "ALWAYS"))
            assert left.view(False).land.here != right.view(False).land.here
            assert_alike(attributes(left, players=True), attributes(right, players=True))
            for store in (left, right):
                store.play(Input("rest"))
        assert_alike(replies(left), replies(right))
        assert_twins_look_alike(hexcrawl, (left, right))


@pytest.mark.parametrize("solo", [False, True], ids=["with a GM", "solo"])
@pytest.mark.parametrize("rules", ["thar", "island"])
def test_a_pinned_encounter_looks_like_a_rolled_one(game, rules, solo):
    sheet = campaign(Random(0), rules, solo) | {"hexes": {}, "rumours": []}
    sheet["map"]["terrain"] = ["g" * SIDE] * SIDE
    wolves = {"rows": [{"text": "Wolves."}]}
    sheet["tables"] = {"encounters": wolves, "terrain grassland": wolves}
    pinned = sheet | {"events": [{"text": "Wolves.", "hex": "0506", "encounter": True}]}
    seen = []
    for name, one in (("rolled", sheet), ("pinned", pinned)):
        store = Store(game(written(one), name=name).folder)
        answers = [("bearing", store.campaign.layout.bearing("0505", "0506"))]
        answers += [("encounter", "14")] * (name == "rolled" and rules == "island")
        store.play(Input("travel", tuple(answers)))
        assert store.view(True).encounter.text == "Wolves."
        seen.append(attributes(store, players=True))
    assert_alike(*seen)


def test_a_fight_tells_the_players_none_of_the_foes_figures(game, hexcrawl):
    sheet = campaign(Random(0), "thar", solo=False) | {"hexes": {}, "rumours": []}
    sheet["party"][0] |= {"hp": 30, "ac": 12, "attack": "Sword +5 1d8"}
    creatures = {
        "Hound": {"ac": 10, "hp": 12, "attacks": [{"name": "Bite", "bonus": 3, "damage": "1d6"}]},
        "SECRET": {
            "ac": 14, "hp": 14, "morale": 12, "traits": ["SECRET"], "stats": "SECRET",
            "attacks": [{"name": "SECRET", "bonus": 5, "damage": "2d8", "effect": "SECRET"}],
        },
    }  # fmt: skip
    lines = [
        "travel bearing=S", "fight", "initiative Bryn=40 Cade=30", "attack roll=15 damage=2",
        "attack damage=6", "attack roll=18 damage=4", "attack roll=10", "attack roll=2",
        "adjust who=2 condition=prone", "attack damage=20", "morale roll=t2", "end",
    ]  # fmt: skip
    stores = []
    for name, creature in creatures.items():
        row = {"text": "Shapes in the mist.", "creature": name, "number": "2", "perception": 30}
        twin = sheet | {"creatures": {name: creature}, "tables": {"encounters": {"rows": [row]}}}
        twin["map"] = sheet["map"] | {"orientation": "flat"}
        stores.append(Store(game(written(twin), name=f"twin {len(stores)}").folder, writing=True))
    with stores[0], stores[1]:
        for action, *words in map(str.split, lines):
            for store in stores:
                store.play(Input(action, tuple(tuple(word.split("=")) for word in words)))
            assert_alike(*(attributes(store, players=True) for store in stores))
            if action == "adjust":
                assert stores[0].view(True).fight.fighter("Foe 1").looks == "bloodied"
                assert_alike(*(replies(store) for store in stores))
                assert_twins_look_alike(hexcrawl, stores)
        assert_twins_look_alike(hexcrawl, stores)


@pytest.mark.parametrize("rules", ["thar", "province", "5e"])
def test_a_solo_player_earns_one_note_and_no_other(game, hexcrawl, rules):
    sheet = campaign(Random(0), rules, solo=True) | {"rumours": [], "house": {"moments": False}}
    sheet |= {"factions": {}, "people": {}, "threads": {}, "bands": {}}
    well = {"name": "Well", "text": "Deep.", "note": "It is a chimney."}
    tower = {"name": "Tower", "text": "Tall."}
    secrets = {"note": "SECRET", "creature": "Wolf", "gives": {"coin": 9, "when": "SECRET"}}
    crypt = {"name": "SECRET", "kind": "secret", "note": "SECRET"}
    twins = (
        sheet | {"hexes": {"0505": {"features": [well, tower]}}},
        sheet | {
            "hexes": {"0505": {"note": "SECRET", "features": [well, tower | secrets, crypt]}},
            "factions": {"SECRET league": {"text": "SECRET"}},
            "people": {"SECRET man": {"hex": "0909"}},
            "threads": {"SECRET job": {"text": "SECRET", "source": "0909"}},
        },
    )  # fmt: skip
    lines = [
        "approach what=Tower", "continue card=on", "approach what=Well",
        "continue card=look try=20", "continue outcome=on", "oracle oracle=11",
    ]  # fmt: skip
    stores = [Store(game(written(one), name=f"twin {n}").folder) for n, one in enumerate(twins)]
    for action, *words in map(str.split, lines):
        answers = tuple(tuple(word.split("=")) for word in words)
        for store in stores:
            store.play(Input(action, answers, "DECISIONS"), players=True)
        assert_alike(*(attributes(store, players=True) for store in stores))
    assert "It is a chimney." in [one.text for one in stores[1].view(True).log()]
