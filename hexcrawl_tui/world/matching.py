"""Works out which things in an edited file are which of those that were there before."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import field

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.world.game import Record

PROSE = ("text", "note")  # details that are compared loosely, and say most about a thing
PROSE_WEIGHT = 3  # as against any other detail
PLACES = {"hex", "about"}  # details that say only where a thing is
# Likeness runs from 0 to 1. Any one of these three makes two things the same.
ALIKE_WORDS = 0.9
ALIKE_DETAILS = 0.75
ALIKE_TOGETHER = 1.15  # the sum of both
NO_DETAILS = 0.5  # the likeness of details when there are none to compare
SIMILAR_PROSE = 0.6  # Unrelated sentences score up to this by chance.
PART = 0.85  # the likeness of some words to more words that include them
MANY_WORDS = 10  # from which texts are compared word by word, and not letter by letter
COMPARED = 400  # characters of a long text


class Thing(Record, frozen=True):
    """Something that the GM has written, described well enough to know it again."""

    key: str  # what its state is kept under
    words: str  # its name, or its text if it has no name
    details: dict[str, str] = field(default_factory=dict)  # its other fields, less the defaults
    id: str = ""  # if the GM gave it one
    partial: bool = False  # It may have had more details than these.


def _details_key(thing: Thing) -> object:
    return frozenset(thing.details.items())


# What two things must share to be compared, and the score that they must then beat.
_PASSES: tuple[tuple[Callable[[Thing], object], float], ...] = (
    (lambda thing: (thing.words, _details_key(thing)), 0),
    (lambda thing: fold(thing.words), 0),
    (_details_key, 1 + SIMILAR_PROSE),
    (lambda thing: None, 0),
)


def match(before: Sequence[Thing], after: Sequence[Thing], named: bool = False) -> dict[str, str]:
    """Give the new key of each thing that is still there, by its old key.

    Surer evidence goes first: an id, no change at all, the same words, and then likeness. Among
    things that are `named`, a bare name that stands where another bare name stood is a renaming.
    """
    old, new = {one.key: one for one in before}, {one.key: one for one in after}
    moves: dict[str, str] = {}

    def pair(was: Thing, now: Thing) -> None:
        if was.key in old and now.key in new and not (was.id and now.id and was.id != now.id):
            moves[old.pop(was.key).key] = new.pop(now.key).key

    by_id = {fold(one.words): one for one in before if not one.id} | _by_id(before)
    for id, now in _by_id(after).items():
        if id in by_id:
            pair(by_id[id], now)
    # Most pairs are found within small groups, so that few things are compared with all the rest.
    for shared, least in _PASSES:
        groups: dict[object, list[Thing]] = {}
        for now in new.values():
            groups.setdefault(shared(now), []).append(now)
        scored = [
            (score, was, now)
            for was in old.values()
            for now in groups.get(shared(was), ())
            if (score := _score(was, now)) > least
        ]
        for _, was, now in sorted(scored, key=lambda row: -row[0]):
            pair(was, now)
    if named:
        new_positions = dict(_bare_positions(after, set(moves.values())))
        for place, was in list(_bare_positions(before, set(moves))):
            if place in new_positions:
                pair(was, new_positions[place])
    return moves


def _by_id(things: Sequence[Thing]) -> dict[str, Thing]:
    """Index things by id, leaving out any id that was copied along with its thing."""
    uses = Counter(fold(one.id) for one in things)
    return {fold(one.id): one for one in things if one.id and uses[fold(one.id)] == 1}


def _bare_positions(things: Sequence[Thing], matched: set[str]) -> Iterator[tuple[object, Thing]]:
    """Yield each unmatched thing with no details, by how far it is past the last matched one."""
    passed, since = 0, 0
    for one in things:
        passed, since = (passed + 1, 0) if one.key in matched else (passed, since + 1)
        if since and not (one.details or one.partial):
            yield (passed, since), one


def _score(was: Thing, now: Thing) -> float:
    """Score a pair: higher if they are likelier to be the same thing, and 0 if they are not."""
    words, details = _likeness(was.words, now.words), _details_likeness(was, now)
    if words >= ALIKE_WORDS:
        return 1 + words + details
    # A place is used again for something else, so it takes a word in common as well.
    if was.details and was.details.keys() <= PLACES and not _share_a_word(was.words, now.words):
        details = min(details, NO_DETAILS)
    return words + details if details >= ALIKE_DETAILS or words + details >= ALIKE_TOGETHER else 0


def _share_a_word(one: str, other: str) -> bool:
    """Say whether two texts share a long word. Any two sentences share some short ones."""
    first, second = (set(re.findall(r"\w{5,}", fold(text))) for text in (one, other))
    return bool(first & second)


def _details_likeness(was: Thing, now: Thing) -> float:
    names = was.details if was.partial else was.details | now.details
    agreed, total = 0.0, 0
    for name in names:
        old, new = was.details.get(name, ""), now.details.get(name, "")
        if name in PROSE and old and new:
            total += PROSE_WEIGHT
            if (likeness := _likeness(old, new)) > SIMILAR_PROSE:
                agreed += PROSE_WEIGHT * likeness
        else:
            total += 1
            if old == new:
                agreed += 1
    return agreed / total if total else NO_DETAILS


def _likeness(one: str, other: str) -> float:
    """Score two texts: 1 if the same, nearly 1 with a typo, `PART` if words were added or cut."""
    from difflib import SequenceMatcher

    short, long = sorted((fold(one)[:COMPARED], fold(other)[:COMPARED]), key=len)
    if short == long:
        return 1
    split = str.split if short.count(" ") >= MANY_WORDS else list[str]
    ratio = SequenceMatcher(None, split(short), split(long), autojunk=False).ratio()
    return max(ratio, PART) if long.startswith(short) or f" {short} " in f" {long} " else ratio
