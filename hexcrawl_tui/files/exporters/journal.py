"""Makes the journal: the log as a story in chapters, with its cast, its threads and its road."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import (
    capitalize,
    find,
    fold,
    in_words,
    join_parts,
    listing,
    one_line,
    sentence,
)
from hexcrawl_tui.files.exporters import ALL, Span
from hexcrawl_tui.files.exporters.handout import (
    Aside,
    Block,
    Drawing,
    Handout,
    Items,
    Paragraph,
    Section,
    whose,
)
from hexcrawl_tui.files.exporters.markup import WIDTH
from hexcrawl_tui.files.exporters.story import StoryDay, StoryLine, passage, prose, tell_day
from hexcrawl_tui.game.rules.common.evenings import EVENING, FIRST
from hexcrawl_tui.game.rules.common.moving_world.threads import ENDINGS
from hexcrawl_tui.game.views.search import parse_days
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.voice import PARTY, Voice, with_voices
from hexcrawl_tui.world.journal import Entry

_SETTING_OUT = f"{PARTY} sets out for "
_THREAD_ENDS = re.compile(rf"({'|'.join(ENDINGS.values())}): (.+?)\.?")
_SHORTEST_CHAPTER, _LONGEST_CHAPTER = 3, 7  # days, where there are no evenings
MOST_STEPS = 400  # of the road, the latest. More could not be followed on one page.
_TEXT_MAP = 12  # hexes each way, above which a map in characters is not tried

Told = tuple[Entry, Voice]


class Chapter(NamedTuple):
    name: str
    told: list[Told]


def journal(view: View, span: Span = ALL) -> Handout:
    """Make the journal for Markdown or text, which have the map in characters."""
    return _journal(view, span, drawn=False)


def journal_with_map(view: View, span: Span) -> Handout:
    return _journal(view, span, drawn=True)


def _journal(view: View, span: Span, drawn: bool) -> Handout:
    newest_first = list(with_voices(view.log(retold=False), view.voice))
    log = list(_without_repeats(reversed(newest_first)))
    dates = {one.day: one.text.partition(", ")[2] for one, _ in log if one.kind == "day"}
    chapters = _chapters(view, log, span)
    entries = [entry for chapter in chapters for entry, _ in chapter.told]
    days = [entry.day for entry in entries] or [view.day]
    first, last = min(days), max(days)
    sections: list[Section] = []
    has_chapters = len(chapters) > 1 or bool(span.evening)
    for name, told in chapters:
        if has_chapters:
            sections.append(Section(name, [], anchor=f"chapter-{len(sections)}"))
        sections += (replace(one, within=has_chapters) for one in _days(view, told, dates))
    is_whole = span == ALL
    sections += _cast(view, None if is_whole else entries)
    sections += _threads(view, [entry for entry, _ in log], first, last)
    road = _road_of(entries)
    if len(road) > 1:
        drawing = [] if drawn or not is_whole else _text_map(view)
        sections.append(Section("The road", [_road_in_words(view, road), *drawing], anchor="road"))
    title, name = one_line(view.title), view.voice.name
    owner = f"{name}'s journal" if name and view.players else whose(view, "journal")
    return Handout(
        "journal",
        title,
        f"{owner}: {_span_text(first, last)}",
        sections,
        {"campaign": title, "first_day": first, "last_day": last, "tags": "hexcrawl"},
        _road_svg(view, road) if drawn and len(road) > 1 else "",
    )


def _span_text(first: int, last: int) -> str:
    return f"day {first}" if first == last else f"days {first} to {last}"


def _without_repeats(log: Iterable[Told]) -> Iterator[Told]:
    """Announce a journey once, however often it stops and goes on."""
    last_departure = ""
    for entry, voice in log:
        if entry.kind == "step" and entry.text.startswith(_SETTING_OUT):
            if entry.text == last_departure:
                continue
            last_departure = entry.text
        yield entry, voice


# Chapters


def _chapters(view: View, log: list[Told], span: Span) -> list[Chapter]:
    """Split what `span` asks for into evenings or, if there is only one, at turning points."""
    evenings = [Chapter(FIRST, [])]
    for one in log:
        if one[0].kind == EVENING:
            evenings.append(Chapter(one[0].text, []))
        else:
            evenings[-1].told.append(one)
    by_evening = len(evenings) > 1 or bool(span.evening)
    first, last = parse_days(span.days)
    chapters = []
    for name, told in [_pick_evening(evenings, span.evening)] if span.evening else evenings:
        # A note can be written for an earlier day.
        if kept := sorted((one for one in told if first <= one[0].day <= last), key=_day_of):
            chapters.append(Chapter(name, kept))
    if span != ALL and not chapters:
        wanted = span.days.strip() or "that evening yet"
        raise Refusal(f"The journal has nothing for {wanted}. Today is day {view.day}.")
    return chapters if by_evening or not chapters else list(_by_turning_points(chapters[0].told))


def _day_of(told: Told) -> int:
    return told[0].day


def _pick_evening(evenings: list[Chapter], wanted: str) -> Chapter:
    """Find an evening by its number, its name or both. Of two with one name, it is the later."""
    for evening in reversed(evenings):
        number = evening.name.partition(": ")[0]
        if find(wanted, (evening.name, number, number.split()[-1])):
            return evening
    for evening in reversed(evenings):
        if fold(evening.name.partition(": ")[2]) == fold(wanted):
            return evening
    known = "; ".join(evening.name for evening in evenings[-10:])
    raise Refusal(f'There is no evening "{wanted[:80]}". The latest are: {known}.')


def _by_turning_points(log: list[Told]) -> Iterator[Chapter]:
    """End a chapter with the day on which a thread ends, or else after a week."""
    parts: list[list[Told]] = [[]]
    today, has_turned = log[0][0].day, False
    for one in log:
        entry = one[0]
        if entry.day != today:
            today, length = entry.day, entry.day - parts[-1][0][0].day
            is_due = length >= (_SHORTEST_CHAPTER if has_turned else _LONGEST_CHAPTER)
            if is_due and today < log[-1][0].day:  # The last day is too little for a chapter.
                parts.append([])
                has_turned = False
        parts[-1].append(one)
        has_turned = has_turned or bool(_thread_end(entry))
    for number, told in enumerate(parts, 1):
        name = _chapter_name([entry for entry, _ in told if entry.public])
        yield Chapter(f"Chapter {number}" + (f": {name}" if name else ""), told)


def _thread_end(entry: Entry) -> re.Match[str] | None:
    return _THREAD_ENDS.fullmatch(entry.text) if entry.kind == "event" else None


def _chapter_name(entries: list[Entry]) -> str:
    """Name a chapter for the thread that ends in it, or else its last new place or encounter."""
    ended = [end[2] for end in map(_thread_end, entries) if end]
    places = [one.title for one in entries if one.kind == "discovery" and one.title]
    met = [one.title for one in entries if one.kind == "encounter" and one.title]
    return (ended or places or met or [""])[-1]


# Days


def _days(view: View, told: list[Told], dates: dict[int, str]) -> Iterator[Section]:
    """Give each day a section, or each run of quiet ones."""
    days = (tell_day(number, group, view.solo) for number, group in groupby(told, _day_of))
    # A chapter names its lone character once, and then opens each day with a pronoun.
    named = False
    for is_quiet, group in groupby(days, lambda day: day.is_quiet and day.number < view.day):
        for run in [list(group)] if is_quiet else ([day] for day in group):
            blocks = list([_quiet_days(run, named)] if is_quiet else prose(run[0].story, named))
            if name := view.voice.name:
                named = named or any(
                    name in one.text for one in blocks if isinstance(one, Paragraph)
                )
            yield _section(view, run, blocks, dates)


def _quiet_days(run: list[StoryDay], named: bool) -> Paragraph:
    length = run[-1].number - run[0].number + 1
    opening = "A quiet day." if length == 1 else f"{capitalize(in_words(length))} quiet days."
    lines = (line for day in run for line in day.story if isinstance(line, StoryLine))
    return Paragraph(f"{opening} {passage(lines, named)}".strip())


def _section(
    view: View, days: list[StoryDay], blocks: list[Block], dates: dict[int, str]
) -> Section:
    first, last = days[0].number, days[-1].number
    dice = days[0].dice
    if first != last:
        dice = [line for day in days if day.dice for line in (f"Day {day.number}", *day.dice)]
    if dice:
        blocks.append(Aside("dice", "Dice and bookkeeping", dice))
    hexes = ", ".join(view.land.label(hex) for day in days for hex in day.hexes)
    tagline = join_parts(dates.get(first, ""), hexes, between=" · ")
    return Section(capitalize(_span_text(first, last)), blocks, tagline, f"day-{first}")


# What follows the story


def _cast(view: View, entries: list[Entry] | None) -> Iterator[Section]:
    """List the characters, and the people whom they have met: all, or those in `entries`."""
    cast = [
        Paragraph(
            f"Carries {listing(one.items)}." if one.items else "",
            one.name,
            join_parts(one.role, one.status, between=", "),
        )
        for one in view.party
    ]
    said = "\n".join(entry.text for entry in entries or ())
    for name, person in view.situation.acquaintances.items():
        if entries is None or name in said:
            met, *memories = view.situation.memories(name)
            deeds = (view.voice.retell(sentence(one.text)) for one in memories)
            text = join_parts(person.text, f"Met on day {met.day}.", *deeds)
            wants = [("Wants", person.want)] if person.want else []
            cast.append(Paragraph(text, name, person.role, facts=wants))
    if cast:
        yield Section("The cast", [Items(cast)], anchor="cast")


def _threads(view: View, log: list[Entry], first: int, last: int) -> Iterator[Section]:
    """List the threads that were open between two days, and how they then stood."""
    ends = {sentence(end[2]): (entry.day, end[1]) for entry in log if (end := _thread_end(entry))}
    items = []
    for one in view.rumours:
        if one.day > last or not one.name:
            continue
        state = "still open"
        if one.done:
            day, how = ends.get(sentence(one.name), (0, "Ended"))
            if day and day < first:
                continue
            if day <= last:
                state = f"{how.lower()} on day {day}" if day else how.lower()
        items.append(Paragraph(one.text, one.name, f"from day {one.day}; {state}"))
    if items:
        yield Section("The threads", [Items(items)], anchor="threads")


def _road_of(entries: Iterable[Entry]) -> list[Hex]:
    """List the hexes that the party passed through. A note may be about any hex, so is no guide."""
    stood = (one.at for one in entries if one.kind in ("day", "move"))
    return [hex for hex, _ in groupby(stood)][-MOST_STEPS:]


def _road_svg(view: View, road: list[Hex]) -> str:
    """Draw the road, with the land beside it."""
    from hexcrawl_tui.files.exporters.svg import map_svg

    land = view.land
    beside = {hex for step in road for hex in land.layout.neighbours(step)}
    part = land.only(filter(land.terrain, beside.union(road)))
    part.trail = road
    return map_svg(view, titled=False, land=part)


def _road_in_words(view: View, road: list[Hex]) -> Block:
    tiles = filter(None, map(view.land.tile, road))
    places = [name for name, _ in groupby(tile.name for tile in tiles if tile.name)]
    start, end = view.land.label(road[0]), view.land.label(road[-1])
    by_way = f", by way of {' – '.join(places)}" if places else ""
    return Paragraph(f"From {start} to {end}{by_way}.")


def _text_map(view: View) -> list[Block]:
    """Draw the map in characters, if it fits a page."""
    from hexcrawl_tui.game.drawing.text import map_lines

    left, top, right, bottom = view.land.bounds
    if max(right - left, bottom - top) >= _TEXT_MAP:
        return []
    lines = list(map_lines(view.land))
    return [Drawing(lines)] if max(map(cell_len, lines)) <= WIDTH else []
