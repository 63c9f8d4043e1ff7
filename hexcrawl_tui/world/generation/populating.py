"""Fills an area in order: the quarrel, the towns' troubles, the other places, and what moves."""

from collections.abc import Sequence
from itertools import pairwise

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.generation.places import fill_hexes
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.quarrels import Quarrel
from hexcrawl_tui.world.specs import Density

ROOM_FOR_TWO, ROOM_FOR_THREE = 2, 40  # the free hexes that so many factions need
HOMES_TRIED = 12  # hexes, from which a home is chosen
TOWNS_TO_A_SECRET, TOWNS_TO_A_BAND = 2, 3


def begin_plot(plot: Plot, start: Hex | None = None) -> Quarrel | None:
    """Make an area's situation, and the places that it asks for. The party knows of a secret
    near `start`."""
    quarrel = None
    if len(free := plot.free) >= ROOM_FOR_TWO:
        if against := _quarrel_near(plot.area):
            quarrel = Quarrel(plot, _homes(plot.area, free, 1), against=against)
        else:
            number = 3 if len(free) >= ROOM_FOR_THREE else 2
            quarrel = Quarrel(plot, _homes(plot.area, free, number))
    towns = sorted(plot.towns, key=lambda town: town != start)
    for number, town in enumerate(towns):
        if number % TOWNS_TO_A_SECRET == 0:
            plot.add_secret(town, heard=town == start)
        plot.fill_town(town)
    return quarrel


def finish_plot(plot: Plot, quarrel: Quarrel | None) -> None:
    """Add what speaks of the finished key: the clocks, the travellers and the gossip."""
    if quarrel:
        quarrel.set_clocks()
    for start, end in list(pairwise(plot.towns))[::TOWNS_TO_A_BAND]:
        plot.add_band(["traveller"], "", start, end, plot.area.slots(start))
    for town in plot.towns:
        plot.add_gossip(town)


def populate(plot: Plot, density: Density) -> None:
    quarrel = begin_plot(plot)
    fill_hexes(plot.area, plot.hexes, density)
    finish_plot(plot, quarrel)


def _quarrel_near(area: Area) -> str:
    """Name a faction that is one of the two chief sides of a quarrel, and whose home is known."""
    for name, one in sorted(area.factions.items()):
        rival, key = area.factions.get(one.rival), area.keys.get(Hex(one.home))
        if one.stake and rival and rival.rival == name and key and key.features:
            return name
    return ""


def _homes(area: Area, free: Sequence[Hex], number: int) -> list[Hex]:
    distance, shuffled = area.ground.layout.distance, area.stream.shuffled(free)
    homes = [shuffled.pop()]
    while len(homes) < number:
        choices = [hex for hex in shuffled if hex not in homes][:HOMES_TRIED]
        choices.sort(key=lambda hex: min(distance(hex, home) for home in homes))
        homes.append(choices[len(choices) * 2 // 3])  # Far apart, but within reach of each other.
    return homes
