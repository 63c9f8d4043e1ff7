"""The smallest record of a change, to a text or to the game, that can also be taken back."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from hexcrawl_tui.world.game import Record

CONTEXT = 40  # characters kept on each side, to find the place again in a file that has moved on
Data = dict[str, Any]


class Splice(Record, frozen=True):
    file: str
    start: int
    old: str
    new: str

    @classmethod
    def between(cls, file: str, old: str, new: str) -> "Splice":
        most = min(len(old), len(new))
        head = _shared(most, lambda a, b: old[a:b] == new[a:b])
        tail = _shared(most - head, lambda a, b: old[-b : -a or None] == new[-b : -a or None])
        head, tail = max(head - CONTEXT, 0), max(tail - CONTEXT, 0)
        return cls(file, head, old[head : len(old) - tail], new[head : len(new) - tail])

    def apply(self, text: str) -> str | None:
        """None if the text no longer has the place."""
        if not self.old:
            return None if text else self.new
        old, new, start = self.old, self.new, self.start
        if old not in text:  # Git or an editor may have changed the line ends.
            line_end = "\r\n" if "\r\n" in text else "\n"
            old, new = (re.sub("\r?\n", line_end, part.strip("\r")) for part in (old, new))
        if not text.startswith(old, start):
            if text.count(old) != 1:
                return None
            start = text.index(old)
        return text[:start] + new + text[start + len(old) :]

    def is_due(self, text: str) -> bool:
        """Whether the text is as it was before this change, and not as it is afterwards."""
        made = len(self.new) > len(self.old) and self.new in text
        return not made and self.apply(text) is not None


def taken_back(splices: Sequence[Splice]) -> list[Splice]:
    return [Splice(one.file, one.start, one.new, one.old) for one in reversed(splices)]


def _shared(most: int, same: Callable[[int, int], bool]) -> int:
    """How far two texts agree, in strides that shorten, so that a huge one is compared once."""
    size = 0
    for stride in (16384, 128, 1):
        while size + stride <= most and same(size, size + stride):
            size += stride
    return size


def difference(old: Data, new: Data) -> Data:
    """The JSON merge patch (RFC 7386) that makes `new` of `old`."""
    patch: Data = {key: None for key in old if key not in new}
    for key, value in new.items():
        if (before := old.get(key)) != value:
            nested = isinstance(before, dict) and isinstance(value, dict)
            patch[key] = difference(old[key], value) if nested else value
    return patch


def merge(data: Data, patch: Data) -> Data:
    merged = dict(data)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            nested = isinstance(value, dict) and isinstance(data.get(key), dict)
            merged[key] = merge(data[key], value) if nested else value
    return merged
