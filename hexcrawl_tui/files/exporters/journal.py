"""Makes the journal: the log as a story, with a section a day and the dice set aside."""

import re
from collections.abc import Iterator
from itertools import groupby

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.handout import (
    Aside,
    Block,
    Handout,
    Paragraph,
    Section,
    gm_note,
    paragraphs,
    whose,
)
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import entry_text, log_line
from hexcrawl_tui.world.journal import Entry

_DAYS = re.compile(r"(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?)?")
_BOOKKEEPING = ("roll", "ruling", "fight")
_QUOTED = {"rumour": "Rumour", "note": "Note"}
_PARTY = "The party "
# What a journey says whenever it stops and goes on. Here each day is logged in full anyway.
_QUIET_DAYS = re.compile(r"\w+ quiet days? (of travel through .*|pass|passes)\.")
_SETTING_OUT = "The party sets out for "


def journal(view: View, days: str = "") -> Handout:
    first, last = parse_days(days)
    logged = _without_repeats(reversed(list(view.log())))
    # A note can be written for an earlier day.
    entries = sorted((one for one in logged if first <= one.day <= last), key=lambda one: one.day)
    if days and not entries:
        raise Refusal(f"The journal has nothing for {days.strip()}. Today is day {view.day}.")
    first, last = (entries[0].day, entries[-1].day) if entries else (view.day, view.day)
    span = f"day {first}" if first == last else f"days {first} to {last}"
    title = one_line(view.title)
    return Handout(
        "journal",
        title,
        f"{whose(view, 'journal')}: {span}",
        [_day(day, list(group)) for day, group in groupby(entries, lambda one: one.day)],
        {"campaign": title, "first_day": first, "last_day": last, "tags": "hexcrawl"},
    )


def parse_days(days: str) -> tuple[int, float]:
    if found := _DAYS.fullmatch(days.strip()):
        start, dash, end = found.groups()
        first, last = int(start or 1), float((end if dash else start) or "inf")
        if first <= last:
            return first, last
    raise Refusal(f'Give the days as 4-9, as 4, or as 4- for all from day 4; not "{days[:40]}".')


def _without_repeats(entries: Iterator[Entry]) -> Iterator[Entry]:
    last_departure = ""
    for entry in entries:
        if entry.kind == "summary" and _QUIET_DAYS.fullmatch(entry.text):
            continue
        if entry.kind != "note" and entry.text.startswith(_SETTING_OUT):
            if entry.text == last_departure:
                continue
            last_departure = entry.text
        yield entry


def _day(day: int, entries: list[Entry]) -> Section:
    date = next((one.text for one in entries if one.kind == "day"), "")
    story = [one for one in entries if one.kind not in ("day", *_BOOKKEEPING)]
    blocks: list[Block] = []
    for routine, group in groupby(story, _is_routine):
        if routine:
            blocks.append(_passage(group))
        else:
            blocks += (block for entry in group for block in _entry_blocks(entry))
    if dice := [log_line(one) for one in entries if one.kind in _BOOKKEEPING]:
        blocks.append(Aside("dice", "Dice and rulings", dice))
    return Section(f"Day {day}", blocks, date.partition(", ")[2], f"day-{day}")


def _is_routine(entry: Entry) -> bool:
    plain = entry.public and not (entry.title or entry.gm)
    progress = entry.kind == "summary" and entry.text.startswith(_PARTY)
    return plain and (entry.kind in ("step", "meal", "move", "warning") or progress)


def _passage(entries: Iterator[Entry]) -> Paragraph:
    """Run short entries together, naming the party once while it is the subject."""
    sentences, named = [], False
    for entry in entries:
        about_party = entry.text.startswith(_PARTY)
        again = named and about_party
        sentences.append("It " + entry.text.removeprefix(_PARTY) if again else entry.text)
        named = about_party
    return Paragraph(" ".join(sentences))


def _entry_blocks(entry: Entry) -> Iterator[Block]:
    if not entry.public:
        yield from gm_note(f"{entry_text(entry)}\n{entry.gm}")
        return
    if entry.kind in _QUOTED:
        yield Aside("quote", entry.title or _QUOTED[entry.kind], paragraphs(entry.text))
    else:
        yield Paragraph(entry.text, entry.title)
    yield from gm_note(entry.gm)
