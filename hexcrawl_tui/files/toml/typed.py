"""Turns parsed TOML into typed data, or into every reason why it cannot be."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal, suggest
from hexcrawl_tui.basics.text import find, snake_case

if TYPE_CHECKING:
    from msgspec.inspect import StructType, Type

T = TypeVar("T")
KeyPath = tuple[str | int, ...]
Checks = Mapping[str, Callable[[str], object]]  # by a field's description; each may refuse

_WANTED = {
    "StrType": "text in quotes",
    "IntType": "a whole number",
    "FloatType": "a number, such as 0.5",
    "BoolType": "true or false, without quotes",
    "VarTupleType": "a list in [square brackets]",
    "DictType": "a table of keys and values",
    "StructType": "a table of keys and values",
}
_PYTHON = {str: "StrType", int: "IntType", bool: "BoolType", list: "VarTupleType", dict: "DictType"}


def key_path_text(place: KeyPath) -> str:
    """`hexes.0202.features #2.dc`. Items are counted from 1."""
    parts = (f" #{part + 1}" if isinstance(part, int) else f".{part[:40]}" for part in place)
    return "".join(parts).removeprefix(".")


def read_as(
    data: Any, kind: type[T], file: str, place: KeyPath = (), checks: Checks | None = None
) -> T:
    """Keys and keywords may be in any letter case."""
    if checks is None:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError:
            pass  # It says only what it met first, in a programmer's words.
    from msgspec.inspect import type_info

    reader = _Reader(file, checks or {})
    tidy = reader.read(data, type_info(kind), place)
    if reader.problems:
        raise FileProblems(*reader.problems)
    return msgspec.convert(tidy, kind)


class _Reader:
    def __init__(self, file: str, checks: Checks) -> None:
        self.file, self.checks = file, checks
        self.problems: list[Problem] = []

    def fault(self, place: KeyPath, message: str) -> None:
        self.problems.append(Problem(self.file, key_path_text(place), message))

    def read(self, value: Any, shape: "Type", place: KeyPath) -> Any:
        from msgspec import inspect as types

        given = _PYTHON.get(type(value))
        match shape:
            case types.AnyType():
                pass
            case types.Metadata():
                value = self.read(value, shape.type, place)
                self._check((shape.extra_json_schema or {}).get("description", ""), value, place)
            case types.UnionType():
                fitting = (one for one in shape.types if _WANTED.get(_name(one)) == _wanted(value))
                return self.read(value, next(fitting, shape.types[0]), place)
            case types.LiteralType():
                words = list(map(str, shape.values))
                if word := find(str(value), words):
                    return word
                self.fault(place, f"it cannot be {_quoted(value)}. {suggest(str(value), words)}")
            case types.StructType() if isinstance(value, dict):
                return self._fields(value, shape, place)
            case types.DictType() if isinstance(value, dict):
                return {
                    self.read(key, shape.key_type, (*place, key)): self.read(
                        item, shape.value_type, (*place, key)
                    )
                    for key, item in value.items()
                }
            case types.FloatType(ge=low, le=high) if type(value) in (int, float):
                if low is not None and high is not None and not low <= value <= high:
                    self.fault(place, f"it must be from {low} to {high}, not {value}.")
            case _ if given != _name(shape):
                quote = given in ("IntType", None) and _name(shape) == "StrType"
                mend = " Put it in quotes, exactly as it is written." * quote
                if isinstance(value, dict) and _lists_tables(shape) and len(place) <= 2:
                    mend = f" Begin each item with [[{key_path_text(place)}]], in double brackets."
                wanted = _WANTED[_name(shape)]
                self.fault(place, f"it must be {wanted}, not {_quoted(value)}.{mend}")
            case types.VarTupleType():
                least, most = shape.min_length or 0, shape.max_length or len(value)
                if not least <= len(value) <= most:
                    wanted = f"{'exactly' if shape.max_length else 'at least'} {least}"
                    self.fault(place, f"it must list {wanted}, not {len(value)}.")
                return [self.read(v, shape.item_type, (*place, i)) for i, v in enumerate(value)]
            case types.IntType(ge=int(least), le=int(most)) if not least <= value <= most:
                self.fault(place, f"it must be from {least} to {most}, not {value}.")
            case types.StrType(min_length=1) if not value:
                self.fault(place, "it is empty. Fill it in.")
        return value

    def _check(self, name: str, value: Any, place: KeyPath) -> None:
        try:
            if name in self.checks and isinstance(value, str):
                self.checks[name](value)
        except Refusal as error:
            self.fault(place, str(error))

    def _fields(self, table: dict[str, Any], shape: "StructType", place: KeyPath) -> dict[str, Any]:
        fields, tidy = {field.name: field for field in shape.fields}, {}
        for key, value in table.items():
            name = snake_case(key)
            if name in tidy:
                self.fault((*place, key), f'"{name}" is given twice. Keep one.')
            elif name in fields:
                tidy[name] = self.read(value, fields[name].type, (*place, name))
            elif place[:1] == ("hexes",) and key.isdecimal():
                mend = f'Write [hexes."{place[-1]}.{key}"].'
                self.fault((*place, key), f"a hex with a dot in it needs quotes. {mend}")
            else:
                mend = suggest(key, fields) if len(self.problems) < 200 else "Remove it."
                self.fault((*place, key), f"there is no such key here. {mend}")
        for name, field in fields.items():
            if field.required and name not in tidy:
                self.fault(place, f'"{name}" is missing. Add it.')
        return tidy


def _name(shape: "Type") -> str:
    return type(getattr(shape, "type", shape)).__name__


def _lists_tables(shape: "Type") -> bool:
    return _name(getattr(shape, "item_type", shape)) == "StructType"


def _wanted(value: Any) -> str:
    return _WANTED.get(_PYTHON.get(type(value), ""), "")


def _quoted(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f'"{value[:40]}"' if isinstance(value, str) else str(value).lower()
