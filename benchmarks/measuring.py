"""Ways to time a key or a command. Each gives a median, in seconds."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.ptybench import PtyApp

HEXCRAWL = str(Path(sys.executable).with_name("hexcrawl"))
FLOOR = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]
STARTS = 9
QUIET = 0.04  # seconds of silence that end a repaint
MIB = 1 << 20


class Unit(Enum):
    """What a figure measures, and so which of the floor's it is compared with."""

    FRAME = auto()
    KEY = auto()
    PEAK = auto()
    GROWTH = auto()
    CPU = auto()


class Row(NamedTuple):
    name: str
    unit: Unit
    values: list[float]  # for a small input, and perhaps a large one


Figures = Iterator[tuple[str, Unit, float]]


def side_by_side(measure: Callable[[Path], Figures], folders: Iterable[Path]) -> Iterator[Row]:
    """Measure each campaign in turn, and give a row for each measure."""
    for figures in zip(*(list(measure(folder)) for folder in folders), strict=True):
        name, unit, _ = figures[0]
        yield Row(name, unit, [value for *_, value in figures])


def measure_floor() -> dict[Unit, float]:
    """Time the empty app. Its keys are quicker in one process than another, so several are run."""
    keys = []
    for _ in range(3):
        with running(FLOOR, "READY") as app:
            keys.append(pressing(app, ("right", "left")))
            memory = peak_memory(app)
    return {Unit.FRAME: first_frame(FLOOR, "READY"), Unit.KEY: median(keys), Unit.PEAK: memory}


@contextmanager
def running(command: list[str], ready: str = "quit") -> Iterator[PtyApp]:
    with PtyApp(command, quiet=QUIET) as app:
        app.wait_for(ready)
        app.settle(0.4)
        yield app


def first_frame(
    command: list[str],
    ready: str = "quit",
    times: int = STARTS,
    before: Callable[[], object] = list,
) -> float:
    spans = []
    for _ in range(times):
        before()
        with PtyApp(command) as app:
            spans.append(app.wait_for(ready))
    return median(spans)


def pressing(app: PtyApp, keys: Iterable[str], times: int = 20) -> float:
    return median(app.press(key) for key in islice(cycle(keys), times))


def until_saved(app: PtyApp, key: str, file: Path) -> float:
    """Time one key, until the file has been replaced."""
    before, sent = file.stat().st_mtime_ns, time.perf_counter()
    app.send(key)
    while file.stat().st_mtime_ns == before:
        if time.perf_counter() > sent + 5:
            raise TimeoutError(f"{key!r} did not save {file.name}. Screen:\n{app.text}")
        time.sleep(0.0002)
    span = time.perf_counter() - sent
    app.settle()
    return span


def peak_memory(app: PtyApp) -> float:
    return (app.peak_rss() or 0) / MIB


def command(*arguments: object, times: int = 5, after: Callable[[], object] = list) -> float:
    spans = []
    for _ in range(times):
        started = time.perf_counter()
        subprocess.run([HEXCRAWL, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
        spans.append(time.perf_counter() - started)
        after()
    return median(spans)
