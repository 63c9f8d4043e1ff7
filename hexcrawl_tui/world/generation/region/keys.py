"""Keys a new region: its settlements and then, an area at a time, all that is going on in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.world.generation.area import Area, Ground, UniqueNames
from hexcrawl_tui.world.generation.dealer import Dealer
from hexcrawl_tui.world.generation.places import fill_hexes, make_settlement
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.populating import begin_plot, finish_plot
from hexcrawl_tui.world.generation.quarrels import Quarrel
from hexcrawl_tui.world.specs import Density, HexKey, Situation

AREA_COLUMNS, AREA_ROWS = 20, 15  # about how much of a map has one quarrel


class Keyed(NamedTuple):
    keys: dict[Hex, HexKey]
    situation: Situation
    quarrels: list[Quarrel]  # that of the start's area first


def key_region(
    ground: Ground,
    dealer: Dealer,
    names: UniqueNames,
    towns: Sequence[Hex],
    areas: Sequence[Sequence[Hex]],
    density: Density | None,
) -> Keyed:
    """Found the `towns`, of which the first is the start, and fill the `areas`.

    With no `density`, only the places that have a part to play are made.
    """
    bare = Area(ground, dealer, names)
    keys = {hex: make_settlement(bare, hex) for hex in towns}
    plots = [
        Plot(Area(ground, dealer, names, {hex: keys[hex] for hex in land if hex in keys}), land)
        for land in sorted(areas, key=lambda land: towns[0] not in land)
    ]
    quarrels = [begin_plot(plot, towns[0]) for plot in plots]
    if density:
        # Rows come again only when they run out, so the key is filled in the order it is read.
        areas_by_hex = {hex: plot.area for plot in plots for hex in plot.hexes}
        for hex in sorted(areas_by_hex, key=position):
            fill_hexes(areas_by_hex[hex], [hex], density)
    for plot, quarrel in zip(plots, quarrels, strict=True):
        finish_plot(plot, quarrel)
        keys |= plot.area.made
    return Keyed(
        {hex: keys[hex] for hex in sorted(keys, key=position)},
        Situation.joined(plot.area.situation for plot in plots),
        list(filter(None, quarrels)),
    )


def area_of(width: int, height: int, hex: Hex) -> tuple[int, int]:
    """Say which of a map's areas, counted across and down, a hex is in."""
    across, down = round(width / AREA_COLUMNS) or 1, round(height / AREA_ROWS) or 1
    column, row = position(hex)
    return (column - 1) * across // width, (row - 1) * down // height


def divide(land: Sequence[Hex], width: int, height: int) -> list[list[Hex]]:
    """Divide a map's land evenly into areas."""
    areas = defaultdict(list)
    for hex in land:
        areas[area_of(width, height, hex)].append(hex)
    return list(areas.values())
