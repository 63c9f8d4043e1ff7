import msgspec
import pytest

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.world.creatures import Bestiary, Creature, bestiary
from hexcrawl_tui.world.grid import built_in_terrains

SHIPPED = Bestiary({})


def creature(**keys):
    return msgspec.convert(keys, Creature)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("WOLF", "Wolf"),
        (" dire  wolves ", "Dire Wolf"),
        ("lionesses", "Lion"),
        ("harpies", "Harpy"),
        ("liches", "Lich"),
        ("thieves", "Spy"),
        ("lizardmen", "Lizardfolk Hunter"),
        ("succubi", "Succubus"),
        ("swarms of bats", "Swarm of Bats"),
        ("will-o’-wisps", "Will-o'-Wisp"),
        ("half dragon", "Half-Dragon"),
        ("wolf pie", None),
        ("", None),
    ],
)
def test_a_name_is_found_however_it_is_written(written, name):
    assert SHIPPED.find(written) == name


@pytest.mark.parametrize(
    ("phrase", "found"),
    [
        ("2d4 wolves", ("Wolf", "2d4")),
        ("a pack of dire wolves", ("Dire Wolf", "")),
        ("[1D6 + 2] hungry, wet goblins", ("Goblin Warrior", "1d6+2")),
        ("Three giant wolf spiders", ("Giant Wolf Spider", "3")),
        ("a pair of griffins", ("Griffon", "2")),
        ("2–8 orcs", ("Orc Raider", "2d4")),
        ("2-5 ogres", ("Ogre", "1d4+1")),
        ("Wolves (2d4)", ("Wolf", "2d4")),
        ("Goblins, 3d6", ("Goblin Warrior", "3d6")),
        ("In the shadow of a rock, d4 bandits", ("Bandit", "d4")),
        ("1d4 goblins on 2 worgs", ("Goblin Warrior", "1d4")),
        ("After 2 days: wolves", ("Wolf", "")),
        ("Wolves, 30 feet away", ("Wolf", "")),
        ("a bandit's horse", ("Riding Horse", "")),
        ("A catapult and a crate", None),
    ],
)
def test_a_phrase_gives_its_creature_and_number(phrase, found):
    assert SHIPPED.mentioned(phrase) == found


def test_a_campaigns_creature_replaces_a_shipped_one_and_takes_its_aliases():
    own = Bestiary({"lion": creature(hp=3), "Goblin": creature(hp=4)})
    assert own["Lionesses"].hp == 3
    assert "Lion" not in own.creatures
    assert own.mentioned("2d6 goblins") == ("Goblin", "2d6")
    assert own["goblin warrior"].hp == 10


def test_a_campaigns_own_creature_is_found_without_reading_the_shipped_ones(monkeypatch):
    monkeypatch.delattr(bestiary, "shipped_creatures")
    monkeypatch.delattr(bestiary, "_shipped_index")
    assert Bestiary({"Eel King": creature(ac=12)})["eel kings"].ac == 12


def test_an_unknown_name_is_refused_with_a_suggestion():
    with pytest.raises(Refusal, match="Owlbear"):
        SHIPPED["Owlbaer"]


def test_plurals():
    names = ["werewolf", "Deer", "Sphinx of Lore", "Giant Fly"]
    plurals = ["Werewolves", "Deer", "Sphinxes of Lore", "Giant Flies"]
    assert [SHIPPED.plural(name) for name in names] == plurals


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Wolf", "AC 12, HP 11, speed 40, morale 7; Bite +4 (1d6+2, prone)"),
        (
            "Ghoul",
            "AC 12, HP 22, speed 30, morale 9; "
            "2 x Bite +4 (1d6+2 + 1d6) or Claw +4 (1d4+2, paralyzed (Con DC 10))",
        ),
        (
            "Adult Red Dragon",
            "AC 19, HP 256, speed 40/climb 40/fly 80, morale 9; "
            "3 x Rend +14 (1d10+8 + 2d4) or Fire Breath Dex DC 21 (17d6, recharge 5-6)",
        ),
    ],
)
def test_stat_lines(name, line):
    assert SHIPPED[name].stat_line() == line


def test_a_stat_line_shows_only_what_is_known():
    assert creature(stats="6 HP, 12 STR, bite (d8)").stat_line() == "6 HP, 12 STR, bite (d8)"
    assert creature(ac=0, speed=30, stats="HD 2").stat_line() == "AC 0, speed 30; HD 2"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"number": "lots"}, "number takes dice"),
        ({"attacks": [{"name": "Bite", "damage": "sharp"}]}, "damage takes dice"),
        ({"multiattack": ["Bite"]}, "not among its attacks"),
        ({"armor": 12}, "unknown field"),
    ],
)
def test_a_slip_is_named(keys, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        creature(**keys)


def test_every_shipped_creature_is_whole_and_adds_up():
    basic = {name for name, terrain in built_in_terrains().items() if not terrain.like}
    for name, one in SHIPPED.creatures.items():
        assert None not in (one.ac, one.perception, one.morale, one.scores), name
        assert one.hp == max(1, sum(parse_dice(one.hit_dice).span) // 2), name
        assert one.habitats and set(one.habitats) <= basic | {"river", "settlement"}, name
        assert parse_dice(one.number).span[0] >= 1, name


def test_no_two_shipped_creatures_answer_to_one_name():
    for name, one in SHIPPED.creatures.items():
        for written in (name, SHIPPED.plural(name), *one.aliases):
            assert SHIPPED.find(written) == name
