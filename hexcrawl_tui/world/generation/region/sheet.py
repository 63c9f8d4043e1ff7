"""Writes the finished country down as a campaign."""

import re
from collections.abc import Sequence
from string import ascii_letters

from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.world.generation.region.gazetteer import Gazetteer
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.keys import directions
from hexcrawl_tui.world.specs import HexKey, MapSpec, Region

NAMED_NEIGHBOURS = 3


def draw_map(gazetteer: Gazetteer, roads: Sequence[Sequence[int]]) -> MapSpec:
    board, terrain = gazetteer.country.board, gazetteer.terrain
    marks: dict[str, str] = {}
    for name in sorted(set(terrain) - {""}, reverse=True):
        # A terrain takes its initial if it can, so that the rows can be read and edited by hand.
        wishes = "~" * (name in ("ocean", "sea")) + name[0] + name[0].upper() + ascii_letters
        marks[next(mark for mark in wishes if mark not in marks)] = name
    letters = {name: mark for mark, name in marks.items()}

    def written(chains: Sequence[Sequence[int]]) -> tuple[str, ...]:
        return tuple(" ".join(map(board.hex, chain)) for chain in chains)

    return MapSpec(
        orientation=board.layout.orientation,
        shifted=board.layout.shifted,
        stock=True,
        legend=dict(sorted(marks.items())),
        terrain="".join(
            "".join([letters[terrain[cell]] for cell in row]) + "\n" for row in board.rows()
        ),
        roads=written(roads),
        rivers=written(gazetteer.country.rivers),
    )


def opening(
    board: HexArray, settlements: dict[int, HexKey], nearby: Sequence[int], home: Region
) -> str:
    """What the players are told first. `nearby` is the start, then the settlements nearest it."""
    start, *others = nearby[: NAMED_NEIGHBOURS + 1]
    region = re.sub("^The ", "the ", home.name)
    text = f"You set out from {settlements[start].name}, in {region}."
    if others:
        places = (f"{settlements[site].name} ({directions(board, start, site)})" for site in others)
        text += f" The road will take you to {listing(places)}."
        text += " What lies off it, you must find out for yourselves."
    return text
