"""What the journal, the key and the checklist say, and that users' text stays text."""

import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters import FORMATS
from hexcrawl_tui.files.exporters.handout import (
    Aside,
    Handout,
    Items,
    Paragraph,
    Section,
    TextTable,
)
from hexcrawl_tui.files.exporters.markup import to_markdown

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FEN = """
title = "The Fen Road"
note = "The reeve did it."
start = { hex = "0101", rations = 9 }
party = [{ name = "Bryn", role = "spotter", perception = 3 }, { name = "Cade", role = "guide" }]
events = [{ text = "A flood.", hex = "0103" }]
map = { legend = { g = "grassland" }, terrain = "g\\ng\\ng", roads = ["0101 0102 0103"] }
tables.encounters.rows = [{ name = "Wolves", text = "They circle.", note = "They are tame." }]
tables.dooms.rows = [{ text = "Rain.", quiet = true }]

[hexes."0102"]
name = "Mirefoot"
text = "Huts on stilts."
note = "Nobody is home."
features = [{ name = "Chapel", text = "It leans." }, { name = "Cave", kind = "hidden", dc = 30 }]

[house]
skip = ["stealth"]
terrain.swamp = { navigate = 27, speed = 3, forage = 20 }
supplies.water = { start = 50, each = 2 }
steps = [
  { name = "Omens", after = "navigate", text = "Count the crows." },
  { name = "Footing", check = "survival", dc = 1, table = "dooms" },
]
"""


@pytest.fixture
def fen(game):
    played = game(FEN)
    played.do("travel bearing=S spot=15")
    played.do("rest")
    played.do('note text="Bryn owes a drink." public=yes day=1')
    played.do('note text="Bryn is cursed."')
    return played


def test_the_journal_tells_each_day_as_a_story(fen, exported):
    front, first, second = re.split(r"^## Day \d\n", exported(fen, "journal.md"), flags=re.M)
    assert front.startswith('---\ncampaign: "The Fen Road"\nfirst_day: 1\nlast_day: 2\n')
    story, dice = first.split("> [!example]- Dice and bookkeeping\n")
    assert "*spring · 0102*\n\nThe party goes south into grassland.\n" in story
    assert "The party eats, and has 7 rations left." in dice
    assert "**Wolves.** They circle.\n\n**Mirefoot.** Huts on stilts." in story
    assert "> [!quote] Note\n> Bryn owes a drink." in story
    assert "Bryn, Perception" in dice
    assert second.startswith("\n*spring*\n\n## The cast\n\n- **Bryn** (spotter).")


def test_the_gms_journal_has_the_notes_and_can_be_cut_to_days(fen, exported):
    first = exported(fen, "journal.md", "--gm", "--days", "1")
    assert "> [!warning] GM\n> They are tame." in first
    assert "(secret)" in first and "cursed" not in first
    second = exported(fen, "journal.md", "--gm", "--days", "2-")
    assert "cursed" in second and "Wolves" not in second


def test_a_journey_is_announced_once_however_often_it_stops(game, exported):
    played = game(FEN)
    played.do("go to=0103")
    played.do("go to=0103")
    assert played.text("log").count("sets out") == 2
    journal = exported(played, "journal.txt")
    assert journal.count("sets out") == 1
    assert "of travel through" not in journal


def test_the_key_has_what_its_reader_may_know(fen, exported):
    theirs, whole = exported(fen, "key.md"), exported(fen, "key.md", "--gm")
    assert "## 0102 Mirefoot\n\n*grassland · road*\n\nHuts on stilts.\n\n- **Chapel.**" in theirs
    assert "> Day 1: Wolves" in theirs
    for secret in ("The reeve", "Nobody is home", "**Cave** (hidden, DC 30, not found)", "A flood"):
        assert secret in whole and secret not in theirs


def test_the_keys_page_stands_alone_and_its_map_leads_to_the_entries(fen, exported):
    page = exported(fen, "key.html", "--gm")
    targets = re.findall(r'(?:href|src)="(.*?)"', page)
    assert "#hex-0102" in targets
    assert all(f'id="{target[1:]}"' in page for target in targets)


def test_the_checklist_has_the_campaigns_own_steps_and_numbers(fen, exported):
    whole, theirs = exported(fen, "checklist.md", "--gm"), exported(fen, "checklist.md")
    assert "4. **Omens.** Count the crows." in whole
    assert "**Stealth.** Skipped by a house rule." in whole
    assert "DC 1, by the best. On a failure, roll on dooms." in whole
    for shared in ("| swamp | 27 | 3 | 20 |", "| water | 2 | 0 |", "Omens", "Perception +3"):
        assert shared in whole and shared in theirs
    assert "crows" not in theirs and "dooms" not in theirs


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.words += data


ODD = "</title></text><u>a</u> \"b='c' &amp; *d* [e](f) | #g [[h]] %%i%% $j$ ==k== `l`"


@pytest.mark.parametrize("format", FORMATS, ids=lambda one: one.what + one.extensions[0])
def test_odd_names_stay_text(game, exported, format):
    text = f"{ODD}\n# m\n\x1b[31m\ufffe"
    played = game(
        {
            "title": text,
            "about": text,
            "party": [{"name": ODD}],
            "terrains": {ODD: {"like": "forest"}},
            "map": {"legend": {"x": ODD}, "terrain": "xx"},
            "hexes": {"0101": {"name": text, "note": text, "features": [{"name": ODD}]}},
            "house": {"steps": [{"name": "Omens", "text": text}]},
        }
    )
    extension = format.extensions[0]
    output = exported(played, format.what + extension, "--gm")
    assert "\x1b" not in output
    if extension == ".textmapper":
        assert "<u>" not in output and "\n# m" not in output
    elif extension == ".txt":
        assert ODD in one_line(output)
    else:
        if extension == ".svg":
            ElementTree.fromstring(output)
        if extension == ".md":
            output = re.sub(r"\A---\n.*?\n---\n", "", output, flags=re.S)
            assert not re.search(r"(?<!\\)(\[\[|%%|\$|==|#g)", output)
        page = Page(READER.render(output) if extension == ".md" else output)
        assert ODD in page.words
        assert not {"u", "code"} & {tag for tag, _ in page.tags}
        assert [tag for tag, _ in page.tags].count("h1") == (extension != ".svg")


@given(st.text("a1 .)-+=*_`~#>|[]()<>&;!\\:", min_size=1, max_size=12).map(one_line).filter(bool))
def test_no_text_changes_the_shape_of_markdown(words):
    def page(text):
        blocks = [
            Paragraph(text),
            Items([Paragraph(text, note=text)]),
            Aside("dice", "Dice", [text]),
            TextTable([[text], [text]]),
        ]
        return Page(READER.render(to_markdown(Handout("key", text, "A", [Section(text, blocks)]))))

    usual, odd = page("WORD"), page(words)
    assert odd.tags == usual.tags
    assert odd.words == usual.words.replace("WORD", words)
