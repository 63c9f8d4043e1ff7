"""Roads and rivers as long lines."""

from collections.abc import Iterable, Iterator

from hexcrawl_tui.basics.hexes import Hex


def chains(pairs: Iterable[tuple[Hex, Hex]]) -> Iterator[list[Hex]]:
    """Links joined end to end, so that they draw as curves. Loose ends are the best starts."""
    ends: dict[Hex, set[Hex]] = {}
    for a, b in pairs:
        ends.setdefault(a, set()).add(b)
        ends.setdefault(b, set()).add(a)
    for start in sorted(ends, key=lambda hex: (len(ends[hex]) % 2 == 0, hex)):
        while ends[start]:
            chain = [start]
            while onward := ends[chain[-1]]:
                onward.remove(step := min(onward))
                ends[step].discard(chain[-1])
                chain.append(step)
            yield chain
