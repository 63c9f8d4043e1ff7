"""Rolls up what is in a hex: features, secrets, settlements, and the rumours that lead to them."""

import re
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Dice, Stream, parse_dice
from hexcrawl_tui.basics.tables import Library, Roller, Row, Table
from hexcrawl_tui.basics.text import capitalize, sentence
from hexcrawl_tui.world.specs import Feature, HexKey

POLYHEDRAL: Dice = parse_dice("d4+d6+d8+d10+d12+d20")
DEFAULT_LAND = "grassland"
CARD = 420  # the characters that a card shows on a small screen
UNNAMED = "Unnamed Place"
_BRACKETS = re.compile(r"\[.*\]")
_TERRAIN_ADJECTIVES = {"hills": "hill", "mountains": "mountain", "woods": "wooded"}


class _PlaceRoller:
    """Makes the rolls for one place. They share a memory, so `[same X]` works between tables."""

    def __init__(
        self, tables: Library, lineage: Sequence[str], stream: Stream, told: str = ""
    ) -> None:
        self.tables, self.terrains, self.told = tables, [*lineage, DEFAULT_LAND], told.lower()
        # Rows ask for local words with `[local goods [same land]]`, which only basic terrains have.
        basic = (land for land in lineage if f"local goods {land}" in tables.built_in)
        self.roller = Roller(tables, stream, land=next(basic, DEFAULT_LAND))

    def terrain_table(self, stem: str) -> Table:
        return self.tables.first(f"{stem} {land}" for land in self.terrains)

    def kind_table(self, stem: str, row: Row) -> Table:
        return self.tables.first([f"{stem} {row.kind}", stem])

    def read(self, table: Table, sides: int, faces: Sequence[int]) -> Row:
        """Read the row that the set's die of `sides` shows.

        A d80 table has four rows to each face of the d20, and the rest of the set picks among
        them, so a throw always reads the same, unless that row has been told and another of the
        face's has not. A table that the die does not fit is rolled.
        """
        size = table.dice.span[1]
        if table.dice.sides != (size,) or table.dice.span[0] != 1 or size % sides:
            return self.roller.roll(table)
        face, run = faces[POLYHEDRAL.sides.index(sides)], size // sides
        first = Stream("throw", sides, *faces).die(run) - 1
        rows = (table.row((face - 1) * run + (first + step) % run + 1) for step in range(run))
        usual = next(rows)
        return self.roller.fill(next(filter(self._is_new, chain([usual], rows)), usual))

    def _is_new(self, row: Row) -> bool:
        """Say whether a row is yet to be told, going by its longer end outside any brackets."""
        words = max(_BRACKETS.split(row.text), key=len).lower() if self.told else ""
        return not words or words not in self.told


def make_feature(
    tables: Library,
    lineage: Sequence[str],
    stream: Stream,
    faces: Sequence[int] | None = None,
    told: str = "",
) -> Feature:
    """Read a feature off one throw of the polyhedral set. `faces` run from d4 to d20, and `told`
    is text that the feature should not repeat."""
    faces = faces or POLYHEDRAL.throw(stream)
    place = _PlaceRoller(tables, lineage, stream, told)
    site = place.read(place.terrain_table("feature"), 20, faces)
    approach = place.read(place.terrain_table("feature approach"), 4, faces)
    state = place.read(place.kind_table("feature state", site), 8, faces)
    hook = place.read(place.kind_table("feature hook", site), 10, faces)
    who = place.read(place.terrain_table("feature who"), 12, faces)
    want = place.read(place.kind_table("feature want", who), 6, faces)
    rows = (site, state, hook, who, want)
    text = _prose(rows)
    # The approach is an opening clause, so it cannot go before a row that is a sentence already.
    if approach.text and not approach.quiet and site.text[:1].islower():
        opened = _prose((replace(site, text=f"{approach.text}, {site.text}"), *rows[1:]))
        text = opened if len(opened) < CARD else text
    return Feature(name=_title(site), text=text, note=_notes(rows))


def make_secret(tables: Library, lineage: Sequence[str], stream: Stream) -> Feature:
    """Roll a feature that is worth a rumour and days of searching."""
    place = _PlaceRoller(tables, lineage, stream)
    row = place.roller.roll(place.terrain_table("secret"))
    if row.kind and not row.name:
        row = place.roller.roll(place.kind_table("secret", row))
    return Feature(name=_title(row), kind="secret", text=_prose([row]), note=row.note)


def make_settlement(tables: Library, lineage: Sequence[str], stream: Stream) -> HexKey:
    """Roll a settlement: its size and living, a custom, someone to meet and a present trouble."""
    place = _PlaceRoller(tables, lineage, stream)
    name = place.roller.roll("settlement name")
    living = place.terrain_table("settlement living")
    parts = (living, "settlement custom", "settlement notable", "settlement trouble")
    rows = [place.roller.roll(part) for part in parts]
    return HexKey(name=_title(name), settlement=True, text=_prose(rows), note=_notes(rows))


def make_hex_key(tables: Library, lineage: Sequence[str], stream: Stream) -> HexKey:
    """Roll the key of a hex: a landmark, and one time in three a hidden feature."""
    first, second = POLYHEDRAL.throw(stream), POLYHEDRAL.throw(stream)
    features = [make_feature(tables, lineage, stream, first)]
    if stream.die(3) == 1:
        # Any other face of the d20, so that a hex does not hold the same site twice.
        other = (first[-1] + stream.die(19) - 1) % 20 + 1
        hidden = make_feature(tables, lineage, stream, (*second[:-1], other))
        features.append(replace(hidden, kind="hidden"))
    return HexKey(features=tuple(features))


def rumour_text(tables: Library, stream: Stream, subject: str, country: str) -> str:
    """Roll hearsay that puts `subject` in a kind of country. It reads the same, true or not."""
    subject, country = mid_sentence(subject), _TERRAIN_ADJECTIVES.get(country, country)
    return _prose([Roller(tables, stream, subject=subject, country=country).roll("rumour")])


def mid_sentence(name: str) -> str:
    """Write a name as it stands within a sentence: "the Old Mill"."""
    return "the" + name.removeprefix("The") if name.startswith("The ") else name


def _title(row: Row) -> str:
    """Give a row's name, or the first words of its text if it has none."""
    return capitalize(row.name or " ".join(row.text.split()[:5]).rstrip(".,;:")) or UNNAMED


def _prose(rows: Sequence[Row]) -> str:
    return " ".join(sentence(row.text or row.name) for row in rows if row.text or row.name)


def _notes(rows: Sequence[Row]) -> str:
    return " ".join(row.note for row in rows if row.note)
