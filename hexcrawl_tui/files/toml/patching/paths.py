"""When two keys are the same key."""

from functools import lru_cache

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.files.toml.patching.syntax import NAME, parsed
from hexcrawl_tui.files.toml.typed import KeyPath
from hexcrawl_tui.world.specs import Character

Names = tuple[str, ...]  # the parts of a dotted key as written, quotes and all


def child(table: KeyPath, key: str | int) -> KeyPath:
    """The canonical path of a key in the table whose canonical path is given."""
    if isinstance(key, int) or table == ("map", "legend"):  # `m` and `M` are two terrains
        return (*table, key)
    if table == ("hexes",):
        try:
            return (*table, parse_hex(key))
        except Refusal:
            pass
    if table[:1] == ("party",) and snake_case(key) in Character.__struct_fields__:
        return (*table, snake_case(key))  # `animal handling` is read as `animal_handling`
    return (*table, fold(key))


def canonical(path: KeyPath, table: KeyPath = ()) -> KeyPath:
    for key in path:
        table = child(table, key)
    return table


@lru_cache(maxsize=1 << 15)
def follow(table: KeyPath, key: str) -> tuple[KeyPath, Names]:
    """Where a dotted key leads from a table, and its parts."""
    names = tuple(NAME.findall(key))
    return canonical(tuple(map(_unquoted, names)), table), names


def _unquoted(name: str) -> str:
    if name[0] not in "\"'":
        return name
    return str(parsed(name)) if "\\" in name else name[1:-1]


def within(path: KeyPath, table: KeyPath) -> bool:
    return path[: len(table)] == table


def depth(path: KeyPath) -> int:
    """How many names a header for `path` has."""
    return sum(isinstance(key, str) for key in path)
