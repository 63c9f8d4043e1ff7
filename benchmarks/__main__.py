"""Prints a table of timings, each beside its ratio to an empty Textual app in the same run."""

import os
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import campaigns, measures
from benchmarks.measures import FLOOR, HEXCRAWL, MIB

STARTS = 15
SIZES = ("small", "large")
UNITS = {"peak memory": "MiB", "memory growth": "MiB", "idle": "% CPU"}


def cell(value: float, name: str, floor: float | None) -> str:
    text = (
        f"{value:.1f} {UNITS[name]}"
        if name in UNITS
        else f"{value * 1000:,.{int(value < 0.1)}f} ms"
    )
    return f"{text}, {value / floor:.2f}x" if floor else text


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def first_frames(folders: list[Path]) -> list[float]:
    """The floor's, the start screen's and each campaign's, in turn so that they share any noise."""
    apps = [
        (FLOOR, "READY"),
        ([HEXCRAWL], "quit"),
        *(([HEXCRAWL, str(f)], "quit") for f in folders),
    ]
    rounds = [[measures.first_frame(*app) for app in apps] for _ in range(STARTS + 1)]
    return [median(times[1:]) for times in zip(*rounds, strict=True)]


def main(scratch: Path, seed: int) -> None:
    os.environ["HEXCRAWL_HOME"] = str(scratch / "home")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    folders = [scratch / size for size in SIZES]
    campaigns.small(folders[0], seed)
    campaigns.large(folders[1], seed)
    frame, start, *frames = first_frames(folders)
    with measures.running(FLOOR, "READY") as app:
        key, memory = measures.keys(app, ("right", "left"), 100), (app.peak_rss() or 0) / MIB
    print(f"Floor: first frame {frame * 1000:.0f} ms, key {key * 1000:.1f} ms, {memory:.0f} MiB\n")
    row("Measure", *SIZES)
    row("---", "---", "---")
    row("first frame", *(cell(time, "", frame) for time in frames))
    unread = []
    for folder in folders:
        shutil.rmtree(scratch / "home" / ".cache", ignore_errors=True)
        unread.append(measures.first_frame([HEXCRAWL, str(folder)], "quit"))
    row("first frame, file not read before", *(cell(time, "", frame) for time in unread))
    for floor, figures in (
        (frame, [dict(measures.by_command(folder, scratch)) for folder in folders]),
        (key, [dict(measures.on_screen(folder)) for folder in folders]),
    ):
        for name in figures[0]:
            against = memory if name == "peak memory" else None if name in UNITS else floor
            row(name, *(cell(one[name], name, against) for one in figures))
    made = [
        measures.generating(scratch / "new", *how, seed) for how in (("50x50", 5), ("500x500", 1))
    ]
    row("generating 50x50, 500x500", *(cell(time, "", frame) for time in made))
    row(
        "importing those maps",
        *(cell(measures.importing(scratch, f), "", frame) for f in ("50x50", "500x500")),
    )
    row("start screen", cell(start, "", frame), "")
    row("forecast of 1,000 ten-day trips", cell(measures.forecasting(scratch), "", frame), "")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), seed=int(sys.argv[1]) if sys.argv[1:] else 1)
