"""The natural world, before anyone lives in it."""

from collections.abc import Callable
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.climate import cover_land, make_climate
from hexcrawl_tui.world.generation.region.fields import Chance, Field
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.relief import raise_land
from hexcrawl_tui.world.generation.region.waters import drain, fill_lakes, trace_rivers

Progress = Callable[[str, float], None]  # the stage that is starting, and how much is done


class Country(NamedTuple):
    board: HexArray
    terrain: list[str]  # of each cell, before any palette; empty off the map
    level: Field
    warmth: Field
    land: list[int]
    mainland: set[int]  # the largest land mass
    rivers: list[list[int]]


def make_country(board: HexArray, chance: Chance, island: bool, progress: Progress) -> Country:
    progress("Raising the land", 0.0)
    relief = raise_land(board, chance, island)
    progress("Filling the lakes", 0.2)
    drainage = drain(board, relief, chance)
    lakes = fill_lakes(board, relief, drainage, chance)
    progress("Growing the forests", 0.36)
    climate = make_climate(board, relief, chance)
    terrain = cover_land(board, relief, climate, lakes, chance, 0.8 if island else 0.55)
    progress("Running the rivers", 0.56)
    rivers = trace_rivers(relief, drainage, climate.rain, lakes)
    land = [cell for cell in relief.land if cell not in lakes]
    mainland = set(board.patches(land)[0])
    return Country(board, terrain, drainage.level, climate.warmth, land, mainland, rivers)
