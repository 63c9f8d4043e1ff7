"""Parses TOML into typed data, or refuses with every reason, in words that a user can act on."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import rtoml

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal, suggest
from hexcrawl_tui.basics.text import find, snake_case

if TYPE_CHECKING:
    from msgspec.inspect import StructType, Type, UnionType

T = TypeVar("T")
KeyPath = tuple[str | int, ...]  # the keys and list indexes that lead to a value
Checks = Mapping[str, Callable[[str], object]]  # by a field's description; each may refuse

_KINDS = {
    "StrType": "text in quotes",
    "IntType": "a whole number",
    "FloatType": "a number, such as 0.5",
    "BoolType": "true or false, without quotes",
    "VarTupleType": "a list in [square brackets]",
    "DictType": "a table of keys and values",
    "StructType": "a table of keys and values",
}
_SHAPES = {str: "StrType", int: "IntType", bool: "BoolType", list: "VarTupleType", dict: "DictType"}

TomlTable = dict[str, Any]  # as parsed, before its shape has been checked
CONFLICT_MARK = re.compile(r"^<{7} .*^={7}\s.*^>{7} ", re.MULTILINE | re.DOTALL)
_POSITION = r"line (\d+),? column \d+"
_BARE_HEX = r"[=\[,]\s*(0\d+(?:\.\d+)?)\s*(?:[,\]}#]|$)"


def parse_toml(text: str, file: str) -> TomlTable:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        return rtoml.loads(text)
    except (rtoml.TomlParsingError, ValueError) as error:
        raise FileProblems(_syntax_problem(str(error), text, file)) from None


def _syntax_problem(error: str, text: str, file: str) -> Problem:
    """Explain a parser's error, by its likeliest cause."""
    position = re.search(_POSITION, error)
    number = int(position[1]) if position else 0
    line = "".join(text.split("\n")[number - 1 : number]).partition("\r")[0].strip()
    causes = [part for part in error.splitlines() if not re.match(r"TOML parse|[\s\d]*\|", part)]
    cause = re.sub(r" at line \d+ column \d+", "", ", ".join(causes))[:200]
    if CONFLICT_MARK.search(text):
        mend = "it holds a Git conflict. Keep one side, and delete the <<<<, ==== and >>>> lines."
    elif bare := re.search(_BARE_HEX, line):
        mend = f'{bare[1]} needs quotes. Write "{bare[1]}".'
    elif re.search("[“”‘’]", line.partition('"')[0]):
        mend = 'it has curly quotes. Write straight ones: "like this".'
    elif "\0" in text or "\r" in text:
        mend = "it is not plain UTF-8 text with ordinary line ends. Save it as that."
    elif "\xa0" in line.partition('"')[0]:
        mend = "it has a no-break space, as web pages do. Type its spaces again."
    elif "duplicate" in cause or "redefin" in cause:
        mend = f"{cause}. Keep one of the two, or merge them."
    else:
        mend = f"this is not valid TOML ({cause}). Check its quotes, commas and brackets."
    return Problem(file, f"line {number}, `{line[:60]}`" if number else "", mend)


def key_path_text(place: KeyPath) -> str:
    """Write a path as `hexes.0202.features #2.dc`. Items are counted from 1."""
    parts = (f" #{part + 1}" if isinstance(part, int) else f".{part[:40]}" for part in place)
    return "".join(parts).removeprefix(".")


def read_as(
    data: object, kind: type[T], file: str, place: KeyPath = (), checks: Checks | None = None
) -> T:
    """Convert parsed data to `kind`. Keys and keywords may be in any letter case."""
    if checks is None:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError:
            pass  # It says only what it met first, in a programmer's words.
    from msgspec.inspect import type_info

    checker = _ShapeChecker(file, checks or {})
    tidy = checker.read(data, type_info(kind), place)
    if checker.problems:
        raise FileProblems(*checker.problems)
    return msgspec.convert(tidy, kind)


class _ShapeChecker:
    """Walks data beside its type, to respell its keys and keywords and collect its problems."""

    def __init__(self, file: str, checks: Checks) -> None:
        self.file, self.checks = file, checks
        self.problems: list[Problem] = []

    def report(self, place: KeyPath, message: str) -> None:
        self.problems.append(Problem(self.file, key_path_text(place), message))

    def read(self, value: Any, shape: "Type", place: KeyPath) -> object:
        from msgspec import inspect as types

        given = _SHAPES.get(type(value))
        match shape:
            case types.AnyType():
                pass
            case types.Metadata():
                value = self.read(value, shape.type, place)
                self._check((shape.extra_json_schema or {}).get("description", ""), value, place)
            case types.UnionType() if isinstance(value, dict) and (tagged := _by_tag(shape)):
                return self._tagged(value, tagged, place)
            case types.UnionType() if type(value) is float and types.FloatType() in shape.types:
                pass
            case types.UnionType():
                fitting = (one for one in shape.types if _KINDS.get(_name(one)) == _kind_of(value))
                return self.read(value, next(fitting, shape.types[0]), place)
            case types.LiteralType():
                words = list(map(str, shape.values))
                if word := find(str(value), words):
                    return word
                self.report(place, f"it cannot be {_quoted(value)}. {suggest(str(value), words)}")
            case types.StructType() if isinstance(value, dict):
                return self._fields(value, shape, place)
            case types.DictType() if isinstance(value, dict):
                table = {}
                for key, item in value.items():
                    name = self.read(key, shape.key_type, (*place, key))
                    table[name] = self.read(item, shape.value_type, (*place, key))
                return table
            case types.FloatType(ge=low, le=high) if type(value) in (int, float):
                if low is not None and high is not None and not low <= value <= high:
                    self.report(place, f"it must be from {low} to {high}, not {value}.")
            case _ if given != _name(shape):
                mend = ""
                if given in ("IntType", None) and _name(shape) == "StrType":
                    mend = " Put it in quotes, exactly as it is written."
                elif isinstance(value, dict) and _lists_tables(shape) and len(place) <= 2:
                    mend = f" Begin each item with [[{key_path_text(place)}]], in double brackets."
                wanted = _KINDS[_name(shape)]
                self.report(place, f"it must be {wanted}, not {_quoted(value)}.{mend}")
            case types.VarTupleType():
                least, most = shape.min_length or 0, shape.max_length or len(value)
                if not least <= len(value) <= most:
                    wanted = f"{'exactly' if shape.max_length else 'at least'} {least}"
                    self.report(place, f"it must list {wanted}, not {len(value)}.")
                return [self.read(v, shape.item_type, (*place, i)) for i, v in enumerate(value)]
            case types.IntType(ge=int(least), le=int(most)) if not least <= value <= most:
                self.report(place, f"it must be from {least} to {most}, not {value}.")
            case types.StrType(min_length=1) if not value:
                self.report(place, "it is empty. Fill it in.")
        return value

    def _tagged(self, table: TomlTable, kinds: dict[str, "StructType"], place: KeyPath) -> object:
        """Read a table as the one of several types that its `kind` names."""
        key = find("kind", table) or "kind"
        if (kind := find(str(table.get(key, "")), kinds)) is None:
            wrong = (
                f"there is no kind {_quoted(table[key])}" if key in table else '"kind" is missing'
            )
            self.report((*place, key), f"{wrong}. {suggest(str(table.get(key, '')), kinds)}")
            return table
        others = {name: value for name, value in table.items() if name != key}
        return {"kind": kind} | self._fields(others, kinds[kind], place)

    def _check(self, name: str, value: object, place: KeyPath) -> None:
        try:
            if name in self.checks and isinstance(value, str):
                self.checks[name](value)
        except Refusal as error:
            self.report(place, str(error))

    def _fields(self, table: TomlTable, shape: "StructType", place: KeyPath) -> TomlTable:
        fields, tidy = {field.name: field for field in shape.fields}, {}
        earlier = len(self.problems)
        for key, value in table.items():
            name = snake_case(key)
            if name in tidy:
                self.report((*place, key), f'"{name}" is given twice. Keep one.')
            elif name in fields:
                tidy[name] = self.read(value, fields[name].type, (*place, name))
            elif place[:1] == ("hexes",) and key.isdecimal():
                mend = f'Write [hexes."{place[-1]}.{key}"].'
                self.report((*place, key), f"a hex with a dot in it needs quotes. {mend}")
            else:
                mend = suggest(key, fields) if len(self.problems) < 200 else "Remove it."
                self.report((*place, key), f"there is no such key here. {mend}")
        for name, field in fields.items():
            if field.required and name not in tidy:
                self.report(place, f'"{name}" is missing. Add it.')
        if len(self.problems) == earlier and hasattr(shape.cls, "__post_init__"):
            try:  # The type has checks of its own.
                msgspec.convert(tidy, shape.cls)
            except msgspec.ValidationError as error:
                self.report(place, f"{error}.")
        return tidy


def _name(shape: "Type") -> str:
    """Name msgspec's class for a type, looking inside any annotation."""
    return type(getattr(shape, "type", shape)).__name__


def _by_tag(union: "UnionType") -> dict[str, "StructType"]:
    from msgspec.inspect import StructType

    return {str(one.tag): one for one in union.types if isinstance(one, StructType) and one.tag}


def _lists_tables(shape: "Type") -> bool:
    return _name(getattr(shape, "item_type", shape)) == "StructType"


def _kind_of(value: object) -> str:
    return _KINDS.get(_SHAPES.get(type(value), ""), "")


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f'"{value[:40]}"' if isinstance(value, str) else str(value).lower()
