"""Writes the map in characters, and joins its roads and rivers up for the other formats."""

from collections.abc import Iterable, Iterator

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.handout import whose
from hexcrawl_tui.game.drawing.text import map_lines
from hexcrawl_tui.game.views.view import View


def map_text(view: View) -> str:
    head = one_line(view.title), one_line(f"{whose(view, 'map')}. {view.date}.")
    return "\n".join([*head, "", *map_lines(view.land), ""])


def chains(pairs: Iterable[tuple[Hex, Hex]], one_way: bool = False) -> Iterator[list[Hex]]:
    """Join links end to end into long lines, starting from loose ends where there are any.

    With `one_way`, a line takes each link from its first hex to its second.
    """
    ends: dict[Hex, set[Hex]] = {}
    for a, b in pairs:
        ends.setdefault(a, set()).add(b)
        ends.setdefault(b, set()).update([] if one_way else [a])
    if one_way:
        loose = ends.keys() - set().union(*ends.values())
    else:
        loose = {hex for hex in ends if len(ends[hex]) % 2}
    for start in sorted(ends, key=lambda hex: (hex not in loose, hex)):
        while ends[start]:
            chain = [start]
            while onward := ends[chain[-1]]:
                onward.remove(step := min(onward))
                ends[step].discard(chain[-1])
                chain.append(step)
            yield chain
