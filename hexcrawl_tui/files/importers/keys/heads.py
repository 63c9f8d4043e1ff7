"""Finds the lines that begin a key's entries, and tells them from amounts, years and dice."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, get_args

from hexcrawl_tui.basics.hexes import Hex, LabelStyle, hex_at, parse_hex, position
from hexcrawl_tui.files.importers.grids.cells import count_filled

Style = Literal["heading", "bold", "plain", "bullet"]  # the surest first

_NUMBER = r"\d{4}|-?\d{1,4}[.,]-?\d{1,4}|[A-Z]{1,2}\d{1,3}"
# These forms are hexes only where the word "hex", a column's heading or a note's name says so.
_LOOSE = r"\(?-?\d{1,3} ?[,_/x. -] ?-?\d{1,3}\)?|[A-Za-z]{1,2}-?\d{1,3}|\d{6}|\d{3}"
_IN_HEADING = r"0\d{5}|0\d[-:]\d\d|\d\d[-:]\d\d|-?\d{1,3}, -?\d{1,3}"
_ORNAMENT = r"[\u2300-\u2bff\U0001f000-\U0001faff\ufe0f]"  # an emoji or a map's symbol
_TAG = re.compile(r"</?(?:a|span)\b[^<>]*>|(</?(?:b|strong)>)")
_END = r"(?=[\s*_:：)\]–—|]|[-.,](?!\d)|$)"
_OPENING = r"(?:(?P<hashes>#{1,6})\s*|(?P<bullet>[-*+•]|\d{1,3}[.)])\s+)?(?P<bold>\*{1,3}|_{1,3})?"
_FIRST = re.compile(
    rf"\s*{_OPENING}(?:{_ORNAMENT}+ ?)?(?P<link>\[\[|[(\[])?"
    r"(?:(?P<word>(?i:hex(?:agon|es)?))[\s:_-]*)?#?"
    rf"(?P<hex>\d{{4}}(?:(?:, ?| ?[&/] ?| and )\d{{4}})+|\d{{4}}[-–]\d{{4}}|{_NUMBER}"
    rf"|(?(word)(?:{_LOOSE}|\d\d?)|(?(hashes)(?:{_IN_HEADING})|(?!))))"
    rf"[a-f]?{_END}(?(link)(?:\]\([^()]*\)|[)\]]*))(?P<rest>.*)"
)
_LAST = re.compile(
    rf"{_OPENING}(?P<name>[^*_\n]{{1,80}}?)(?: [(\[]|,? [-–—] |, (?=[Hh]))(?P<word>[Hh]ex:? )?"
    rf"(?P<hex>{_NUMBER})[)\]]?(?P<rest>(?(bold)[.:]?(?:\*\*|__).*|\s*))"
)
_LOOSE_NAME = re.compile(
    rf"(?P<word>hex[\s:_-]*)?#?(?P<hex>\d{{4}}(?!\d)|{_LOOSE})(?:(?:[\s._:-]+|$)(?P<name>.*))", re.I
)
_SHORT_HEADING = re.compile(rf"\s*#{{1,6}}\s+[*_]{{0,3}}(?=\d{{1,3}}{_END})")
_DIE = re.compile(r"D(?:[23468]|10|12|20|30|66|100)")
_SURE = re.compile(r"0\d{3}|0\d{5}|0\d{1,2}[-:.]\d{2,3}|\d{2,3}\.0\d{1,2}")
NAMED = re.compile(r"([^:：]{0,60}?)\s*(?::(?:\s+|$)|：)(.*)", re.S)


class Head(NamedTuple):
    """A line that begins with a hex."""

    at: int  # its index among the lines
    number: str  # as written
    style: Style
    level: int  # of a heading
    rest: str  # what follows the number
    bold: str  # the stars or underscores that open before the number
    says_hex: bool

    @property
    def is_serial(self) -> bool:
        """Whether it is like `Hex 12`, which does not say where the hex is."""
        return self.number.isdecimal() and len(self.number) < 3

    @property
    def is_sure(self) -> bool:
        """Whether its number can be nothing but a hex."""
        return self.says_hex or bool(_SURE.fullmatch(self.number))

    @property
    def labels(self) -> LabelStyle:
        return label_style(self.number)

    @property
    def hexes(self) -> list[Hex]:
        """The hex, or those of `0101, 0102` or `0101-0104`."""
        numbers = [parse_hex(one) for one in re.findall(r"(?<![\d.])\d{4}(?![\d.])", self.number)]
        if len(numbers) == 2 and self.number[4] in "-–":
            (column, first), (other, last) = map(position, numbers)
            if column == other and first < last:
                return [hex_at(column, row) for row in range(first, last + 1)]
        return numbers or list(filter(None, [loose_hex(self.number)]))


def label_style(number: str) -> LabelStyle:
    if number[:1].isalpha():
        return "C4"
    return "03.04" if re.fullmatch(r"-?\d+\.-?\d+", number) else "0304"


def loose_hex(number: str) -> Hex | None:
    """Read what is known to be a hex, however it is written: `304`, `(3, 4)`, `3_4` or `c-4`."""
    if number.isdecimal() and len(number) in (1, 2, 3, 4, 6):
        return hex_at(*divmod(int(number), 1000 if len(number) == 6 else 100))
    if found := re.fullmatch(r"[(\[]?(-?\d{1,4}) ?[,_/x.: -] ?(-?\d{1,4})[)\]]?", number):
        return hex_at(int(found[1]), int(found[2]))
    if found := re.fullmatch(r"([A-Za-z]{1,2})[- ]?(\d{1,3})", number):
        return parse_hex(found[1] + found[2])
    return None


def split_title(title: str) -> tuple[str, str] | None:
    """Split a note's name into a hex's number and the rest: `0304 Mill`, `Hex 3_4`, `Mill (C4)`."""
    if found := _LOOSE_NAME.fullmatch(title.strip()):
        is_die_or_date = _DIE.fullmatch(found["hex"].upper()) or re.match(r"\d{4}-\d\d-", title)
        if found["word"] or not is_die_or_date:
            return found["hex"], found["name"]
    found = _LAST.fullmatch(title)
    return (found["hex"], found["name"]) if found and not _DIE.fullmatch(found["hex"]) else None


def hex_named(title: str) -> Hex | None:
    parts = split_title(title)
    return loose_hex(parts[0]) if parts else None


def _read_head(at: int, line: str) -> Head | None:
    if "<" in line:
        line = _TAG.sub(lambda tag: "**" if tag[1] else "", line)
    if found := _FIRST.fullmatch(line):
        rest = found["rest"]
    elif line.startswith(("#", "**", "__")) and (found := _LAST.fullmatch(line)):
        if not (found["hashes"] or found["bold"]) or _DIE.fullmatch(found["hex"]):
            return None
        rest = f" {found['name']}{found['rest']}"
    else:
        return None
    style: Style = "plain"
    if found["hashes"] and line.lstrip().lstrip("#")[:1].isspace():
        style = "heading"
    elif found["bullet"]:
        style = "bullet"
    elif found["bold"]:
        style = "bold"
    level = len(found["hashes"]) if style == "heading" else 0
    return Head(at, found["hex"], style, level, rest, found["bold"] or "", bool(found["word"]))


def _words(head: Head) -> str:
    return head.rest.lstrip(" \t*_.):-–—")


def _unpadded_heads(lines: Sequence[str], heads: list[Head]) -> list[Head]:
    """Read headings such as `## 101` as hexes, unless they could be rooms, sections or amounts.

    They cannot be hexes under another hex's heading, or where others are written `0101`. Nor can
    they if their numbering has a 7, a 007 or a 100, which would be a count.
    """
    known = {head.at for head in heads}
    short = [
        head
        for at, line in enumerate(lines)
        if "#" in line[:4] and at not in known and (found := _SHORT_HEADING.match(line))
        if (head := _read_head(at, f"{found[0]}Hex {line[found.end() :]}"))
    ]
    if not short or not all(re.fullmatch(r"[1-9]\d{2,3}", head.number) for head in heads):
        return []
    levels = [head.level for head in (*heads, *short) if head.level and not head.is_serial]
    top = min(levels, default=0)
    short = [head for head in short if head.level == top]
    if not all(re.fullmatch(r"[1-9](?!00)\d\d", head.number) for head in short):
        return []
    named = [head for head in short if not _words(head)[:1].islower()]
    is_alone = len(named) + sum(head.level == top for head in heads) == 1
    if not named or (is_alone and _words(named[0])):  # such as `# 101 Tavern Names`
        return []
    return short


def find_heads(lines: Sequence[str], on_map: Callable[[Hex], bool], is_key: bool) -> list[Head]:
    """List the lines that begin entries, or none if the text is no key and not known to be one."""
    heads = [head for at, line in enumerate(lines) if line and (head := _read_head(at, line))]
    if 2 * sum(head.is_serial for head in heads) > len(heads):
        return [head for head in heads if head.is_serial]
    heads = [head for head in heads if not head.is_serial]
    heads = sorted([*heads, *_unpadded_heads(lines, heads)])
    sure = [head for head in heads if head.is_sure]
    if not heads or not (is_key or _is_key(heads, sure, lines) or _fits_map(heads, lines, on_map)):
        return []
    spread = Counter(style for style, _ in {(head.style, head.number) for head in sure or heads})
    most = max(spread.values())
    main = next(style for style in get_args(Style) if 4 * spread[style] >= most)
    usual = [head for head in sure or heads if head.style == main]
    labels = Counter(head.labels for head in usual).most_common(1)[0][0]
    in_lower_case = 2 * sum(_words(head)[:1].islower() for head in usual) > len(usual)
    shortest = min(len(usual[0].number), 4)
    keyed = {head.number for head in heads if head.style == main}

    def begins_entry(head: Head) -> bool:
        words, above = _words(head), lines[head.at - 1].strip() if head.at else ""
        is_lower = words[:1].islower() and not in_lower_case
        is_named = bool(NAMED.match(words)) and not is_lower
        is_usual = head.labels == labels and (labels != "0304" or len(head.number) >= shortest)
        if head.style != main:
            stands_out = get_args(Style).index(head.style) < get_args(Style).index(main)
            stands_alone = head.style != "bullet" and not above and not is_lower and bool(words)
            is_new = head.is_sure and head.number not in keyed
            return (stands_out and is_usual) or (is_new and (stands_out or stands_alone))
        if head.style in ("heading", "bold") or head.says_hex:
            return head.is_sure or is_usual
        if is_named and (is_key or is_usual or head.is_sure):
            return True
        if above and is_lower and head.rest.startswith((")", ",")):
            return False
        runs_on = len(above) > 30 and (above[-1].isalpha() or above[-1] == ",")
        if runs_on and (is_lower or not words or head.rest.startswith((".", ",", ")"))):
            return head.rest.startswith(". ") and usual[0].rest.startswith(". ")
        return head.is_sure or (is_usual and not is_lower and "," not in head.number[:4])

    return list(filter(begins_entry, heads))


def _fits_map(heads: list[Head], lines: Sequence[str], on_map: Callable[[Hex], bool]) -> bool:
    """Whether even one heading such as `## 1204 mill` is a hex: the map has it, and the text has
    no rows of a table for it to be the title of."""
    return all(
        head.level and re.fullmatch(r"\d\d(?!00)\d\d", head.number) and on_map(head.hexes[0])
        for head in heads
    ) and not any(re.match(r"\s*[-*+|\d]", line) and not line.startswith("**") for line in lines)


def _is_key(heads: list[Head], sure: list[Head], lines: Sequence[str]) -> bool:
    """Tell a key from a table of d10000, a list of prices, numbered sections and stray numbers."""
    if sure and all(re.fullmatch(r"00\d\d(?:[-–]\d+)?", head.number) for head in sure):
        return sure[0].number == "0000" or sure[0].says_hex
    first = next(at for at, line in enumerate(lines) if line.strip())
    if len(sure) > 1 or any(one.at == first or one.style in ("heading", "bold") for one in sure):
        return 2 * sum(bool(re.match(r"\d{4}[-–]", head.number)) for head in sure) <= len(sure)
    likely = [
        head
        for head in heads
        if re.fullmatch(r"\d{4}|\d\d+\.\d\d+|[A-Z]+\d+|\d\d?, ?\d\d?", head.number)
        and not (_DIE.fullmatch(head.number) or head.number.endswith("00"))
        and not _words(head)[:1].islower()
    ]
    marked = [one for one in likely if one.style in ("heading", "bold") or NAMED.match(one.rest)]
    numbered = count_filled(re.match(r"\s*\d{1,3}\b", line) for line in lines[:2000])
    is_whole_text = len(likely) > count_filled(lines) / 2 > 1
    return (len(marked) > 1 or is_whole_text) and numbered < 10 * len(likely)
