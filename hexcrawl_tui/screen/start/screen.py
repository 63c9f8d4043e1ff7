"""The start screen. It is drawn before any rules or dialogs have been imported."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rich.cells import set_cell_size
from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.files.user.folders import shipped_folder
from hexcrawl_tui.game.rules import IN_PYTHON
from hexcrawl_tui.screen.app import KeyedScreen, load
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.lines import Line, heading, spread
from hexcrawl_tui.screen.panels.bars import Hint, Hints
from hexcrawl_tui.screen.panels.panel import Lines
from hexcrawl_tui.screen.start.campaigns import CampaignSummary, list_campaigns, short_path

MAX_WIDTH, LABEL_WIDTH = 84, 24  # columns
FIXED_LINES = 20  # of the screen, beside the two that each campaign takes
_STEPS = {"up": -1, "k": -1, "shift+tab": -1, "down": 1, "j": 1, "tab": 1}
_SAMPLES = {
    "thar": "a GM's long trek, with getting lost",
    "island": "a light crawl for two evenings",
    "province": "solo play, in a land made as you go",
}


class MenuRow(NamedTuple):
    """One choice on the start screen."""

    section: str
    key: str  # A digit moves to the row, and a letter also chooses it.
    label: str
    detail: str
    function: str  # module and name, within `screen`
    arguments: tuple[object, ...] = ()  # which it gets after the app
    campaign: CampaignSummary | None = None


_BY_GAME = MenuRow(
    "SAMPLES", "g", "By the game you play", "fifth edition, B/X, Cairn and their kin",
    "start.opening:choose_by_game",
)  # fmt: skip
_OWN_ROWS = (
    MenuRow("YOUR OWN", "s", "Play solo", "a character and a reason to travel, in any world",
        "start.new_campaign:play_solo"),
    MenuRow("YOUR OWN", "n", "New campaign", "a generated land, or a blank map to paint",
        "start.new_campaign:new_campaign"),
    MenuRow("YOUR OWN", "i", "Import a map", "from Text Mapper or Worldographer",
        "import_export.importing:import_map"),
    MenuRow("YOUR OWN", "o", "Open a folder", "a campaign that is kept somewhere else",
        "start.opening:open_path"),
)  # fmt: skip
_OTHER_KEYS = {"c": "start.opening:list_all", "?": "start.opening:show_help"}


def _rows(campaigns: list[CampaignSummary]) -> Iterator[MenuRow]:
    for number, one in enumerate(campaigns, 1):
        opening = "start.opening:open_folder", (one.folder,)
        yield MenuRow("CONTINUE", str(number), one.title, one.progress, *opening, one)
    for number, rules in enumerate(IN_PYTHON, len(campaigns) + 1):
        title = CampaignSummary(shipped_folder("saves") / rules).title
        detail = _SAMPLES.get(rules, "a sample")
        starting = "start.opening:start_sample", (rules, title)
        yield MenuRow("SAMPLES", str(number), title, f"{rules}: {detail}", *starting)
    yield _BY_GAME
    yield from _OWN_ROWS


class StartMenu(Lines):
    """The banner, over the recent campaigns, the samples and the ways to make a campaign."""

    DEFAULT_CSS = "StartMenu { height: 1fr; }"

    def __init__(self, campaigns: list[CampaignSummary]) -> None:
        super().__init__()
        self.campaigns, self._highlighted = campaigns, 0
        self._row_at: dict[int, int] = {}  # the row's index, by line of the screen

    @property
    def _listed(self) -> list[CampaignSummary]:
        """The campaigns that there is room, and a digit, for."""
        room = (self.app.size.height - FIXED_LINES) // 2
        return self.campaigns[: max(min(room, 9 - len(IN_PYTHON)), 1)]

    @property
    def rows(self) -> list[MenuRow]:
        return list(_rows(self._listed))

    def lines(self, width: int, height: int) -> list[Line]:
        room, rows = max(min(width - 4, MAX_WIDTH), 1), self.rows
        self._highlighted = min(self._highlighted, len(rows) - 1)
        made: list[tuple[int | None, Line]] = [(None, line) for line in banner(room, height)]
        for index, row in enumerate(rows):
            if not index or row.section != rows[index - 1].section:
                made += [(None, ()), (None, heading(row.section, room, self._note(row)))]
            made += [(index, line) for line in _row_lines(row, index == self._highlighted, room)]
        chosen = max(y for y, (owner, _) in enumerate(made) if owner == self._highlighted)
        made = [(None, ())] * ((height - len(made)) // 3) + made[max(chosen + 1 - height, 0) :]
        self._row_at = {y: owner for y, (owner, _) in enumerate(made) if owner is not None}
        return [((" " * ((width - room) // 2), "text"), *line) for _, line in made]

    def _note(self, row: MenuRow) -> str:
        """The words beside the heading of `row`'s section."""
        if row.campaign and len(self.campaigns) > len(self._listed):
            return f"c lists all {len(self.campaigns)}"
        return "you play a copy of your own" if row.section == "SAMPLES" else ""

    def choose(self) -> None:
        row = self.rows[self._highlighted]
        self.app.attempt(load(row.function), self.app, *row.arguments)

    def highlight(self, index: int) -> None:
        self._highlighted = index % len(self.rows)
        self.redraw()

    def press(self, key: str) -> None:
        keys = [row.key for row in self.rows]
        if key in _STEPS:
            self.highlight(self._highlighted + _STEPS[key])
        elif key in keys:
            self.highlight(keys.index(key))
        if key == "enter" or (key in keys and key.isalpha()):
            self.choose()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._row_at.get(event.y, self._highlighted) != self._highlighted:
            self.highlight(self._row_at[event.y])

    def on_click(self, event: events.Click) -> None:
        if event.y in self._row_at:
            self.highlight(self._row_at[event.y])
            self.choose()


def _row_lines(row: MenuRow, chosen: bool, width: int) -> list[Line]:
    column = max(width - 28, LABEL_WIDTH) if row.campaign else LABEL_WIDTH
    label = set_cell_size(f" {row.label}", column).rstrip() + " "
    parts = (">" if chosen else " ", "title"), (f" {row.key} ", "title")
    name = (*parts, (label, "chosen" if chosen else "strong"))
    if row.campaign is None:
        return [(*name, (" " * (LABEL_WIDTH + 1 - len(label)) + row.detail, "dim"))]
    path = short_path(row.campaign.folder, max(width - 5, 8))
    return [spread(name, [(row.detail, "text")], width), ((f"     {path}", "dim"),)]


class StartScreen(KeyedScreen):
    def compose(self) -> ComposeResult:
        self.menu = StartMenu(list_campaigns(self.app.settings))
        yield self.menu
        yield Hints(self._hints)

    def _hints(self) -> list[Hint]:
        words = {"Enter": "open", "n": "new", "i": "import", "o": "open a folder"}
        if self.menu.campaigns:
            words["c"] = "all campaigns"
        words |= {"?": "help", "q": "quit"}
        return [(key, word, partial(self.press, key.lower())) for key, word in words.items()]

    def press(self, key: str) -> bool:
        if key == "q":
            self.app.exit()
        elif key in _OTHER_KEYS:
            self.app.attempt(load(_OTHER_KEYS[key]), self.app)
        else:
            self.menu.press(key)
        return not key.startswith("ctrl+")  # Ctrl+Q is the app's.


def show(screen: CommandScreen) -> None:
    """Close the campaign, and show the start screen."""
    screen.app.leave(partial(screen.app.open_campaign, None))


_NAME = r"""
 _                                      _
| |__   _____  _____ _ __ __ ___      _| |
| '_ \ / _ \ \/ / __| '__/ _` \ \ /\ / / |
| | | |  __/>  < (__| | | (_| |\ V  V /| |
|_| |_|\___/_/\_\___|_|  \__,_| \_/\_/ |_|
"""
_LAND = r"""
 ___     ___     ___     ___
/& &\___/^ ^\___/n n\___/~ ~\
\___/=o=\___/(@)\___/ # \___/
/, ,\___/=o=\___/" "\___/~ ~\
\___/   \___/   \___/   \___/
"""
_ROLES = {
    "& &": "=#3f9b52", "^ ^": "=#a8a39c", "n n": "=#b9a15a", "~ ~": "=#3f7fd0", ", ,": "=#8fb35a",
    '" "': "=#5f9a88", "=o=": "road", "(@)": "party", " # ": "name",
}  # fmt: skip
_HEX_CONTENTS = re.compile(f"({'|'.join(map(re.escape, _ROLES))})")
_NAME_WIDTH, _LAND_WIDTH = 43, 29


def banner(width: int, height: int) -> list[Line]:
    """Draw the name beside some hexes. A small terminal gets less of it."""
    if height < 22 or width < _NAME_WIDTH:
        return [(("hexcrawl", "title"),)]
    lines: list[Line] = []
    for name, land in zip(_NAME.splitlines()[1:], _LAND.splitlines()[1:], strict=True):
        pieces = _HEX_CONTENTS.split(land) if width >= _NAME_WIDTH + _LAND_WIDTH else []
        hexes = ((piece, _ROLES.get(piece, "dim")) for piece in pieces)
        lines.append(((name.ljust(width - _LAND_WIDTH), "title"), *hexes))
    return lines
