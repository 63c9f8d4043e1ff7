"""Finds the hexes that a key's prose speaks of: `[[0102]]`, `[[Old Mill]]` and a bare `0102`."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from hexcrawl_tui.basics.hexes import Hex, LabelStyle, label, parse_hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.keys.heads import hex_named

_WIKI_LINK = re.compile(r"(?<!!)\[\[([^][|\n]+)(?:\|([^][\n]*))?\]\]")
_AMOUNT_AFTER = (
    r"(?! ?(?:[csegpx]p|s\b|gold|silver|copper|coins?|years?|feet|ft|miles?|lbs?|yards?|m\b|['’%]))"
)
_NUMBERS: dict[LabelStyle, str] = {
    "0304": r"\d{4}",
    "03.04": r"\d{2,3}\.\d{2,3}",
    "C4": r"[A-Z]{1,2}\d{1,3}",
}
_HEX_BEFORE = re.compile(r"(?:#|\b(?:hex|hexes|in|see|near):? |[(\[])$", re.I)
_AMOUNT_BEFORE = re.compile(r"(?:[$£€+×]|\b(?:year|worth|population|pop\.?|about|over):? )$", re.I)
_PLACE_BEFORE = re.compile(r"\b(?:at|to|from|towards?|and|or):? $", re.I)
_NOUN_AFTER = re.compile(r" (?!(?:and|or|to|for|is|are|has|where|wh\w+|that|by|in|on|with)\b)[a-z]")


class LinkResolver:
    """Resolves links among the hexes of one key, and those of the map that it goes into."""

    def __init__(
        self, names: Mapping[Hex, Sequence[str]], on_map: Callable[[Hex], bool], labels: LabelStyle
    ) -> None:
        self._keyed, self._on_map, self._labels = names.keys(), on_map, labels
        self._by_name = {_plain_name(one): hex for hex in reversed([*names]) for one in names[hex]}
        number = rf"(?<![\w.,/])({_NUMBERS[labels]})(?![\w/]|[.,]\d){_AMOUNT_AFTER}"
        self._number = re.compile(number, re.ASCII)
        self._target = cache(self._find_target)
        self.unresolved: list[str] = []

    def _find_target(self, link: str) -> Hex | None:
        page = link.lstrip("#").partition("#")[0].rpartition("/")[2]
        return self._by_name.get(_plain_name(page)) or hex_named(page)

    def in_words(self, text: str, here: Hex, numbered: bool) -> str:
        """Put links in words. In the GM's notes a name is `numbered`: `Old Mill (0102)`."""

        def words(link: re.Match[str]) -> str:
            shown, hex = (link[2] or link[1].rpartition("/")[2]).strip(), self._target(link[1])
            if hex is None:
                self.unresolved.append(shown)
            elif numbered and hex != here and not any(map(str.isdecimal, shown)):
                return f"{shown} ({label(hex, self._labels)})"
            return shown

        return _WIKI_LINK.sub(words, text) if "[[" in text else text

    def hexes_in(self, text: str, here: Hex) -> tuple[Hex, ...]:
        """List the other hexes that some prose speaks of."""
        linked = [self._target(link[1]) for link in _WIKI_LINK.finditer(text)]
        linked += [parse_hex(one[1]) for one in self._number.finditer(text) if self._is_hex(one)]
        return tuple(dict.fromkeys(hex for hex in linked if hex and hex != here))

    def _is_hex(self, number: re.Match[str]) -> bool:
        """Tell `in 1204` from `1204 goblins`, `worth 1204` and `roll a D6`."""
        hex, text = parse_hex(number[1]), number.string
        before = text[max(number.start() - 12, 0) : number.start()]
        if hex not in self._keyed and not self._on_map(hex):
            return False
        if number[1][0] == "0" or _HEX_BEFORE.search(before):
            return True
        if _AMOUNT_BEFORE.search(before) or _NOUN_AFTER.match(text, number.end()):
            return False
        is_round_or_die = number[1].endswith("00") or number[1].startswith("D")
        return not is_round_or_die or bool(_PLACE_BEFORE.search(before))


def _plain_name(name: str) -> str:
    return fold(name).removeprefix("the ").replace("’", "'")
