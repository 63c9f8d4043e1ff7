"""Imports Text Mapper maps, on their own or in an Obsidian note."""

import re
from collections import Counter
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.files.importers.maps.draft import MapDraft, check_number
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.result import Imported, Source, some
from hexcrawl_tui.files.importers.text_mapper.hexes import HexReader
from hexcrawl_tui.files.importers.text_mapper.syntax import (
    ParsedMap,
    PathLine,
    drawn_text,
    fenced_maps,
    number_lines,
    parse_map,
)

MAX_STEPS = 1_000_000  # hexes along all roads and rivers together
_SAMPLE = 100_000  # characters that are enough to tell a map from a table
_SQUARE = ("gridmapper.txt", "traveller-square.txt")
_OPTIONS = ("horizontal", "swap-even-odd", "coordinates-format", "global")
_BLOCK = re.compile(r"^[ \t>]*+(?:`{3,}+|~{3,}+)[ \t]*+text-mapper\s", re.M | re.I)
_LIBRARY = re.compile(r"^[ \t]*+(?:include[ \t]++\S+\.txt\s*?$|\S++ attributes \S+=)", re.M)


def recognises(source: Source) -> bool:
    """Tell a map from a table, whose rows (`1000 gold in a jar`) can pass for hex lines."""
    if _BLOCK.search(source.text):
        return True
    parsed = parse_map(number_lines(source.text[:_SAMPLE]))
    hexes = [(at, hex) for level in parsed.levels.values() for at, hex in level.items()]
    if _LIBRARY.search(source.text):
        return bool(hexes) or len(source.text) > _SAMPLE
    likely = sum(
        (row >= 0 or column <= 0)
        and bool(hex.words or hex.strings)
        and all(word[0].islower() or meaning(word).terrain for word in hex.words[:1])
        and sum(not (meaning(word).terrain or meaning(word).site) for word in hex.words) <= 3
        for (column, row), hex in hexes
    )
    return 2 * likely > len(hexes) and likely >= len(parsed.unread)


def read(source: Source) -> Imported:
    lines = number_lines(source.text)
    blocks = [parse_map(block) for block in fenced_maps(lines)]
    maps = [parsed for parsed in blocks or [parse_map(lines)] if parsed.levels]
    if not maps:
        raise Refusal('The map has no hexes. Give each a line such as "0101 forest".')
    parsed = maps[0]
    if square := [name for name in parsed.includes if name.endswith(_SQUARE)]:
        raise Refusal(f"It is a map of squares, as it includes {some(square)}. Only hexes play.")
    layout = Layout(
        "pointy" if "horizontal" in parsed.options else "flat",
        "odd" if "swap-even-odd" in parsed.options else "even",
    )
    dotted = "{X}.{Y}" in parsed.options.get("coordinates-format", "")
    draft = MapDraft(layout, "03.04" if dotted else "0304")
    level = min(parsed.levels)
    for at in parsed.levels[level]:
        check_number(at)
    HexReader(parsed, draft, obsidian=bool(blocks)).read(parsed.levels[level])
    _read_paths([path for path in parsed.paths if path.levels == {level}], draft)
    _note_other_levels(parsed, level, draft)
    report = draft.report
    report.leave_out("Lines that are indented or fit no rule of Text Mapper", parsed.unread)
    report.leave_out("Lines of free drawing", parsed.drawings)
    report.leave_out("Unknown options", (name for name in parsed.options if name not in _OPTIONS))
    report.leave_out("Included files, which are never opened", parsed.includes)
    if blocks:
        others = f", and its {count(len(maps) - 1, 'other map')}" if len(maps) > 1 else ""
        report.left_out.append(f"The text of the note around the map{others}.")
    return draft.finish(source.title, "Text Mapper")


def _path_hexes(layout: Layout, waypoints: list[Position]) -> list[Position]:
    """List the hexes that Text Mapper draws a path through, not always by the shortest way."""
    hexes = waypoints[:1]
    for column, row in waypoints[1:]:
        while hexes[-1] != (column, row):
            *others, north_west = layout.around(*hexes[-1])
            steps = (north_west, *others)  # the order in which it settles a tie
            hexes.append(min(steps, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2))
    return hexes


def _read_paths(paths: list[PathLine], draft: MapDraft) -> None:
    legs = (leg for path in paths if meaning(path.word).link for leg in pairwise(path.waypoints))
    if sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in legs) > MAX_STEPS:
        raise Refusal(
            f"Its roads and rivers run through more than {MAX_STEPS:,} hexes, which is the limit. "
            "Look for a mistyped hex number."
        )
    others = Counter[str]()
    for path in paths:
        if link := meaning(path.word).link:
            draft.join(link, _path_hexes(draft.layout, path.waypoints))
        else:
            others[one_line(path.word)] += 1
        if path.label:
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"{path.label} ({one_line(path.word)}): {way}")
    named = (path.label for path in paths if path.label)
    draft.report.assume("Names of paths go in the campaign's GM note", named)
    kinds = (f"{number} {word}" for word, number in others.items())
    draft.report.leave_out("Paths that are neither road nor river", kinds)


def _note_other_levels(parsed: ParsedMap, level: int, draft: MapDraft) -> None:
    """Put what lies above or below `level` into the GM's notes, as a campaign has one map."""
    others = {number: hexes for number, hexes in sorted(parsed.levels.items()) if number != level}
    for number, hexes in others.items():
        for at, hex in hexes.items():
            labels = (drawn_text(string.text) for string in hex.strings)
            held = ", ".join(filter(None, [*labels, one_line(" ".join(hex.words))]))
            if at in draft.ground:
                draft.places[at].notes.append(f"On level {number}: {held}")
            else:
                draft.notes.append(f"On level {number}, in {draft.label(at)}: {held}")
    for path in parsed.paths:
        if path.levels != {level}:
            what = ", ".join(filter(None, [path.label, one_line(path.word)]))
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"On level {some(sorted(path.levels))}: {what}, through {way}")
    if others:
        sizes = some(f"level {n} ({count(len(hexes), 'hex')})" for n, hexes in others.items())
        draft.report.assumed.append(f"Level {level} is the map. The GM's notes hold {sizes}.")
