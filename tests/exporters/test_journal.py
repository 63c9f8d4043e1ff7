"""The journal as a story, and the attributions that exports carry."""

import re
from pathlib import Path

import pytest

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.notices import ATTRIBUTIONS
from hexcrawl_tui.game.views.voice import Voice

QUIET = {"rows": [{"text": "", "quiet": True}]}
WOLVES = {"rows": [{"name": "Wolves", "text": "They circle the party.", "creature": "Wolf"}]}


def walk(pronouns="she", encounters=QUIET, **more):
    return {
        "title": "The Long Walk",
        "solo": True,
        "start": {"hex": "0101", "rations": 40},
        "party": [{"name": "Wren", "pronouns": pronouns, "survival": 30, "hp": 200}],
        "map": {"legend": {"g": "grassland"}, "terrain": "g\n" * 9},
        "hexes": {"0104": {"name": "Mirefoot", "text": "Huts on stilts."}},
        "tables": {"encounters": encounters, "dooms": QUIET},
    } | more


def story(markdown):
    return "\n".join(line for line in markdown.splitlines() if not line.startswith("> - "))


@pytest.mark.parametrize(
    ("pronouns", "words"), [("she", "She goes"), ("he", "He goes"), ("they", "They go")]
)
def test_a_lone_character_has_a_name_and_pronouns(game, exported, pronouns, words):
    played = game(walk(pronouns))
    assert "Wren goes south into 0102" in played.do("travel bearing=S")
    played.do("note text='I hate the party at the mill.'")
    played.do("rest")
    played.do("travel bearing=S")
    played.do("note text=Rain.")
    journal = exported(played, "journal.md")
    assert "*Wren's journal: days 1 to" in journal
    assert f"{words} south into grassland." in journal
    assert "> [!quote] In Wren's words\n> I hate the party at the mill." in journal
    for text in (journal, played.text("log")):
        assert text.lower().count("the party") == 1


def test_an_heir_does_not_take_over_the_past(game, exported):
    played = game(walk())
    played.do("travel bearing=S")
    played.do("set exhaustion.Wren=6")
    played.do("recruit names=Ash")
    played.do("travel bearing=S")
    assert re.findall(r"(\w+) goes south into 0102", played.text("log")) == ["Wren", "Ash"]
    assert "Wren goes south" in exported(played, "journal.txt")


def test_quiet_days_are_one_line_and_keep_their_dice(game, exported):
    played = game(walk())
    played.do("wait days=4")
    journal = exported(played, "journal.md")
    assert re.search(r"## Days 1 to 4\n\n.*\n\nFour quiet days\.\n\n> \[!example\]-", journal)
    assert journal.count("> - Wren eats") == 4 and "ration" not in story(journal)


def test_a_cards_facts_are_folded_with_the_dice(game, exported):
    played = game(walk(encounters=WOLVES))
    played.do("encounter")
    journal = exported(played, "journal.md")
    assert "**Wolves.** They circle Wren." in journal
    assert re.search(r"> - Wolves: .*Distance: \d+ feet", journal)
    assert "Distance" not in story(journal) and "Reaction" not in story(journal)


def test_the_cast_the_threads_and_the_road_follow_the_story(game, exported):
    people = {
        "Ida": {"hex": "0101", "role": "reeve", "note": "She did it."},
        "Unmet": {"role": "spy"},
    }
    hexes = {"0101": {"settlement": True}, "0104": {"name": "Mirefoot"}}
    played = game(walk(people=people, hexes=hexes))
    for line in ("visit", "thread text='Find the bell.' name=Bell", "thread text=Ford"):
        played.do(line)
    for _ in range(3):
        played.do("rest")
        played.do("travel bearing=S")
    played.do("thread done=Bell")
    day = played.show()["day"]
    played.do("wait days=4")
    journal = exported(played, "journal.md")
    assert "## Chapter 1: Bell\n\n### Day 1\n" in journal
    assert "- **Ida** (reeve). Met on day 1." in journal
    assert "Unmet" not in journal and "She did it" not in journal
    assert f"- **Bell** (from day 1; done on day {day}). Find the bell." in journal
    assert "- **Ford** (from day 1; still open)." in journal
    assert "From 0101 to 0104, by way of Mirefoot." in journal
    assert "(from day 1; still open). Find" in exported(played, "journal.md", "--days", "1")
    assert "<figure><svg" in exported(played, "journal.html")


def test_a_thread_that_was_typed_without_a_capital_has_the_day_of_its_end(game, exported):
    played = game(walk())
    played.do("thread text='find the bell'")
    played.do("wait days=2")
    played.do("thread done='find the bell'")
    day = played.show()["day"]
    assert f"(from day 1; done on day {day})" in exported(played, "journal.md")
    assert "(from day 1; still open)" in exported(played, "journal.md", "--days", "1")


def test_evenings_are_chapters_and_one_can_be_had_alone(game, exported, hexcrawl, tmp_path):
    played = game(walk())
    for line in ("note text=First", "evening name='The Mill'", "note text=Second", "evening"):
        played.do(line)
    played.do("note text=Third")
    chapters = re.findall(r"(?m)^## (Evening.*)", exported(played, "journal.md"))
    assert chapters == ["Evening 1", "Evening 2: The Mill", "Evening 3"]
    for wanted, note in (("1", "First"), ("the mill", "Second"), ("Evening 3", "Third")):
        journal = exported(played, "journal.md", "--evening", wanted)
        assert re.findall("First|Second|Third", journal) == [note]
    to = "--to", tmp_path / "x.md", "--evening", "9"
    assert "The Mill" in hexcrawl("export", played.folder, "journal", *to, status=2).err
    assert "Only the journal" in hexcrawl("export", played.folder, "key", *to, status=2).err


def notices(text):
    return re.findall(r'\("SRD ([\d.]+)"\)', one_line(text))


def test_the_attributions_are_those_of_the_notices():
    written = one_line((Path(__file__).parents[2] / "NOTICES.md").read_text(encoding="utf-8"))
    assert all(text in written for text in ATTRIBUTIONS.values())


@pytest.mark.parametrize("name", ["journal.md", "journal.html", "journal.txt"])
def test_a_creatures_figures_bring_their_attribution(game, exported, name):
    played = game(walk(encounters=WOLVES, solo=False))
    assert notices(exported(played, name, "--gm")) == []
    played.do("encounter")
    assert notices(exported(played, name, "--gm")) == ["5.2"]
    assert notices(exported(played, name)) == []


def test_a_campaigns_own_creature_brings_none(game, exported):
    played = game(walk(encounters=WOLVES, solo=False, creatures={"Wolf": {"ac": 9, "hp": 3}}))
    played.do("encounter")
    journal = exported(played, "journal.md", "--gm")
    assert "AC 9, HP 3" in journal and notices(journal) == []


def test_a_creatures_attack_roll_brings_its_attribution(game, exported):
    played = game(walk())
    played.do("fight creature=Wolf number=2")
    played.do("pass")
    played.do("foes")
    assert notices(exported(played, "journal.md")) == ["5.2"]


@pytest.mark.parametrize(("rules", "version"), [("thar", "5.1"), ("5e", "5.2.1")])
def test_the_checklist_names_the_srd_of_its_rules(game, exported, rules, version):
    played = game(walk(rules=rules))
    assert notices(exported(played, "checklist.txt")) == [version]
    assert notices(exported(played, "key.md", "--gm")) == []


def test_a_key_with_an_attribution_imports_whole(game, exported, hexcrawl, tmp_path):
    line = game(walk(), name="other").text("creatures", "--gm")
    note = re.search(r"(?m)^Wolf: .*", line)[0]
    played = game(walk(solo=False, hexes={"0104": {"name": "Den", "note": note}}))
    key = exported(played, "key.md", "--gm")
    assert notices(key) == ["5.2"]
    hexcrawl("import", tmp_path / "key.md", tmp_path / "again")
    assert "Wizards" not in (again := (tmp_path / "again/campaign.toml").read_text("utf-8"))
    assert note in again


def test_the_gms_map_of_the_road_has_no_roads_from_far_away(game, exported):
    land = {"legend": {"g": "grassland"}, "terrain": "g\n" * 9, "roads": ["0107 0108 0109"]}
    played = game(walk(map=land))
    played.do("travel bearing=S")
    assert ">road<" in exported(played, "map.svg", "--gm")
    assert ">road<" not in exported(played, "journal.html", "--gm")


@pytest.mark.parametrize(
    ("pronouns", "text", "told"),
    [
        ("she", "Wren swears, and outlasts it.", "She swears, and outlasts it."),
        ("they", "The party presses on.", "They press on."),
        ("they", "The party tries the ford.", "They try the ford."),
        ("they", "The party lies low.", "They lie low."),
        ("they", "The party fixes the cart.", "They fix the cart."),
        ("they", "The party does nothing.", "They do nothing."),
        ("they", "The party is now in Selshire.", "They are now in Selshire."),
        ("they", "The party eats, and has 2 left.", "The party eats, and has 2 left."),
    ],
)
def test_a_pronoun_is_used_only_where_the_verbs_agree(pronouns, text, told):
    assert Voice("Wren", pronouns).with_pronoun(text) == told


def test_arriving_and_following_up_a_rumour_are_left_to_the_bookkeeping(game, exported):
    played = game(walk(rumours=[{"text": "Lights dance.", "hex": "0102", "heard": True}]))
    played.do("go to=0102")
    journal = exported(played, "journal.md")
    for words in ("Done: Lights dance.", "arrives in 0102"):
        assert words in journal
        assert words not in story(journal)
