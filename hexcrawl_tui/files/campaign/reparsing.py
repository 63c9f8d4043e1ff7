"""Follows an edit to `campaign.toml` by parsing only the tables that it touches."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.loading import parse_spec
from hexcrawl_tui.files.saves.splices import Splice
from hexcrawl_tui.files.toml import syntax
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.world.specs import CampaignSpec

_HEADER = re.compile(f"\n{syntax.HEADER.pattern}")
_BLANK = CampaignSpec()


def reparsed(spec: CampaignSpec, text: str, splice: Splice) -> CampaignSpec | None:
    """Give the spec of a text after a splice, from its spec before.

    None if that takes parsing it all: the tables round the splice are also written of elsewhere,
    or have a fault to be reported.
    """
    first, last = splice.start, splice.start + len(splice.old)
    if not (splice.old and text.startswith(splice.old, first)):
        return None
    try:
        start, end = _tables_round(text, first, last)
        old, new = text[start:end], text[start:first] + splice.new + text[last:end]
        if _top_tables(old) != _top_tables(new) or syntax.is_in_string(text, start):
            return None
        was, now = parse_spec(old), parse_spec(new)
    except Refusal:
        return None
    changed = (name for name in spec.__struct_fields__ if getattr(was, name) != getattr(now, name))
    values = {name: _swapped(*(getattr(one, name) for one in (spec, was, now))) for name in changed}
    return None if None in values.values() else replace(spec, **values)


def _tables_round(text: str, first: int, last: int) -> tuple[int, int]:
    """Widen a stretch of text to whole things, such as a hex's key or the map."""
    above = list(_same_thing(_headers_above(text, first)))
    inside = [*above[:1], *_HEADER.finditer(text, first, last)]
    below = _HEADER.finditer(text, last)
    end = next((one for one in below if not inside or _thing(one) != _thing(inside[-1])), None)
    return above[-1].start() if above else 0, end.start() + 1 if end else len(text)


def _headers_above(text: str, at: int) -> Iterator[re.Match[str]]:
    while (at := text.rfind("\n[", 0, at)) >= 0:
        if header := _HEADER.match(text, at):
            yield header


def _same_thing(headers: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
    if first := next(headers, None):
        yield first
        yield from takewhile(lambda one: _thing(one) == _thing(first), headers)


def _path(header: re.Match[str]) -> KeyPath:
    return syntax.follow((), header[2])[0]


def _thing(header: re.Match[str]) -> KeyPath:
    """Give the path of what a header is part of: a field of the spec, or one name in it."""
    path = _path(header)
    return path[:2] if isinstance(getattr(_BLANK, str(path[0]), None), Mapping) else path[:1]


def _top_tables(text: str) -> set[KeyPath]:
    """List the headers of one name. Nothing would show that a new one is elsewhere already."""
    return {path for path in map(_path, _HEADER.finditer(f"\n{text}")) if len(path) == 1}


def _swapped(whole: object, was: object, now: object) -> object:
    """Put `now` in the place of `was`: the whole of a value, or whole entries. Else give None."""
    if not (isinstance(whole, Mapping) and isinstance(was, Mapping) and isinstance(now, Mapping)):
        return now if was == whole else None
    are_whole = was and all(whole.get(name) == one for name, one in was.items())
    if not are_whole or any(name in whole for name in now.keys() - was.keys()):
        return None
    others = [(name, one) for name, one in whole.items() if name not in was]
    at = list(whole).index(next(iter(was)))
    return dict([*others[:at], *now.items(), *others[at:]])
