"""The page that opens an evening: what happened last time, and what lies ahead."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count, fold, join_parts, listing, one_line, sentence
from hexcrawl_tui.game.journeys.preparing import day_text
from hexcrawl_tui.game.rules.common.evenings import Evening, evenings
from hexcrawl_tui.game.views.articles import place_name, step_text
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.game.views.situation import OPEN
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.journal import Entry

MAX_READ = 1_000  # entries, so that the page opens as quickly on a huge journal
MAX_TOLD, MAX_LISTED = 8, 6  # things told in the story, and lines of each list
_STORY_KINDS = ("note", "discovery", "event", "encounter")  # the most important first
_FIRST_SENTENCE = r".{20,}?[.!?][\"”]?(?= |$)|.*"


class Recap(Struct, frozen=True):
    """Its fields are the JSON's keys. The players get the first four."""

    evening: str
    story: list[str]
    now: str
    threads: list[str]
    coming: list[str] = []
    around: list[str] = []
    prepared: list[str] = []


class RecapSection(NamedTuple):
    heading: str
    lines: list[str]
    secret: bool = False


def recap(view: View) -> Recap:
    last = _last_evening(view)
    told = last.name, list(_story(view, last.entries)), _now(view), _threads(view)
    if not isinstance(view, GMView):
        return Recap(*told)
    scene = view.scene
    days = sorted(day for day in scene.world.prepared if day >= view.day)
    return Recap(*told, _coming(view), list(_around(view)), [day_text(scene, day) for day in days])


def sections(page: Recap) -> list[RecapSection]:
    """Lay a recap out. A section with nothing in it is left out."""
    every = (
        RecapSection(f"Last time: {page.evening}", [*page.story, page.now]),
        RecapSection("Open threads", page.threads),
        RecapSection("What is coming", page.coming, secret=True),
        RecapSection("Rolled ahead", page.prepared, secret=True),
        RecapSection("The hexes around", page.around, secret=True),
    )
    return [one for one in every if one.lines]


def recap_lines(view: View) -> Iterator[str]:
    for number, section in enumerate(sections(recap(view))):
        yield from [""] if number else []
        yield f"{section.heading}{' (GM)' if section.secret else ''}"
        yield from (f"  {line}" for line in section.lines)


def _last_evening(view: View) -> Evening:
    """Give the latest evening in which the party did anything, as the players saw it."""
    public = (entry for entry in view.log() if entry.public and not entry.roll)
    listed = list(evenings(islice(public, MAX_READ)))
    last = next((one for one in listed if one.entries), listed[0])
    return last._replace(name=f"Evening {view.evening}") if len(listed) == 1 else last


def _story(view: View, entries: list[Entry]) -> Iterator[str]:
    """Tell how far the party went, and the main things that happened, in their order."""
    if not entries:
        return
    last = next((one for one in reversed(entries) if one.kind != "day"), entries[0])
    days = last.day - entries[0].day + 1  # A day that has only dawned does not count.
    if moves := len({one.believed for one in entries}) - 1:
        start = _as_known(view, entries[0].believed)
        yield f"In {count(days, 'day')} you crossed {count(moves, 'hex')} from {start}."
    story = list(enumerate(_worth_telling(entries)))
    story.sort(key=lambda pair: (_STORY_KINDS.index(pair[1].kind), -pair[0]))
    told = (entry for _, entry in sorted(story[:MAX_TOLD], key=lambda pair: pair[0]))
    for day, of_day in groupby(told, key=lambda entry: entry.day):
        yield f"Day {day}: {' '.join(map(_in_brief, of_day))}"


def _in_brief(entry: Entry) -> str:
    text = _first_sentence(entry.text)
    return join_parts(f"{entry.title}{':' if text else '.'}" if entry.title else "", text)


def _worth_telling(entries: list[Entry]) -> Iterator[Entry]:
    """Leave out a bare name after its place has been told of, such as `Village` after `Harrow`."""
    told: set[tuple[int, Hex]] = set()
    for entry in entries:
        if entry.kind == "discovery":
            if not entry.text and (entry.day, entry.believed) in told:
                continue
            told.add((entry.day, entry.believed))
        if entry.kind in _STORY_KINDS:
            yield entry


def _as_known(view: View, hex: Hex) -> str:
    """Name a hex for reading aloud. A lost party may never have been where it believes."""
    if isinstance(view, GMView) and not view.scene.exploration(hex).entered:
        return view.land.label(hex)
    return place_name(view, hex)


def _first_sentence(text: str) -> str:
    found = re.match(_FIRST_SENTENCE, one_line(text[:400]))
    return sentence(found[0]) if found else ""


def _now(view: View) -> str:
    where = _as_known(view, view.land.believed)
    food = f", with food for {count(view.food[1], 'day')}" if view.food else ""
    return f"It is {view.date[:1].lower()}{view.date[1:]}. You are in {where}{food}."


def _threads(view: View) -> list[str]:
    """List the open threads, with those that fall due first, and then the latest rumours."""
    situation = view.situation
    progress = {name: situation.progress(name) for name in situation.names("threads")}
    open_threads = [name for name, one in progress.items() if one.state == OPEN]
    open_threads.sort(key=lambda name: (not progress[name].due, progress[name].due))
    texts = {name: situation.threads[name].text for name in open_threads}
    lines = []
    for name, text in texts.items():
        due = f" (due on day {progress[name].due})" if progress[name].due else ""
        lines.append(f"{name}{due}: {_first_sentence(text)}")
    rumours = (one.text for one in reversed(view.rumours) if not one.done)
    lines += [f"Rumour: {_first_sentence(text)}" for text in rumours if text not in texts.values()]
    return _cut_to_length(lines)


def _coming(view: GMView) -> list[str]:
    """List the factions' next steps and the scheduled events, the soonest first."""
    coming = [(one.day, _first_sentence(one.text)) for one in view.events if one.day is not None]
    clocks = {name: view.situation.clock(name) for name in view.scene.true_map.situation.factions}
    days = {name: one.next_day for name, one in clocks.items() if one.next_day and not one.stopped}
    soonest = sorted(days.values())[: MAX_LISTED + 1]  # The rest are only counted.
    coming += [(day, _next_step(view, n) if day in soonest else "") for n, day in days.items()]
    return _cut_to_length([f"Day {day}: {text}" for day, text in sorted(coming)])


def _next_step(view: GMView, faction: str) -> str:
    steps = view.scene.true_map.situation.factions[faction].clock
    text = _first_sentence(step_text(view, steps[view.situation.clock(faction).done]))
    return text if fold(faction) in fold(text) else f"{faction}. {text}"


def _around(view: GMView) -> Iterator[str]:
    layout, land, at = view.scene.layout, view.land, view.scene.party.at
    for bearing in layout.bearings:
        if terrain := land.terrain(hex := layout.neighbour(at, bearing)):
            features = listing(one.name for one in land.key(hex).features)
            yield f"{bearing:2} {place_name(view, hex)}, {terrain}{features and f': {features}'}."


def _cut_to_length(lines: list[str]) -> list[str]:
    left_out = len(lines) - MAX_LISTED
    return [*lines[:MAX_LISTED], f"And {left_out} more."] if left_out > 1 else lines
