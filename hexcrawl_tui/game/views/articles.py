"""Factions, people, bands, threads and places in words, for the screen, commands and exports."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.tables import Gives
from hexcrawl_tui.basics.text import count, fold, join_parts, listing, mid_sentence, sentence
from hexcrawl_tui.game.rules.common.moving_world.threads import amounts_text
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.views.situation import OPEN
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.specs import KINDS, ClockStep, Feature, Part

HEXES = "hexes"
_HEX_LABEL = re.compile(r"(?:\d{4}|-?\d{2,4}\.-?\d{2,4}|[A-Z]{1,2}\d{1,3})(?!\w)")
_WORD_START = re.compile(r"(?<!\w)\S")
_LINK_END = re.compile(r"(?!\w)[).,;:]*")


class Topic(NamedTuple):
    """Something that has a page."""

    kind: str  # one of `KINDS`, or `HEXES`
    name: str


class Fact(NamedTuple):
    label: str
    text: str


class Article(NamedTuple):
    """All that one side knows of a faction, a person, a band or a thread."""

    topic: Topic
    summary: str  # a few words, for a list
    text: str
    note: str
    facts: list[Fact]


def articles(view: View, kind: str) -> Iterator[Article]:
    return (article(view, Topic(kind, name)) for name in view.situation.names(kind))


def article(view: View, topic: Topic) -> Article:
    write = {"factions": _faction, "people": _person, "bands": _band, "threads": _thread}
    return write[topic.kind](view, topic)


def every_article(view: View) -> Iterator[Article]:
    return (one for kind in KINDS for one in articles(view, kind))


def _facts(*pairs: tuple[str, str]) -> list[Fact]:
    return [Fact(label, text) for label, text in pairs if text]


def place_name(view: View, hex: str) -> str:
    """Write a hex as `Mirefoot (0304)`, or by its label if this side knows no name for it."""
    if not hex:
        return ""
    tile, label = view.land.tile(Hex(hex)), view.land.label(Hex(hex))
    return f"{tile.name} ({label})" if tile and tile.name else label


def _places(view: View, hexes: Collection[str]) -> str:
    return listing(place_name(view, hex) for hex in hexes) if hexes else ""


def _creatures(creature: str, number: str | int) -> str:
    return f"{creature} ({number})" if creature and number else creature


def _gives_text(gives: Gives | None) -> str:
    return join_parts(amounts_text(gives), gives.when, between="; ") if gives else ""


def step_text(view: View, step: ClockStep) -> str:
    """Say what a step of a clock does."""
    change = join_parts(
        "taken" if step.takes else "",
        "ruined" if step.ruins else "",
        f"gains {mid_sentence(step.feature.name)}" if step.feature else "",
        between=", ",
    )
    where = join_parts(place_name(view, step.hex), change, between=": ")
    return join_parts(step.news or step.text, step.note, sentence(where))


def clock_text(view: View, name: str) -> str:
    """Draw a faction's clock, and say when it next moves: `[##--] next on day 40`."""
    steps, clock = len(view.situation.known.factions[name].clock), view.situation.clock(name)
    if not steps:
        return ""
    done = min(clock.done, steps)
    if done == steps:
        state = "complete"
    elif clock.stopped:
        state = "stopped"
    else:
        state = f"next on day {clock.next_day}" if clock.next_day else "not begun"
    return f"[{'#' * done}{'-' * (steps - done)}] {state}"


def _faction(view: View, topic: Topic) -> Article:
    name, situation = topic.name, view.situation
    known, done = situation.known, situation.clock(name).done
    one = known.factions[name]
    steps = (
        (f"Step {number}", f"{_step_time(step, number <= done)} {step_text(view, step)}")
        for number, step in enumerate(one.clock, 1)
    )
    rumours = sorted(view.rumours, key=lambda talk: -talk.day) if view.players else []
    heard = [talk for talk in rumours if not talk.name and fold(name) in fold(talk.text)]
    members = (n for n, who in known.people.items() if who.faction == name and n != one.leader)
    facts = _facts(
        ("Goal", one.goal),
        ("Leader", one.leader),
        ("Home", place_name(view, one.home)),
        ("Rival", one.rival),
        ("Holds", listing(map(view.land.label, situation.holdings(name)))),
        ("People", listing(members)),
        ("Bands", listing(n for n, band in known.bands.items() if band.faction == name)),
        ("Set back by", listing(n for n, job in known.threads.items() if job.sets_back == name)),
        ("Creature", one.creature),
        *steps,
        *((f"Heard on day {talk.day}", talk.text) for talk in heard),
    )
    summary = f"last heard of on day {heard[0].day}" if heard else clock_text(view, name)
    return Article(topic, summary, one.text, one.note, facts)


def _step_time(step: ClockStep, done: bool) -> str:
    return "Done." if done else f"After {count(step.days, 'day')}."


def _person(view: View, topic: Topic) -> Article:
    known = view.situation.known
    one = known.people[topic.name]
    facts = _facts(
        ("Wants", one.want),
        ("Faction", one.faction),
        ("Asks", listing(n for n, job in known.threads.items() if job.person == topic.name)),
        ("Of the party", view.situation.opinion(topic.name)),
        ("Creature", one.creature),
        *((f"Day {memo.day}", memo.text) for memo in view.situation.memories(topic.name)),
    )
    summary = join_parts(one.role, place_name(view, one.hex), between=", ")
    return Article(topic, summary, one.text, one.note, facts)


def _band(view: View, topic: Topic) -> Article:
    one, seen = view.situation.known.bands[topic.name], view.situation.whereabouts(topic.name)
    route = " ".join(view.land.label(Hex(hex)) for hex in one.route)
    facts = _facts(
        ("Faction", one.faction),
        ("Leader", one.leader),
        ("Route", route and f"{route}; {count(one.days, 'day')} in each hex"),
        ("Sign", one.sign),
        ("Creature", _creatures(one.creature, one.number)),
    )
    when = "today" if seen is None or seen.day == view.day else f"on day {seen.day}"
    summary = f"in {place_name(view, seen.hex)} {when}" if seen else ""
    return Article(topic, summary, one.text, one.note, facts)


def _destination(view: View, about: str, hex: str) -> str:
    """Name a feature and its hex, once if the hex is called after it."""
    place = place_name(view, hex)
    return place if place.startswith(f"{about} (") else join_parts(about, place, between=", ")


def _thread(view: View, topic: Topic) -> Article:
    one, status = view.situation.threads[topic.name], view.situation.progress(topic.name)
    facts = _facts(
        ("Asked by", one.person),
        ("Offered in", place_name(view, one.source)),
        ("Leads to", _destination(view, one.about, one.hex)),
        ("Learnt", " ".join(status.clues)),
        ("Reward", _gives_text(one.reward)),
        ("Time allowed", count(one.due, "day") if one.due and not status.due else ""),
        ("Sets back", one.sets_back),
        ("Opens", listing(one.opens)),
        (f"Needs {one.enough} of" if one.enough else "Needs", listing(one.needs)),
        ("Ending", one.ending),
        ("If too late", one.too_late),
    )
    due = f"due on day {status.due}" if status.due and status.state == OPEN else ""
    summary = join_parts(status.state, due, "false" if one.false else "", between=", ")
    return Article(topic, summary, one.text, one.note, facts)


def hex_facts(view: View, hex: Hex) -> list[Fact]:
    """List what a hex's key has besides its text, note and features."""
    key = view.land.key(hex)
    return _facts(
        ("Trouble", key.trouble),
        ("Prices", "" if key.prices == 100 else f"{key.prices}%"),
        ("Healer", "" if key.healing is None else f"{key.healing} gold"),
        ("See", _places(view, key.links)),
    )


def hex_ties(view: View, hex: Hex) -> list[Fact]:
    """List the factions, people, bands and threads that have to do with a hex."""
    situation, known = view.situation, view.situation.known
    bands = (n for n in known.bands if situation.whereabouts(n) == (hex, view.day))
    return _facts(
        ("Held by", listing(n for n in known.factions if hex in situation.holdings(n))),
        ("People", listing(n for n, one in known.people.items() if one.hex == hex)),
        ("Passing", listing(bands)),
        ("Work", listing(n for n, one in known.threads.items() if one.source == hex)),
        ("Sought for", listing(n for n, one in known.threads.items() if one.hex == hex)),
    )


def feature_facts(view: View, feature: Feature) -> list[Fact]:
    """List what a feature has besides its text and note."""
    return _facts(
        ("Creature", _creatures(feature.creature, feature.number)),
        ("Gives", _gives_text(feature.gives)),
        ("Faction", feature.faction),
        ("Person", feature.person),
        ("Thread", feature.thread),
        ("See", _places(view, feature.links)),
        *((f"Part {n}", _part_text(view, part)) for n, part in enumerate(feature.parts, 1)),
    )


def _part_text(view: View, part: Part) -> str:
    dc = "" if part.dc is None else f"DC {part.dc}"
    check = join_parts(skill_name(part.check), dc)
    facts = _facts(
        ("Check", join_parts(check, part.damage and f"{part.damage} damage", between=", ")),
        ("Creature", _creatures(part.creature, part.number)),
        ("Gives", _gives_text(part.gives)),
        ("See", _places(view, part.links)),
    )
    return join_parts(
        f"{part.name}." if view.players else f"{part.name} ({part.kind}).",
        part.text,
        part.note and f"GM: {part.note}",
        *(f"{label}: {text}." for label, text in facts),
    )


class LinkFinder:
    """Finds, in any text, the names and hexes for which one side has a page.

    It looks names up, since a pattern of them all is slow to compile for a large world.
    """

    def __init__(self, view: View) -> None:
        self._land = view.land
        self._names = {
            spelling: (kind, name)
            for kind in reversed(KINDS)
            for name in view.situation.known.of_kind(kind)
            for spelling in (name, mid_sentence(name))
        }
        self._lengths: dict[str, list[int]] = {}  # of the names with each initial, longest first
        for length, initial in sorted({(len(one), one[:1]) for one in self._names}, reverse=True):
            self._lengths.setdefault(initial, []).append(length)

    def split(self, text: str) -> Iterator[tuple[str, Topic | None]]:
        """Yield a text in pieces, each with what it leads to."""
        given = read = 0  # characters
        while word := _WORD_START.search(text, read):
            start = word.start()
            read, topic = self._match(text, start)
            if topic and (end := _LINK_END.match(text, read)):
                # A link takes in its brackets and stops, so that no line can break between them.
                before = text[given:start].removesuffix("(")
                yield from ((before, None), (text[given + len(before) : end.end()], topic))
                given = read = end.end()
        yield text[given:], None

    def _match(self, text: str, start: int) -> tuple[int, Topic | None]:
        """Give the end of the longest name or the hex that is at `start`, and where it leads."""
        for length in self._lengths.get(text[start], ()):
            spelling = text[start : start + length]
            if spelling in self._names and _LINK_END.match(text, end := start + len(spelling)):
                return end, Topic(*self._names[spelling])
        label = _HEX_LABEL.match(text, start)
        return (label.end(), self._hex(label[0])) if label else (start + 1, None)

    def _hex(self, label: str) -> Topic | None:
        with suppress(Refusal):
            if self._land.label(hex := parse_hex(label)) == label and self._land.tile(hex):
                return Topic(HEXES, hex)
        return None
