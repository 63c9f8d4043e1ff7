"""Looks up what other programs' names for terrains, symbols and lines mean."""

import colorsys
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import rtoml

from hexcrawl_tui.basics.text import fold

Link = Literal["road", "trail", "river", "barrier", "ford", "bridge"]
PLAIN = "grassland"  # what stands in when nothing says otherwise


class Vocabulary(msgspec.Struct):
    """The word lists of vocabulary.toml."""

    shades: str
    settlements: str
    deserted: str
    sites: str
    links: dict[Link, str]
    terrains: dict[str, str]
    backgrounds: dict[str, str]


class Meaning(NamedTuple):
    """What a name stands for on a map."""

    terrain: str  # a built-in terrain, or nothing
    familiar: bool  # Every word of the name is known.
    site: bool
    settlement: bool
    link: Link | None


@cache
def word_lists() -> Vocabulary:
    return msgspec.convert(rtoml.load(Path(__file__).with_name("vocabulary.toml")), Vocabulary)


def split_words(name: str) -> list[str]:
    """Split a name into lower-case words: `fir` and `forest` for `Fir-Forest2`."""
    return re.findall(r"[^\W\d_]+", fold(name))


@lru_cache(maxsize=1024)
def _stems(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in split_words(name))


@cache
def _phrases() -> list[tuple[frozenset[str], str]]:
    """Pair each phrase with its terrain. Longer phrases come first, as they say more."""
    terrains = word_lists().terrains
    pairs = [(_stems(phrase), name) for name in terrains for phrase in terrains[name].split()]
    return sorted(pairs, key=lambda pair: -len(pair[0]))


@lru_cache(maxsize=1024)
def meaning(name: str) -> Meaning:
    known, stems = word_lists(), _stems(name)
    found = [(phrase, terrain) for phrase, terrain in _phrases() if phrase <= stems]
    others = map(_stems, (known.shades, known.sites, known.settlements))
    unknown = stems.difference(*others, *dict(found))
    built = bool(stems & _stems(known.settlements))
    return Meaning(
        terrain=found[0][1] if found else "",
        familiar=not unknown,
        site=built or bool(stems & _stems(known.sites)),
        settlement=built and not stems & _stems(known.deserted),
        link=next((link for link, words in known.links.items() if stems & _stems(words)), None),
    )


def deciding_name(names: Iterable[str]) -> str:
    """Pick the name that decides a hex's terrain, or "" if none names a terrain."""
    order = list(word_lists().terrains)
    terrains = (name for name in names if meaning(name).terrain)
    return min(terrains, key=lambda name: order.index(meaning(name).terrain), default="")


def guess_terrain(name: str) -> str:
    """Guess the terrain of an unknown name, from one of its words or as a misspelling."""
    if terrain := meaning(name).terrain:
        return terrain
    close = get_close_matches(fold(name)[:40], word_lists().terrains, n=1, cutoff=0.8)
    return close[0] if close else ""


def is_blue(red: float, green: float, blue: float) -> bool:
    """Whether a colour, in parts from 0 to 1, is one that a map maker would use for water."""
    hue, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    return 0.5 <= hue <= 0.68 and saturation >= 0.3
