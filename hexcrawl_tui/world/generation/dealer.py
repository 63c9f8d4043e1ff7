"""Deals rows from tables as cards are dealt: each once, and only where it fits."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from math import log

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream, parse_dice
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Gives, Library, Roller, Row
from hexcrawl_tui.basics.text import in_words, sentence
from hexcrawl_tui.world.specs import Tone

TONES = frozenset({"wry", "grim", "wondrous"})
CLASHING_TONES = {"wry": "grim", "grim": "wry"}
TONE_WEIGHT = 3  # how much likelier a row in the campaign's tone is than one with no tone
SLOTS = (
    "town", "faction", "leader", "seat", "foe", "foeleader", "third", "stake", "island", "person",
    "he", "him", "his", "place", "way", "here",
)  # fmt: skip
_SLOT = re.compile(rf"same ({'|'.join(SLOTS)})\]")
_STORED = re.compile(r" as (want|news|sign)\]")
_INNERMOST = re.compile(r"\[[^][]*\]")
_DIGIT = re.compile(r"\d")
_SMALL_NUMBER = re.compile(r"(?<![\w,.])\d\d?(?!\w|[,.]\d)")
_SENTENCE_START = re.compile(r"(?<=[.!?] )\d\d?(?= )")


class Slot(Struct, frozen=True):
    """Words for a row's `[same NAME]`."""

    words: str
    hex: Hex | None = None  # where it is, if it is a place in another hex
    label: str = ""


Slots = Mapping[str, Slot]


class Dealt(Struct, frozen=True):
    """A row that has been filled in."""

    name: str = ""
    text: str = ""
    note: str = ""
    kind: str = ""
    creature: str = ""
    number: str = ""
    gives: Gives | None = None
    stored: str = ""  # a person's want, a step's news or a band's sign
    tags: frozenset[str] = frozenset()
    slots: frozenset[str] = frozenset()  # those that it used
    links: tuple[Hex, ...] = ()


class _Card(Struct, frozen=True, eq=False):
    """A row, with what decides where it can be dealt."""

    row: Row
    slots: frozenset[str]
    tags: frozenset[str]
    needs: tuple[frozenset[str], ...]  # One word of each must be true.
    bars: frozenset[str]  # None of these may be.

    def fits(self, facts: frozenset[str], slots: Collection[str]) -> bool:
        for need in self.needs:
            if need.isdisjoint(facts):
                return False
        return self.bars.isdisjoint(facts) and self.slots.issubset(slots)


@cache
def _card(row: Row) -> _Card:
    slots = frozenset(_SLOT.findall(row.name + row.text + row.note))
    tags = f"{row.tags} {row.kind}"
    return _Card(row, slots, *_conditions(tags, row.needs, bool(row.creature), bool(row.gives)))


@cache
def _conditions(
    tags_text: str, needs_text: str, has_creature: bool, gives: bool
) -> tuple[frozenset[str], tuple[frozenset[str], ...], frozenset[str]]:
    """Give a card's tags, needs and bars, which many rows share."""
    tags, words = frozenset(tags_text.lower().split()), needs_text.lower().split()
    needs = tuple(frozenset(word.split("|")) for word in words if not word.startswith("!"))
    bars = {word[1:] for word in words if word.startswith("!")}
    bars.update(CLASHING_TONES[tag] for tag in tags & CLASHING_TONES.keys())
    # A place has room for one creature and one treasure.
    own = {word for word, has in (("guarded", has_creature), ("rich", gives)) if has}
    return tags | own, needs, frozenset(bars | own)


@cache
def _fixed_words(row: Row) -> str:
    """Give a row's longest run without brackets, by which it is known in finished text."""
    literal = f"{row.text}|{row.note}"
    while _INNERMOST.search(literal):
        literal = _INNERMOST.sub("|", literal)
    return max(literal.lower().split("|"), key=len).strip()


def fits(row: Row, facts: frozenset[str]) -> bool:
    """Say whether what is true of a place meets a row's `needs`."""
    return _card(row).fits(facts, SLOTS)


class _Deck(Struct):
    """A table's rows, in the order in which they will be dealt."""

    fresh: list[_Card]
    clashing: list[_Card]  # fresh, but at odds with the campaign's tone
    used: list[_Card]  # the one that was dealt longest ago first


class Dealer:
    """Keeps a shuffled deck of each table. Rows found in the text `told` count as dealt."""

    def __init__(
        self, tables: Library, stream: Stream, tone: Tone = "mixed", told: str = ""
    ) -> None:
        self.tables, self.stream, self._told = tables, stream, told.lower()
        self._tone, self._other_tones = tone, frozenset() if tone == "mixed" else TONES - {tone}
        self._decks: dict[tuple[str, str], _Deck] = {}

    def draw(
        self,
        tables: Sequence[str],
        facts: frozenset[str],
        slots: Collection[str] = SLOTS,
        kind: str = "",
        first: Collection[Row] = (),
        once: Collection[str] = (),
    ) -> Row | None:
        """Take a row that fits from the first of `tables` to have a fresh one.

        With none fresh, the one used longest ago comes again, unless its table is in `once`. Only
        rows of `kind` count, if it is given, and those in `first` are tried before the others.
        """
        decks = [self._deck(name, kind) for name in tables]
        for is_last_resort, deck in product((False, True), decks):
            cards = pile = deck.clashing if is_last_resort else deck.fresh
            if first:
                cards = sorted(cards, key=lambda card: card.row not in first)
            for card in [*cards] if self._told else cards:
                if card.fits(facts, slots):
                    pile.remove(card)
                    if not (self._told and self._is_told(card.row)):
                        deck.used.append(card)
                        return card.row
                    deck.used.insert(0, card)
        for name, deck in zip(tables, decks, strict=True):
            for place, card in enumerate(() if name in once else deck.used):
                if card.fits(facts, slots):
                    deck.used.append(deck.used.pop(place))
                    return card.row
        return None

    def deal(
        self, tables: Sequence[str], facts: frozenset[str], slots: Slots, kind: str = ""
    ) -> Dealt:
        """Draw a row and fill it in. The result is blank if no row fits."""
        return self.fill(self.draw(tables, facts, slots, kind), slots)

    def fill(self, row: Row | None, slots: Slots) -> Dealt:
        """Roll a row's brackets, number and gifts, and label the places that its note names."""
        if row is None:
            return Dealt()
        card = _card(row)
        words, places = {}, {}
        for name in (*sorted(card.slots), "land"):  # Any row may use the land.
            if slot := slots.get(name):
                words[name] = slot.words
                if slot.hex:
                    places[slot.hex] = slot
        roller = Roller(self.tables, self.stream, **words)
        filled = roller.fill(row)
        note = reduce(_with_hex_label, places.values(), filled.note)
        stores = _STORED.search(row.text + row.note)
        return Dealt(
            name=filled.name,
            text=_as_read_aloud(filled.text),
            note=note,
            kind=row.kind,
            creature=filled.creature,
            number=self._roll_amount(filled.number),
            gives=filled.gives and replace(filled.gives, coin=self._roll_amount(filled.gives.coin)),
            stored=_as_read_aloud(roller.expand(f"[same {stores[1]}]")) if stores else "",
            tags=card.tags,
            slots=card.slots,
            links=tuple(places),
        )

    def _is_told(self, row: Row) -> bool:
        return bool(words := _fixed_words(row)) and words in self._told

    def _roll_amount(self, amount: str | int) -> str:
        """Roll an amount that the row's text has left as dice."""
        if (text := str(amount)).isdigit() or not text:
            return text
        dice = parse_dice(text)
        return str(dice.total(dice.throw(self.stream)))

    def _deck(self, name: str, kind: str) -> _Deck:
        if (name, kind) not in self._decks:
            table = self.tables.get(name)
            odds = zip(table.rows, table.odds(), strict=True) if table else ()
            weighted = ((_card(row), chance) for row, chance in odds if kind in ("", row.kind))
            cards = self._shuffled(weighted)
            fresh = [card for card in cards if self._tone not in card.bars]
            clashing = [card for card in cards if self._tone in card.bars]
            self._decks[name, kind] = _Deck(fresh, clashing, [])
        return self._decks[name, kind]

    def _shuffled(self, weighted: Iterable[tuple[_Card, float]]) -> list[_Card]:
        """Shuffle so that likelier rows tend to come sooner, and other tones come last."""

        def place(pair: tuple[_Card, float]) -> tuple[bool, float]:
            card, chance = pair
            weight = chance * TONE_WEIGHT if self._tone in card.tags else chance
            wait = -log(self.stream.die(1 << 30) / (1 << 30)) / weight
            return not self._other_tones.isdisjoint(card.tags), wait

        return [card for card, _ in sorted((pair for pair in weighted if pair[1]), key=place)]


@lru_cache(maxsize=4096)
def _as_read_aloud(text: str) -> str:
    """Make whole sentences of text, with its small numbers in words."""
    if _DIGIT.search(text):
        text = _SENTENCE_START.sub(lambda found: in_words(int(found[0])).capitalize(), text)
        text = _SMALL_NUMBER.sub(lambda found: in_words(int(found[0])), text)
    return sentence(text)


def _with_hex_label(note: str, place: Slot) -> str:
    """Put a place's hex after the first mention of its name, leaving any possessive whole."""
    words = place.words[1:]  # Its first letter may have been made a capital.
    found = note.find(words)
    end = found + len(words)
    if found < 0 or note.startswith("'", end):
        return note
    return f"{note[:end]} ({place.label}){note[end:]}"
