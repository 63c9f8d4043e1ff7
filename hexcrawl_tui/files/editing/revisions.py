"""Decides what an import may change: what it brought before, and nothing that the GM wrote.

`[imports]` keeps a checksum of each thing that a file brought. A thing that still has such a
checksum has not been edited since, so a revised file may change it or take it away.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Hashable, Sequence
from hashlib import blake2b
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.world.specs import Feature, HexKey

T = TypeVar("T")
S = TypeVar("S", HexKey, Feature)

_SUMS_IN_A_LINE = 10


def checksum(place: str, value: object) -> str:
    digest = blake2b(msgspec.json.encode((place, value)), digest_size=6).digest()
    return urlsafe_b64encode(digest).decode()


class Revision:
    """Merges what a file has now with what the campaign has, knowing what the file had before."""

    def __init__(self, before: str, overwriting: bool) -> None:
        self.before, self.overwriting = set(before.split()), overwriting
        self.brought: set[str] = set()
        self.kept: list[str] = []  # places where the campaign's own stays, and the file differs
        self.withdrawn: list[str] = []  # places that lose what the file no longer has

    def record(self) -> str:
        """Write the checksums for the next import."""
        sums = sorted(self.brought)
        starts = range(0, len(sums), _SUMS_IN_A_LINE)
        return "\n".join(" ".join(sums[at : at + _SUMS_IN_A_LINE]) for at in starts)

    def was_brought(self, place: str, value: object) -> bool:
        return bool(self.before) and checksum(place, value) in self.before

    def value(self, place: str, current: T, new: T, blank: T) -> T:
        """Merge one value, such as a name."""
        if new == blank:
            return blank if current != blank and self.was_brought(place, current) else current
        is_unchanged = self.was_brought(place, new)
        if current == new and not is_unchanged:
            return current
        if is_unchanged and not self.overwriting:
            new, mark = current, checksum(place, new)  # The GM's edit stands.
        elif current == blank or self.overwriting or self.was_brought(place, current):
            mark = checksum(place, new)
        else:
            self.kept.append(place)
            return current
        self.brought.add(mark)
        return new

    def items(
        self,
        place: str,
        current: Sequence[T],
        new: Sequence[T],
        identity: Callable[[T], Hashable] = lambda item: item,
    ) -> list[T]:
        """Merge lists. The file's items go, in its order, where the first of its old ones stood."""
        is_brought = [self.was_brought(place, item) for item in current]
        own = [item for item, brought in zip(current, is_brought, strict=True) if not brought]
        old = {checksum(place, item) for item in current} & self.before
        present, added = set(map(identity, own)), []
        for item in new:
            mark = checksum(place, item)
            is_edited = mark in self.before and mark not in old
            if is_edited or identity(item) not in present:
                self.brought.add(mark)
            if identity(item) not in present and (self.overwriting or not is_edited):
                added.append(item)
        if len(old) > len(added):
            self.withdrawn.append(place)
        at = is_brought.index(True) if old else len(own)
        return own[:at] + added + own[at:]

    def prose(self, place: str, current: str, new: str, replaceable: bool = True) -> str:
        """Merge texts paragraph by paragraph. One that differs only in its line breaks is there."""
        if not (new or (current and self.before)):
            return current
        if self.overwriting and replaceable and new and one_line(new) != one_line(current):
            current = ""
        old = current.split("\n\n") if current else []
        own = [one for one in old if not self.was_brought(place, one)]
        lines = {one_line(line) for one in own for line in (one, *one.split("\n"))}
        wanted = new.split("\n\n") if new and one_line(new) != one_line(" ".join(own)) else []
        wanted = [one for one in wanted if not lines or one_line(one) not in lines]
        return "\n\n".join(self.items(place, old, wanted))

    def hex_key(self, hex: str, current: HexKey, new: HexKey) -> HexKey:
        """Merge a hex's key. A name that cannot be the hex's heads the file's part of its note."""
        if fold(new.name) == fold(current.name) and not self.was_brought(f"{hex} name", new.name):
            new = replace(new, name=current.name)
        name = self.value(f"{hex} name", current.name, new.name, "")
        if self.kept[-1:] == [f"{hex} name"]:
            new = replace(new, note=f"{new.name}\n\n{new.note}".strip())
        merged = self._fields(hex, current, new, HexKey())
        return replace(merged, name=name, features=self._features(hex, current, new))

    def _fields(self, place: str, current: S, new: S, blank: S) -> S:
        fields: dict[str, object] = {}
        for name in blank.__struct_fields__:
            ours, theirs, default = (getattr(one, name) for one in (current, new, blank))
            if name in ("name", "features", "kind") or ours == theirs == default:
                continue
            if name in ("text", "note"):
                fields[name] = self.prose(f"{place} {name}", ours, theirs)
            elif name == "links":
                fields[name] = tuple(self.items(f"{place} {name}", ours, theirs))
            else:
                fields[name] = self.value(f"{place} {name}", ours, theirs, default)
        return replace(current, **fields)

    def _features(self, hex: str, current: HexKey, new: HexKey) -> tuple[Feature, ...]:
        """Merge features by name. One that the file has dropped stays if the GM has added to it."""
        if not (current.features or new.features):
            return ()
        ours, theirs = ({fold(one.name): one for one in key.features} for key in (current, new))
        names, features = self.items(f"{hex} features", [*ours], [*theirs]), []
        for name in dict.fromkeys([*names, *ours]):
            blank = Feature((ours.get(name) or theirs[name]).name)
            old, given, place = ours.get(name), theirs.get(name), f"{hex} {blank.name}"
            merged = self._fields(place, old or blank, given or blank, blank)
            kind = self.value(f"{place} kind", old and old.kind, given and given.kind, None)
            if name in names or replace(merged, kind=blank.kind) != blank:
                features.append(replace(merged, kind=kind or merged.kind))
        return tuple(features)
