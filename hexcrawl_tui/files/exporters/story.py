"""Turns a day's log into prose, and sets its dice and bookkeeping aside."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import listing, sentence
from hexcrawl_tui.files.exporters.handout import Aside, Block, Paragraph, gm_note, paragraphs
from hexcrawl_tui.game.views.voice import PARTY, Voice
from hexcrawl_tui.game.views.wording import entry_text, log_line
from hexcrawl_tui.world.journal import DICE_KINDS, Entry

_BOOKKEEPING_KINDS = (*DICE_KINDS, "meal")
_SHORT_KINDS = ("step", "move", "warning")
_BOOKKEEPING = re.compile(
    r"The party (?:sets off .*|sleeps|halts|can see .*|now keeps a purse.*|knows [^,]* again)\."
    r"|The party (?:forces the march|buys) .*|\d+ gold is gone from the purse\."
    r"|The party (?:arrives in|means to go to) .*|Done: .*|[^.]+\. Last met on day .*"
    r"|The \w+ watch passes\.|The weather is .*|(?:Foraging|The fire) yields .*"
    r"|The hunt feeds everyone\.|There is no talk that .*|Too little is left for .*"
    r"|\d+ experience for .*|One level of exhaustion less .*|Cleared of .*|.* is back to \d+ of .*"
    r"|(?!The party )[^.:]{1,40}: [^.]*\d.*"  # a label and its figures, as in "Spoilt: 2 rations."
)
# What a journey logs whenever it stops. It is left out, as the journal counts quiet days itself.
_QUIET_DAYS = re.compile(r"\w+ quiet days? (?:of travel through .*|pass|passes)\.")
_MOVE = re.compile(
    r"The party (?:goes (?P<way>[\w-]+) into [^,]+, |presses (?P<onward>[\w-]+) "
    r"(?:through|towards the) )(?P<terrain>[^,.]+)(?:, and is not yet out of it)?\."
)
_UNEVENTFUL = re.compile(
    r"The search finds no sign|A day's hunting|Odd jobs|There is not enough|Nobody has slept"
    r"|The party (?:makes no headway|cannot pick up|sets out for|presses)"
)
_WOUND = re.compile(r"([^.]+) takes \d+(?: damage)?(?:, and has \d+ of \d+ (?:hp|hit points))?\.")
# A card's facts, and what the story says in their place.
_REWORDINGS = [
    (re.compile(fact), words)
    for fact, words in (
        (r" Distance: [^.]*(?:\.\d[^.]*)?\.", ""),
        (r" (?:Each side sees the other|Neither side is surprised)\.", ""),
        (r" (?:Reaction|Wants|Remembers): [^.]+\.", ""),
        (r" (?:Days allowed: \d+|It points to [\d.,-]+|It is due by day \d+)\.", ""),
        (r" It puts its map right\.", " The map is put right."),
        (r" The chance of living [^.]*%\.| It is in [\d.,-]+(?: or [\d.,-]+)*\.", ""),
        (r" Reward: ([^.]+)\.", r" It is worth \1."),
        (r" (?:Their kind was met|Met) before, on day [^.]+\.| Last met on day \d+\.", ""),
        (r"^A province of \d+ hexes \([^)]*\)\. (?:It has no settlement\. )?", ""),
        (r" (?:Lost: \d+ rations?|A level of exhaustion(?: less)?(?: each)?)\.", ""),
        (r"^The party takes up a thread: ", "The party takes on a task: "),
    )
]


class StoryLine(NamedTuple):
    """A short sentence, which is run together with its neighbours."""

    text: str
    voice: Voice


class StoryDay(NamedTuple):
    number: int
    story: list[StoryLine | Block]
    dice: list[str]
    hexes: list[Hex]  # that were entered

    @property
    def is_quiet(self) -> bool:
        return all(isinstance(one, StoryLine) and _is_uneventful(one.text) for one in self.story)


def tell_day(number: int, entries: Iterable[tuple[Entry, Voice]], solo: bool) -> StoryDay:
    day = StoryDay(number, [], [], [])
    for entry, voice in entries:
        if entry.kind == "day" or (entry.kind == "summary" and _QUIET_DAYS.fullmatch(entry.text)):
            continue
        if entry.kind == "move" and entry.at not in day.hexes[-1:]:
            day.hexes.append(entry.at)
        if entry.kind in _BOOKKEEPING_KINDS or _is_bookkeeping(entry):
            day.dice.append(log_line(voice.retell_entry(entry)))
        elif not entry.public:
            day.story.extend(gm_note(f"{entry_text(entry)}\n{entry.gm}"))
        elif entry.kind == "note":
            title = f"In {voice.name}'s words" if solo and voice.name else "Note"
            day.story.append(Aside("own", title, paragraphs(entry.text)))
        else:
            text, facts = (entry.text, "") if entry.kind == "oracle" else _reworded(entry.text)
            if facts:
                day.dice.append(voice.retell(f"{entry.title}: {facts}" if entry.title else facts))
            if _is_short(entry) or _is_deed(entry, voice):
                day.story.append(StoryLine(text, voice))
            else:
                told = text if entry.kind == "oracle" else voice.retell(text)
                day.story.extend((Paragraph(told, entry.title), *gm_note(entry.gm)))
    return day


def _is_short(entry: Entry) -> bool:
    progress = entry.kind == "summary" and entry.text.startswith(PARTY)
    return (
        entry.public and not (entry.title or entry.gm) and (entry.kind in _SHORT_KINDS or progress)
    )


def _is_deed(entry: Entry, voice: Voice) -> bool:
    """Whether an event only tells what the lone character does, and so can join a passage."""
    is_bare = entry.kind == "event" and not (entry.title or entry.gm or "\n" in entry.text)
    return is_bare and voice.is_subject(entry.text)


def _is_bookkeeping(entry: Entry) -> bool:
    return _is_short(entry) and bool(_BOOKKEEPING.fullmatch(entry.text))


def _is_uneventful(text: str) -> bool:
    return bool(_MOVE.fullmatch(text) or _UNEVENTFUL.match(text))


@lru_cache(maxsize=1024)
def _reworded(text: str) -> tuple[str, str]:
    """Give a text as the story has it, and the facts that this leaves out."""
    left_out = ""
    for fact, words in _REWORDINGS:
        if found := fact.search(text):
            left_out += "" if words else found[0]
            text = fact.sub(words, text)
    if wound := _WOUND.fullmatch(text):
        return f"{wound[1]} is hurt.", text
    return text, left_out.strip()


def prose(story: Iterable[StoryLine | Block], named: bool) -> Iterator[Block]:
    """Make a paragraph of each run of short lines, and leave the other blocks as they are.

    Any other block may be about somebody else, so the subject is named again after one.
    """
    lines: list[StoryLine] = []
    for part in story:
        if isinstance(part, StoryLine):
            lines.append(part)
            continue
        if lines:
            yield Paragraph(passage(lines, named))
        lines, named = [], False
        yield part
    if lines:
        yield Paragraph(passage(lines, named))


def passage(lines: Iterable[StoryLine], named: bool) -> str:
    """Run lines together, saying nothing twice, with a pronoun for a subject that is `named`."""
    sentences = []
    for text, voice in dict.fromkeys(_with_moves_joined(lines)):
        is_subject = voice.is_subject(text)
        told = voice.with_pronoun(text) if is_subject and named else sentence(text)
        sentences.append(voice.retell(told))
        named = named or is_subject
    return " ".join(sentences)


def _with_moves_joined(lines: Iterable[StoryLine]) -> Iterator[StoryLine]:
    """Tell all of a passage's moves in one sentence, in the place of the first."""
    matched = [(line, _MOVE.fullmatch(line.text)) for line in lines]
    moves = [move for _, move in matched if move]
    ways = [way for way, _ in groupby(move["way"] or move["onward"] for move in moves)]
    terrains = listing(dict.fromkeys(_country(move["terrain"]) for move in moves))
    if len(moves) == 1 and moves[0]["way"]:
        journey = f"{PARTY} goes {ways[0]} into {terrains}."
    else:
        heading = ", then ".join(ways) if len(ways) <= 3 else "this way and that"
        journey = f"{PARTY} travels {heading} through {terrains}."
    return (StoryLine(journey, line.voice) if move else line for line, move in matched)


def _country(terrain: str) -> str:
    return {"coastal": "coastal country", "mountain": "mountains"}.get(terrain, terrain)
