"""Rolls tables and fills in the brackets in their text. `docs/tables.md` lists the forms."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import MAX_LENGTH, Dice, Stream, is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables.library import Library
from hexcrawl_tui.basics.tables.table import Gives, Row, Table
from hexcrawl_tui.basics.text import NUMBER_WORDS, capitalize, fold, listing

MAX_BRACKETS, MAX_TEXT = 5000, 200_000
DEEP, MAX_DEPTH = 20, 40  # tables within tables. From `DEEP` on, rows that end are preferred.
NO_RESULT = "(no result)"
MAX_STEPS = 200  # brackets, and words such as `capitalize`, waiting on one another
TRIES = 20  # how often a repeated result is rolled again

# While text is being filled in, private-use characters stand for the marks that are only text.
_HIDE = str.maketrans("[]|\\", "\uf8f0\uf8f1\uf8f2\uf8f3")
_SHOW = {hidden: mark for mark, hidden in _HIDE.items()}
_HIDDEN_BAR = "|".translate(_HIDE)
_ESCAPED = re.compile(r"\\([][|\\])")
_MARKS = re.compile(r"([][])")
_BRACKET = re.compile(r"(?<!\\)\[([^][]*)\]")
_BOUNDED = r"(.*d.*?)(?:>=(-?\d{1,9}))?(?:<=(-?\d{1,9}))?"
_COMPARISON = r"([^<>=]+)(<=|>=|==?|<|>|%)([^<>=]+)"
_COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "==": operator.eq,
}  # fmt: skip
_TOO_LARGE = (
    f"A result may take {MAX_BRACKETS:,} rolls and {MAX_TEXT:,} characters, "
    "and this one needs more. Look for tables that roll on each other."
)
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to"}


def _article(text: str) -> str:
    vowel = re.match(r"(?!one\b|one-|uni|use|eu|ewe)[aeiou]|hour|hon[eo]|heir", text, re.I)
    return f"{'an' if vowel else 'a'} {text}"


STYLES: dict[str, Callable[[str], str]] = {
    "capitalize": capitalize,
    "titlecase": lambda text: " ".join(map(capitalize, text.split(" "))),
    "highlightcase": lambda text: capitalize(
        " ".join(word if word in _SMALL_WORDS else capitalize(word) for word in text.split(" "))
    ),
    "article": _article,
    "save": lambda text: "",
    "here": str,
    "global": str,
}
# These take the text that follows them, where a style takes something to roll.
LITERALS: dict[str, Callable[[str], str]] = {
    "quote": str,
    "store": lambda text: "",
    "normalize-elvish": lambda text: capitalize(text.replace(" ", "").lower()),
}


def escape(text: str) -> str:
    """Escape `text` so that none of it is rolled."""
    return re.sub(r"[][]|\\(?=[][|\\]|\Z)", r"\\\g<0>", text)


def hide_escapes(text: str) -> str:
    return _ESCAPED.sub(lambda found: found[1].translate(_HIDE), text)


@lru_cache(maxsize=4096)
def _pieces(text: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Split a text into its opening words, and each `[` or `]` with the words that follow it."""
    opening, *rest = _MARKS.split(hide_escapes(text))
    return opening, tuple(zip(rest[::2], rest[1::2], strict=True))


@lru_cache(maxsize=512)
def _as_plain_text(text: str) -> str:
    return text.translate(_HIDE)


@lru_cache(maxsize=512)
def is_number(content: str) -> bool:
    """Say whether a bracket holds dice or arithmetic."""
    if len(content) > MAX_LENGTH:
        return False
    bounded, compared = re.fullmatch(_BOUNDED, content), re.fullmatch(_COMPARISON, content)
    if is_dice(bounded[1] if bounded else content):
        return True
    return bool(compared and is_dice(compared[1]) and is_dice(compared[3]))


def repeated(content: str) -> tuple[str, str] | None:
    """Split `1d4 times gems` into its dice and its table."""
    dice, _, name = content.partition(" times ")
    return (dice, name) if name and is_dice(dice) else None


class Thrown(Struct, frozen=True):
    """Dice that were rolled to fill in a row."""

    table: str  # empty if the dice stand in the row's own brackets
    dice: str
    faces: tuple[int, ...]
    total: int
    hidden: bool  # The result does not show it, so it is the GM's alone.


class Roller:
    """Makes one result. What it rolls is remembered until then, for `[same X]`."""

    def __init__(self, library: Library, stream: Stream, **known: str) -> None:
        self._library, self._stream = library, stream
        self._memory_key = library.fold if library.own else fold
        self._memory: dict[str, str] = {}
        for name, text in known.items():
            self._memory[self._memory_key(name)] = _as_plain_text(text)
        self._drawn: dict[str, list[str]] = {}
        self._used: dict[str, set[int]] = {}
        self._open: list[str] = []  # the tables being filled in, outermost first
        self._inner: list[Row] = []  # the nested rows that have keys to pass on
        self._steps = self._brackets = 0
        self.thrown: list[Thrown] = []
        self.faults: list[str] = []  # gaps and overlaps in the tables that were rolled
        self.failure = ""  # why the last row could not be filled in

    def roll(self, table: Table | str) -> Row:
        """Throw a table's dice and fill in the row."""
        table = self._library[table] if isinstance(table, str) else table
        return self.fill(self._draw(table))

    def read(self, table: Table, total: int) -> Row:
        """Fill in the row that a total gives."""
        self._note_faults(table)
        return self.fill(table.row(total))

    def fill(self, row: Row) -> Row:
        """Roll a row's brackets: the name first, then the text, the note and the reaction.

        A row with no creature, or that gives nothing, takes those of a row nested in its text,
        and it is the same scene as a unique one.
        A row that never ends gives the reason in its note, so that play can always go on.
        """
        self.failure = ""
        reaction = row.reaction if isinstance(row.reaction, str) else ""
        written = row.name + row.text + row.note + reaction
        if "[" not in written and "\\" not in written and not row.gives:
            return row
        first, self._inner = len(self.thrown), []
        try:
            name, text = row.name and self.expand(row.name), self.expand(row.text)
            shown, inner = len(self.thrown), list(self._inner)
            note, reaction = self.expand(row.note), reaction and self.expand(reaction)
            row = self._with_amounts(row, first)
        except Refusal as error:
            self.failure, self._steps, self._brackets = str(error), 0, 0
            self._open.clear()
            self.thrown.clear()
            return Row(text=NO_RESULT, note=self.failure, kind=row.kind)
        self._hide_from(shown)
        for one in inner:
            if one.creature and not row.creature:
                row = replace(row, creature=one.creature, number=row.number or one.number)
            if one.unique and not row.unique:
                row = replace(row, unique=True, id=one.scene)
            row = replace(row, gives=row.gives or one.gives, asks=row.asks or one.asks)
        return replace(
            row,
            name=name,
            text=text,
            note=note,
            reaction=reaction if isinstance(row.reaction, str) else row.reaction,
            id=row.scene if row.unique else "",
        )

    def expand(self, text: str) -> str:
        if "[" in text or "\\" in text:
            text = self._expand(text)
        return (text if text.isascii() else text.translate(_SHOW)).strip()

    def _with_amounts(self, row: Row, first: int) -> Row:
        """Make a row's `number` and `gives` agree with its text, whose dice start at `first`.

        Dice that the text has not rolled are left as dice.
        """
        if not (row.number or row.gives):
            return row
        totals = {one.dice: str(one.total) for one in self.thrown[first:][::-1] if not one.table}

        def rolled(dice: str) -> str | None:
            return totals.get(parse_dice(dice).text) if is_dice(dice) else None

        def text(written: str) -> str:
            return self.expand(_BRACKET.sub(lambda found: rolled(found[1]) or found[0], written))

        def amount(written: str | int) -> str:
            if written == "":
                return ""
            filled = rolled(str(written)) or text(str(written))
            return filled if is_dice(filled) else str(NUMBER_WORDS.get(fold(filled), ""))

        if gives := row.gives:
            gives = Gives(
                coin=amount(gives.coin),
                rations=amount(gives.rations),
                days=amount(gives.days),
                items=tuple(map(text, gives.items)),
                when=text(gives.when),
            )
        return replace(row, number=amount(row.number), gives=gives)

    def _note_faults(self, table: Table) -> None:
        for fault in table.gaps_and_overlaps[:1]:
            if (named := f'Table "{table.name}": {fault}') not in self.faults:
                self.faults.append(named)

    def _throw(self, dice: Dice, table: str = "") -> int:
        faces = dice.throw(self._stream)
        total = dice.total(faces)
        if faces:
            self.thrown.append(Thrown(table, dice.text, faces, total, hidden=bool(table)))
        return total

    def _hide_from(self, start: int) -> None:
        for at in range(start, len(self.thrown)):
            self.thrown[at] = replace(self.thrown[at], hidden=True)

    def _draw(self, table: Table) -> Row:
        if rows := table.rows_by_face:
            face = self._stream.die(len(rows))
            self.thrown.append(Thrown(table.name, table.dice.text, (face,), face, hidden=True))
            return rows[face - 1]
        self._note_faults(table)
        used = self._used.setdefault(table.name, set())
        if len(used) == len(table.rows):
            return Row()
        for _ in range(TRIES):
            if (index := table.index(self._throw(table.dice, table.name))) not in used:
                break
        else:
            index = self._stream.choice([at for at in range(len(table.rows)) if at not in used])
        if table.rows[index].once:
            used.add(index)
        return table.rows[index]

    def _expand(self, text: str) -> str:
        """Fill in brackets, innermost first, so that `[loot [d3]]` rolls on `loot 2`."""
        opening, marks = _pieces(text)
        open_parts = [opening]
        computed = 0  # how many of the open parts hold the result of an inner bracket
        for piece, following in marks:
            if piece == "[":
                open_parts.append(following)
                continue
            if len(open_parts) > 1:
                content = open_parts.pop()
                self._brackets += 1
                result = self._evaluate(content)
                if result is None and computed <= len(open_parts):
                    piece = _as_plain_text(f"[{content}]")
                else:  # A computed name may find no table: that is how a table is made optional.
                    piece, computed = result or "", len(open_parts)
            open_parts[-1] += piece + following
            if len(open_parts[-1]) > MAX_TEXT or self._brackets > MAX_BRACKETS:
                raise Refusal(_TOO_LARGE)
        return "[".join(open_parts)

    def _evaluate(self, content: str) -> str | None:
        """Give what one bracket comes to, or None if it means nothing and so is only text."""
        if self._steps >= MAX_STEPS:
            raise Refusal(_TOO_LARGE)
        self._steps += 1
        result = self._evaluate_form(content)
        self._steps -= 1
        return result

    def _evaluate_form(self, content: str) -> str | None:
        if "||" in content:
            return self._conditional(*content.split("||"))
        if "|" in content:
            return self._stream.choice(content.rstrip("|").split("|"))
        if content[:1] in "0123456789dD(-" and is_number(content):
            return self._number(content)
        if content.startswith(("name for a ", "name for an ")) and (kept := self._recall(content)):
            return kept
        if table := self._library.get(content):
            return self._remember(content, self._roll_nested(table))
        verb, _, rest = content.partition(" ")
        if verb == "same" and rest and " as " not in content:
            result = self._recall(rest)
            return self._evaluate_or_dots(rest) if result is None else result
        if repeat := repeated(content):
            return self._repeat(*repeat)
        if verb in LITERALS:
            subject, named, name = rest.rpartition(" as ")
            return LITERALS[verb](self._remember(name, subject) if named else rest)
        if verb in ("here", "global", "save", "capitalize") and rest:
            shown = len(self.thrown)
            result = self._evaluate(rest)
            if verb == "save":
                self._hide_from(shown)
            return None if result is None else STYLES[verb](result)
        if " as " in content:
            subject, _, name = content.rpartition(" as ")
            result = self._evaluate(subject)
            return None if result is None else self._remember(name, result)
        if verb in ("with", "and") and (table := self._library.get(rest)):
            return self._distinct(table, first=verb == "with")
        if verb in STYLES and rest and (result := self._evaluate(rest)) is not None:
            return STYLES[verb](result)
        return None

    def _repeat(self, dice: str, name: str) -> str | None:
        if not (table := self._library.get(name)):
            return None
        times = self._throw(parse_dice(dice))
        self._brackets += max(times, 0)
        if self._brackets > MAX_BRACKETS:
            raise Refusal(_TOO_LARGE)
        return ", ".join(self._roll_nested(table) for _ in range(times))

    def _evaluate_or_dots(self, content: str) -> str:
        result = self._evaluate(content)
        return "..." if result is None else result

    def _roll_nested(self, table: Table) -> str:
        if len(self._open) >= MAX_DEPTH:
            raise Refusal(self._why_too_deep())
        row = self._draw(table)
        if len(self._open) >= DEEP and "[" in (row.text or row.name):
            ending = [one for one in table.rows if "[" not in (one.text or one.name)]
            row = self._stream.choice(ending) if ending else row
        self._open.append(table.name)
        first, text = len(self.thrown), row.text or row.name
        if "[" in text or "\\" in text:
            text = self._expand(text)
        if row.creature or row.gives or row.unique:
            self._inner.append(self._with_amounts(row, first))
        self._open.pop()
        return text.replace("|", _HIDDEN_BAR)

    def _why_too_deep(self) -> str:
        cycle = sorted({f'"{name}"' for name in self._open if self._open.count(name) > 1})
        if not cycle:
            return f'Tables may nest {MAX_DEPTH} deep, and "{self._open[0]}" goes deeper.'
        who = f"Table {cycle[0]} rolls on itself"
        if len(cycle) > 1:
            who = f"Tables {listing(cycle)} roll on each other"
        return f"{who} in a cycle that never ends. Add a row that rolls nothing more."

    def _remember(self, name: str, text: str) -> str:
        self._memory[self._memory_key(name)] = text
        return text

    def _recall(self, name: str) -> str | None:
        return self._memory.get(self._memory_key(name))

    def _number(self, content: str) -> str:
        bounded = re.fullmatch(_BOUNDED, content)
        if is_dice(dice := bounded[1] if bounded else content):
            total = self._throw(parse_dice(dice))
            if bounded:
                total = min(max(total, int(bounded[2] or total)), int(bounded[3] or 10**18))
            return str(total)
        left, sign, right = re.split(_COMPARISON, content)[1:4]
        a, b = self._throw(parse_dice(left)), self._throw(parse_dice(right))
        if sign == "%":
            return str(a % b) if b else "0"
        return "1" if _COMPARE[sign](a, b) else ""

    def _conditional(self, test: str, *others: str) -> str:
        """Evaluate `[name?||text]`, `[!name||text]`, or `[a||b]`: the first that is not empty."""
        if test.endswith("?") or test.startswith("!"):
            known = self._recall(test.strip("!?")) not in (None, "", "0")
            holds = not known if test.startswith("!") else known
            return others[0] if holds else ""
        return next((part for part in (test, *others) if part.strip(" .…")), "")

    def _distinct(self, table: Table, first: bool) -> str:
        """Evaluate `[with X]` or `[and X]`: a result unlike those since the last `with`."""
        drawn = self._drawn[table.name] = [] if first else self._drawn.get(table.name, [])
        for _ in range(TRIES):
            if (text := self._roll_nested(table)) not in drawn:
                drawn.append(text)
                self._remember(table.name, drawn[0])
                return text
        return "..."
