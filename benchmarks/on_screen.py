"""The parts of the benchmark that drive the app in a terminal."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Campaigns
from benchmarks.measuring import (
    HEXCRAWL,
    Figures,
    Row,
    Unit,
    command,
    first_frame,
    peak_memory,
    pressing,
    running,
    side_by_side,
    until_saved,
)
from benchmarks.ptybench import PtyApp
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store

DIALOGS = {
    "help": "?",
    "find": "/",
    "journal": "b",
    "tables": "t",
    "note form": "n",
    "house rules": "R",
    "bestiary": "B",
    "world page": "v",
    "recap": "P",
    "party sheet": "c",
    "editor": "e",
    "palette": ":",
    "a hex's page": "i",
    "marking a hex": "m",
    "set values": "S",
    "settled lines": "s",
    "roll": "r",
    "check": "d",
    "oracle": "o",
    "choosing foes": "F",
    "theme": "T",
    "import": "I",
    "export": "E",
}
NOTES = 9


@contextmanager
def playing(folder: Path) -> Iterator[PtyApp]:
    """Open a campaign, and put away the recap or the introduction."""
    with running([HEXCRAWL, str(folder)]) as app:
        app.send("escape")
        app.settle(0.3)
        yield app


def start(campaigns: Campaigns) -> Iterator[Row]:
    apps = [[HEXCRAWL, str(folder)] for folder in campaigns.both()]
    yield Row("first frame", Unit.FRAME, [first_frame(app) for app in apps])
    forget = partial(shutil.rmtree, campaigns.home / ".cache", ignore_errors=True)
    unread = [first_frame(app, times=3, before=forget) for app in apps]
    yield Row("first frame, file not read before", Unit.FRAME, unread)
    yield Row("start screen", Unit.FRAME, [first_frame([HEXCRAWL])])


def keys(campaigns: Campaigns) -> Iterator[Row]:
    return side_by_side(_keys, campaigns.both())


def _keys(folder: Path) -> Figures:
    with playing(folder) as app:
        yield "cursor key", Unit.KEY, pressing(app, ("right", "left"))
        yield "scroll", Unit.KEY, pressing(app, "LLHH")
        app.send("Ljj")
        app.settle()
        yield "route", Unit.KEY, _open_and_close(app, "g")[1]
        app.send("@")
        yield "whole map", Unit.KEY, pressing(app, "z", 10)
        yield "players' view", Unit.KEY, pressing(app, "p", 10)
        yield from _editing(app, folder)


def _editing(app: PtyApp, folder: Path) -> Figures:
    """Paint one hex with two terrains in turn."""
    app.press("e")
    app.settle(0.3)
    app.send("right")
    painted, saved = [], []
    for _ in range(7):
        app.press("4")
        painted.append(app.press("enter"))
        app.settle(0.1)
        app.press("5")
        saved.append(until_saved(app, "enter", folder / "campaign.toml"))
    yield "map edit", Unit.KEY, median(painted)
    yield "map edit on disk", Unit.KEY, median(saved)


def steps(campaigns: Campaigns) -> Iterator[Row]:
    yield from side_by_side(_steps, campaigns.both())
    yield from side_by_side(_fighting, campaigns.both())
    for name, rules in (("under a rule file", "5e"), ("in a province", "province")):
        with playing(campaigns.generated(rules)) as app:
            yield Row(f"step {name}", Unit.KEY, [pressing(app, ["enter"], 40)])


def _steps(folder: Path) -> Figures:
    with playing(folder) as app:
        yield "step", Unit.KEY, pressing(app, ["enter"], 40)
        yield "undo", Unit.KEY, pressing(app, "u")
        saved = [until_saved(app, "enter", folder / "game.toml") for _ in range(10)]
        yield "step on disk", Unit.KEY, median(saved)


def _fighting(folder: Path) -> Figures:
    command("do", folder, "fight", "name=Post", "number=4", "hp=900", "ac=10", times=1)
    with playing(folder) as app:
        yield from _dialog(app, "fight screen", "F")
        app.press("F")
        yield "turn of a fight", Unit.KEY, pressing(app, ["enter"], 10)
        yield "round of a fight", Unit.KEY, pressing(app, "w", 5)


def dialogs(campaigns: Campaigns) -> Iterator[Row]:
    return side_by_side(_dialogs, campaigns.both())


def _dialogs(folder: Path) -> Figures:
    with playing(folder) as app:
        for name, key in DIALOGS.items():
            yield from _dialog(app, name, key)
        app.press("v")
        app.press("tab")
        yield from _dialog(app, "a faction's page", "enter", between="")
        yield "the world's next tab", Unit.KEY, pressing(app, ["right"], 8)
        app.press("escape")
        yield from _searching(app, "find", "/")
        yield from _searching(app, "journal", "b")


def _searching(app: PtyApp, name: str, key: str) -> Figures:
    """Time a first letter until its results are whole, and a search that must read everything."""
    spans = []
    for letter in "amrsw":
        app.press(key)
        spans.append(app.press(letter, quiet=0.3))
        app.press("escape")
    yield f"{name}, first letter", Unit.KEY, median(spans)
    app.press(key)
    yield f"{name}, with no match", Unit.FRAME, app.press("§", quiet=1)
    app.press("escape")


def _dialog(app: PtyApp, name: str, key: str, between: str = "uU") -> Figures:
    """Time a dialog. By default the game changes between openings, as it would in play."""
    spans = _open_and_close(app, key, between)
    for moment, span in zip(("first", "open", "close"), spans, strict=True):
        yield f"{name}, {moment}", Unit.KEY, span


def _open_and_close(app: PtyApp, key: str, between: str = "") -> tuple[float, float, float]:
    """Time the first opening, later openings and the closing of something that Esc closes."""
    first = app.press(key, quiet=0.2)  # Imports can part the repaint in two.
    closed, opened = [app.press("escape")], []
    for _ in range(3):
        for other in between:
            app.press(other)
        opened.append(app.press(key))
        closed.append(app.press("escape"))
    return first, median(opened), median(closed)


def memory(campaigns: Campaigns) -> Iterator[Row]:
    return side_by_side(_memory, campaigns.both())


def _memory(folder: Path) -> Figures:
    with playing(folder) as app:
        _hurry(app, 100)
        yield "peak memory", Unit.PEAK, (peak := peak_memory(app))
        yield "idle", Unit.CPU, 100 * (app.idle(4) or 0)
        _hurry(app, 1000)
        yield "memory growth", Unit.GROWTH, peak_memory(app) - peak


def _hurry(app: PtyApp, presses: int) -> None:
    for key in islice(cycle(("enter", "enter", "right", "down", "u", "enter")), presses):
        app.send(key)
        app.settle(0.004)
    app.settle(0.5)


def following(campaigns: Campaigns) -> Iterator[Row]:
    """Time a note from being saved until the players have it."""
    yield from side_by_side(_window, campaigns.both())
    yield from side_by_side(_web_page, campaigns.both())


def _window(folder: Path) -> Figures:
    spans = []
    with running([HEXCRAWL, "players", str(folder)]) as app:
        for text, saved in _notes(folder):
            app.wait_for(text)
            spans.append(time.perf_counter() - saved)
    yield "players' window", Unit.FRAME, median(spans)


def _web_page(folder: Path) -> Figures:
    spans = []
    with running([HEXCRAWL, "players", str(folder), "--port", "0"], "stops it") as server:
        (address,) = re.findall(r"http://([\d.:]+)", server.text)
        with closing(HTTPConnection(address, timeout=10)) as browser:
            browser.request("GET", "/events")
            events = browser.getresponse()
            for text, saved in _notes(folder):
                next(line for line in events if text.encode() in line)
                spans.append(time.perf_counter() - saved)
    yield "web page", Unit.FRAME, median(spans)


def _notes(folder: Path) -> Iterator[tuple[str, float]]:
    """Save public notes, at uneven intervals. Yields each text, and when it was saved."""
    for number in range(NOTES):
        time.sleep(0.05 + 0.013 * number)
        text = f"Sign {number}."
        with Store(folder, writing=True) as store:
            store.play(Input("note", (("text", text), ("public", "yes"))))
            store.write()
        yield text, time.perf_counter()
