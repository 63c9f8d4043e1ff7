"""Reads creatures: 5e JSON, Fantasy Statblocks notes, and one-line stat lines."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, fold, one_line
from hexcrawl_tui.files.importers.creatures import fifth_edition, rows, stat_lines
from hexcrawl_tui.files.importers.result import Imported, Source, quoted, some
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.creatures.bestiary import shipped_creatures

_NOT_IN_STAT_BLOCKS: tuple[str, ...] = ("plural", "type", "habitats", "number", "treasure")
_IN_JSON = re.compile(r'"(?:armor_class|hit_points|ac|hp)"\s*:|"api_v2\.creature')
_FIXTURE = b'"api_v2.creature'  # Open5e keeps creatures, actions and traits in a file each.
_STATBLOCK = re.compile(
    r"^[ \t>]*(?:```|~~~) ?statblock[ \t]*\n(.*?)^[ \t>]*(?:```|~~~)", re.S | re.M
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n---[ \t]*$", re.S | re.M)
# A row of a table, or the head of a hex. A Cairn stat line starts with a number too.
_NUMBERED = re.compile(r"^[ \t#*>-]*(?:\||;|\d++(?! ?(?:HP|HD)\b)|d\d)", re.I | re.M)


def recognises(source: Source) -> bool:
    text = _text(source)
    if _is_json(text):
        return bool(_IN_JSON.search(text)) and _holds_creatures(text)
    prose = _FRONT_MATTER.sub("", _STATBLOCK.sub("", text))
    if any(_statblocks(text)):
        return not re.search(r"^\s*\|", prose, re.M)
    return not _NUMBERED.search(prose) and any(map(stat_lines.first_figure, prose.splitlines()))


def read(source: Source) -> Imported:
    imported, text = Imported(), _text(source)
    if _is_json(text):
        _add_records(imported, fifth_edition.records(json.loads(text)))
    elif any(_statblocks(text)):
        add_statblocks(imported, source)
    else:
        for name, line in stat_lines.named(_FRONT_MATTER.sub("", text), source.title):
            imported.add_creature(name, stat_lines.creature(line, imported.report))
    if not imported.creatures:
        raise Refusal(" ".join(imported.report.left_out[:3]) or _why_none(text))
    return imported


def complete(imported: Imported, own: Mapping[str, Creature]) -> Imported:
    """Give an import's rows their creatures, and report on all. `own` are the campaign's."""
    rows.find_creatures(imported, own)
    if names := list(imported.creatures):
        imported.report.came_in.append(f"{count(len(names), 'creature')}: {some(names, 20)}.")
        shipped = {fold(name): one for name, one in shipped_creatures().items()}
        replacing = [name for name in names if fold(name) in shipped]
        for name in replacing:
            imported.creatures[name] = _filled_in(imported.creatures[name], shipped[fold(name)])
        imported.report.assume("In this campaign, these replace shipped creatures", replacing)
        unarmed = (name for name, one in imported.creatures.items() if not one.attacks)
        imported.report.assume("No attack was found for", unarmed)
    return imported


def _filled_in(creature: Creature, shipped: Creature) -> Creature:
    """Keep the shipped creature's ways, which stat blocks do not give, and missing 5e figures."""
    keys = _NOT_IN_STAT_BLOCKS if creature.stats else (*_NOT_IN_STAT_BLOCKS, "morale", "traits")
    if not (creature.stats or creature.attacks):
        keys += ("attacks", "multiattack")
    missing = [key for key in keys if getattr(creature, key) == getattr(Creature(), key)]
    return msgspec.structs.replace(creature, **{key: getattr(shipped, key) for key in missing})


def _why_none(text: str) -> str:
    if _FIXTURE.decode() in text:
        return "It is one part of Open5e's creatures. Import the folder that has Creature.json."
    return "It has no creature with a name and figures."


def join_fixtures(parts: Sequence[Source]) -> list[Source]:
    """Make one source of a folder's Open5e files, which are of use only together."""
    records: list[object] = []
    others, first = [], None
    for part in parts:
        if _FIXTURE in part.data and isinstance(data := _parsed(part.text), list):
            records, first = records + data, first or part
        else:
            others.append(part)
    joined = [replace(first, data=json.dumps(records).encode(), encoding="utf-8")] if first else []
    return joined + others


def add_statblocks(imported: Imported, source: Source) -> None:
    """Add the creatures of a note's Fantasy Statblocks, whatever else the note holds."""
    for block in _statblocks(_text(source)):
        import yaml

        try:
            record = yaml.load(block, yaml.BaseLoader)  # It makes only text, lists and tables.
        except (yaml.YAMLError, RecursionError) as error:
            problem = getattr(error, "problem", None) or "it cannot be read"
            begins = quoted(one_line(block))
            imported.report.left_out.append(f"The statblock {begins} is not YAML: {problem}.")
            continue
        if isinstance(record, dict):
            _add_records(imported, [{"name": source.title} | record])


def _add_records(imported: Imported, records: Sequence[fifth_edition.StatBlock]) -> None:
    blank = []
    for record in records:
        name = fifth_edition.text(record.get("name"))
        try:
            creature = fifth_edition.creature(record)
        except msgspec.ValidationError as error:
            imported.report.left_out.append(f"{quoted(name)}: {error}.")
            continue
        if not name or (creature.ac is None and creature.hp is None):
            blank.append(quoted(name or "one with no name"))
            continue
        imported.add_creature(name, creature)
    imported.report.leave_out("Stat blocks with no name, or no armour class or hit points", blank)


def _text(source: Source) -> str:
    return "\n".join(source.text.splitlines())


def _is_json(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*)?\{\s*"', text) is not None


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _holds_creatures(text: str) -> bool:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"Its JSON is broken or cut short ({error}).") from None
    return _FIXTURE.decode() in text or bool(fifth_edition.records(data))


def _statblocks(text: str) -> Iterator[str]:
    """Yield the YAML of each `statblock` fence, and of front matter that is marked as one."""
    front = _FRONT_MATTER.match(text)
    if front and re.search(r"^statblock: *[\"']?true", front[1], re.M):
        yield front[1]
    for block in _STATBLOCK.findall(text):
        yield re.sub(r"^(?:> ?)+", "", block, flags=re.M) if block.startswith(">") else block
