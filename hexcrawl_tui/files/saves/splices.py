"""Reversible changes: splices for the GM's text files, and merge patches for the game."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from hexcrawl_tui.world.game import Record

CONTEXT = 40  # characters kept on each side, to find the place again in a file that has moved on
Data = dict[str, Any]


class Splice(Record, frozen=True):
    """Replaces `old` with `new` in a file, at `start` or wherever `old` has moved to."""

    file: str
    start: int
    old: str
    new: str

    @classmethod
    def between(cls, file: str, old: str, new: str) -> "Splice":
        """Make the smallest splice, with some context, that turns one text into another."""
        most = min(len(old), len(new))
        head = _common_length(most, lambda a, b: new.startswith(old[a:b], a))
        tail = _common_length(
            most - head, lambda a, b: new.endswith(old[-b : -a or None], 0, len(new) - a)
        )
        head, tail = max(head - CONTEXT, 0), max(tail - CONTEXT, 0)
        return cls(file, head, old[head : len(old) - tail], new[head : len(new) - tail])

    def apply(self, text: str) -> str | None:
        """Return the changed text, or None if the place can no longer be found."""
        if not self.old:
            return None if text else self.new
        if not self.new:  # The whole file goes, so it must hold nothing that was added since.
            return "" if text.splitlines() == self.old.splitlines() else None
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


def reverse_splices(splices: Sequence[Splice]) -> list[Splice]:
    """Make the splices that undo these."""
    return [Splice(one.file, one.start, one.new, one.old) for one in reversed(splices)]


def _common_length(most: int, same: Callable[[int, int], bool]) -> int:
    """Measure how far two texts agree, in shortening strides, so a huge one is compared once."""
    size = 0
    for stride in (65536, 4096, 256, 16, 1):
        while size + stride <= most and same(size, size + stride):
            size += stride
    return size


def difference(old: Data, new: Data) -> Data:
    """Make the JSON merge patch (RFC 7386) that turns `old` into `new`."""
    patch: Data = {key: None for key in old if key not in new}
    for key, value in new.items():
        if (before := old.get(key)) != value:
            nested = isinstance(before, dict) and isinstance(value, dict)
            patch[key] = difference(old[key], value) if nested else value
    return patch


def merge(data: Data, patch: Data) -> Data:
    """Return a copy of `data` with a merge patch applied."""
    merged = dict(data)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            nested = isinstance(value, dict) and isinstance(data.get(key), dict)
            merged[key] = merge(data[key], value) if nested else value
    return merged
