"""The parts of the benchmark that time whole commands."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Campaigns
from benchmarks.measuring import Figures, Row, Unit, command, side_by_side

EXPORTS = ("map.svg", "map.txt", "map.tm", "journal.md", "journal.html", "key.html")
# The pace, and a hex that is about ten days' travel away.
JOURNEYS = {
    "thar": ("explore", "1015"),
    "island": ("normal", "1020"),
    "province": ("", "1015"),
    "5e": ("normal", "1045"),
    "oldschool": ("normal", "1045"),
    "jungle": ("normal", "1011"),
    "watches": ("", "1012"),
}
TRIPS = 1000


def commands(campaigns: Campaigns) -> Iterator[Row]:
    yield from side_by_side(_commands, campaigns.both())
    year = command("do", campaigns.with_factions(50), "set", "day=366", times=1)
    yield Row("a year of a world with 50 factions", Unit.FRAME, [year])


def _commands(folder: Path) -> Figures:
    yield "do", Unit.FRAME, command("do", folder, "rest")
    yield "show", Unit.FRAME, command("show", folder)
    yield "roll", Unit.FRAME, command("roll", "2d6", "--campaign", folder)
    for what in ("world", "recap"):
        yield f"show {what}", Unit.FRAME, command("show", folder, what, times=3)
    yield "check", Unit.FRAME, command("check", folder, times=3)
    command("do", folder, "fight", "name=Post", "hp=900", "ac=10", times=1)
    yield "do round, in a fight", Unit.FRAME, command("do", folder, "round", times=3)


def exports(campaigns: Campaigns) -> Iterator[Row]:
    return side_by_side(_exports, campaigns.both())


def _exports(folder: Path) -> Figures:
    for name in EXPORTS:
        file = folder / name
        span = command("export", folder, file.stem, "--to", file, "--gm", times=1)
        yield f"export {name}", Unit.FRAME, span


def making(campaigns: Campaigns) -> Iterator[Row]:
    """Generate campaigns, and import what they export."""
    folders = []
    for size, times in (("20x15", 5), ("50x50", 3), ("500x500", 1)):
        folders.append(folder := campaigns.new_folder())
        new = partial(command, "new", folder, "--size", size, "--seed", campaigns.seed, times=1)
        spans = []
        for _ in range(times):
            shutil.rmtree(folder, ignore_errors=True)
            spans.append(new())
        yield Row(f"generating {size}", Unit.FRAME, [median(spans)])
    yield from side_by_side(_importing, (folders[0], folders[-1]))


def _importing(source: Path) -> Figures:
    for name in ("map.tm", "key.md"):
        file = source / name
        command("export", source, file.stem, "--to", file, "--gm", times=1)
        span = command("import", file, f"{source}-imported", "--replace", times=1)
        yield f"importing a {file.stem}", Unit.FRAME, span


def forecasts(campaigns: Campaigns) -> Iterator[Row]:
    """Cross open country, with the ready party and the rule set's own tables."""
    for rules, (pace, goal) in JOURNEYS.items():
        options = ("--pace", pace) if pace else ()
        folder = campaigns.plain(rules)
        span = command("forecast", folder, goal, *options, "--trips", TRIPS, times=1)
        yield Row(f"{TRIPS:,} trips, {rules}", Unit.FRAME, [span])
