"""Reads the Markdown key that this program exports, so that it comes back as it went out.

The words are read from the page, where the GM may have edited them. All else is in a closing
comment, which a key from the first release or for the players does not have.
"""

import html
import re
from itertools import groupby

import msgspec
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.importers.keys.draft import KeyDraft, KeyEntry, Prose
from hexcrawl_tui.files.importers.keys.entries import KINDS
from hexcrawl_tui.files.importers.keys.heads import label_style, loose_hex
from hexcrawl_tui.files.importers.result import Imported
from hexcrawl_tui.world.grid import LINK_KINDS, link_name
from hexcrawl_tui.world.specs import CampaignSpec, Event, Feature, HexKey, Situation

_SUBTITLE = re.compile(r"^\*The (?:GM's key, with secrets|party's key)\. .*\*\s*$", re.M)
_FEATURE = re.compile(r"- \*\*(.+?)(?<!\\)\*\*(?: \(((?:[^()]|\([^()]*\))*)\)\.)? ?(.*)")
_CALLOUT = re.compile(r"> \[!\w+\]-? (.*)")
_FIELD = re.compile(r"\*([\w ]+):\* (.*)")
_DATA = re.compile(r"^<!-- hexcrawl (.*) -->\s*$", re.M)
_MARKUP = re.compile(r"\s*(?:[-*#|]|\d+\. )| {3}")  # The GM's own words have these escaped.
_FLAGS = ("settlement", *map(link_name, LINK_KINDS))


def is_exported(text: str) -> bool:
    return bool(_SUBTITLE.search(text[:2000]))


def _unescaped(text: str) -> str:
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", text.strip()))


def read_exported(lines: list[str], draft: KeyDraft) -> list[Imported]:
    """Read the key into the draft. It comes with no tables."""
    draft.is_own = True
    text = "\n".join(lines)
    world = _read_data(text, draft)
    opening, *sections = re.split(r"(?m)^## ", _DATA.sub("", text))
    title, _, opening = _SUBTITLE.sub("", opening).strip().partition("\n")
    campaign = KeyEntry(str)
    _read_blocks(opening, campaign, None, draft)
    about = "\n\n".join(campaign.prose.text)
    draft.rest = replace(draft.rest, title=_unescaped(title.lstrip("# ")), about=about)
    draft.add_note(campaign.prose.note)
    for section in sections:
        heading, _, body = section.partition("\n")
        number, _, name = _unescaped(heading).partition(" ")
        if len(number) > 1 and (hex := loose_hex(number)):
            draft.labels = label_style(number)
            entry = draft.entry(hex, str)
            entry.names += [name] if name else []
            _read_blocks(_read_tagline(body.strip(), entry), entry, hex, draft)
            if world and hex in world.hexes:
                _restore_entry(entry, world.hexes[hex])
        elif not world:
            draft.report.left_out.append(f"{_unescaped(heading)}, which play keeps.")
    if not world and re.search(r"(?m)^\*.* · (?:road|river)\b", text):
        draft.report.left_out.append("Roads and rivers, since it does not say where they lead.")
    return []


def _read_data(text: str, draft: KeyDraft) -> CampaignSpec | None:
    """Read the closing comment: the map, and who is in it."""
    if not (found := _DATA.search(text)):
        return None
    try:
        world = msgspec.json.decode(found[1], type=CampaignSpec)
    except msgspec.DecodeError as error:
        draft.report.left_out.append(f"The comment at its end, which is damaged ({error}).")
        return None
    draft.rest, draft.has_data = world, True
    if world.map.terrain:
        draft.map = replace(world, hexes={}, events=(), creatures={}, **asdict(Situation()))
    return world


def _restore_entry(entry: KeyEntry, key: HexKey) -> None:
    entry.fields = replace(key, settlement=entry.fields.settlement)
    _restore_breaks(key, entry.prose)
    features = {one_line(one.name): one for one in key.features}
    for at, (shown, prose) in enumerate(entry.features):
        if whole := features.get(shown.name):
            dc = whole.dc if shown.dc is None else shown.dc
            edited = replace(whole, kind=shown.kind, dc=dc, sector=shown.sector)
            entry.features[at] = edited, prose
            _restore_breaks(whole, prose)


def _restore_breaks(thing: HexKey | Feature, prose: Prose) -> None:
    """Give prose its own line breaks again, if its words are as they were."""
    for exact, paragraphs in ((thing.text, prose.text), (thing.note, prose.note)):
        if exact and exact.split() == " ".join(paragraphs).split():
            paragraphs[:] = [exact]


def _read_tagline(body: str, entry: KeyEntry) -> str:
    """Read `*forest · settlement · road · The Weald*`, and give what follows it."""
    first, _, rest = body.partition("\n")
    if not re.fullmatch(r"\*[^*].*\*", first.strip()):
        return body
    entry.terrain, *facts = _unescaped(first.strip()[1:-1]).split(" · ")
    entry.region = " · ".join(fact for fact in facts if fact not in _FLAGS)
    if "settlement" in facts:
        entry.mark_as_settlement()
    return rest


def _read_blocks(body: str, entry: KeyEntry, hex: Hex | None, draft: KeyDraft) -> None:
    for is_quoted, group in groupby(body.split("\n"), lambda line: line.startswith(">")):
        lines = [line for line in group if line.strip("> ")]
        if is_quoted and lines:
            _read_callout(lines, entry, hex, draft)
            continue
        for line in lines:
            in_feature = line.startswith(" ") and entry.features
            prose = entry.features[-1][1] if in_feature else entry.prose
            found, field = _FEATURE.fullmatch(line.rstrip()), _FIELD.fullmatch(line.strip())
            if found and (not draft.has_data or (found[2] or "").startswith(tuple(KINDS))):
                text = [_unescaped(found[3])] if found[3] else []
                entry.features.append((_feature(found[1], found[2], found[3]), Prose(text)))
            elif field and field[1] == "GM" and not line.startswith("   "):
                prose.note.append(_unescaped(field[2]))
            elif not _MARKUP.match(line):
                prose.text.append(_unescaped(line))
            elif not draft.has_data:
                prose.note.append(_unescaped(line))


def _feature(name: str, tags: str | None, text: str) -> Feature:
    """Read a feature's name and tags. Without tags, the export ends the name with a full stop."""
    feature = Feature(_unescaped(name.removesuffix(".") if text and not tags else name))
    for tag in (tags or "").split(", "):
        word, _, number = tag.partition(" ")
        if tag in KINDS:
            feature = replace(feature, kind=KINDS[tag])
        elif word == "DC" and number.isdecimal():
            feature = replace(feature, dc=int(number))
        elif word == "sector" and number.isdecimal():
            feature = replace(feature, sector=int(number))
    return feature


def _read_callout(lines: list[str], entry: KeyEntry, hex: Hex | None, draft: KeyDraft) -> None:
    found = _CALLOUT.match(lines[0])
    title = found[1].strip() if found else ""
    paragraphs = [_unescaped(line[1:]) for line in (lines[1:] if found else lines)]
    if title == "History":
        draft.report.left_out.append("The hexes' histories, which play keeps.")
    elif draft.has_data and title not in ("GM", ""):
        return
    elif title == "To come" and hex:
        dated = (re.fullmatch(r"(.+?)(?: \(from day (\d{1,6})\))?", one) for one in paragraphs)
        events = [Event(one[1], int(one[2]) if one[2] else None, hex) for one in dated if one]
        draft.rest = replace(draft.rest, events=(*draft.rest.events, *events))
    else:
        entry.prose.note += paragraphs
