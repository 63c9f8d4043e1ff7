"""Text Mapper maps, on their own or in an Obsidian note."""

import re
from collections import Counter
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.files.importers.maps.draft import Draft, check_number
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.text_mapper_hexes import HexReader
from hexcrawl_tui.files.importers.maps.text_mapper_lines import (
    PathLine,
    Statements,
    fenced,
    numbered,
    parse,
    plain,
)
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.result import Format, Imported, Source, some

MAX_STEPS = 1_000_000  # hexes along all roads and rivers together
_GLANCE = 100_000  # characters that are enough to tell a map from a table
_SQUARE = ("gridmapper.txt", "traveller-square.txt")
_OPTIONS = ("horizontal", "swap-even-odd", "coordinates-format", "global")
_BLOCK = re.compile(r"^[ \t>]*+(?:`{3,}+|~{3,}+)[ \t]*+text-mapper\s", re.M | re.I)
_LIBRARY = re.compile(r"^[ \t]*+(?:include[ \t]++\S+\.txt\s*?$|\S++ attributes \S+=)", re.M)


def recognises(source: Source) -> bool:
    """A table's rows, such as `01-05 wolves` or `1000 gold in a jar`, can pass for hex lines."""
    if _BLOCK.search(source.text):
        return True
    found = parse(numbered(source.text[:_GLANCE]))
    hexes = [(at, hex) for level in found.levels.values() for at, hex in level.items()]
    if _LIBRARY.search(source.text):
        return bool(hexes) or len(source.text) > _GLANCE
    likely = sum(
        (row >= 0 or column <= 0)
        and bool(hex.words or hex.strings)
        and all(word[0].islower() or meaning(word).terrain for word in hex.words[:1])
        and sum(not (meaning(word).terrain or meaning(word).site) for word in hex.words) <= 3
        for (column, row), hex in hexes
    )
    return 2 * likely > len(hexes) and likely >= len(found.unread)


def read(source: Source) -> Imported:
    lines = numbered(source.text)
    blocks = [parse(block) for block in fenced(lines)]
    maps = [found for found in blocks or [parse(lines)] if found.levels]
    if not maps:
        raise Refusal('The map has no hexes. Give each a line such as "0101 forest".')
    found = maps[0]
    if square := [name for name in found.includes if name.endswith(_SQUARE)]:
        raise Refusal(f"It is a map of squares, as it includes {some(square)}. Only hexes play.")
    layout = Layout(
        "pointy" if "horizontal" in found.options else "flat",
        "odd" if "swap-even-odd" in found.options else "even",
    )
    dotted = "{X}.{Y}" in found.options.get("coordinates-format", "")
    draft = Draft(layout, "03.04" if dotted else "0304")
    level = min(found.levels)
    for at in found.levels[level]:
        check_number(at)
    HexReader(found, draft, obsidian=bool(blocks)).read(found.levels[level])
    _read_paths([path for path in found.paths if path.levels == {level}], draft)
    _note_other_levels(found, level, draft)
    _report_the_rest(found, draft)
    if blocks:
        others = f", and its {count(len(maps) - 1, 'other map')}" * (len(maps) > 1)
        draft.report.left_out.append(f"The text of the note around the map{others}.")
    return draft.finish(source.title, "Text Mapper")


def course(layout: Layout, waypoints: list[Position]) -> list[Position]:
    """The hexes that Text Mapper draws a path through, which is not always the shortest way."""
    hexes = waypoints[:1]
    for column, row in waypoints[1:]:
        while hexes[-1] != (column, row):
            *others, north_west = layout.around(*hexes[-1])
            steps = (north_west, *others)  # the order in which it settles a tie
            hexes.append(min(steps, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2))
    return hexes


def _read_paths(paths: list[PathLine], draft: Draft) -> None:
    legs = (leg for path in paths if meaning(path.word).link for leg in pairwise(path.waypoints))
    if sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in legs) > MAX_STEPS:
        raise Refusal(
            f"Its roads and rivers run through more than {MAX_STEPS:,} hexes, which is the limit. "
            "Look for a mistyped hex number."
        )
    others = Counter[str]()
    for path in paths:
        if link := meaning(path.word).link:
            draft.join(link, course(draft.layout, path.waypoints))
        else:
            others[one_line(path.word)] += 1
        if path.label:
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"{path.label} ({one_line(path.word)}): {way}")
    if named := [path.label for path in paths if path.label]:
        draft.report.assumed.append(f"Names of paths go in the campaign's GM note: {some(named)}.")
    if others:
        kinds = some(f"{number} {word}" for word, number in others.items())
        draft.report.left_out.append(f"Paths that are neither road nor river: {kinds}.")


def _note_other_levels(found: Statements, level: int, draft: Draft) -> None:
    """A campaign has one map, so all that lies above or below it goes into the GM's notes."""
    others = {number: hexes for number, hexes in sorted(found.levels.items()) if number != level}
    for number, hexes in others.items():
        for at, hex in hexes.items():
            labels = (plain(string.text) for string in hex.strings)
            held = ", ".join(filter(None, [*labels, one_line(" ".join(hex.words))]))
            if at in draft.ground:
                draft.places[at].notes.append(f"On level {number}: {held}")
            else:
                draft.notes.append(f"On level {number}, in {draft.label(at)}: {held}")
    for path in found.paths:
        if path.levels != {level}:
            what = ", ".join(filter(None, [path.label, one_line(path.word)]))
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"On level {some(sorted(path.levels))}: {what}, through {way}")
    if others:
        sizes = some(f"level {n} ({count(len(hexes), 'hex')})" for n, hexes in others.items())
        draft.report.assumed.append(f"Level {level} is the map. The GM's notes hold {sizes}.")


def _report_the_rest(found: Statements, draft: Draft) -> None:
    parts = {
        "Lines that are indented or fit no rule of Text Mapper": map(str, found.unread),
        "Lines of free drawing": map(str, found.drawings),
        "Unknown options": (name for name in found.options if name not in _OPTIONS),
        "Included files, which are never opened": found.includes,
    }
    for what, names in parts.items():
        if listed := some(names):
            draft.report.left_out.append(f"{what}: {listed}.")


TEXT_MAPPER = Format("Text Mapper", recognises, read)
