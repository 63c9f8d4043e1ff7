"""Writes a new `campaign.toml`, laid out as a careful person would."""

from collections.abc import Iterator
from typing import Any

import msgspec

from hexcrawl_tui.files.toml import literals
from hexcrawl_tui.world.specs import CampaignSpec

_PREAMBLE = """\
# `text` is read to the players, and `note` is for the GM alone.
# Edit this file at any time, even in mid-game. `hexcrawl check` lists any mistakes.

"""
_HINTS = {
    "map": "# One character a hex, and . for none. Each road or river is a chain of neighbours.",
}
_WIDTH = 100


def campaign_text(spec: CampaignSpec) -> str:
    data = {"title": spec.title, "rules": spec.rules} | msgspec.to_builtins(spec)
    shape = {"orientation": spec.map.orientation, "shifted": spec.map.shifted}
    data["map"] = shape | {"first": spec.map.first} | data.get("map", {})
    lines = [_pair(key, value) for key, value in data.items() if isinstance(value, str | bool)]
    for key in CampaignSpec.__struct_fields__:
        if isinstance(value := data.get(key), dict | list | tuple):
            lines += _sections(key, value)
    return _PREAMBLE + "\n".join(lines) + "\n"


def _sections(key: str, value: Any) -> Iterator[str]:
    if not isinstance(value, dict):
        tables = [(f"[[{key}]]", item) for item in value]
    elif key in ("start", "map", "house"):
        tables = [(f"[{key}]", value)]
    else:
        tables = [(f"[{key}.{literals.key(name)}]", item) for name, item in value.items()]
    for header, table in tables:
        yield from ("", header, *filter(None, [_HINTS.get(key)]))
        yield from (_pair(name, item) for name, item in table.items())


def _pair(key: str, value: Any) -> str:
    if key == "terrain" and isinstance(value, str) and "'''" not in value:
        return "terrain = '''\n" + "".join(f"{row}\n" for row in value.splitlines() if row) + "'''"
    line = f"{literals.key(key)} = {literals.inline(value)}"
    if len(line) > _WIDTH and isinstance(value, list | tuple):
        short = all(isinstance(item, str) and len(item) < 9 for item in value)
        each = 10 if short else 1
        rows = (
            ", ".join(map(literals.inline, value[i : i + each])) for i in range(0, len(value), each)
        )
        return f"{literals.key(key)} = [\n" + "".join(f"  {row},\n" for row in rows) + "]"
    return line
