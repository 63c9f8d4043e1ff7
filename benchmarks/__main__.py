"""Prints tables of timings, each beside its ratio to an empty Textual app in the same run."""

import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import by_command, on_screen
from benchmarks.campaigns import Campaigns
from benchmarks.measuring import Row, Unit, measure_floor

PARTS = {
    "start": on_screen.start,
    "commands": by_command.commands,
    "exports": by_command.exports,
    "making": by_command.making,
    "forecasts": by_command.forecasts,
    "following": on_screen.following,
    "keys": on_screen.keys,
    "steps": on_screen.steps,
    "dialogs": on_screen.dialogs,
    "memory": on_screen.memory,
}


def cell(value: float, unit: Unit, floor: dict[Unit, float]) -> str:
    if unit in (Unit.FRAME, Unit.KEY):
        text = f"{value * 1000:,.1f} ms" if value < 0.1 else f"{value * 1000:,.0f} ms"
    else:
        text = f"{value:.1f} % CPU" if unit is Unit.CPU else f"{value:.1f} MiB"
    return f"{text}, {value / floor[unit]:.2f}x" if unit in floor else text


def print_row(row: Row, floor: dict[Unit, float]) -> None:
    cells = [cell(value, row.unit, floor) for value in row.values]
    print("|", " | ".join([row.name, *cells, ""][:3]), "|", flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=1, help="of the campaigns")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as scratch:
        campaigns = Campaigns(Path(scratch), arguments.seed)
        os.environ["HEXCRAWL_HOME"] = str(campaigns.home)
        for name in arguments.parts or PARTS:
            floor = measure_floor()  # for each part, since a machine's speed drifts
            figures = ", ".join(cell(value, unit, {}) for unit, value in floor.items())
            print(f"\n| {name.capitalize()} (floor: {figures}) | Small | Large |\n|---|---|---|")
            for row in PARTS[name](campaigns):
                print_row(row, floor)


if __name__ == "__main__":
    main()
