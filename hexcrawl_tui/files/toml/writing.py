"""Spells keys, values and whole files as TOML, laid out as a careful person would."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeGuard

import msgspec

from hexcrawl_tui.files.toml.reading import KeyPath

WIDTH = 100
SHORT_LINE = 80  # A value no longer than this fits beside its key.
INDENT = "  "
TERRAIN = ("map", "terrain")
LITERAL = "'''\n"  # how a multi-line literal string opens
_NAMED_TABLES = (("creatures",), ("hexes",), ("regions",), ("tables",), ("terrains",))
_TABLE_ARRAYS = (("party",), ("rumours",), ("events",), ("house", "steps"))
_ARRAYS = (list, tuple)
_SMALL = 12  # Items no longer than this, such as hexes, share their lines.
_LINE = re.compile(rf".{{1,{WIDTH - 4}}}(?:$| (?=\S))|.+?(?:$| (?=\S))")
_PRINTABLE = bytes(range(32, 127)) + bytes(range(128, 256)) + b"\n\t"
_BARE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


@lru_cache(maxsize=256)
def key(name: str) -> str:
    """Spell a key, in quotes if it needs them."""
    return name if _BARE_KEY.fullmatch(name) else inline(name)


def inline(value: object) -> str:
    """Spell a value on one line."""
    if isinstance(value, dict):
        pairs = [f"{key(name)} = {inline(one)}" for name, one in value.items() if one is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, _ARRAYS):
        return f"[{', '.join(map(inline, value))}]"
    # TOML spells strings, numbers and truths as JSON does, but also escapes DEL.
    return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")


def present(table: Mapping[str, object]) -> list[tuple[str, object]]:
    """List the keys that have a value, with their values. TOML has no null."""
    return [(name, value) for name, value in table.items() if value is not None]


def spell(value: object, margin: str = "", was: str = "") -> str:
    """Spell a value, on several lines if it needs them. Text keeps the quotes that it `was` in."""
    if isinstance(value, list | tuple):
        return array([inline(item) for item in value], margin)
    if not isinstance(value, str):
        return inline(value)
    if "\n" in value or was.startswith("'''"):
        return _literal(value, was) or _paragraphs(value)
    long_line = len(was) > WIDTH and "\n" not in was
    if len(value) > SHORT_LINE and not long_line:
        return _paragraphs(value)
    return one_line(value, was)


def one_line(value: object, was: str) -> str:
    """Spell a value on one line. Text stays in apostrophes if it `was` in them and can be."""
    if isinstance(value, str) and was[:1] == "'" and "'" not in value and value.isprintable():
        return f"'{value}'"
    return inline(value)


def _literal(text: str, was: str) -> str | None:
    """Put text between triple apostrophes, if it `was` so written and needs no escapes."""
    if not was.startswith("'''") or text.encode().translate(None, _PRINTABLE):
        return None
    if "'" in text and "'''" in text:  # One character is found far sooner in a huge map.
        return None
    own_line = was[3:4] in "\r\n" or text.startswith("\n")
    opening = LITERAL if own_line else "'''"
    return opening + text + "'''"


def _paragraphs(text: str) -> str:
    """Spell a multi-line string. A backslash carries a long line on to the next."""
    lines = [inline(line)[1:-1] for line in text.split("\n")]
    # Every quote has been escaped, but only the third in a row needs to be.
    lines = [line.replace('\\"', '"').replace('"""', '""\\"') for line in lines]
    return '"""\n' + "\n".join("\\\n".join(_LINE.findall(line)) for line in lines) + '"""'


def array(items: Sequence[str], margin: str) -> str:
    """Join spelt items into an array: on one line if they are few, and tables one to a line."""
    line = f"[{', '.join(items)}]"
    if len(line) <= SHORT_LINE and not any(item[0] == "{" for item in items):
        return line
    longest = max(map(len, items))
    per_line = (WIDTH - len(margin + INDENT)) // (longest + 2) if longest <= _SMALL else 1
    return _wrapped_array(items, per_line, margin)


def _wrapped_array(items: Sequence[str], per_line: int, margin: str = "") -> str:
    rows = (", ".join(items[at : at + per_line]) for at in range(0, len(items), per_line))
    return "[\n" + "".join(f"{margin}{INDENT}{row},\n" for row in rows) + margin + "]"


def entry(name: str, path: KeyPath, value: object, margin: str = "") -> str:
    """Spell a `key = value` line. `name` is already spelt."""
    was = LITERAL if path == TERRAIN else ""
    return f"{margin}{name} = {spell(value, margin, was)}\n"


def has_header(path: KeyPath, value: object) -> bool:
    """Whether a new value is written under a header of its own."""
    if isinstance(value, dict):
        return len(path) == 1 or path[:-1] in (*_NAMED_TABLES, ("house",))
    return path in _TABLE_ARRAYS and bool(value) and all_tables(value)


def all_tables(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value)


def header(path: KeyPath, names: Sequence[str]) -> str:
    """Spell the header of a table, or of an item in an array of tables. `names` are spelt."""
    dotted = ".".join(names)
    return f"[[{dotted}]]" if isinstance(path[-1], int) else f"[{dotted}]"


def file_text(data: Mapping[str, object], comments: Mapping[str, str]) -> str:
    """Spell a whole new file, a line to a key. `comments` go under headers, by their first name."""
    top: list[str] = []
    below: list[str] = []
    for name, value in data.items():
        if not isinstance(value, dict | list | tuple):
            top.append(_compact_entry((name,), value))
        for path, table in _tables_in(name, value):
            below += "", header(path, [key(part) for part in path if isinstance(part, str)])
            if name in comments:
                below.append(f"# {comments[name]}")
            below += (_compact_entry((*path, inner), item) for inner, item in table.items())
    return "\n".join(top + below) + "\n"


def _tables_in(name: str, value: object) -> Iterator[tuple[KeyPath, Mapping[str, object]]]:
    """Yield the tables of a top-level value that get a header each."""
    if isinstance(value, list | tuple):
        yield from (((name, index), table) for index, table in enumerate(value))
    elif isinstance(value, dict) and (name,) in _NAMED_TABLES:
        yield from (((name, inner), table) for inner, table in value.items())
    elif isinstance(value, dict):
        yield (name,), value


def _compact_entry(path: KeyPath, value: object) -> str:
    """Spell `key = value` on one line, unless it is the map's terrain or a long array."""
    start = f"{key(str(path[-1]))} = "
    if path == TERRAIN and isinstance(value, str):
        rows = "".join(f"{row}\n" for row in value.splitlines() if row)
        return start + spell(rows, was=LITERAL)
    if not isinstance(value, list | tuple):
        return start + inline(value)
    items = list(map(inline, value))
    if len(line := f"{start}[{', '.join(items)}]") <= WIDTH:
        return line
    hexes = all(isinstance(item, str) and len(item) < 9 for item in value)
    return start + _wrapped_array(items, 10 if hexes else 1)
