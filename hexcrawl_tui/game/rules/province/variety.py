"""Keeps a player who meets hundreds of results from meeting the same one twice running."""

from zlib import crc32

from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.rules.province.state import ProvincePlay, ProvinceScene

MEMORY = 80  # rows
DRAWS = 20  # before a table is taken to have nothing new
NEAR = 4  # hexes
_TELLING = 24  # characters that tell one row from another


def unmet(play: ProvincePlay, key: str, table: str | Table, **known: str) -> Row:
    """A row that has not come up lately, or failing that the one that came up longest ago."""
    met, roller, drawn = play.state.met, play.roller(key, **known), {}
    for _ in range(DRAWS):
        row = roller.roll(table)
        drawn[mark := crc32(row.text[:_TELLING].encode()) & 0xFFFF] = row
        if mark not in met:
            break
    else:
        mark = min(drawn, key=met.index)
    play.state.met = [*(other for other in met if other != mark), mark][-MEMORY:]
    return drawn[mark]


def told_nearby(scene: ProvinceScene) -> str:
    """The text of every feature that has been rolled up around the party."""
    at = scene.party.at
    hexes = (hex for radius in range(NEAR + 1) for hex in scene.layout.ring(at, radius))
    keys = filter(None, map(scene.world.keys.get, hexes))
    return "\n".join(one.text for key in keys for one in key.features)
