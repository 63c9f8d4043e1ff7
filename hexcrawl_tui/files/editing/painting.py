"""Defines, paints, erases and fills terrain, and grows the map. No hex ever changes its name."""

from collections.abc import Iterable, Mapping

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, Position, hex_at, position
from hexcrawl_tui.basics.text import find, fold, pick
from hexcrawl_tui.files.campaign.checking import check_glyph_and_colour
from hexcrawl_tui.files.editing.changes import Change, differences, require_name, revised
from hexcrawl_tui.files.editing.house import require_valid_house
from hexcrawl_tui.files.toml.writing import TERRAIN
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import MAX_SIDE, NO_HEX, Bounds, Grid, Terrains, built_in_terrains
from hexcrawl_tui.world.specs import Terrain

_FURTHEST = 9999  # the highest column or row that has a name


def paint(campaign: Campaign, hexes: Iterable[Hex], terrain: str) -> list[Change]:
    """Give hexes a terrain. The map grows to take in any that lie beyond its edge."""
    return _painted(campaign, dict.fromkeys(map(position, hexes), _known(campaign, terrain)))


def paint_each(campaign: Campaign, terrains: Mapping[Hex, str]) -> list[Change]:
    """Give each hex a terrain that the campaign has, or is about to define."""
    return _painted(campaign, {position(hex): terrain for hex, terrain in terrains.items()})


def erase(campaign: Campaign, hexes: Iterable[Hex]) -> list[Change]:
    """Take hexes off the map. Their keys and links stay, in case they are painted again."""
    drawn = [hex for hex in hexes if campaign.grid.terrain(hex)]
    start = campaign.start
    if campaign.spec.start.hex and start in drawn and not campaign_rules(campaign).endless:
        raise Refusal(f"The party starts in {campaign.label(start)}. Move the start first.")
    return _painted(campaign, dict.fromkeys(map(position, drawn)))


def fill(campaign: Campaign, hex: Hex, terrain: str) -> list[Change]:
    """Paint a hex and all of its terrain that touches it. Blank hexes fill to the map's edge."""
    grid, start = campaign.grid, position(hex)
    bounds, was = grid.bounds, grid.terrain(hex)
    if not bounds or bounds.including(*start) != bounds:
        raise Refusal(f"{campaign.label(hex)} is beyond the map's edge. Grow the map first.")
    rows, width = _padded_rows(grid, bounds, NO_HEX), bounds.right - bounds.left + 1

    def alike(place: Position) -> bool:
        x, y = place[0] - grid.left, place[1] - grid.top
        return 0 <= x < width and 0 <= y < len(rows) and grid.legend.get(rows[y][x]) == was

    reached = campaign.layout.flood(start, alike)
    return _painted(campaign, dict.fromkeys(reached, _known(campaign, terrain)))


def grow(
    campaign: Campaign,
    *,
    north: int = 0,
    east: int = 0,
    south: int = 0,
    west: int = 0,
    terrain: str | None = None,
) -> list[Change]:
    """Add rows and columns of a terrain, or of blank hexes."""
    if min(north, east, south, west) < 0:
        raise Refusal("A map can only grow. To make it smaller, erase hexes.")
    if not (old := campaign.grid.bounds):
        raise Refusal("The map has no hexes yet. Paint one first.")
    bounds = Bounds(old.left - west, old.top - north, old.right + east, old.bottom + south)
    if bounds == old:
        return []
    name = _known(campaign, terrain) if terrain else None
    characters, legend = _characters_for(campaign.grid, [name])
    rows = _padded_rows(campaign.grid, bounds, characters[name])
    return legend + _redrawn(campaign.grid, bounds, rows)


def _known(campaign: Campaign, terrain: str) -> str:
    return pick(terrain, sorted(campaign.plays_as), "terrain")


def _painted(campaign: Campaign, places: Mapping[Position, str | None]) -> list[Change]:
    grid = campaign.grid
    characters, legend = _characters_for(grid, places.values())
    if not places:
        return []
    columns, lines = zip(*places, strict=True)
    low, high = (min(columns), min(lines)), (max(columns), max(lines))
    bounds = (grid.bounds or Bounds(*low, *low)).including(*low).including(*high)
    rows = _padded_rows(grid, bounds, NO_HEX)
    touched = {line: list(rows[line - bounds.top]) for line in set(lines)}
    for (column, line), terrain in places.items():
        # A legend may give one terrain two characters, and a hex that has it keeps its own.
        if grid.legend.get(touched[line][column - bounds.left]) != terrain:
            touched[line][column - bounds.left] = characters[terrain]
    after = rows.copy()
    for line, row in touched.items():
        after[line - bounds.top] = "".join(row)
    return [] if after == rows else legend + _redrawn(grid, bounds, after)


def _characters_for(
    grid: Grid, terrains: Iterable[str | None]
) -> tuple[dict[str | None, str], list[Change]]:
    """Find each terrain's character, and the changes that put the missing ones in the legend."""
    legend, changes = dict(grid.legend), []
    characters = {None: NO_HEX} | {name: mark for mark, name in reversed(legend.items())}
    for name in dict.fromkeys(terrains):
        if name and name not in characters:
            from hexcrawl_tui.files.importers.maps.draft import free_letter

            characters[name] = free_letter(name, legend)
            legend[characters[name]] = name
            changes.append(Change(("map", "legend", characters[name]), name))
    return characters, changes


def _padded_rows(grid: Grid, bounds: Bounds, character: str) -> list[str]:
    """Extend the map's rows to fill `bounds`, with `character` beyond its edge."""
    width, height = bounds.right - bounds.left + 1, bounds.bottom - bounds.top + 1
    if max(width, height) > MAX_SIDE or max(map(abs, bounds)) > _FURTHEST:
        raise Refusal(f"A map may be up to {MAX_SIDE} hexes each way, numbered up to {_FURTHEST}.")
    if bounds == grid.bounds and min(map(len, grid.rows)) == width:
        return list(grid.rows)
    rows, margin = [character * width] * height, character * (grid.left - bounds.left)
    widest, top = max(map(len, grid.rows), default=0), grid.top - bounds.top
    if grid.rows:
        rows[top : top + len(grid.rows)] = [
            (margin + row.ljust(widest, NO_HEX)).ljust(width, character) for row in grid.rows
        ]
    return rows


def _redrawn(grid: Grid, bounds: Bounds, rows: list[str]) -> list[Change]:
    """List the changes that give the map these rows."""
    if grid.bounds and bounds.right == grid.bounds.right:  # A short row stays short.
        margin, width = grid.left - bounds.left, bounds.right - bounds.left + 1
        for index, old in enumerate(grid.rows, grid.top - bounds.top):
            if (least := margin + len(old)) < width:
                rows[index] = rows[index].rstrip(NO_HEX).ljust(least, NO_HEX)
    changes = [Change(TERRAIN, "\n".join([*rows, ""]))]
    if (bounds.left, bounds.top) != (grid.left, grid.top):
        changes.append(Change(("map", "first"), hex_at(bounds.left, bounds.top)))
    return changes


def put_terrain(
    campaign: Campaign,
    terrain: str,
    /,
    numbers: Mapping[str, int | None] | None = None,
    **fields: object,
) -> list[Change]:
    """Set `like`, `glyph`, `colour`, `water` or `encounters`, and the rule set's `numbers`.

    A new terrain is like grassland unless it is told otherwise.
    """
    name, own = fold(require_name(terrain, "terrain")), campaign.spec.terrains
    old = own.get(find(name, own) or name)
    new = revised(old or Terrain(), fields)
    own_kind = old is not None and bool(old.like) and name not in built_in_terrains()
    if (own_kind or name not in campaign.plays_as) and not new.like:
        new = revised(new, {"like": "ocean" if new.water else "grassland"})
    if new.like:
        like = pick(new.like, sorted(campaign.plays_as), "terrain")
        if name in campaign.terrains.lineage(like):
            raise Refusal(f'That would make "{name}" like itself. Choose another terrain.')
        new = new if old and old.like == new.like else revised(new, {"like": like})
    if new.encounters:
        campaign.tables[new.encounters]  # refuses an unknown name
    check_glyph_and_colour(new)
    changes = differences(("terrains", name), old, new) if old or new != Terrain() else []
    if numbers:
        terrains = Terrains(campaign.terrains.specs | {name: new})
        rules = [Change(("house", "terrain", name, key), value) for key, value in numbers.items()]
        changes += require_valid_house(campaign, rules, terrains)
    return changes
