"""Puts tables into a campaign's files, takes them out, and attaches them to places."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import PurePath

from msgspec import structs

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Table, TableSpec
from hexcrawl_tui.basics.tables.references import table_calls
from hexcrawl_tui.basics.text import find, fold, listing, pick, slug
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.loading import attached_tables, why_unrollable
from hexcrawl_tui.files.editing.changes import Change, differences, require_name, to_toml_value
from hexcrawl_tui.files.editing.painting import put_terrain
from hexcrawl_tui.files.editing.regions import existing_region, put_region
from hexcrawl_tui.files.toml.patching import NewKey
from hexcrawl_tui.files.toml.reading import KeyPath, key_path_text, read_as
from hexcrawl_tui.world.campaign import Campaign

_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")  # Windows allows no file of these names.
_SHOWN = 5  # clashing names in a refusal


def put_table(campaign: Campaign, name: str, spec: TableSpec) -> list[Change]:
    """Change a table in the file where it lives. A new one goes into `campaign.toml`.

    Gaps and overlaps are let through, so that half-done work is not lost. `Table.faults` has them.
    """
    own = campaign.tables.own
    name = name if name in own else find(name, own) or require_name(name, "table")
    path, file = _location(campaign, name)
    return differences(path, own.get(name), _require_rollable(name, spec), file)


def free_name(campaign: Campaign, name: str) -> str:
    """Tidy a typed name, and refuse one that a table has."""
    if taken := find(name := require_name(name, "table"), campaign.tables.names()):
        raise Refusal(f'There is a table "{taken}" already. Edit that, or choose another name.')
    return name


def rename_table(campaign: Campaign, old: str, new: str, spec: TableSpec) -> list[Change]:
    """Put `spec` under a new name. Whatever the table is attached to follows it.

    If rows roll on it, it keeps the old name as an alias. One of the rule set's is copied.
    """
    library = campaign.tables
    recased = old in library.own and fold(new) == fold(old)
    new = require_name(new, "table") if recased else free_name(campaign, new)
    if old not in library.own:
        return put_table(campaign, new, spec)
    path, file = _location(campaign, old)
    if not path:
        raise Refusal(f"This table is named after its file. Rename {file} instead.")
    calls = table_calls(library, library.own).values()
    called = any(old in row for rows in calls for row in rows)
    if called and not (recased or fold(old) in library.built_in or find(old, spec.aliases)):
        spec = structs.replace(spec, aliases=(*spec.aliases, old))
    users = [place for place, table in attached_tables(campaign) if library[table].name == old]
    return [
        *put_table(campaign, old, spec),
        Change(path, NewKey(new), file),
        *(Change(tuple(place), new) for place in users),
    ]


def remove_table(campaign: Campaign, name: str) -> list[Change]:
    """Remove a table, unless a region, a terrain or a step would be left without one."""
    own = campaign.tables.own
    if not find(name, own) and fold(name) in campaign.tables.built_in:
        raise Refusal(f'"{name}" belongs to the rule set, and cannot be removed.')
    name = pick(name, own, "table")
    left = Library({k: v for k, v in own.items() if k != name}, lambda: campaign.tables.built_in)
    if users := [place[:-1] for place, table in attached_tables(campaign) if not left.get(table)]:
        raise Refusal(f'"{name}" is used by {listing(map(key_path_text, users))}. Detach it first.')
    path, file = _location(campaign, name)
    return [Change(path, None, file)]


def table_clashes(campaign: Campaign, tables: Mapping[str, TableSpec]) -> list[str]:
    """List those of `tables` whose name one of the campaign's own has, in any letter case."""
    taken = set(map(fold, campaign.tables.own))
    return [name for name in tables if fold(name) in taken]


def import_tables(
    campaign: Campaign, tables: Mapping[str, TableSpec], source: str = "", replace: bool = False
) -> list[Change]:
    """Put a batch into a new file in `tables/`, named after the file `source` that it came from.

    With `replace`, a table that the campaign has already is changed where it lives. A shipped
    table is never replaced.
    """
    if not tables:
        raise Refusal("There are no tables to import.")
    if not replace and (clashes := table_clashes(campaign, tables)):
        names = [f'"{name}"' for name in clashes[:_SHOWN]]
        if len(clashes) > _SHOWN:
            names.append(f"{len(clashes) - _SHOWN:,} more")
        raise Refusal(f"The campaign has {listing(names)} already. Rename or replace.")
    own = {fold(name): name for name in campaign.tables.own}
    changes, new, seen = [], {}, set()
    for name, spec in tables.items():
        require_name(name, "table")  # Its spelling stays, since rows may call it by that.
        if (folded := fold(name)) in seen:
            raise Refusal(f'Two of the tables are called "{name}". Rename one.')
        seen.add(folded)
        if folded in own:
            changes += put_table(campaign, own[folded], spec)
        elif folded in campaign.tables.built_in:
            raise Refusal(f'The rule set has "{name}" already. Use another name.')
        else:
            new[name] = to_toml_value(_require_rollable(name, spec))
    if new:
        changes.append(Change(("tables",), new, _new_file(campaign, source)))
    return changes


def attach_to_region(campaign: Campaign, table: str | None, region: str) -> list[Change]:
    """Roll a region's encounters on a table. `None` detaches the one that it has."""
    name = campaign.tables[table].name if table else None
    return put_region(campaign, existing_region(campaign, region), encounters=name)


def attach_to_terrain(campaign: Campaign, table: str | None, terrain: str) -> list[Change]:
    """Roll a terrain's encounters on a table. `None` detaches the one that it has."""
    name = campaign.tables[table].name if table else None
    known = pick(terrain, sorted(campaign.plays_as), "terrain")
    return put_terrain(campaign, known, encounters=name)


def _location(campaign: Campaign, name: str) -> tuple[KeyPath, str]:
    """Return a table's path and its file. The path is empty if the table is the whole file."""
    file = campaign.table_files.get(name, CAMPAIGN)
    return () if file in campaign.lone_table_files else ("tables", name), file


def _require_rollable(name: str, spec: TableSpec) -> TableSpec:
    spec = read_as(to_toml_value(spec), TableSpec, "", (name,))
    if fault := why_unrollable(Table(name, spec)):
        raise Refusal(f'Table "{name}": {fault}')
    return spec


def _new_file(campaign: Campaign, source: str) -> str:
    """Name an unused file in `tables/` after `source`."""
    stem = slug(PurePath(source).stem or "imported")
    taken = set(map(fold, campaign.table_files.values()))
    first = [] if _DEVICE.fullmatch(stem) else [f"tables/{stem}.toml"]
    numbered = (f"tables/{stem}-{number}.toml" for number in count(2))
    return next(file for files in (first, numbered) for file in files if file not in taken)
