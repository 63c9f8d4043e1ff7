"""Writes the map for Text Mapper, which draws Gnomeyland's icons. It imports back unchanged."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap
from typing import NamedTuple
from urllib.parse import quote

from hexcrawl_tui.basics.hexes import Hex, Layout, Position, position
from hexcrawl_tui.basics.text import join_parts, printable, slug
from hexcrawl_tui.files.exporters.maps import chains
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.grid import LINK_KINDS, LinkKind, link_name
from hexcrawl_tui.world.specs import HexKey

_PREAMBLE = (
    "include gnomeyland.txt",
    'road path attributes stroke="#6b4a2b" stroke-width="7" stroke-dasharray="18 9" fill="none"',
)
_PATH_LOOKS = {
    "trails": 'stroke="#6b4a2b" stroke-width="5" stroke-dasharray="5 12"',
    "fords": 'stroke="#3d6f9c" stroke-width="14" stroke-dasharray="6 10"',
    "bridges": 'stroke="#2d2419" stroke-width="14"',
}
# A terrain takes the icon of the first in its lineage that is here.
_ICONS = {
    "grassland": "grass", "farmland": "fields", "scrub": "bushes", "moor": "bush",
    "savanna": "tree", "forest": "forest", "taiga": "fir-forest", "jungle": "trees",
    "hills": "hill", "mountain": "mountains", "volcanic": "mountain", "desert": "desert",
    "swamp": "swamp", "marsh": "marsh",
}  # fmt: skip
# Besides SVG's own: quotes end a label, `=` makes it a pair, `|` a link, and a last `)` a kind.
_SYNTAX = re.compile(r'[<>&"“”=|\n]|\A\s|[\s)]\Z')
# The web version would obey those, and the Obsidian plug-in shows an entity as it is written.
_LOOKALIKES = str.maketrans('<>&"“”=|\n', "‹›＆'‘’＝¦ ")
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


class TerrainLook(NamedTuple):
    lineage: Sequence[str]  # as `Terrains.lineage` gives it
    colour: str


class _LabelWriter:
    """Spells names as both programs can draw them. Comments keep the exact ones for import."""

    def __init__(self) -> None:
        self._exact: dict[str, str] = {}

    def shown(self, name: str, kind: str = "") -> str:
        exact = _escaped(name) + kind
        shown = printable(name).translate(_NOT_XML).translate(_LOOKALIKES).strip() + kind
        while self._exact.setdefault(shown, exact) != exact:
            shown += "\u2060"  # which is invisible, and separates two names that look alike
        return shown

    def comments(self) -> Iterator[str]:
        for shown, exact in self._exact.items():
            if shown != exact:
                yield f'# hexcrawl label {quote(exact)} "{shown}"'


def map_source(view: View) -> str:
    land, rows = view.land, view.land.terrain_rows().items()
    terrains = {(column, row): name for row, names in rows for column, name in names.items()}
    looks = {
        name: TerrainLook(land.lineage(name), land.terrain_spec(name).colour)
        for name in set(terrains.values())
    }
    keys = {hex: land.key(hex) for hex in land.keyed_hexes()}
    links = {
        kind: [(a, b) for a, b in land.links(kind) if land.terrain(a) and land.terrain(b)]
        for kind in LINK_KINDS
    }
    return write_text_mapper(land.layout, terrains, looks, keys, links)


def write_text_mapper(
    layout: Layout,
    terrains: Mapping[Position, str],
    looks: Mapping[str, TerrainLook],
    keys: Mapping[Hex, HexKey],
    links: Mapping[LinkKind, Sequence[tuple[Hex, Hex]]],
) -> str:
    """Write all that is given, so the caller leaves out what the reader may not know."""
    lines = [*_PREAMBLE, *_options(layout)]
    lines += (
        f'{link_name(kind)} path attributes {_PATH_LOOKS[kind]} fill="none"'
        for kind in links
        if links[kind] and kind in _PATH_LOOKS
    )
    cliffs: dict[Position, str] = {}
    for a, b in links.get("barriers", ()):  # Faces count clockwise from the north-west.
        face = (layout.neighbours(a).index(b) + 1) % 6
        cliffs[position(a)] = f"{cliffs.get(position(a), '')} cliff{face}"
    keyed = {position(hex): key for hex, key in keys.items()}
    words: dict[str, tuple[str, str]] = {}  # each terrain's word and icon
    body, labels = [], _LabelWriter()
    for place in sorted(terrains):
        if (terrain := terrains[place]) not in words:
            # The number keeps the word apart from Gnomeyland's own, and from namesakes.
            word, look = f"t{len(words) + 1}-{slug(terrain)}", looks[terrain]
            icons = (_ICONS[name] for name in (terrain, *look.lineage) if name in _ICONS)
            words[terrain] = word, next(icons, "")
            lines += _terrain_lines(terrain, look, word)
        word, icon = words[terrain]
        rest = _key_words(keyed[place], icon, labels) if place in keyed else icon
        body.append(f"{_point(*place)} {word}{cliffs.get(place, '')} {rest}".rstrip(" "))
    for kind in ("rivers", "roads", "trails", "fords", "bridges"):
        joined = chains(links.get(kind, ()), one_way=kind == "rivers")
        body += [f"{_path(chain)} {link_name(kind)}" for chain in joined]
    return "\n".join([*lines, *labels.comments(), "", *body, ""])


def _options(layout: Layout) -> Iterator[str]:
    if layout != Layout("flat", "even"):
        yield "# Draw this map with the Obsidian plug-in: the web version ignores its options."
    if layout.orientation == "pointy":
        yield "option horizontal"
    if layout.shifted == "odd":
        yield "option swap-even-odd"


def _terrain_lines(terrain: str, look: TerrainLook, word: str) -> Iterator[str]:
    names = dict.fromkeys((terrain, *look.lineage))
    yield f"# hexcrawl terrain {word} " + " like ".join(f'"{_escaped(name)}"' for name in names)
    yield f'{word} attributes fill="{_escaped(look.colour) or "none"}"'


def _key_words(key: HexKey, icon: str, labels: _LabelWriter) -> str:
    parts = ["village" if key.settlement else icon]
    for index, feature in enumerate(key.features):
        kind = "" if feature.kind == "landmark" else f" ({feature.kind})"
        parts.append(f'"{labels.shown(feature.name, kind)}" 16 translate(0,{45 - 18 * index})')
    if name := labels.shown(key.name):
        parts.append(f'"{name}"')
    return join_parts(*parts)


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda found: f"&#{ord(found[0])};", printable(text).translate(_NOT_XML))


def _point(column: int, row: int) -> str:
    dot = "" if abs(column) < 100 and abs(row) < 100 else "."
    return f"{_number(column)}{dot}{_number(row)}"


def _path(hexes: Sequence[Hex]) -> str:
    """Write a path. If any of its numbers is long, they all need dots and a level."""
    points = [position(hex) for hex in hexes]
    if all(abs(number) < 100 for point in points for number in point):
        return "-".join(starmap(_point, points))
    return "-".join(f"{_number(column)}.{_number(row)}.00" for column, row in points)


@cache
def _number(number: int) -> str:
    return f"{number:03}" if number < 0 else f"{number:02}"
