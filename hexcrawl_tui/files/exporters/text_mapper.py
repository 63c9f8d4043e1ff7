"""Writes the map for Text Mapper, which draws Gnomeyland's icons. It imports back unchanged."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from hexcrawl_tui.basics.hexes import Hex, Layout, position
from hexcrawl_tui.basics.text import printable, slug
from hexcrawl_tui.files.exporters.maps import chains
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.grid import LINK_KINDS, LinkKind, link_name
from hexcrawl_tui.world.specs import Feature, HexKey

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


class MapHex(NamedTuple):
    hex: Hex
    terrain: str
    lineage: Sequence[str]  # as `Terrains.lineage` gives it
    colour: str
    name: str = ""
    settlement: bool = False
    features: tuple[Feature, ...] = ()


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
    land, hexes, keyed = view.land, {}, set(view.land.keyed_hexes())
    for hex in land.hexes():
        terrain, key = land.terrain(hex) or "", land.key(hex) if hex in keyed else HexKey()
        lineage, colour = land.lineage(terrain), land.terrain_spec(terrain).colour
        hexes[hex] = MapHex(hex, terrain, lineage, colour, key.name, key.settlement, key.features)
    links = {
        kind: [pair for pair in land.links(kind) if all(hex in hexes for hex in pair)]
        for kind in LINK_KINDS
    }
    return write_text_mapper(land.layout, hexes.values(), links)


def write_text_mapper(
    layout: Layout,
    hexes: Iterable[MapHex],
    links: Mapping[LinkKind, Sequence[tuple[Hex, Hex]]],
) -> str:
    """Write all that is given, so the caller leaves out what the reader may not know."""
    lines = [*_PREAMBLE, *_options(layout)]
    lines += (
        f'{link_name(kind)} path attributes {_PATH_LOOKS[kind]} fill="none"'
        for kind in links
        if links[kind] and kind in _PATH_LOOKS
    )
    cliffs: defaultdict[Hex, list[str]] = defaultdict(list)
    for a, b in links.get("barriers", ()):  # Faces count clockwise from the north-west.
        cliffs[a].append(f"cliff{(layout.neighbours(a).index(b) + 1) % 6}")
    words: dict[str, str] = {}
    body, labels = [], _LabelWriter()
    for hex in sorted(hexes, key=lambda hex: position(hex.hex)):
        if hex.terrain not in words:
            # The number keeps the word apart from Gnomeyland's own, and from namesakes.
            words[hex.terrain] = f"t{len(words) + 1}-{slug(hex.terrain)}"
            lines += _terrain_lines(hex, words[hex.terrain])
        body.append(_hex_line(hex, " ".join([words[hex.terrain], *cliffs[hex.hex]]), labels))
    for kind in ("rivers", "roads", "trails", "fords", "bridges"):
        joined = chains(links.get(kind, ()), one_way=kind == "rivers")
        body += [f"{_points(chain)} {link_name(kind)}" for chain in joined]
    return "\n".join([*lines, *labels.comments(), "", *body, ""])


def _options(layout: Layout) -> Iterator[str]:
    if layout != Layout("flat", "even"):
        yield "# Draw this map with the Obsidian plug-in: the web version ignores its options."
    if layout.orientation == "pointy":
        yield "option horizontal"
    if layout.shifted == "odd":
        yield "option swap-even-odd"


def _terrain_lines(hex: MapHex, word: str) -> Iterator[str]:
    names = dict.fromkeys((hex.terrain, *hex.lineage))
    yield f"# hexcrawl terrain {word} " + " like ".join(f'"{_escaped(name)}"' for name in names)
    yield f'{word} attributes fill="{_escaped(hex.colour) or "none"}"'


def _hex_line(hex: MapHex, word: str, labels: _LabelWriter) -> str:
    icon = next((_ICONS[name] for name in (hex.terrain, *hex.lineage) if name in _ICONS), "")
    parts = [_points([hex.hex]), word, "village" if hex.settlement else icon]
    for index, feature in enumerate(hex.features):
        kind = "" if feature.kind == "landmark" else f" ({feature.kind})"
        parts.append(f'"{labels.shown(feature.name, kind)}" 16 translate(0,{45 - 18 * index})')
    if name := labels.shown(hex.name):
        parts.append(f'"{name}"')
    return " ".join(filter(None, parts))


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda found: f"&#{ord(found[0])};", printable(text).translate(_NOT_XML))


def _points(hexes: Sequence[Hex]) -> str:
    """Write a hex or a path. In a path, long numbers need dots and a level."""
    points = [position(hex) for hex in hexes]
    short = all(abs(number) < 100 for point in points for number in point)
    form = "{}{}" if short else "{}.{}.00" if len(points) > 1 else "{}.{}"
    padded = ([f"{n:03}" if n < 0 else f"{n:02}" for n in point] for point in points)
    return "-".join(form.format(*numbers) for numbers in padded)
