"""Whole generated worlds: that they hang together, and can be checked and rerolled."""

import re

import msgspec
import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.specs import Faction, Situation
from tests.conftest import Game
from tests.generation.measures import CROSSING, assert_on_target, share
from tests.generation.test_places import BLEMISH, SHIPPED, TABLES


@pytest.fixture
def new(hexcrawl, tmp_path):
    def make(options="", seed=1, name="world"):
        hexcrawl("new", tmp_path / name, "--seed", seed, *options.split())
        return Game(tmp_path / name, hexcrawl)

    return make


def places(played):
    """Each feature with its hex, but for the landmark that a settlement is."""
    key = played.show("key")
    return [(hex["label"], one) for hex in key for one in hex["features"] if one["text"]]


def prose(value):
    if isinstance(value, dict):
        for key, item in value.items():
            is_prose = key in ("text", "note", "news", "goal", "want", "sign", "trouble")
            yield from [item] if is_prose else prose(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from prose(item)


def assert_hangs_together(true_map, keys):
    situation = true_map.stored_situation
    words = list(prose(msgspec.to_builtins([keys, situation])))
    assert [text for text in words if BLEMISH.search(text)] == []
    for name, hex in re.findall(r"(\w+) \((\d{4})\)", " ".join(words)):
        there = true_map.stored_key(hex)
        assert any(one.name.endswith(name) for one in (there, *there.features)), (name, hex)
    for hex, key in keys.items():
        for one in key.features:
            assert one.faction in ("", *situation.factions)
            assert one.person in ("", *situation.people)
            assert all(true_map.stored_key(link).features and link != hex for link in one.links)
            assert len(one.parts) in (0, 3, 4, 5, 6, 7)
            assert true_map.rivers(hex) or not CROSSING.search(one.name)
    for thread in situation.threads.values():
        there = [one.name for one in true_map.stored_key(thread.hex).features]
        assert there and thread.about in ("", *there)
        assert thread.person in situation.people


@pytest.mark.parametrize("seed", [101, 102, 103])
def test_a_region_meets_its_targets(new, seed):
    played = new(seed=seed)
    assert_on_target([one for _, one in places(played)])
    played.hexcrawl("check", played.folder)
    true_map = Store(played.folder).scene.true_map
    keys, situation = true_map.campaign.keys, true_map.situation
    assert_hangs_together(true_map, keys)
    assert share("The talk puts it" in one.text for one in situation.rumours) < 1 / 3
    assert len(situation.factions) == 3
    for faction in situation.factions.values():
        assert faction.goal and faction.rival and len(faction.clock) >= 3
        assert situation.people[faction.leader].hex == faction.home
        assert all(step.news and step.feature.text for step in faction.clock)
    assert situation.bands and all(one.sign for one in situation.bands.values())
    for hex, key in keys.items():
        if key.settlement:
            assert key.trouble and any(one.source == hex for one in situation.threads.values())
            assert 2 <= sum(one.hex == hex for one in situation.people.values()) <= 3


@pytest.mark.parametrize("explored", [0, 4])
def test_a_long_walk_through_provinces_meets_the_targets(new, explored):
    played, met, stream = new("--rules province", seed=104), {}, Stream("walk")
    path = played.folder / "campaign.toml"
    path.write_text(path.read_text("utf-8").replace("deadly = true", "deadly = false"), "utf-8")
    played.do("set boat=yes rations=10000")
    while len(met) < 300:
        played.do(f"travel bearing={stream.choice(['SE', 'NE', 'SE', 'S'])}")
        for _ in range(explored):
            played.do("explore")
        met |= {(hex, one["name"]): one for hex, one in places(played)}
    assert_on_target(list(met.values()))
    true_map = Store(played.folder).scene.true_map
    assert_hangs_together(true_map, dict(true_map.world.keys.items()))
    for hex in filter(true_map.is_land, true_map.hexes()):
        tables = true_map.campaign.tables
        own = tables.first(f"encounters {name}" for name in true_map.lineage(hex))
        allowed = {row.text for row in (*own.rows, *tables["encounters faction"].rows)}
        assert {row.text for row in true_map.encounters(hex).rows} <= allowed


def test_a_regions_encounters_are_those_of_each_hexs_terrain(new):
    true_map = Store(new().folder).scene.true_map
    for hex in true_map.hexes():
        assert true_map.encounters(hex).name.split()[-1] in true_map.lineage(hex)


def test_density_decides_how_full_the_hexes_are(new):
    made = (new(f"--density {name}", name=name) for name in ("sparse", "normal", "dense"))
    sparse, normal, dense = (len(places(one)) for one in made)
    assert sparse * 1.3 < normal < dense / 1.2


@pytest.mark.parametrize(
    ("tone", "other"), [("grim", "wry"), ("wondrous", "grim"), ("wry", "grim")]
)
def test_tone_decides_which_rows_are_dealt(new, tone, other):
    text = " ".join(one["text"] for _, one in places(new(f"--tone {tone}")))
    rows = [row for name in ("any", "detail", "occupant") for row in TABLES[f"feature {name}"].rows]
    told = [row.tags for row in rows if row.text in text]
    assert sum(tone in tags for tags in told) > 2 * sum(other in tags for tags in told)


@pytest.mark.parametrize("size", ["", "--size 20x15", "--size 60x60"])
def test_no_island_has_a_secret_feature(new, size):
    assert "secret" not in {one["kind"] for _, one in places(new(f"--rules island {size}"))}


def test_each_true_map_has_the_situation_of_its_own_world(new):
    scene = Store(new("--size 60x60").folder).scene
    for name in ("Wardens", "Reavers", ""):
        copy = scene.copy()
        if name:
            copy.world.situations["an area"] = Situation({name: Faction()})
        added = copy.true_map.situation.factions.keys() - scene.campaign.situation.factions.keys()
        assert added == ({name} if name else set())


def test_a_huge_map_gets_its_situations_a_block_at_a_time(new):
    played, twin = new("--size 60x60"), new("--size 60x60", name="twin")
    true_map = Store(played.folder).scene.true_map
    far = [hex for hex in true_map.hexes() if true_map.is_unfilled(hex)][400::700]
    keys = {hex: true_map.key(hex) for hex in far}
    assert true_map.situation == true_map.campaign.situation
    assert len(true_map.stored_situation.factions) > len(true_map.situation.factions) + len(far)
    assert_hangs_together(true_map, dict(true_map.campaign.stock.keys))
    assert Store(played.folder).scene.true_map.stored_situation == true_map.stored_situation

    played.do(f"set at={far[0]}")
    assert Store(played.folder).scene.true_map.situation != true_map.campaign.situation
    played.do("undo")
    assert Store(played.folder).scene.true_map.situation == true_map.campaign.situation
    other = Store(twin.folder).scene.true_map
    texts = {hex: other.key(hex).features[0].text[:20] for hex in reversed(far)}
    assert texts == {hex: key.features[0].text[:20] for hex, key in keys.items()}


def test_filling_a_map_that_the_gm_wrote_sets_nothing_moving(game):
    rows = "g" * 12 + "\n"
    played = game({"map": {"stock": True, "legend": {"g": "grassland"}, "terrain": rows * 9}})
    assert len(places(played)) > 100
    situation = Store(played.folder).scene.true_map.stored_situation
    assert situation == type(situation)()


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ('[factions.Owls]\nleader = "Nobody"', "factions.Owls.leader"),
        ('[factions.Owls]\nclock = [{ days = 3, hex = "0909" }]', "hex"),
        ('[people.Ann]\nfaction = "Owls"', "people.Ann.faction"),
        ('[bands.Geese]\nroute = ["0101", "C9"]', "bands.Geese.route"),
        ('[threads.Go]\ntext = "Go."\nopens = ["Come"]', "threads.Go.opens"),
        ('[threads.Go]\ntext = "Go."\nhex = "0101"\nabout = "Well"', "threads.Go.about"),
        ('[hexes.0101]\nfeatures = [{ name = "Well", links = ["0505"] }]', "links"),
        ('[hexes.0101]\nfeatures = [{ name = "Well", person = "Ann" }]', "person"),
    ],
)
def test_check_finds_what_leads_nowhere(game, written, place):
    start = '[[party]]\nname = "Bryn"\n[map]\nlegend = { g = "grassland" }\nterrain = "gg"\n'
    played = game(start + written)
    message = played.hexcrawl("check", played.folder, status=2).err
    assert place in message and "1 problem" in message


@pytest.mark.parametrize("what", ["lair", "seat", "secret", "town", "leader", "region"])
def test_a_reroll_leaves_nothing_pointing_nowhere_and_can_be_undone(new, what):
    played = new()
    before, text = load(played.folder), (played.folder / "campaign.toml").read_bytes()
    situation, faction = before.situation, next(iter(before.situation.factions.values()))
    lair = next(one for one in situation.threads.values() if one.source == before.start)
    secret = next(one.about for one in situation.rumours if one.heard)
    arguments = {
        "lair": ("place", lair.hex, lair.about),
        "seat": ("place", faction.home),
        "secret": ("place", before.feature_hexes[secret.lower()][0], secret),
        "town": ("place", before.start),
        "leader": ("person", faction.leader),
        "region": ("region", before.start),
    }
    played.hexcrawl("reroll", played.folder, *arguments[what], "--seed", 5)
    played.hexcrawl("check", played.folder)
    true_map = Store(played.folder).scene.true_map
    after = true_map.campaign
    assert_hangs_together(true_map, after.keys)
    if what == "leader":
        assert after.situation.people[faction.leader].text != situation.people[faction.leader].text
    else:
        old, fresh = (
            {one.name for k in c.keys.values() for one in k.features} for c in (before, after)
        )
        assert len(old - fresh) > 10 if what == "region" else 1 <= len(old - fresh) <= 2
        written = (played.folder / "campaign.toml").read_text(encoding="utf-8")
        assert [name for name in old - fresh if re.search(rf"\b{name}\b", written)] == []
    played.do("undo")
    assert (played.folder / "campaign.toml").read_bytes() == text


def test_a_rerolled_place_is_renamed_at_the_start_of_a_line_and_in_events(new):
    played = new()
    before, file = load(played.folder), played.folder / "campaign.toml"
    lair = next(one for one in before.situation.threads.values() if one.source == before.start)
    with file.open("a", encoding="utf-8") as end:
        end.write(f'[[rumours]]\ntext = "Mind:\\n{lair.about} is cursed."\n')
        end.write(f'[[events]]\nday = 9\ntext = "{lair.about} burns."\n')
    played.hexcrawl("reroll", played.folder, "place", lair.hex, lair.about, "--seed", 5)
    after = load(played.folder)
    (name,) = {one.name for one in after.keys[lair.hex].features} - {
        one.name for one in before.keys[lair.hex].features
    }
    assert after.spec.rumours[-1].text == f"Mind:\n{name} is cursed."
    assert after.spec.events[-1].text == f"{name} burns."


def test_a_place_that_play_made_can_be_rerolled_and_keeps_the_name_that_others_use(new):
    played = new("--rules province")
    thread = next(iter(Store(played.folder).scene.true_map.situation.threads.values()))
    command = "reroll", played.folder, "place", thread.hex, thread.about
    assert "--gm" in played.hexcrawl(*command, status=2).err
    before = dict(places(played))[thread.hex]
    played.hexcrawl(*command, "--gm")
    after = dict(places(played))[thread.hex]
    assert (after["name"], after["faction"]) == (
        thread.about,
        before["faction"] or after["faction"],
    )
    assert after["text"] != before["text"]
    played.hexcrawl("check", played.folder)


@pytest.mark.parametrize("seed", [4817, 105])
def test_a_regions_story_agrees_with_itself(new, seed):
    true_map = Store(new("--size 20x15", seed=seed).folder).scene.true_map
    keys, situation = true_map.campaign.keys, true_map.situation
    held = {row.name for name in SHIPPED if name.startswith("held ") for row in TABLES[name].rows}
    for faction in situation.factions.values():
        assert {part.name for part in keys[faction.home].features[0].parts} <= held
    for key in keys.values():
        for one in key.features:
            assert not re.search(r"(?m)^\([^)]* (the|an?|of|in|to)\)", one.note)
            if one.faction and "The trouble at" in one.note:
                assert one.faction.removeprefix("The ") in one.note
        assert not (key.trouble and re.match(r"(He|She|It|They) ", key.note))
    words = [word for name in situation.people for word in name.split()]
    assert len(set(words)) >= len(words) - 2


def test_the_key_names_skills_and_destinations_as_a_reader_would(new, tmp_path):
    played = new("--size 20x15", seed=92)
    played.hexcrawl("export", played.folder, "key", "--gm", "--to", tmp_path / "key.md")
    key = (tmp_path / "key.md").read_text("utf-8")
    assert re.search(r"Check: [A-Z]", key) and not re.search(r"Check: [a-z]", key)
    assert "Leads to" in key and not re.search(r"Leads to:\W* (.+), \1 \(", key)


@pytest.mark.parametrize("options", ["--size 20x15", "--rules 5e --size 20x15", "--rules island"])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_two_places_of_a_region_are_named_for_the_same_word(new, options, seed):
    """A name that its row spells out, such as Bell Tower, may share a word with a rolled one."""
    spelt = {row.name for name in TABLES.names() for row in TABLES[name].rows}
    words = {row.text for row in TABLES["place word"].rows}
    stems = sorted((row.text for row in TABLES["settlement stem"].rows), key=len, reverse=True)
    key = new(options, seed).show("key")
    names = [one["name"] for hex in key for one in hex["features"] if one["name"] not in spelt]
    firsts = [name.split()[0] for name in names]
    towns = [hex["name"] for hex in key if hex["settlement"] and " " not in hex["name"]]
    prefixes = [word for word in firsts if word in words]
    prefixes += [next(filter(town.startswith, stems)) for town in towns]
    assert prefixes and sorted(prefixes) == sorted(set(prefixes))
