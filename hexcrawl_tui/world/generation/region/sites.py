"""Where people settle: on good ground, by water, and not too near each other."""

from collections import Counter
from math import ceil, sqrt

from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.fields import Chance, sample

HEXES_EACH, MOST = 35, 1500  # Settlements thin out as a map grows, and never reach `MOST`.
APPEAL = {
    "grassland": 3.0, "coastal": 2.6, "forest": 2.0, "hills": 2.0, "moor": 1.4, "jungle": 1.0,
    "swamp": 0.4, "desert": 0.0, "arctic": -0.3, "mountain": -0.5,
}  # fmt: skip
RIVER, FORK, SHORE, WHIM = 1.2, 0.6, 0.9, 0.5  # what each adds to a site's appeal


def choose_sites(country: Country, chance: Chance) -> list[int]:
    """The first is the start: a good mainland site, with another to build a road to."""
    board, terrain, land = country.board, country.terrain, country.land
    streams = Counter(cell for river in country.rivers for cell in river)

    def appeal(cell: int) -> float:
        shore = any(terrain[cell + step] in ("ocean", "lake") for step in board.steps)
        water = (cell in streams) * RIVER + (streams[cell] > 1) * FORK + shore * SHORE
        whim = WHIM / (chance() + 0.12)  # Now and then it is enough for an oasis or a mine.
        return APPEAL[terrain[cell]] + water - (cell in board.rim) * 2 + whim

    number = ceil(1 / (HEXES_EACH / len(land) + 1 / MOST))
    ranked = sorted(sample(land, 20_000), key=appeal, reverse=True)
    gap = round(sqrt(len(land) / number) * 0.55)
    sites = board.scatter(ranked, number, gap)
    inland = [site for site in sites if site in country.mainland]
    if len(inland) < 2:
        inland = board.scatter([cell for cell in ranked if cell in country.mainland], 2, gap)
    middle = hex_at(board.width // 2 + 1, board.height // 2 + 1)
    best = inland[: 2 + len(inland) // 4]
    start = min(best, key=lambda site: board.layout.distance(board.hex(site), middle))
    inland.remove(start)
    return [start, *inland, *(site for site in sites if site not in country.mainland)]
