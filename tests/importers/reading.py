"""What the tests of the table importers share."""

from itertools import accumulate

import msgspec
import rtoml
import tomli_w
from hypothesis import settings
from hypothesis import strategies as st

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller, Table, TableSpec
from hexcrawl_tui.basics.tables.ranges import range_text
from hexcrawl_tui.files.importers import read_text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)


def read(text, name="", known=()):
    """The tables, once each is shown to be sound, to roll and to survive being saved."""
    specs = read_text(text, name, known).tables
    saved = tomli_w.dumps(msgspec.to_builtins(specs))
    assert msgspec.convert(rtoml.loads(saved), dict[str, TableSpec]) == specs
    tables = {name: Table(name, spec) for name, spec in specs.items()}
    for table in tables.values():
        assert list(table.faults()) == []
        for row in table.rows:
            Roller(Library(specs), Stream(1)).fill(row)
    return tables


def only(text, name=""):
    (table,) = read(text, name).values()
    return table


def summary(table):
    """`d6: 1-2 Wolf / 3-6 Elk`."""
    rows = zip(table.ranges, table.rows, strict=True)
    return f"{table.dice.text}: " + " / ".join(f"{range_text(*at)} {row.text}" for at, row in rows)


def summaries(text, name=""):
    return {name: summary(table) for name, table in read(text, name).items()}


def report(text, name=""):
    return "\n".join(read_text(text, name).report.lines(None))


def rows_of(table):
    return [(*at, row.text) for at, row in zip(table.ranges, table.rows, strict=True)]


def is_read_or_refused(text, name):
    try:
        return bool(read(text, name))
    except Refusal as error:
        return "was not imported" in str(error)


def _numbered(rows):
    ends = accumulate(width for width, _ in rows)
    return [(end - width + 1, end, text) for (width, text), end in zip(rows, ends, strict=True)]


_words = st.sampled_from(["wolf", "heron,", "Émile's", "狼", 'a "saint"', "barge;", "mud & reeds"])
_texts = st.lists(_words, min_size=1, max_size=6).map(lambda words: f"Some {' '.join(words)}")
# Each is a list of (low, high, text), with no gaps, that fills a die of under 66 sides.
sound_rows = st.lists(st.tuples(st.integers(1, 5), _texts), min_size=2, max_size=12).map(_numbered)


def jumbles(*pieces):
    """Nonsense made of a format's own pieces."""
    common = [
        "\n",
        "\n",
        " ",
        "1",
        "2",
        "3-6",
        "00",
        "11+",
        "d6",
        "2d6",
        "-",
        "Elk",
        "[",
        "]",
        "\\",
    ]
    return st.lists(st.sampled_from([*common, *pieces]), max_size=30).map("".join)
