"""What is timed. Each measure is a median, in seconds unless it says otherwise."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks import campaigns
from benchmarks.ptybench import PtyApp
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store

HEXCRAWL = str(Path(sys.executable).with_name("hexcrawl"))
FLOOR = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]
MIB = 1 << 20
Figures = Iterator[tuple[str, float]]


@contextmanager
def running(command: list[str], ready: str) -> Iterator[PtyApp]:
    with PtyApp(command, columns=120, rows=40) as app:
        app.wait_for(ready)
        app.settle(0.5)
        yield app


def first_frame(command: list[str], ready: str) -> float:
    with PtyApp(command, columns=120, rows=40) as app:
        return app.wait_for(ready)


def keys(app: PtyApp, names: Iterable[str], times: int = 40) -> float:
    return median(app.press(name) for name in islice(cycle(names), times))


def until_saved(app: PtyApp, names: Iterable[str], file: Path, times: int = 20) -> float:
    """From the key until the file has been replaced."""
    spans = []
    for name in islice(cycle(names), times):
        before, sent = file.stat().st_mtime_ns, time.perf_counter()
        app.send(name)
        while file.stat().st_mtime_ns == before and time.perf_counter() < sent + 5:
            time.sleep(0.0002)
        spans.append(time.perf_counter() - sent)
        app.settle()
    return median(spans)


def command(*arguments: object, times: int = 7, after: Callable[[], object] = list) -> float:
    spans = []
    for _ in range(times):
        started = time.perf_counter()
        subprocess.run([HEXCRAWL, *map(str, arguments)], check=True, capture_output=True)
        spans.append(time.perf_counter() - started)
        after()
    return median(spans)


def generating(folder: Path, size: str, times: int, seed: int) -> float:
    arguments = "new", folder, "--size", size, "--seed", seed
    return command(*arguments, times=times, after=lambda: shutil.rmtree(folder))


def importing(scratch: Path, size: str) -> float:
    """A generated map, by way of Text Mapper."""
    source, file, folder = (scratch / f"{size}{ending}" for ending in ("", ".tm", "-imported"))
    command("new", source, "--size", size, times=1)
    command("export", source, "map", "--to", file, "--gm", times=1)
    return command("import", file, folder, times=3, after=lambda: shutil.rmtree(folder))


def forecasting(scratch: Path) -> float:
    """Ten hexes of open country, with the ready party and the rule set's own tables."""
    campaigns.plain(folder := scratch / "plain")
    return command("forecast", folder, "1015", "--trips", 1000, "--pace", "explore", times=3)


def opening(app: PtyApp, key: str) -> float:
    """Something that Esc closes, once its code is loaded."""
    spans = []
    for _ in range(4):
        spans.append(app.press(key))
        app.settle(0.3)
        app.send("escape")
        app.settle(0.4)
    return median(spans[1:])


def on_screen(folder: Path) -> Figures:
    with running([HEXCRAWL, str(folder)], "quit") as app:
        yield "cursor key", keys(app, ("right", "left"))
        yield "scroll", keys(app, ("L", "L", "H", "H"))
        app.send("Ljj")
        app.settle()
        yield "route", opening(app, "g")
        app.send("@")
        yield "step", keys(app, ["enter"], 60)
        yield "undo", keys(app, "u", 30)
        yield "step on disk", until_saved(app, ["enter"], folder / "game.toml")
        yield "peak memory", (app.peak_rss() or 0) / MIB
        yield "idle", 100 * (app.idle(10) or 0)
        yield "whole map", keys(app, "z", 10)
        yield "players' view", keys(app, "p", 10)
        for name, key in (("find", "/"), ("journal", "b"), ("tables", "t")):
            yield name, opening(app, key)
        yield from _editing(app, folder)
        before = app.peak_rss() or 0
        for name in islice(cycle(("enter", "enter", "right", "down", "u", "enter")), 2000):
            app.send(name)
            app.settle(0.004)
        app.settle(1)
        yield "memory growth", ((app.peak_rss() or 0) - before) / MIB


def _editing(app: PtyApp, folder: Path) -> Figures:
    """One hex is painted with two terrains in turn."""
    app.send("e")
    app.settle(0.5)
    app.send("right")
    painted, saved = [], []
    for _ in range(10):
        app.press("4")
        painted.append(app.press("enter"))
        app.press("5")
        saved.append(until_saved(app, ["enter"], folder / "campaign.toml", 1))
    yield "map edit", median(painted)
    yield "map edit on disk", median(saved)
    app.send("escape")
    app.settle(0.5)


def by_command(folder: Path, scratch: Path) -> Figures:
    yield "do", command("do", folder, "rest")
    yield "show", command("show", folder)
    yield "roll", command("roll", "2d6", "--campaign", folder)
    yield "check", command("check", folder, times=3)
    for what, file in (("map", "svg"), ("map", "txt"), ("journal", "md"), ("key", "html")):
        to = scratch / f"{what}.{file}"
        yield f"export {to.name}", command("export", folder, what, "--to", to, "--gm", times=1)
    yield "players' window", following(folder)


def following(folder: Path) -> float:
    """From a note being saved until the players' window shows it."""
    spans = []
    with running([HEXCRAWL, "players", str(folder)], "quit") as app:
        for number in range(15):
            with Store(folder, writing=True) as store:
                store.play(Input("note", (("text", f"Sign {number}."), ("public", "yes"))))
                store.write()
            saved = time.perf_counter()
            app.wait_for(f"Sign {number}.")
            spans.append(time.perf_counter() - saved)
            app.settle(0.013 * number)
    return median(spans)
