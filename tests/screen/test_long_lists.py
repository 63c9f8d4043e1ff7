"""Long searches and pages are made as far as they are shown, and lose nothing by it."""

import pytest

from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.game.views import articles
from hexcrawl_tui.game.views.articles import LinkFinder
from hexcrawl_tui.game.views.search import BATCH
from hexcrawl_tui.screen.dialogs.panel import DialogPanel
from hexcrawl_tui.store.store import Store

SIDE = 12
HEXES = [hex_at(column, row) for column in range(1, SIDE + 1) for row in range(1, SIDE + 1)]
WIDE = {
    "start": {"hex": "0101", "rations": 500, "seed": 1},
    "map": {"legend": {"g": "grassland"}, "terrain": f"{'g' * SIDE}\n" * SIDE},
    "party": [{"name": "Bryn"}],
    "hexes": {hex: {"name": f"Farm {hex}", "text": "Barley."} for hex in HEXES}
    | {"0102": {"name": "Mill", "text": "A yeti's tracks."}, "1212": {"name": "Yeti Cave"}},
    "factions": {f"Guild {n}": {"text": "Traders."} for n in range(1, 61)},
}


@pytest.fixture
def no_time(monkeypatch):
    """A search is interrupted wherever it can be."""
    monkeypatch.setattr("hexcrawl_tui.screen.dialogs.page.SEARCH_TIME", 0)


@pytest.fixture
def frames(monkeypatch):
    """The text of each drawing of a dialog."""
    drawn, redraw = [], DialogPanel.redraw

    def record(panel):
        drawn.append("".join(text for line in panel.lines(0, 0) for text, _ in line))
        redraw(panel)

    monkeypatch.setattr(DialogPanel, "redraw", record)
    return drawn


async def test_an_interrupted_search_goes_on_by_itself(game, opened, no_time, frames):
    async with opened(game(WIDE).folder) as user:
        await user.press("/", *"yeti")
        assert any("Searching..." in one for one in frames)
        assert not any("Nothing matches" in one for one in frames)
        assert 0 < user.screen.index("1212 Yeti Cave") < user.screen.index("0102 Mill")
        assert "Searching..." not in user.screen
        await user.press("x")
        assert "Nothing matches." in user.screen


async def test_enter_waits_for_the_first_result(game, opened, no_time):
    async with opened(game(WIDE).folder) as user:
        await user.press("/")
        picker = user.app.dialog
        picker.query.value = "yeti"
        picker.input_changed()
        picker.panel.refit()
        assert picker.is_searching and "Yeti Cave" not in picker.panel.text
        picker.panel.press("enter")
        assert user.state.cursor == "1212" and not user.app.dialog


async def test_an_interrupted_search_of_the_journal_goes_on(game, opened, no_time, frames):
    played = game(WIDE)
    played.do("note text=Griffin")
    for _ in range(BATCH):
        played.do("note text=Rain")
    async with opened(played.folder) as user:
        await user.press("b", *"griff")
        assert any("Searching..." in one for one in frames)
        assert "Griffin" in user.screen and "Searching..." not in user.screen


async def test_the_world_page_reads_no_further_than_it_shows(game, opened, monkeypatch):
    read, faction = [], articles._faction
    monkeypatch.setattr(
        articles, "_faction", lambda view, topic: read.append(topic) or faction(view, topic)
    )
    async with opened(game(WIDE).folder) as user:
        await user.press("v")
        assert 0 < len(read) < 30
        await user.press(*["tab"] * 45, "enter")
        assert user.app.dialog.title == "Guild 45"
        await user.press("escape", "home", "tab", "shift+tab", "enter")
        assert user.app.dialog.title == "Guild 60"
        await user.press("escape", "tab", "enter")
        assert user.app.dialog.title == "Guild 1"


async def test_a_key_draws_a_dialog_once(game, opened, frames):
    async with opened(game(WIDE).folder) as user:
        await user.press("v")
        frames.clear()
        await user.press("w")  # The page acts, and opens a form.
        assert len(frames) == 1 and len(user.app.screen.dialogs) == 2


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Guild 12, or Guild 1 (Guild 60).", ["Guild 12,", "Guild 1", "(Guild 60)."]),
        ("Guild 61, Guild 1a and AGuild 1", []),
        ("Ask the Old Hand; 'Red' Tom", ["the Old Hand;", "'Red' Tom"]),
        ("At 0304(0305), not 03045, 1313 or 99.0304.", ["0304", "(0305),"]),
    ],
)
def test_a_link_is_the_longest_whole_name_or_a_hex_on_the_map(game, text, links):
    people = {"The Old Hand": {}, "'Red' Tom": {}}
    pieces = list(LinkFinder(Store(game(WIDE | {"people": people}).folder).view(False)).split(text))
    assert [piece for piece, topic in pieces if topic] == links
    assert "".join(piece for piece, _ in pieces) == text
