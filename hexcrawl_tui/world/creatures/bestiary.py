"""Finds creatures by name: a campaign's own, over the shipped ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.lazy import LazyMapping, shipped_sections
from hexcrawl_tui.basics.text import NUMBER_WORDS, fold
from hexcrawl_tui.world.creatures.creature import Creature

Words = tuple[str, ...]
_SRD = Path(__file__).with_name("srd.toml")

# Dice, or a word. A possessive stays whole, so that "a bandit's horse" is not a bandit.
_WORD = re.compile(r"\d*d\d+(?: ?[-+x*] ?\d+)*\b|\d+(?:-\d+)?|[^\W\d_]+(?:'s\b)?|[.;:]")
_COUNT_WORDS = {word: str(number) for word, number in NUMBER_WORDS.items()}
_COUNT_WORDS |= {"lone": "1", "pair": "2", "dozen": "12"}
_ADJECTIVES = 2  # how many words may stand between a count and its creature
_PLURAL_ENDINGS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=l)f$|(?<=ar)f$|(?<=ie)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[sxz])$|(?<=[cs]h)$", "es"),
)


class Mention(NamedTuple):
    """A creature that a phrase speaks of."""

    name: str
    number: str  # dice, or empty if the phrase does not say how many


@cache
def shipped_creatures() -> Mapping[str, Creature]:
    """Give the creatures that come with the app: its own, and the SRD's."""
    return shipped_sections([_SRD.with_name("original.toml"), _SRD], "creatures", Creature)


@cache
def srd_creatures() -> Mapping[str, Creature]:
    return shipped_sections([_SRD], "creatures", Creature)


class Bestiary:
    """The creatures that a campaign can meet. The shipped ones are read when first wanted."""

    def __init__(self, own: Mapping[str, Creature]) -> None:
        self.own = own

    @cached_property
    def creatures(self) -> Mapping[str, Creature]:
        """The campaign's own, then the shipped ones that it has not replaced."""
        kept = (name for name in shipped_creatures() if _words(name) not in self._own_index)
        return LazyMapping({name: name for name in (*self.own, *kept)}, self._named)

    def _named(self, name: str) -> Creature:
        return self.own[name] if name in self.own else shipped_creatures()[name]

    def find(self, name: str) -> str | None:
        """Give the bestiary's name for a name or alias, in any case, singular or plural."""
        return self._look_up(_words(name))

    def pick(self, name: str) -> str:
        """Give what `find` does, or refuse with the nearest names."""
        if (found := self.find(name)) is None:
            raise Refusal(f'There is no creature "{name[:80]}". {suggest(name, self.creatures)}')
        return found

    def __getitem__(self, name: str) -> Creature:
        return self._named(self.pick(name))

    def mentioned(self, phrase: str) -> Mention | None:
        """Find the creature of a phrase such as "2d4 wolves" or "a pack of dire wolves".

        Of several, it is the first that is counted, or else the first.
        """
        mentions = list(self._mentions(_words(phrase)))
        counted = [mention for mention in mentions if mention.number]
        return next(iter(counted or mentions), None)

    def plural(self, name: str) -> str:
        """Give what several of a creature are called."""
        return self[name].plural or plural_of(self.find(name) or name)

    @cached_property
    def _own_index(self) -> dict[Words, str]:
        return _index(self.own)

    def _look_up(self, words: Words) -> str | None:
        if words in self._own_index:
            return self._own_index[words]
        name = _shipped_names().get(words) or _shipped_index().get(words)
        # A shipped alias follows its creature when the campaign replaces that.
        return name and self._own_index.get(_words(name), name)

    def _mentions(self, words: Words) -> Iterator[Mention]:
        """Read from left to right, taking the longest name at each word."""
        longest = max(map(len, [*self._own_index, *_shipped_index()]))
        start = unread = 0
        while start < len(words):
            for end in range(min(start + longest, len(words)), start, -1):
                if name := self._look_up(words[start:end]):
                    yield Mention(name, _count(words[unread:start]) or _dice_after(words[end:]))
                    start = unread = end
                    break
            else:
                start += 1


@cache
def _shipped_names() -> dict[Words, str]:
    """Index the names alone, which takes the reading of no creature."""
    return _by_name(shipped_creatures())


@cache
def _shipped_index() -> dict[Words, str]:
    return _index(shipped_creatures())


def _index(creatures: Mapping[str, Creature]) -> dict[Words, str]:
    """Map each way of writing a creature to its name. A name wins over another's alias."""
    index: dict[Words, str] = {}
    for name, creature in creatures.items():
        for singular in (name, *creature.aliases):
            index[_words(singular)] = index[_words(plural_of(singular))] = name
        if creature.plural:
            index[_words(creature.plural)] = name
    return index | _by_name(creatures)


def _by_name(names: Iterable[str]) -> dict[Words, str]:
    return {_words(name): name for name in names}


def _words(text: str) -> Words:
    return tuple(_WORD.findall(fold(text).replace("’", "'").replace("–", "-")))


def plural_of(name: str) -> str:
    """Give `Wolves` for `Wolf`, and `Swarms of Bats` for `Swarm of Bats`."""
    head, of, rest = name.partition(" of ")
    for ending, plural in _PLURAL_ENDINGS:
        if re.search(ending, head, re.IGNORECASE):
            return re.sub(ending, plural, head, flags=re.IGNORECASE) + of + rest
    return f"{head}s{of}{rest}"


def count_dice(words: str) -> str:
    """Give the dice that "three", "2d4" or "2-8" means, or nothing if it is no count."""
    return _count(_words(words))


def _count(before: Words) -> str:
    """Give the dice or number that counts a creature, from the words before its name."""
    for word in reversed(before[-1 - _ADJECTIVES :]):
        if word in _COUNT_WORDS:
            return _COUNT_WORDS[word]
        if span := re.fullmatch(r"(\d+)-(\d+)", word):
            return _dice_for(int(span[1]), int(span[2]))
        if is_dice(word):
            return word.replace(" ", "")
        if not word.isalpha():
            break
    return ""


def _dice_after(after: Words) -> str:
    """Give the dice of "Wolves (2d4)". Dice that more words follow may count something else."""
    return _count(after) if len(after) == 1 and not after[0].isalpha() else ""


def _dice_for(low: int, high: int) -> str:
    """Give the dice that old tables mean by a range: 2-8 is `2d4`, and 2-5 is `1d4+1`."""
    if not 0 < low < high:
        return ""
    return f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"
