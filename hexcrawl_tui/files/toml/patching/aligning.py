"""Pairs the items of an old list with those of a new one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

# Unlike `==`, this tells 1 from true, and it can be counted.
fingerprint = msgspec.json.Encoder(order="sorted").encode


def align(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int | None, int, bool]]:
    """For each new item: the index of the old one that it takes over, its own, and if it differs.

    An item that is still there is paired with itself, so that its comments stay with it. This
    takes one pass, where a shortest diff would take too long over a region of many hexes.
    """
    before, after = list(map(fingerprint, old)), list(map(fingerprint, new))
    behind, ahead = Counter(before), Counter(after)
    at = 0
    for index, item in enumerate(after):
        while behind[item] and before[at] != item and (ahead[before[at]] < behind[before[at]]):
            behind[before[at]] -= 1
            at += 1
        if at < len(before) and (before[at] == item or ahead[before[at]] < behind[before[at]]):
            yield at, index, before[at] != item
            behind[before[at]] -= 1
            at += 1
        else:
            yield None, index, True
        ahead[item] -= 1
