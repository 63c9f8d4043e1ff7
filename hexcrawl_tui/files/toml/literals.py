"""Keys and values as TOML spells them, for new files and for edits alike."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

_BARE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


def key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else inline(name)


def inline(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        pairs = [f"{key(name)} = {inline(inner)}" for name, inner in given(value)]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    # TOML spells strings, numbers and truths as JSON does, but also escapes DEL.
    return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")


def given(table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """TOML has no null, so a key without a value is left out."""
    return [(name, value) for name, value in table.items() if value is not None]
