"""The hexes that are keyed from the start: settlements, and secrets that rumours lead to."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import COMPASS
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.world.generation.places import make_secret, make_settlement, rumour_text, stock
from hexcrawl_tui.world.generation.region.gazetteer import Gazetteer
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.specs import Feature, HexKey, Rumour

RUMOURS = 6  # at most: one for each of the settlements nearest the start
SECRET_REACH = 3  # how many hexes from its settlement a secret may lie


def key_settlement(gazetteer: Gazetteer, site: int) -> HexKey:
    lineage, stream = gazetteer.lineage(gazetteer.terrain[site]), gazetteer.stream("town", site)
    key = gazetteer.unique(lambda: make_settlement(gazetteer.tables, lineage, stream))
    # A settlement is its own landmark, so that a lost party can recognise it.
    return replace(key, features=(Feature(key.name), *key.features))


def hide_secrets(
    gazetteer: Gazetteer, settlements: dict[int, HexKey], nearby: Sequence[int]
) -> tuple[dict[int, HexKey], list[Rumour]]:
    """A secret near each of the first of `nearby`. The party has heard the first rumour."""
    board, mainland = gazetteer.country.board, gazetteer.country.mainland
    keys: dict[int, HexKey] = {}
    rumours: list[Rumour] = []
    for site in nearby[:RUMOURS]:
        near = board.within(site, SECRET_REACH)
        if free := sorted(mainland.intersection(near).difference(settlements, keys)):
            stream = gazetteer.stream("rumour", site)
            cell = stream.choice(free)
            keys[cell] = _key_secret(gazetteer, cell)
            name = keys[cell].features[-1].name
            hearsay = rumour_text(gazetteer.tables, stream, name, gazetteer.terrain[cell])
            way = f"The talk puts it {directions(board, site, cell)} of {settlements[site].name}."
            rumours.append(Rumour(f"{hearsay} {way}", about=name, heard=not rumours))
    return keys, rumours


def directions(board: HexArray, start: int, end: int) -> str:
    """`3 hexes north-east`."""
    hexes = board.hex(start), board.hex(end)
    return f"{count(board.layout.distance(*hexes), 'hex')} {COMPASS[board.layout.bearing(*hexes)]}"


def _key_secret(gazetteer: Gazetteer, cell: int) -> HexKey:
    """A keyed hex is never stocked, so it gets its landmark here, or its lack would be a clue."""
    lineage, stream = gazetteer.lineage(gazetteer.terrain[cell]), gazetteer.stream("secret", cell)
    key = stock(gazetteer.tables, lineage, stream)
    secret = gazetteer.unique(lambda: make_secret(gazetteer.tables, lineage, stream))
    return replace(key, features=(*key.features, secret))
