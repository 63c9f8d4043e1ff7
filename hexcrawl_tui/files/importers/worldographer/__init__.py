"""Imports Worldographer maps, classic and 2025."""

from functools import cache
from xml.etree.ElementTree import Element

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files.importers.maps.draft import MapDraft, check_number, check_size
from hexcrawl_tui.files.importers.result import Imported, Source, some
from hexcrawl_tui.files.importers.worldographer import wxx
from hexcrawl_tui.files.importers.worldographer.objects import SymbolReader, read_shapes, stock_name
from hexcrawl_tui.files.importers.worldographer.wxx import SAVE_AGAIN, ViewLevel
from hexcrawl_tui.world.grid import Terrains

_BLANK = ("blank", "border only")
_NOT_OVERLAND = {"BATTLEMAT": "a battle map", "SETTLEMENT": "a town plan"}


def recognises(source: Source) -> bool:
    opening = source.data[:4000].replace(b"\0", b"")  # UTF-16 of either order, or UTF-8
    unpacked = b"<map" in opening and b"hexOrientation=" in opening
    return unpacked or source.data.startswith(wxx.GZIP) or source.suffix in (".wxx", ".hxm")


def read(source: Source) -> Imported:
    if source.suffix == ".hxm":
        raise Refusal("It is a Hexographer 1 map. Open it in Worldographer and save it as .wxx.")
    root = wxx.open_map(source.data)
    if kind := _NOT_OVERLAND.get(root.get("type", "")):
        raise Refusal(f"It is {kind}. Only overland maps can be played.")
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise Refusal("It is a map of squares. Only hexes play.")
    levels = root.findall("tiles")
    if not levels:
        raise Refusal(f"The map has no tiles. {SAVE_AGAIN}")
    last = root.get("lastViewLevel")
    tiles = next((tiles for tiles in levels if tiles.get("viewLevel") == last), levels[0])
    numbering = next(root.iterfind("gridandnumbering"), Element("none")).attrib
    level = _view_level(root, tiles, numbering)
    draft = MapDraft(level.layout, "03.04" if numbering.get("numberSeparator") else "0304")
    _read_tiles(root, tiles, level, draft)
    _read_layers(root, level, draft)
    SymbolReader(level, draft).read(root)
    read_shapes(root, level, draft)
    if numbering.get("numberOrder", "COL_ROW") != "COL_ROW":
        draft.report.assumed.append("The map puts rows first in its numbers. Here columns lead.")
    if root.get("mapProjection", "FLAT") != "FLAT":
        draft.report.assumed.append("The map is a globe. It is laid flat: its edges do not join.")
    _report_left_out(root, level, draft)
    return draft.finish(source.title, "Worldographer")


def _view_level(root: Element, tiles: Element, numbering: dict[str, str]) -> ViewLevel:
    sizes = ("tilesWide", "tilesHigh")
    columns, rows = (int(wxx.read_number(tiles.get(key), key)) for key in sizes)
    firsts = ("numberFirstCol", "numberFirstRow")
    left, top = (int(wxx.read_number(numbering.get(key, "0"), key)) for key in firsts)
    check_size(columns, rows)
    check_number((left, top))
    check_number((left + columns - 1, top + rows - 1))
    hidden = {layer.get("name", "") for layer in root.iterfind("maplayer[@isVisible='false']")}
    flat = root.get("hexOrientation") == "COLUMNS"
    return ViewLevel(flat, (left, top), columns, rows, tiles.get("viewLevel", "WORLD"), hidden)


def _terrain(name: str, icy: bool, draft: MapDraft) -> str:
    """Return the draft's terrain for a tile's name, or "" for a blank tile."""
    if (name := stock_name(name)).lower() in _BLANK:
        return ""
    terrain = draft.terrain(name)
    if not icy:
        return terrain
    is_water = Terrains(draft.terrains)[terrain].water
    return draft.define(f"icy {terrain}", terrain if is_water else "arctic")


def _read_tiles(root: Element, tiles: Element, level: ViewLevel, draft: MapDraft) -> None:
    pairs = root.findtext("terrainmap", "").strip().split("\t")
    names = dict(zip(map(str.strip, pairs[1::2]), pairs[::2], strict=False))

    @cache
    def terrain_of(index: str, icy: bool) -> str:
        return _terrain(names.get(index, f"Unlisted tile {index[:9]}"), icy, draft)

    columns = tiles.findall("tilerow")  # Each is a column, whatever it is called.
    if len(columns) != level.columns:
        raise Refusal(f"The map has {len(columns)} of its {level.columns} columns. {SAVE_AGAIN}")
    for column, element in enumerate(columns, level.first[0]):
        lines = (element.text or "").strip().split("\n", level.rows)
        if len(lines) != level.rows:
            raise Refusal(f"Column {column} is not {count(level.rows, 'hex')} long. {SAVE_AGAIN}")
        for row, line in enumerate(lines, level.first[1]):
            index, _elevation, icy, gm_only, *_ = *line.strip().split("\t", 4), "", "", ""
            if terrain := terrain_of(index, icy == "1"):
                draft.ground[column, row] = terrain
                if gm_only == "1":
                    draft.gm_only.add((column, row))
    if draft.gm_only:
        draft.report.assumed.append(
            f"Terrain marked GM only, in {count(len(draft.gm_only), 'hex')}, is like any other: "
            "the players learn of it as they explore."
        )


def _read_layers(root: Element, level: ViewLevel, draft: MapDraft) -> None:
    """Lay the terrain of extra layers over the tiles. The file lists the top layer first.

    A blank tile stays no hex, unless every tile is blank and the layers are the whole map.
    """
    depths = {layer.get("name"): depth for depth, layer in enumerate(root.iterfind("maplayer"))}
    layers = root.findall("extraTerrain/mapLayer")
    painted, on_blank, outside, has_tiles = [], [], 0, bool(draft.ground)
    for layer in sorted(layers, key=lambda layer: -depths.get(layer.get("name"), 0)):
        for patch in layer.iterfind("terrainAndLocation"):
            x, _, y = patch.get("location", "").partition(",")
            left, top = (wxx.read_number(part, "The position of some terrain") for part in (x, y))
            at = level.nearest(complex(left + wxx.HEX_SIZE / 2, top + wxx.HEX_SIZE / 2))
            name = patch.get("name", "")
            if not level.holds(at):
                outside += 1
            elif level.is_secret(patch) or layer.get("name") in level.hidden_layers:
                draft.places[at].notes.append(f"GM-only terrain: {stock_name(name)}.")
            elif has_tiles and at not in draft.ground:
                draft.places[at].notes.append(f"Terrain on an extra layer: {stock_name(name)}.")
                on_blank.append(draft.label(at))
            elif terrain := _terrain(name, patch.get("icy") == "true", draft):
                draft.ground[at] = terrain
                painted.append(draft.label(at))
    report = draft.report
    if painted:
        report.assumed.append(f"An extra layer gives the terrain of {some(painted)}.")
    report.leave_out("Terrain on an extra layer over a blank tile is only a GM note", on_blank)
    if outside:
        report.left_out.append(f"{count(outside, 'tile')} of extra layers, off the map.")


def _report_left_out(root: Element, level: ViewLevel, draft: MapDraft) -> None:
    left_out = draft.report.left_out
    if blank := level.columns * level.rows - len(draft.ground):
        left_out.append(f"{count(blank, 'blank tile')}.")
    names = (tiles.get("viewLevel", "WORLD") for tiles in root.iterfind("tiles"))
    if others := some(name.lower() for name in names if name != level.name):
        left_out.append(f"Other view levels: {others}. To import one, save the map while on it.")
    if things := some(count(number, kind) for kind, number in level.elsewhere.items()):
        left_out.append(f"{things} with no place on the {level.name.lower()} level.")
    if lore := len(root.findall("informations//information")):
        left_out.append(f"{count(lore, 'page')} of world information.")
    if draft.ground:
        left_out.append("The elevations, resources and colours of tiles.")
